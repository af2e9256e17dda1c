"""Match the columns of a data frame by name, so that their order does not matter."""

import reprlib
from collections.abc import Hashable
from typing import Any

type ColumnNames = tuple[str, ...]


def column_names(table: Any) -> ColumnNames:
    """Return the column names of a data frame, or of one of its rows.

    Lists and arrays have none.
    """
    return tuple(map(str, _labels(table[0] if _is_named_rows(table) else table)))


def in_order(name: str, table: Any, wanted: ColumnNames) -> Any:
    """Return the `wanted` columns in that order. A table without names is returned as it is."""
    if _is_named_rows(table):
        return [in_order(name, row, wanted or column_names(table)) for row in table]
    given = column_names(table)
    if not given or not wanted or given == wanted:
        return table
    if _only_numbered(given) and _only_numbered(wanted):
        return table
    if missing := [column for column in wanted if column not in given]:
        if _only_numbered(given) or _only_numbered(wanted):
            return table
        raise ValueError(
            f"{name} must have the columns first learned from, but {reprlib.repr(missing)} "
            f"cannot be found among {reprlib.repr(list(given))}"
        )
    for column in wanted:
        if given.count(column) > 1 or wanted.count(column) > 1:
            raise ValueError(f"{name} cannot be matched by name: two columns are called {column!r}")
    labels = dict(zip(given, _labels(table), strict=True))
    chosen = [labels[column] for column in wanted]
    return table.select(chosen) if _is_arrow(table) else table[chosen]


def _is_named_rows(table: Any) -> bool:
    return isinstance(table, list | tuple) and bool(table) and bool(_labels(table[0]))


def _is_arrow(table: Any) -> bool:
    return hasattr(type(table), "column_names")


def _labels(table: Any) -> list[Hashable]:
    if _is_arrow(table):
        return list(table.column_names)
    labels = getattr(table, "columns", getattr(table, "index", ()))
    return [] if callable(labels) else list(labels)  # a list's `index` is a method


def _only_numbered(names: ColumnNames) -> bool:
    """Say whether these are the labels that pandas gives a frame with no names."""
    return names == tuple(map(str, range(len(names))))
