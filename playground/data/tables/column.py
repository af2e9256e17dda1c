"""One column of a table, once it has been read."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from playground.engine.arrays import Array

READINGS = ("number", "category", "date", "left out")
FEW_VALUES = 10  # a column with no more than this is more like labels than measurements


def as_clock(hours: float) -> str:
    minutes, seconds = divmod(round(abs(hours) * 3600), 60)
    clock = f"{'-' if hours < 0 else ''}{minutes // 60}:{minutes % 60:02}"
    return f"{clock}:{seconds:02}" if seconds else clock


def as_date(years: float) -> str:
    """A year and the share of it that has passed, as 2024-03-01 or 2024-03-01 12:30:00."""
    start, end = (np.datetime64(f"{int(years) + later:04}", "s") for later in (0, 1))
    moment = start + np.timedelta64(round(years % 1 * (end - start).astype(int)), "s")
    return str(moment).replace("T", " ").removesuffix(" 00:00:00")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Array  # numbers, or places in `categories`; NaN where missing
    categories: tuple[str, ...] = ()  # a text column's different values, sorted
    notes: tuple[str, ...] = ()  # on how it was read
    fault: str = ""  # why it cannot be used at all, to finish "it …"
    question: str = ""  # to be answered before it can be used
    kind: str = "number"  # how its cells were read
    written: Any = None  # the file's own texts, where `values` would not tell them
    sample: str = ""  # a number as the file writes it, if that is with a unit or marks
    mark: str = "."  # the decimal mark in `sample`

    def take(self, rows: Array | slice) -> Self:
        return replace(self, values=self.values[rows], written=None)

    def cells(self, rows: Array | slice) -> list[Any]:
        """As people would write them, with None for a gap."""
        if self.written is not None:
            return list(self.written[rows])
        write: Any = as_date if self.kind == "date" else int if self.is_whole else float
        if self.categories:
            write = dict(enumerate(self.categories)).get
        return [write(value) if value == value else None for value in self.values[rows].tolist()]

    @cached_property
    def missing(self) -> int:
        return int(np.isnan(self.values).sum())

    @property
    def present(self) -> Array:
        return np.asarray(self.values[~np.isnan(self.values)])

    @cached_property
    def distinct(self) -> int:
        return len(np.unique(self.present))

    @cached_property
    def is_whole(self) -> bool:
        numbers = self.present
        return not self.categories and bool(((numbers % 1 == 0) & (abs(numbers) < 2**53)).all())
