"""Each activator beside its slope.

A slope is taken from the activator's result `a`, not from its input `z`. That saves work, and
unlike the textbook formulas with exp(z) in them it cannot overflow.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import DTypeLike

from playground.engine.arrays import Array

LEAK = 0.01


def tanh(z: Array, out: Array | None = None) -> Array:
    return np.tanh(z, out)


def tanh_slope(a: Array, out: Array | None = None) -> Array:
    return np.subtract(1.0, np.square(a, out), out)


def sigmoid(z: Array, out: Array | None = None) -> Array:
    # The result has rounded to exactly 1 long before the cap, so capping changes nothing.
    grown = np.exp(z.clip(-math.inf, _safe_exponent(z.dtype), out), out)
    return np.divide(grown, grown + 1.0, out)


def sigmoid_slope(a: Array, out: Array | None = None) -> Array:
    return np.multiply(a, np.subtract(1.0, a, out), out)


def relu(z: Array, out: Array | None = None) -> Array:
    return z.clip(0.0, math.inf, out)  # max(z, 0), and twice as quick as np.maximum


def relu_slope(a: Array, out: Array | None = None) -> Array:
    return np.greater(a, 0.0, np.empty_like(a) if out is None else out)


def leaky_relu(z: Array, out: Array | None = None) -> Array:
    return np.maximum(z, np.multiply(z, LEAK, out), out=out)


def leaky_relu_slope(a: Array, out: Array | None = None) -> Array:
    return relu_slope(a, out).clip(LEAK, 1.0, out)


def linear(z: Array, out: Array | None = None) -> Array:
    return np.positive(z, out)


def linear_slope(a: Array, out: Array | None = None) -> Array:
    return np.power(a, 0, out)


@cache
def _safe_exponent(dtype: DTypeLike) -> int:
    return math.floor(math.log(np.finfo(np.result_type(dtype, 1.0)).max))


@dataclass(frozen=True)
class Activator:
    """Both functions take an array, and optionally a second one to write the answer into."""

    function: Callable[..., Array]
    slope: Callable[..., Array]


ACTIVATORS = {
    "tanh": Activator(tanh, tanh_slope),
    "sigmoid": Activator(sigmoid, sigmoid_slope),
    "relu": Activator(relu, relu_slope),
    "leaky_relu": Activator(leaky_relu, leaky_relu_slope),
    "linear": Activator(linear, linear_slope),
}
