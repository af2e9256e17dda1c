"""Ways to turn a gradient into a step, which is then subtracted from the parameters.

Each returns the step and its new moments: the fading sums that it remembers for each parameter.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array

type Moments = tuple[Array, ...]

MOMENTUM = 0.9
ADAM_SQUARE_MEMORY = 0.999
# Keeps Adam from dividing by 0. The usual 1e-8 would itself be 0 in float16.
ADAM_FLOOR = {np.dtype("float16"): 1e-3, np.dtype("float32"): 1e-8, np.dtype("float64"): 1e-8}


def sgd(gradient: Array, moments: Moments, rate: Array, iteration: int) -> tuple[Array, Moments]:
    return rate * gradient, ()


def momentum(
    gradient: Array, moments: Moments, rate: Array, iteration: int
) -> tuple[Array, Moments]:
    (velocity,) = moments
    velocity = MOMENTUM * velocity + gradient
    return rate * velocity, (velocity,)


def adam(gradient: Array, moments: Moments, rate: Array, iteration: int) -> tuple[Array, Moments]:
    """The step is rate × recent mean ÷ recent size of the gradient, the worksheet's "pull"."""
    velocity, squares = moments
    velocity = MOMENTUM * velocity + gradient
    squares = ADAM_SQUARE_MEMORY * squares + gradient**2
    count, root_count = adam_counts(iteration)
    # The mean is velocity ÷ count, and the size is √squares ÷ root_count + the floor.
    # Below, both divisions are gathered into one number, which saves a pass over the arrays.
    scaled_size = np.sqrt(squares) + ADAM_FLOOR[squares.dtype] * root_count
    return velocity / scaled_size * (root_count / count) * rate, (velocity, squares)


def adam_counts(iteration: int) -> tuple[float, float]:
    """What to divide by to turn `velocity` into a mean, and √`squares` into a root mean square."""
    count = (1 - MOMENTUM**iteration) / (1 - MOMENTUM)
    square_count = (1 - ADAM_SQUARE_MEMORY**iteration) / (1 - ADAM_SQUARE_MEMORY)
    return count, math.sqrt(square_count)


@dataclass(frozen=True)
class Optimizer:
    step: Callable[[Array, Moments, Array, int], tuple[Array, Moments]]
    moments: int  # how many it keeps


OPTIMIZERS = {
    "sgd": Optimizer(sgd, 0),
    "momentum": Optimizer(momentum, 1),
    "adam": Optimizer(adam, 2),
}
