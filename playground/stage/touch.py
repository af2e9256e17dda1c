"""What the visitor's hand is doing to the frame at rest. None of it changes the run."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from playground.charts.frames import Painter
from playground.engine.arrays import Array
from playground.engine.passes import work_out
from playground.runs.history import history_of
from playground.runs.run import Run


@dataclass(frozen=True)
class Touch:
    weight: tuple[int, float] | None = None  # a place among the parameters, and its value for now
    probe: tuple[float, ...] = ()  # a point on the plane

    @classmethod
    def read(cls, sent: Any) -> Self:
        weight, probe = sent.get("weight"), tuple(map(float, (sent.get("probe") or ())[:2]))
        if not all(map(math.isfinite, probe)):
            raise ValueError
        return cls((int(weight[0]), float(weight[1])) if weight else None, probe)

    @np.errstate(all="ignore")
    def answer(self, run: Run, iteration: int, painter: Painter) -> tuple[list[bytes], list[Any]]:
        """Return the frame as it would be with that weight, and each column's values at the
        probe."""
        parameters, frames = run.parameters_at(iteration).copy(), []
        if self.weight and 0 <= self.weight[0] < len(parameters):
            history = run.history_rows([iteration], parameters[None])
            parameters[self.weight[0]] = self.weight[1]
            edited = history_of(run.problem, [iteration], parameters[None])
            largest = np.fmax(history["largest_parameter"], edited["largest_parameter"])
            edited["largest_parameter"] = largest
            frames = [painter.paint(parameters[None], edited).tobytes()]
        return frames, self._values(painter, parameters) if self.probe else []

    def _values(self, painter: Painter, parameters: Array) -> list[list[float | None]]:
        """Return each column's values at the probe.

        Inputs and outputs are in the data's own units.
        """
        problem, columns = painter.problem, painter.columns_at(self.probe)
        workspace = work_out(problem.network, parameters, problem.encode_columns(columns))
        values = [
            problem.dataset.inputs(columns),
            *(layer.result for layer in workspace.hidden),
            problem.encoding.decode(workspace.outputs),
        ]
        return [
            [value if math.isfinite(value) else None for value in each.ravel()[:count].tolist()]
            for each, count in zip(values, painter.pictured, strict=True)
        ]
