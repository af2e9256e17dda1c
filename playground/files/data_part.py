"""The `data` field of a file saved from the page: what the network was learning."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.data.settings import DATA_SETTINGS
from playground.data.tables.column import Column
from playground.data.tables.examples import Examples, OwnSource, source_of
from playground.data.tables.limits import (
    LARGEST_NUMBER,
    LONGEST_LABEL,
    MOST_CATEGORIES,
    MOST_COLUMNS,
    TableError,
    check_size,
)
from playground.files.document import Field, damaged
from playground.runs.setup import OWN_DATA, Setup

LONGEST_TITLE = 100
LAST_YEAR = 9999


def data_fields(setup: Setup) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "dataset": setup.dataset,
        "settings": {name: getattr(setup.data, name) for name in setup.source.uses},
    }
    if isinstance(setup.source, OwnSource):
        examples = setup.source.examples()
        fields["table"] = {
            "title": examples.title,
            "task": examples.task,
            "drawn": examples.drawn,
            "pictures": examples.pictures,
            "inputs": [_column_fields(column) for column in examples.columns],
            "target": _column_fields(examples.target),
        }
    return fields


def setup_from(data: Field) -> Setup:
    """The data and its settings, with the network's settings left at their start."""
    dataset, settings = data["dataset"].text(), data["settings"].of_kind(dict)
    own = source_of(_examples(data["table"])) if dataset == OWN_DATA else None
    chosen = {name: value for name, value in settings.items() if name in DATA_SETTINGS}
    try:
        return Setup.of(chosen | {"dataset": dataset}, own)
    except ValueError as refusal:
        raise damaged(refusal) from None


def _column_fields(column: Column) -> dict[str, Any]:
    gaps = np.isnan(column.values)
    filled = np.where(gaps, 0, column.values)
    values = filled.astype(int) if column.categories or column.is_whole else filled
    # Made into Python's numbers only as each column is written, as they take far more room.
    fields = {"name": column.name, "kind": column.kind, "categories": column.categories}
    if column.sample:
        fields |= {"sample": column.sample, "mark": column.mark}
    return fields | {"values": np.ma.array(values, mask=gaps)}


def _examples(table: Field) -> Examples:
    inputs, rows = table["inputs"].items(1, MOST_COLUMNS), table["target"]["values"].of_kind(list)
    try:
        check_size(len(rows), len(inputs))
        target = _column(table["target"], len(rows))
        if target.missing:
            raise damaged("data.table.target has missing values")
        return Examples(
            table["title"].text()[:LONGEST_TITLE],
            tuple(_column(column, len(rows)) for column in inputs),
            target,
            table["task"].text(),
            drawn=table["drawn"].of_kind(bool),
            pictures=table.has("pictures") and table["pictures"].of_kind(bool),
        )
    except TableError as refusal:
        raise damaged(f"in its table: {refusal}".removesuffix(".")) from None


def _column(field: Field, rows: int) -> Column:
    categories = tuple(label.text() for label in field["categories"].items(0, MOST_CATEGORIES))
    if list(categories) != sorted(set(categories)):
        raise field["categories"].refusal("sorted, and all different")
    kinds = ("category",) if categories else ("number", "date")
    kind = field["kind"].text() if field.has("kind") else kinds[0]
    if kind not in kinds:
        raise field["kind"].refusal(" or ".join(kinds))
    values = field["values"].numbers(rows, gaps=True)
    column = Column(field["name"].text(), values, categories, kind=kind)
    if kind == "number" and field.has("sample"):
        if (mark := field["mark"].text()) not in (".", ","):
            raise field["mark"].refusal("a point or a comma")
        column = replace(column, sample=field["sample"].text()[:LONGEST_LABEL], mark=mark)
    if kind == "date" and ((values < 0) | (values >= LAST_YEAR + 1)).any():
        raise field["values"].refusal(f"years from 0 to {LAST_YEAR}")
    if categories and not np.isin(column.present, range(len(categories))).all():
        raise field["values"].refusal("places in its categories")
    if (abs(column.present) > LARGEST_NUMBER).any():
        raise field["values"].refusal(f"numbers within ±{LARGEST_NUMBER:g}")
    return column
