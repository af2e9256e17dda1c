"""The trainer runs the loop in descent.py as far as is asked, and undoes updates that overflow."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.engine.arrays import Array
from playground.engine.descent import GradientDescent
from playground.engine.model import Model
from playground.engine.optimizers import OPTIMIZERS, Moments


@dataclass(frozen=True, eq=False)
class State:
    """A state holds all that it takes to carry on a run exactly."""

    iteration: int  # updates made so far
    parameters: Array
    moments: Array  # what the optimizer remembers: a row like `parameters` for each moment

    @classmethod
    def starting_at(cls, optimizer: str, parameters: Array) -> Self:
        count = OPTIMIZERS[optimizer].moments
        return cls(0, parameters, np.zeros((count, *parameters.shape), parameters.dtype))


class Trainer:
    """It trains any model, or a stack of them.

    Between updates, `gradient` is that of the newest parameters on the next batch. If either
    overflows, the update is undone: that model has diverged, and keeps the parameters it had.
    `diverged_at` then holds the number of the update, and `refused` the parameters it gave.
    """

    @np.errstate(all="ignore")
    def __init__(self, model: Model, optimizer: str, rate: Array, state: State) -> None:
        """The model must have been made from the parameters in `state`."""
        self.model, self.parameters, self.gradient = model, model.parameters, model.gradient
        self.diverged_at = np.zeros(state.parameters.shape[:-1], int)
        self.refused = state.parameters.copy()
        self._some_diverged = self._all_diverged = False
        self._descent = GradientDescent(
            model, OPTIMIZERS[optimizer], rate, tuple(state.moments), state.iteration
        )
        self._loop = self._descent.loop()
        next(self._loop)  # as far as the first gradient

    @np.errstate(all="ignore")
    def train(self, iterations: int) -> None:
        """Make that many updates, or fewer if every model diverges.

        After an exception, such as an interrupt, only `state` is of use: the last whole update's.
        """
        descent, watched, before = self._descent, self.model.numbers, None
        try:
            for _ in range(iterations):
                if self._all_diverged:
                    break
                before = descent.iteration, self.parameters.copy(), descent.moments
                next(self._loop)
                # A quick look at the whole stack, which can raise a false alarm but misses nothing.
                squares = watched.dot(watched)
                for moment in descent.moments:
                    squares += moment.ravel().dot(moment.ravel())
                if self._some_diverged or not math.isfinite(squares):
                    self._undo_overflows(*before[1:])
        except BaseException:
            if before:
                descent.iteration, self.parameters[...], descent.moments = before
            raise

    @property
    def iteration(self) -> int:
        return self._descent.iteration

    @property
    def state(self) -> State:
        parameters = self.parameters.copy()
        moments = np.array(self._descent.moments, parameters.dtype).reshape(-1, *parameters.shape)
        return State(self.iteration, parameters, moments)

    def _undo_overflows(self, old_parameters: Array, old_moments: Moments) -> None:
        numbers = np.array([self.parameters, self.gradient, *self._descent.moments], np.float64)
        # A number whose square overflows counts too, so that the squared error stays finite.
        overflowed = ~np.isfinite((numbers**2).sum(axis=(0, -1)))
        if not (self._some_diverged or overflowed.any()):
            return
        failing = overflowed & (self.diverged_at == 0)
        self.diverged_at[failing] = self.iteration
        self.refused[failing] = self.parameters[failing]
        diverged = self.diverged_at > 0
        self.parameters[diverged] = old_parameters[diverged]
        for moment, old_moment in zip(self._descent.moments, old_moments, strict=True):
            moment[diverged] = old_moment[diverged]
        self._some_diverged, self._all_diverged = True, bool(diverged.all())
        if self._all_diverged:
            self._descent.iteration -= 1
