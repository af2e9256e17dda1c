"""The engine's array type, and the one convention all of it follows.

Inside the engine an array of values is `units × rows`: each example is a column. NumPy is quick
along the last axis, and there are usually far more rows than units. Any axes in front of those
two are a stack of networks, and every function broadcasts over them.
"""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

UNITS = -2
ROWS = -1
