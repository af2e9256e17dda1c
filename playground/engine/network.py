"""A network's shape, and where each weight sits in its one flat vector of parameters.

A bias is treated as one more weight, on an extra input that is always 1. A layer is then a single
matrix of (inputs + 1) × units, with the biases in its last row.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

import numpy as np

from playground.engine.activators import ACTIVATORS
from playground.engine.arrays import Array
from playground.engine.losses import CrossEntropy, Output, SquaredError
from playground.engine.settings import Settings

# The spread of a layer's starting weights, given its numbers of inputs and units.
STARTING_SPREADS: dict[str, Callable[[int, int], float]] = {
    "xavier": lambda inputs, units: (2 / (inputs + units)) ** 0.5,
    "he": lambda inputs, units: (2 / inputs) ** 0.5,
    "normal": lambda inputs, units: 1.0,
    "zeros": lambda inputs, units: 0.0,
}
WEIGHT_STREAM = 1


class Network:
    def __init__(self, settings: Settings, inputs: int, outputs: int) -> None:
        self.settings = settings
        self.sizes = (inputs, *settings.hidden_sizes, outputs)
        self.size = sum((fed + 1) * units for fed, units in pairwise(self.sizes))
        self.activator = settings.activator_in_use
        self.output = _output_for(settings)
        # With biases off the extra input is 0, so they have no effect and get no gradient.
        self.bias_input = float(settings.biases)

    def matrices(self, parameters: Array) -> list[Array]:
        """Return one view into `parameters` for each layer. It works on gradients too."""
        matrices, start = [], 0
        for inputs, units in pairwise(self.sizes):
            stop = start + (inputs + 1) * units
            shape = (*parameters.shape[:-1], inputs + 1, units)
            matrices.append(parameters[..., start:stop].reshape(shape))
            start = stop
        return matrices

    def weights(self, parameters: Array) -> list[Array]:
        return [matrix[..., :-1, :] for matrix in self.matrices(parameters)]

    def biases(self, parameters: Array) -> list[Array]:
        return [matrix[..., -1, :] for matrix in self.matrices(parameters)]

    @cached_property
    def is_weight(self) -> Array:
        """Return 1 for each parameter that is a weight, and 0 for each bias."""
        marks = np.zeros(self.size, self.settings.dtype)
        for weights in self.weights(marks):
            weights[...] = 1
        return marks

    def starting_parameters(self, seed: int) -> Array:
        """Return random weights and zero biases."""
        random = np.random.default_rng([seed, WEIGHT_STREAM])
        parameters = np.zeros(self.size, self.settings.dtype)
        for weights in self.weights(parameters):
            weights += self._starting_spread(*weights.shape) * random.normal(size=weights.shape)
        return parameters

    def _starting_spread(self, inputs: int, units: int) -> float:
        scheme = self.settings.init
        if scheme == "auto":
            scheme = self.activator.starting_weights
        return STARTING_SPREADS[scheme](inputs, units)


def _output_for(settings: Settings) -> Output:
    if settings.uses_softmax:
        return CrossEntropy(settings.softmax_method)
    if settings.activates_output:
        return SquaredError(settings.activator_in_use)
    return SquaredError(ACTIVATORS["linear"])
