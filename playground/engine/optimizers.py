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
    """The step is the rate × the gradient's recent mean ÷ its recent root mean square."""
    velocity, squares = moments
    velocity = MOMENTUM * velocity + gradient
    squares = ADAM_SQUARE_MEMORY * squares + gradient**2
    # Dividing a fading sum by how many terms it holds is the paper's "bias correction".
    mean = velocity / fading_count(MOMENTUM, iteration)
    mean_square = squares / fading_count(ADAM_SQUARE_MEMORY, iteration)
    step = rate * (mean / (np.sqrt(mean_square) + ADAM_FLOOR[gradient.dtype]))
    return step, (velocity, squares)


def fading_count(memory: float, iteration: int) -> float:
    """Return 1 + memory + memory² + …, with one term for each update so far."""
    return (1 - memory**iteration) / (1 - memory)


def adam_counts(iteration: int) -> tuple[float, float]:
    """Return what turns `velocity` into a mean, and √`squares` into a root mean square."""
    return fading_count(MOMENTUM, iteration), math.sqrt(fading_count(ADAM_SQUARE_MEMORY, iteration))


@dataclass(frozen=True)
class Optimizer:
    step: Callable[[Array, Moments, Array, int], tuple[Array, Moments]]
    moments: int  # how many it keeps


OPTIMIZERS = {
    "sgd": Optimizer(sgd, 0),
    "momentum": Optimizer(momentum, 1),
    "adam": Optimizer(adam, 2),
}
