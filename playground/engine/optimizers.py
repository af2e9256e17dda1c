"""Ways to turn a gradient into a step. The step is then subtracted from the parameters."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array

MOMENTUM = 0.9
ADAM_SQUARE_MEMORY = 0.999
# Adam's usual 1e-8 is zero in float16, and would then be divided by.
ADAM_FLOOR = {np.dtype("float16"): 1e-3, np.dtype("float32"): 1e-8, np.dtype("float64"): 1e-8}


def sgd(gradient: Array, moments: Sequence[Array], rate: Array, iteration: int) -> Array:
    step: Array = rate * gradient
    return step


def momentum(gradient: Array, moments: Sequence[Array], rate: Array, iteration: int) -> Array:
    (velocity,) = moments
    velocity *= MOMENTUM
    velocity += gradient
    step: Array = rate * velocity
    return step


def adam(gradient: Array, moments: Sequence[Array], rate: Array, iteration: int) -> Array:
    velocity, squares = moments
    velocity *= MOMENTUM
    velocity += gradient
    squares *= ADAM_SQUARE_MEMORY
    squares += np.square(gradient)
    count, root_count = adam_counts(iteration)
    spread = np.sqrt(squares) + ADAM_FLOOR[squares.dtype] * root_count
    step: Array = velocity / spread * (root_count / count) * rate
    return step


def adam_counts(iteration: int) -> tuple[float, float]:
    """Adam keeps fading sums. Dividing by these turns them into a mean and a root mean square."""
    count = (1 - MOMENTUM**iteration) / (1 - MOMENTUM)
    return count, math.sqrt((1 - ADAM_SQUARE_MEMORY**iteration) / (1 - ADAM_SQUARE_MEMORY))


@dataclass(frozen=True)
class Optimizer:
    step: Callable[[Array, Sequence[Array], Array, int], Array]
    moments: int  # numbers it remembers for each parameter, updated in place by `step`


OPTIMIZERS = {
    "sgd": Optimizer(sgd, 0),
    "momentum": Optimizer(momentum, 1),
    "adam": Optimizer(adam, 2),
}
