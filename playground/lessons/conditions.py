"""Conditions such as `accuracy >= 0.95`, which a lesson's claims and challenge are made of."""

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from playground.engine.value_types import Number, Setting, Whole

COMPARISONS = {
    ">=": (operator.ge, "at least"),
    "<=": (operator.le, "at most"),
    "!=": (operator.ne, "is not"),
    ">": (operator.gt, "over"),
    "<": (operator.lt, "under"),
    "=": (operator.eq, "is"),
}
_FORM = re.compile(rf"\s*(\w+)\s*({'|'.join(COMPARISONS)})=?\s*(.+)")


@dataclass(frozen=True)
class Condition:
    row: Setting
    comparison: str
    value: Any

    @classmethod
    def read(cls, text: str, rows: Mapping[str, Setting]) -> Self:
        if not (parts := _FORM.fullmatch(text)):
            raise ValueError(f"{text!r} is not a condition such as 'accuracy >= 0.95'")
        name, comparison, value = parts.groups()
        if name not in rows:
            raise ValueError(f"{name} cannot be checked; these can: {', '.join(rows)}")
        if comparison not in ("=", "!=") and not isinstance(rows[name].value_type, Number | Whole):
            raise ValueError(f"{name} is not a number, so it takes only = or !=")
        return cls(rows[name], comparison, rows[name].read(value))

    def holds(self, readings: Mapping[str, Any]) -> bool:
        try:
            return bool(COMPARISONS[self.comparison][0](readings[self.row.name], self.value))
        except KeyError, TypeError:  # such as the accuracy of a regression, or a batch of "all"
            return False

    def reading(self, readings: Mapping[str, Any]) -> str:
        return reading_of(self.row, readings)

    def __str__(self) -> str:
        return (
            f"{self.row.label} {COMPARISONS[self.comparison][1]} {in_words(self.row, self.value)}"
        )


def in_words(row: Setting, value: Any) -> str:
    if isinstance(value, tuple) and row.option_labels and value:
        return " and ".join(row.option_labels.get(each, each) for each in value)
    return row.option_labels.get(value) or row.write(value).replace("_", " ")


def reading_of(row: Setting, readings: Mapping[str, Any]) -> str:
    return in_words(row, readings[row.name]) if row.name in readings else "–"
