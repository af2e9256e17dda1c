"""What is recorded about a run at each of its stops."""

from collections.abc import Sequence

import numpy as np

from playground.engine.arrays import Array
from playground.runs.problem import Measures, Problem

HISTORY = np.dtype([(name, "f8") for name in ("iteration", *Measures._fields, "largest_parameter")])


def history_of(problem: Problem, iterations: Sequence[int] | Array, parameters: Array) -> Array:
    """Return a record for each row of `parameters`."""
    columns = [iterations, *problem.measure(parameters), np.abs(parameters).max(axis=1)]
    return np.column_stack(columns).astype(np.float64).view(HISTORY)[:, 0]


def measures_in(history: Array) -> Measures:
    return Measures(*(history[name] for name in Measures._fields))
