"""What the training loop needs of a model: its parameters, its loss and its gradient."""

from abc import ABC, abstractmethod

import numpy as np

from playground.engine.arrays import Array


class Model(ABC):
    """The parameters are one flat vector. Any axes in front of it are a stack of models."""

    def __init__(self, parameters: Array) -> None:
        # The parameters and their gradient sit end to end, so that one call can check both.
        self.numbers = np.concatenate([parameters, parameters], axis=None)
        self.parameters, self.gradient = self.numbers.reshape(2, *parameters.shape)

    @abstractmethod
    def find_gradient(self) -> None:
        """Take the next batch, and fill `gradient` with the slope of its loss at `parameters`."""

    @abstractmethod
    def batch_loss(self) -> Array:
        """Return the loss of `parameters` on the batch that was last taken."""
