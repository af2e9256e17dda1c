"""A run's loss history and predictions, as CSV for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from playground.data.dataset import Dataset, Rows
from playground.engine.mind import Mind
from playground.experiment.problem import class_of
from playground.experiment.run import Run

CELLS_AT_ONCE = 20_000
FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")


def history_csv(run: Run, iteration: int) -> bytes:
    """A row for each of the run's stops, ending with `iteration` itself."""
    state = run.state_at(iteration)
    iterations, measures = run.history_until(state.iteration - 1)
    table = np.hstack([measures, run.problem.measure(state.parameters[None])])
    names = [
        f"{part} {figure}"
        for figure in (f"loss ({run.problem.loss_name})", run.problem.score_name)
        for part in ("training", "test")
    ]
    rows = (
        [int(stop), *("" if np.isnan(figure) else figure for figure in figures)]
        for stop, figures in zip([*iterations, state.iteration], table.T.tolist(), strict=True)
    )
    return _csv(["iteration", *names], rows)


def predictions_csv(run: Run, iteration: int) -> bytes:
    """Every training and test row, with what the network makes of it."""
    dataset, mind = run.problem.dataset, run.mind_at(iteration)
    names = ["part", *dataset.column_names, dataset.target_name, f"predicted {dataset.target_name}"]
    if dataset.classes:
        kind = "probability of" if mind.classes else "output for"
        names += [f"{kind} {name}" for name in run.problem.output_names]
    step = CELLS_AT_ONCE // len(names)
    rows = (
        [part, *row]
        for part, rows in (("training", dataset.train), ("test", dataset.test))
        for first in range(0, len(rows), step)
        for row in _predictions(mind, dataset, rows.take(slice(first, first + step)))
    )
    return _csv(names, rows)


def _predictions(mind: Mind, dataset: Dataset, rows: Rows) -> Iterator[list[Any]]:
    outputs = mind.predict(dataset.inputs(rows.columns)).reshape(len(rows), -1)
    answers = outputs.tolist()
    if dataset.classes:
        labels = (_as_cell(dataset.classes[place]) for place in class_of(outputs.T))
        answers = [[label, *row] for label, row in zip(labels, answers, strict=True)]
    for columns, target, answer in zip(
        rows.columns.tolist(), rows.targets.tolist(), answers, strict=True
    ):
        yield [*columns, _as_cell(target), *answer]


def _as_cell(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def _csv(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    # Excel needs the byte-order mark to read UTF-8.
    text = io.TextIOWrapper(content := io.BytesIO(), "utf-8-sig", newline="", write_through=True)
    # Where the separator is a semicolon, only quotes keep the rest of a text from being a new cell.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_as_cell, names))
    writer.writerows(rows)
    return content.getvalue()
