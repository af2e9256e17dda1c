"""Which texts are numbers or missing values, as people write them."""

import re

import numpy as np
import pandas as pd

from playground.data.tables.cells import Texts, matching
from playground.data.tables.limits import LARGEST_NUMBER
from playground.engine.arrays import Array

MISSING = r"|\?|n/a|nan|null|<na>|#n/a|#(?:div/0|value|ref|name|num|null)[!?]"
# Among labels these may be meant: "none" is an answer, NA a continent, "-" the opposite of "+".
MISSING_NUMBER = r"na|none|nil|missing|unknown|n\.a\.?|[-–—.?]+"
CURRENCY, CLOCK = "[$¢-¥฿₠-₿円元원]", "h:mm"
_LETTER = "A-Za-zÀ-žμА-я"
_UNIT_AFTER = (
    rf" ?(?:%|{CURRENCY}|°[CF]?|[{_LETTER}][{_LETTER}/]{{1,7}}\.?)"
    rf"| [{_LETTER}]| [A-Za-z/]{{1,7}}[23]"
)
# Letters in front are a currency only if an amount shows it: CHF 45.00 is money, and LOT 45 is not.
_AMOUNT = r"[a-z]{1,3}\.? [-(]?\d+(?:(?:[.,'’ ]\d\d\d)+(?:[.,]\d\d)?|[.,]\d\d)\)?"
_TIME = r"(-?)(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?(?:([AaPp])\.?[Mm]\.?)?"


def _pattern(mark: str, thousands: str) -> str:
    grouped = rf"[1-9]\d?\d?(?:[{thousands} '’]\d\d\d)+"
    return rf"[+-]?(?:(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+)(?:e[+-]?\d\d?\d?)?"


class Numerals:
    """Each array has an entry for each text. A number is NaN if the text cannot be read so."""

    def __init__(self, texts: Texts) -> None:
        self.with_point = np.full(len(texts), np.nan)  # 1,234.5
        self.with_comma = np.full(len(texts), np.nan)  # 1.234,5
        # Most numbers are plain, and need none of the slower patterns.
        plain = matching(texts, r"-?(?:\d+|\d+\.(?:\d\d?|\d\d\d\d+)|0\.\d+)")
        self.with_point[plain] = _floats(texts[plain])
        whole = plain & ~texts.str.contains(".", regex=False).to_numpy(bool)
        self.with_comma[whole] = self.with_point[whole]

        rest = texts[~plain].str.normalize("NFKC").str.replace("−", "-", regex=False)
        codes = rest[matching(rest, _AMOUNT)].str.replace(" .*", " ", regex=True).unique()[:20]
        # Turkish puts % in front, and Japanese and Korean Windows write their currency as \\.
        before = "|".join([f"[A-Z]{{0,3}}{CURRENCY} ?", r"[%\\] ?", *map(re.escape, codes)])
        # Accountants write (5) for −5, and a dash beside the currency for 0.
        rest = rest.str.replace(r"^(\D{0,5})\((.*\d.*)\)(\D{0,5})$", r"-\1\2\3", regex=True)
        # A lap time such as 3:10.5 has no hours.
        rest = rest.str.replace(r"^(\d):(\d\d\.\d+)$", r"0\1:\2", regex=True)
        rest = rest.str.replace(r"^(\d\d:\d\d\.\d+)$", r"0:\1", regex=True)
        is_nil = matching(rest, f"(?:{before})[-–]|[-–] (?:{CURRENCY}|[{_LETTER}]{{2,3}})")
        rest = rest.mask(is_nil, rest[is_nil].str.replace("[-–]", "0", regex=True))
        bare = rest.str.replace(f"^([+-]?)(?:{before})", r"\1", regex=True)
        bare = bare.str.replace(rf"(\d)(?:{_UNIT_AFTER})$", r"\1", regex=True)
        for numbers, mark, thousands in ((self.with_point, ".", ","), (self.with_comma, ",", ".")):
            fitting = bare[matching(bare, _pattern(mark, thousands))]
            digits = fitting.str.replace(f"^[+]|[{thousands} '’]", "", regex=True)
            numbers[fitting.index] = _floats(digits.str.replace(mark, ".", regex=False))
        clocks = rest[matching(rest, _TIME)]
        self.with_point[clocks.index] = self.with_comma[clocks.index] = _hours(clocks)
        self.is_number = ~(np.isnan(self.with_point) & np.isnan(self.with_comma))
        dressed = rest[(rest != bare).to_numpy(bool) & self.is_number[~plain]]
        written = dressed.str.replace(r"^[+-]| ?[+-]?[.,]?\d(?:[\d.,'’ ]*\d)? ?", "", regex=True)
        written = pd.concat([written, clocks.str.replace(".+", CLOCK, regex=True)])
        places, self.unit_names = pd.concat([texts[:1], written]).factorize()
        self.units = np.zeros(len(texts), np.int32)  # places in `unit_names`; the first is no unit
        self.units[written.index] = places[1:]

        self.is_code = matching(texts, r"0\d{4,}")  # such as the postcode 01234
        # A word is neither a number nor anything that could stand for a missing one.
        self.is_missing, self.is_word = np.zeros((2, len(texts)), bool)
        self.is_missing[~plain] = matching(rest, MISSING)
        self.is_word[~plain] = ~matching(rest, MISSING_NUMBER)
        self.is_word &= ~self.is_number & ~self.is_missing

    def with_usual_unit(self, places: Array) -> tuple[Array, str]:
        """Which of these are numbers with the commonest unit, and that unit."""
        is_number, units = self.is_number[places], self.units[places]
        unit = int(np.bincount(units[is_number], minlength=1).argmax())
        return is_number & (units == unit), str(self.unit_names[unit])

    def mostly_numbers(self, grid: Array) -> Array:
        """For each column."""
        return np.asarray(self.is_number[grid].sum(axis=0) > self.is_word[grid].sum(axis=0))

    def marks_in(self, places: Array) -> str:
        """The decimal marks that these texts prove to be in use."""
        as_point, as_comma = ~np.isnan(self.with_point[places]), ~np.isnan(self.with_comma[places])
        return ("." if (as_point & ~as_comma).any() else "") + (
            "," if (as_comma & ~as_point).any() else ""
        )

    def read(self, places: Array, mark: str) -> Array:
        """`mark` settles the texts that can be read both ways."""
        point, comma = self.with_point[places], self.with_comma[places]
        takes_comma = np.isnan(point) | (~np.isnan(comma) & (mark == ","))
        return np.asarray(np.where(takes_comma, comma, point))


def _hours(clocks: Texts) -> Array:
    parts = clocks.str.extract(_TIME).fillna("")
    hours, minutes, seconds = (_floats("0" + parts[place]) for place in (1, 2, 3))
    half = parts[4].str.lower().to_numpy(str)
    hours = np.select([half == "a", half == "p"], [hours % 12, hours % 12 + 12], hours)
    total: Array = hours + minutes / 60 + seconds / 3600
    return np.asarray(np.where(parts[0].to_numpy(str) == "-", -total, total))


def _floats(texts: Texts) -> Array:
    numbers = texts.astype("float64[pyarrow]").to_numpy(np.float64)
    return np.asarray(np.where(np.abs(numbers) <= LARGEST_NUMBER, numbers, np.nan))
