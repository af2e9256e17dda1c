"""How large each layer's gradient is, at one frame and all through a run."""

import time
from weakref import WeakKeyDictionary

import numpy as np

from playground.engine.arrays import Array
from playground.engine.passes import work_out
from playground.runs.diagnosis.evidence import size_of
from playground.runs.problem import MOST_MEASURED_ROWS, Problem
from playground.runs.run import Run

MOST_SAMPLES, LEAST_SAMPLES, MOST_WORK = 80, 8, 1_000_000_000

_known: WeakKeyDictionary[Run, dict[int, list[float]]] = WeakKeyDictionary()


@np.errstate(all="ignore")
def gradient_sizes(problem: Problem, parameters: Array) -> list[float]:
    """Return each layer's typical ∂loss/∂sum, for one training row and unit, as the diagnosis
    has it.

    A weight's own gradient is a mean over the rows, which is small wherever they disagree, and so
    hides how much is lost from layer to layer.
    """
    rows = problem.train.first(MOST_MEASURED_ROWS)
    return [size_of(layer.delta) for layer in work_out(problem.network, parameters, *rows).layers]


def sizes_so_far(run: Run) -> dict[int, list[float]]:
    """Return the gradient sizes by iteration, as far as `measure_sizes` has got."""
    return dict(sorted(_known.get(run, {}).copy().items()))


def measure_sizes(run: Run, deadline: float) -> bool:
    """Measure more sizes, and return True once they have caught up. Call it in a turn."""
    known = _known.setdefault(run, {})
    for stop in _sampled(run):
        if stop in known or stop > run.reached:
            continue
        parameters = run.parameters_in_turn(stop, deadline)
        if parameters is not None:
            known[stop] = gradient_sizes(run.problem, parameters)
        if time.perf_counter() > deadline:
            return False
    return True


def _sampled(run: Run) -> list[int]:
    """Return the stops to measure. They are closest at first, as a logarithmic axis needs."""
    count = max(LEAST_SAMPLES, min(MOST_SAMPLES, MOST_WORK // run.problem.measuring_work))
    places = np.rint(np.linspace(0, 1, count) ** 2 * (len(run.stops) - 1)).astype(int)
    return [run.stops[place] for place in np.unique(places)]
