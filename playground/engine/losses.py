"""What a network's last layer does, and how wrong its answer is.

`function` gives the layer's results, `loss` one loss for each row, and `delta` how that loss
changes with the layer's sums. `.sum(UNITS)` adds over the output units, leaving a number per row.
"""

from dataclasses import dataclass

import numpy as np

from playground.engine.activators import Activator
from playground.engine.arrays import UNITS, Array
from playground.engine.softmax import SOFTMAX_METHODS, fused_log_softmax


@dataclass(frozen=True)
class SquaredError:
    """This last layer is an activator, scored by half the squared error.

    The half cancels in the delta.
    """

    activator: Activator

    def function(self, sums: Array) -> Array:
        return self.activator.function(sums)

    def loss(self, sums: Array, results: Array, targets: Array) -> Array:
        return ((results - targets) ** 2).sum(UNITS) / 2

    def delta(self, sums: Array, results: Array, targets: Array) -> Array:
        return (results - targets) * self.activator.slope(sums, results)


@dataclass(frozen=True)
class CrossEntropy:
    """This last layer is softmax, scored by −log of the probability that it gave the right
    class."""

    softmax_method: str

    def function(self, sums: Array) -> Array:
        _, _, _, probabilities = SOFTMAX_METHODS[self.softmax_method](sums, UNITS)
        return probabilities

    def loss(self, sums: Array, results: Array, targets: Array) -> Array:
        naive = self.softmax_method == "naive"
        logs = np.log(results) if naive else fused_log_softmax(sums, UNITS)
        return np.where(targets, -logs, 0).sum(UNITS)  # the target is 1 for the right class only

    def delta(self, sums: Array, results: Array, targets: Array) -> Array:
        return results - targets  # the slopes of the softmax and of the log cancel


type Output = SquaredError | CrossEntropy
