"""Where the passes keep their numbers. Training reuses one workspace, and the pages read it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from playground.engine.arrays import ROWS, UNITS, Array
from playground.engine.network import Network


@dataclass(slots=True, eq=False)
class Layer:
    matrix: Array  # (inputs + 1) × units: the weights, then a row of biases
    weights: Array  # inputs × units
    gradient: Array  # like matrix: ∂loss/∂matrix
    inputs: Array  # (inputs + 1) × rows: the layer before's result, then the bias input
    sum: Array = field(init=False)  # units × rows
    result: Array = field(init=False)  # units × rows
    delta: Array = field(init=False)  # units × rows: ∂(that row's loss)/∂sum
    # A hidden layer's activator.
    activate: Callable[[Array], Array] = field(init=False)
    slope: Callable[[Array, Array], Array] = field(init=False)
    # What the next layer gets from a hidden one: its result, times the mask if there is dropout.
    passed_on: Array = field(init=False)  # units × rows
    mask: Array = field(init=False)  # units × rows: 0 if dropped, and 1 ÷ (1 − dropout) if kept


class Workspace:
    """The layers of one network, or of a stack, on `inputs` from `with_bias_input`.

    Arrays share memory, so that nothing has to be passed along: each matrix is a part of
    `parameters`, each layer's gradient a part of `gradient`, and what a hidden layer passes on a
    part of the next layer's inputs.
    """

    def __init__(
        self,
        network: Network,
        parameters: Array,
        inputs: Array,
        gradient: Array | None = None,
        drops_units: bool = False,
    ) -> None:
        stack, rows, dtype = parameters.shape[:-1], inputs.shape[ROWS], parameters.dtype
        self.network, self.drops_units = network, drops_units
        self.gradient = np.empty(parameters.shape, dtype) if gradient is None else gradient
        # How much each row counts towards the loss. 1 ÷ rows can be too small for float16.
        share = 1 if network.settings.sums_row_losses else 1 / rows
        self.row_share = np.array(share, np.promote_types(dtype, np.float32))
        hidden_outputs = [
            np.empty((*stack, units + 1, rows), dtype) for units in network.sizes[1:-1]
        ]
        self.layers = [
            Layer(matrix, matrix[..., :-1, :], layer_gradient, layer_inputs)
            for matrix, layer_gradient, layer_inputs in zip(
                network.matrices(parameters),
                network.matrices(self.gradient),
                [inputs, *hidden_outputs],
                strict=True,
            )
        ]
        *self.hidden, self.last = self.layers
        for layer, outputs in zip(self.hidden, hidden_outputs, strict=True):
            layer.activate, layer.slope = network.activator.function, network.activator.slope
            layer.result = layer.passed_on = outputs[..., :-1, :]
            outputs[..., -1, :] = network.bias_input
            if drops_units:  # the slopes need the results as they were before dropping
                layer.result, layer.mask = np.empty((2, *layer.passed_on.shape), dtype)

    def keep_only(self, kept: Sequence[Array]) -> None:
        """Set each hidden layer's mask, from which of its units are kept for each row."""
        for layer, is_kept in zip(self.hidden, kept, strict=True):
            layer.mask[...] = is_kept
            layer.mask *= self.network.settings.dropout_scale

    @property
    def outputs(self) -> Array:
        return self.last.result

    @np.errstate(all="ignore")
    def row_losses(self, targets: Array) -> Array:
        return self.network.output.loss(self.last.sum, self.last.result, targets)

    @np.errstate(all="ignore")
    def loss(self, targets: Array) -> Array:
        """The loss that `backward` finds the gradient of."""
        losses = self.row_losses(targets)
        if self.network.settings.sums_row_losses:
            return np.asarray(losses.sum(ROWS, np.float64))
        return np.asarray(losses.mean(ROWS, np.float64))


@np.errstate(over="ignore")
def with_bias_input(network: Network, inputs: Array, dtype: np.dtype) -> Array:
    extra = np.full((*inputs.shape[:-2], 1, inputs.shape[ROWS]), network.bias_input)
    return np.ascontiguousarray(np.concatenate([inputs, extra], UNITS), dtype)
