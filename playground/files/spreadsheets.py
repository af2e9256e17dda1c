"""A run's loss history and predictions, as CSV for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from playground.data.dataset import Dataset, Rows
from playground.data.tables.column import Column
from playground.engine.arrays import Array
from playground.engine.mind import Mind
from playground.engine.scores import class_of
from playground.progress import reported
from playground.runs.history import measures_in
from playground.runs.run import Run

CELLS_AT_ONCE = 20_000
FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")


def history_csv(run: Run, iteration: int) -> bytes:
    """A row for each of the run's stops, ending with `iteration` itself."""
    state = run.state_at(iteration)
    history = run.past_at(state.iteration).history
    iterations = history["iteration"]
    table = np.hstack([measures_in(history), run.problem.measure(state.parameters[None])])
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
    rows = Rows(
        np.concatenate([dataset.train.columns, dataset.test.columns]),
        np.concatenate([dataset.train.targets, dataset.test.targets]),
    )
    order = places = np.arange(len(rows))
    if origin := dataset.origin:
        order, places = np.argsort(origin.rows), np.sort(origin.rows)
    columns = origin.columns if origin else _columns_of(dataset, rows)
    names = [
        "row",
        "part",
        *(column.name for column in columns),
        f"predicted {dataset.target_name}",
    ]
    if dataset.classes:
        kind = "probability of" if mind.classes else "output for"
        names += [f"{kind} {name}" for name in run.problem.output_names]

    def lines(some: slice) -> Iterator[Iterable[Any]]:
        parts = np.where(order[some] < len(dataset.train), "training", "test").tolist()
        cells = [column.cells(places[some]) for column in columns]
        answers = _answers(mind, dataset, rows.columns[order[some]])
        for line in zip((places[some] + 1).tolist(), parts, *cells, *answers, strict=True):
            yield map(_as_cell, line)

    step = CELLS_AT_ONCE // len(names)
    chunks = (lines(slice(first, first + step)) for first in reported(range(0, len(rows), step)))
    return _csv(names, chain.from_iterable(chunks))


def _columns_of(dataset: Dataset, rows: Rows) -> tuple[Column, ...]:
    inputs = map(Column, dataset.column_names, rows.columns.T, strict=True)
    return (
        *inputs,
        Column(dataset.target_name, np.zeros(len(rows)), written=rows.targets.astype(object)),
    )


def _answers(mind: Mind, dataset: Dataset, columns: Array) -> list[list[Any]]:
    """A list for the predicted class, if there are classes, and one for each output."""
    outputs = mind.predict(dataset.inputs(columns)).reshape(len(columns), -1).T
    labels = [[dataset.classes[place] for place in class_of(outputs)]] if dataset.classes else []
    return [*labels, *outputs.tolist()]


def _as_cell(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def _csv(names: Sequence[str], rows: Iterable[Iterable[Any]]) -> bytes:
    # Excel needs the byte-order mark to read UTF-8.
    text = io.TextIOWrapper(content := io.BytesIO(), "utf-8-sig", newline="")
    # Where the separator is a semicolon, only quotes keep the rest of a text from being a new cell.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_as_cell, names))
    writer.writerows(rows)
    text.flush()
    return content.getvalue()
