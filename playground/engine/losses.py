"""What a network's last layer does, and how wrong its answer is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from playground.engine.activators import Activator
from playground.engine.arrays import UNITS, Array
from playground.engine.softmax import SOFTMAX_METHODS, fused_log_softmax


class Output(ABC):
    @abstractmethod
    def function(self, sums: Array, out: Array) -> object:
        """Turn the last layer's sums into its results."""

    @abstractmethod
    def loss(self, sums: Array, results: Array, targets: Array) -> Array:
        """One loss per row."""

    @abstractmethod
    def delta(self, results: Array, targets: Array, out: Array) -> object:
        """How each row's loss changes with the last layer's sums."""


@dataclass(frozen=True)
class CrossEntropy(Output):
    """Softmax, scored by −log of the probability it gave the right class."""

    softmax_method: str

    def function(self, sums: Array, out: Array) -> object:
        return SOFTMAX_METHODS[self.softmax_method](sums, UNITS, out)

    def loss(self, sums: Array, results: Array, targets: Array) -> Array:
        naive = self.softmax_method == "naive"
        logs = np.log(results) if naive else fused_log_softmax(sums, UNITS)
        losses: Array = np.where(targets, -logs, 0).sum(UNITS)
        return losses

    def delta(self, results: Array, targets: Array, out: Array) -> object:
        # The slopes of the softmax and of the log cancel, leaving only the error.
        return np.subtract(results, targets, out)


@dataclass(frozen=True)
class SquaredError(Output):
    """An activator, scored by half the squared error. The half cancels in the delta."""

    activator: Activator

    def function(self, sums: Array, out: Array) -> object:
        return self.activator.function(sums, out)

    def loss(self, sums: Array, results: Array, targets: Array) -> Array:
        losses: Array = np.square(results - targets).sum(UNITS) / 2
        return losses

    def delta(self, results: Array, targets: Array, out: Array) -> object:
        return np.multiply(results - targets, self.activator.slope(results, out), out)
