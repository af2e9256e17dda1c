"""The forward and backward passes: all that a neural network computes.

Both write their working onto a Sheet. Training uses the same sheet for every iteration, so it
spends no time making arrays, and the pages read their numbers straight off it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from playground.engine.arrays import ROWS, Array
from playground.engine.network import Network


def forward(sheet: "Sheet") -> None:
    """Fill in each layer's sum and result, from the inputs to the outputs."""
    for layer in sheet.layers:
        sheet.product(layer.matrix.mT, layer.inputs, layer.sum)
        layer.activate(layer.sum, layer.result)


def backward(sheet: "Sheet", targets: Array) -> None:
    """Fill in each layer's delta and gradient, from the outputs back to the inputs."""
    network, last = sheet.network, sheet.layers[-1]
    network.output.delta(last.result, targets, last.delta)
    for after, layer in pairwise(reversed(sheet.layers)):
        # A unit shares the blame of the units it feeds, by weight, as far as its slope lets it.
        sheet.product(after.weights, after.delta, layer.delta)
        layer.delta *= network.activator.slope(layer.result, layer.slope)
    for layer in sheet.layers:
        sheet.product(layer.inputs, layer.delta.mT, layer.gradient)
    sheet.gradient *= sheet.row_share


@dataclass(slots=True)
class Layer:
    matrix: Array  # (inputs + 1) × units: the weights, then a row of biases
    weights: Array  # inputs × units
    inputs: Array  # (inputs + 1) × rows: the layer before's result, then the bias input
    activate: Callable[[Array, Array], object]
    sum: Array  # units × rows
    result: Array  # units × rows
    slope: Array  # units × rows: ∂result/∂sum, in hidden layers
    delta: Array  # units × rows: ∂(that row's loss)/∂sum
    gradient: Array  # like matrix: ∂loss/∂matrix


class Sheet:
    """Room for one network's working, or a stack's, on `inputs` from `with_bias_input`."""

    def __init__(
        self, network: Network, parameters: Array, inputs: Array, gradient: Array | None = None
    ) -> None:
        stack, rows, dtype = parameters.shape[:-1], inputs.shape[ROWS], parameters.dtype
        self.network = network
        self.gradient = np.empty(parameters.shape, dtype) if gradient is None else gradient
        # The article adds up the rows' losses; the standard method takes their mean.
        self.sums_rows = network.settings.method == "article"
        self.row_share = np.array(1 if self.sums_rows else 1 / rows, np.result_type(dtype, "f4"))
        # The same product either way: dot starts sooner, and matmul suits stacks and many rows.
        self.product: Callable[..., object] = np.matmul if stack or rows > 1000 else np.ndarray.dot
        self.layers: list[Layer] = []
        for matrix, gradient in zip(
            network.matrices(parameters), network.matrices(self.gradient), strict=True
        ):
            units = matrix.shape[-1]
            outputs = np.empty((*stack, units + 1, rows), dtype)
            outputs[..., -1, :] = network.bias_input
            sums, slope, delta = (np.empty((*stack, units, rows), dtype) for _ in range(3))
            weights, result = matrix[..., :-1, :], outputs[..., :-1, :]
            activate = network.activator.function
            self.layers.append(
                Layer(matrix, weights, inputs, activate, sums, result, slope, delta, gradient)
            )
            inputs = outputs
        self.layers[-1].activate = network.output.function

    @property
    def outputs(self) -> Array:
        return self.layers[-1].result

    @np.errstate(all="ignore")
    def row_losses(self, targets: Array) -> Array:
        return self.network.output.loss(self.layers[-1].sum, self.outputs, targets)

    @np.errstate(all="ignore")
    def combine(self, row_losses: Array) -> Array:
        """The loss that `backward` finds the gradient of."""
        return np.asarray((np.sum if self.sums_rows else np.mean)(row_losses, ROWS, np.float64))

    def loss(self, targets: Array) -> Array:
        return self.combine(self.row_losses(targets))


@np.errstate(over="ignore")
def with_bias_input(network: Network, inputs: Array, dtype: np.dtype) -> Array:
    extra = np.full((1, inputs.shape[ROWS]), network.bias_input)
    return np.ascontiguousarray(np.concatenate([inputs, extra]), dtype)


@np.errstate(all="ignore")
def work_out(
    network: Network, parameters: Array, inputs: Array, targets: Array | None = None
) -> Sheet:
    """A fresh sheet with the forward pass on it, and the backward pass too if given targets."""
    sheet = Sheet(network, parameters, with_bias_input(network, inputs, parameters.dtype))
    forward(sheet)
    if targets is not None:
        backward(sheet, targets.astype(parameters.dtype, copy=False))
    return sheet
