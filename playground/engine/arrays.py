"""The engine's array type, and the one convention all of it follows.

Inside the engine an array of values is `units × rows`: each example is a column. NumPy is quick
along the last axis, and there are usually far more rows than units. Any axes in front of those
two are a stack of networks, and every function broadcasts over them.
"""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]

UNITS = -2
ROWS = -1


@cache
def largest_exponent(dtype: np.dtype) -> float:
    """Return the largest whole number whose exp this precision can hold."""
    return float(math.floor(math.log(np.finfo(np.result_type(dtype, 1.0)).max)))
