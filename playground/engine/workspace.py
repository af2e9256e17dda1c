"""Where the passes keep their numbers. Training reuses one workspace, and the pages read it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from playground.engine.arrays import ROWS, UNITS, Array
from playground.engine.network import Network


@dataclass(slots=True, eq=False)
class Layer:
    matrix: Array  # (inputs + 1) × units: the weights, then a row of biases
    weights: Array  # inputs × units
    gradient: Array  # like matrix: ∂loss/∂matrix
    inputs: Array = field(init=False)  # (inputs + 1) × rows: its last row is the bias input
    sum: Array = field(init=False)  # units × rows
    result: Array = field(init=False)  # units × rows
    delta: Array = field(init=False)  # units × rows: ∂(that row's loss)/∂sum
    # What the next layer gets from a hidden one: its result, times the mask if there is dropout.
    passed_on: Array = field(init=False)  # units × rows
    mask: Array = field(init=False)  # units × rows: 0 if dropped, and 1 ÷ (1 − dropout) if kept
    _with_bias: Array = field(init=False)  # `passed_on`, then the bias input

    def make_room(self, shape: tuple[int, ...], dtype: np.dtype, bias_input: float) -> None:
        self._with_bias = np.empty(shape, dtype)
        self._with_bias[..., -1, :] = bias_input
        self.passed_on = self._with_bias[..., :-1, :]

    def pass_on(self, values: Array) -> Array:
        """Return the next layer's inputs, which are these values and one more row for its bias."""
        self.passed_on[...] = values
        return self._with_bias


class Workspace:
    """It holds the layers of one network, or of a stack, for a batch of that many rows.

    Each layer's matrix is a part of `parameters`, and each layer's gradient a part of `gradient`.
    """

    def __init__(
        self,
        network: Network,
        parameters: Array,
        rows: int,
        gradient: Array | None = None,
        drops_units: bool = False,
    ) -> None:
        stack, dtype = parameters.shape[:-1], parameters.dtype
        self.network, self.drops_units = network, drops_units
        self.gradient = np.empty(parameters.shape, dtype) if gradient is None else gradient
        # How much each row counts towards the loss. 1 ÷ rows can be too small for float16.
        share = 1 if network.settings.sums_row_losses else 1 / rows
        self.row_share = np.array(share, np.promote_types(dtype, np.float32))
        matrices = zip(network.matrices(parameters), network.matrices(self.gradient), strict=True)
        self.layers = [Layer(matrix, matrix[..., :-1, :], slopes) for matrix, slopes in matrices]
        *self.hidden, self.last = self.layers
        for layer, units in zip(self.hidden, network.sizes[1:-1], strict=True):
            layer.make_room((*stack, units + 1, rows), dtype, network.bias_input)
            if drops_units:
                layer.mask = np.empty(layer.passed_on.shape, dtype)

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
        """Return the loss that `backward` finds the gradient of."""
        losses = self.row_losses(targets)
        if self.network.settings.sums_row_losses:
            return np.asarray(losses.sum(ROWS, np.float64))
        return np.asarray(losses.mean(ROWS, np.float64))


@np.errstate(over="ignore")
def with_bias_input(network: Network, inputs: Array, dtype: np.dtype) -> Array:
    extra = np.full((*inputs.shape[:-2], 1, inputs.shape[ROWS]), network.bias_input)
    return np.ascontiguousarray(np.concatenate([inputs, extra], UNITS), dtype)
