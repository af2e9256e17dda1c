"""Gradient descent is the training loop: find the gradient, take a step, and do it again."""

from collections.abc import Iterator
from dataclasses import dataclass

from playground.engine.arrays import Array
from playground.engine.model import Model
from playground.engine.optimizers import Moments, Optimizer


@dataclass(slots=True, eq=False)
class GradientDescent:
    model: Model
    optimizer: Optimizer
    rate: Array
    moments: Moments
    iteration: int

    def loop(self) -> Iterator[None]:
        model, step_for = self.model, self.optimizer.step
        while True:
            model.find_gradient()
            yield  # wait here until the next update is wanted
            self.iteration += 1
            step, self.moments = step_for(model.gradient, self.moments, self.rate, self.iteration)
            model.parameters -= step
