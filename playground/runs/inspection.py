"""The numbers behind the Inspect panel."""

import numpy as np

from playground.engine.arrays import Array
from playground.engine.passes import work_out
from playground.engine.scores import class_of
from playground.runs.problem import MOST_MEASURED_ROWS, Encoded
from playground.runs.run import Run
from playground.server.turns import in_turn


class Inspection:
    """An inspection looks at one frame, on the rows that the stage's figures are measured on."""

    def __init__(self, run: Run, iteration: int) -> None:
        self.run, self.iteration, self.problem = run, iteration, run.problem
        self.network = run.problem.network
        self.parameters = run.parameters_at(iteration)
        parts = {"training": self.problem.train, "test": self.problem.test}
        self.parts = {name: p.first(MOST_MEASURED_ROWS) for name, p in parts.items() if p.rows}
        self.gradient = in_turn(
            work_out, self.network, self.parameters, *self.parts["training"]
        ).gradient

    def confusion(self, part: str) -> Array:
        """Return rows counted by true class (down) and predicted class (across)."""
        rows, classes = self.parts[part], len(self.problem.dataset.classes)
        pairs = class_of(rows.targets) * classes + class_of(self._outputs(rows))
        return np.bincount(pairs, minlength=classes**2).reshape(classes, classes)

    def predictions_and_targets(self) -> dict[str, tuple[Array, Array]]:
        decode = self.problem.encoding.decode
        return {
            n: (decode(self._outputs(rows)), decode(rows.targets)) for n, rows in self.parts.items()
        }

    @np.errstate(all="ignore")
    def predict(self, columns: list[float]) -> list[float]:
        """Return an answer for each output."""
        inputs = self.problem.encode_columns(np.array([columns]))
        outputs = self.problem.encoding.decode(
            work_out(self.network, self.parameters, inputs).outputs
        )
        return list(map(float, outputs.ravel()))

    def _outputs(self, rows: Encoded) -> Array:
        return work_out(self.network, self.parameters, rows.inputs).outputs
