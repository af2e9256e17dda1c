"""Numbers and dates in the forms that a visitor's table has them, and back."""

import re

import numpy as np

from playground.data.tables.cells import as_texts
from playground.data.tables.column import Column, as_clock, as_date
from playground.data.tables.dates import years_of
from playground.data.tables.numerals import Numerals

AROUND_DIGITS = re.compile(r"(\D*)(\d(?:[\d.,'’ ]*\d)?)(.*)")


def has_form(column: Column) -> bool:
    return column.kind == "date" or bool(column.sample)


def plainly(value: float) -> str:
    """Every digit before the point, and at least five in all, with no exponent."""
    if not 1e-9 < abs(value) < 1e15:
        return f"{value:.5g}"
    digits = max(5, len(f"{abs(value):.0f}"))
    return np.format_float_positional(value, digits, fractional=False, trim="-")


def written_like(column: Column | None, value: float) -> str:
    if column is None or not abs(value) < 1e15:
        return plainly(value)
    if column.kind == "date":
        return as_date(value) if 1 <= value < 9999 else plainly(value)
    if ":" in column.sample:
        return as_clock(value)
    if not (parts := AROUND_DIGITS.fullmatch(re.sub(r"[-−+()]", "", column.sample))):
        return plainly(value)
    before, digits, after = parts.groups()
    whole, _, fraction = digits.partition(column.mark)
    needed = plainly(value).partition(".")[2]
    # Money keeps its two places, and anything else gets as many as it needs.
    places = 2 if len(fraction) == 2 and abs(value) >= 100 else max(len(fraction), len(needed))
    marks = {",": re.sub(r"\d", "", whole)[:1], ".": column.mark}
    number = f"{abs(value):,.{places}f}".translate(str.maketrans(marks))
    return f"{'-' if value < 0 else ''}{before}{number}{after}"


def read_like(column: Column, text: str) -> float | None:
    """None if it cannot be read, or if it is a date that reads in two ways."""
    texts = as_texts(["", text.strip()])
    if column.kind == "date":
        ways = np.array([years_of(texts, day_first)[1] for day_first in (True, False)])
    else:
        ways = Numerals(texts).read(np.array([1]), column.mark)
    found = set(ways[np.isfinite(ways)].tolist())
    return found.pop() if len(found) == 1 else None
