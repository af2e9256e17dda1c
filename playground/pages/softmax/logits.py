"""Logits as people type or paste them.

They are kept as decimals, exactly as typed, so that even float64's rounding can be shown.
"""

import re
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Context, Decimal
from typing import Any

from playground.engine.value_types import ValueType

type Logits = tuple[Decimal, ...]

MOST_LOGITS = 20
MOST_CHARACTERS = 2000
MOST_DIGITS = 30

_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "∞": "inf"} | dict.fromkeys("[](){}", " "))
_NUMBER = re.compile(r"[+-]?(?:(?P<digits>\d+\.?\d*|\.\d+)(?:e[+-]?(?P<power>\d+))?|inf|infinity)")
_SECOND_ROW = re.compile(r"[\])}][\s,;]*[\[({]")
# A comma with a digit on each side may be a decimal comma, or may mark thousands.
_ONE_NUMBER_OR_MORE = re.compile(
    r"[+-]?(?:\d+,\d+(?:e[+-]?\d+)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,3}(?:\.\d{3})+,\d+)"
)
_ZERO_LED_GROUP = re.compile(r"(?<![\d.])\d+[, \u00a0\u202f]0\d+")


def read_logits(text: str) -> Logits:
    """Raises ValueError, with a sentence for the visitor, if `text` is not a row of logits."""
    if len(text) > MOST_CHARACTERS:
        raise ValueError(
            f"That is {len(text):,} characters. The most is {MOST_CHARACTERS:,}, "
            f"for up to {MOST_LOGITS} logits."
        )
    if _SECOND_ROW.search(text):
        raise ValueError("That is more than one row of logits. Give one row at a time.")
    groups = _groups(text)
    unclear = _ZERO_LED_GROUP.findall(text)
    if len(groups) > 1:  # something else is separating the numbers, so what is this comma for?
        unclear = [group for group in groups if _ONE_NUMBER_OR_MORE.fullmatch(group)] + unclear
    if unclear:
        raise ValueError(
            f"{reprlib.repr(unclear[0])} could be one number or several. Write decimals with a "
            "point (1.5), thousands with no separator (1000), and a space after each comma."
        )
    words = [word for group in groups for word in group.split(",") if word]
    if not words:
        raise ValueError("Type at least one logit, such as 3, 5, 2.")
    logits = tuple(map(_read_number, words))
    if len(logits) > MOST_LOGITS:
        raise ValueError(f"That is {len(logits)} logits. The most is {MOST_LOGITS}.")
    return logits


def comma_note(text: str) -> str:
    """How text such as 1,5 was read, since it could also be a single number. Otherwise empty."""
    groups = _groups(text)
    if len(groups) != 1 or not _ONE_NUMBER_OR_MORE.fullmatch(groups[0]):
        return ""
    return (
        f"Read as {groups[0].count(',') + 1} logits, because a comma separates them. "
        "Write a single number as 1.5 or 1500."
    )


def as_logits(numbers: Iterable[Any]) -> Logits:
    """Each number as it prints, so 0.1 is a tenth and not the float nearest to it."""
    return tuple(Decimal(str(number)) for number in numbers)


def as_held(numbers: Iterable[Any]) -> Logits:
    """Each float as it is held, so float16's 11.09 is 11.09375."""
    digits = Context(prec=MOST_DIGITS)
    return tuple(digits.create_decimal(float(number)) for number in numbers)


def write_logits(logits: Logits, separator: str = ", ") -> str:
    texts = (str(logit).lower().replace("infinity", "inf").replace("+", "") for logit in logits)
    return separator.join(text.removesuffix(".0") for text in texts)


def _groups(text: str) -> list[str]:
    """The text cut at every separator but a comma with no space beside it."""
    parts = re.split(r"[\s;]+", text.lower().translate(_PLAIN_SIGNS))
    return [group for part in parts if (group := part.strip(","))]


def _read_number(word: str) -> Decimal:
    number, quoted = _NUMBER.fullmatch(word), reprlib.repr(word)
    if not number:
        raise ValueError(f"{quoted} is not a number. Logits look like 3, -0.5, 1e3 or -inf.")
    if len((number["digits"] or "").replace(".", "").lstrip("0")) > MOST_DIGITS:
        raise ValueError(f"{quoted} has more than {MOST_DIGITS} digits.")
    if int(number["power"] or 0) > 999 or abs(Decimal(word).adjusted()) > 999:
        raise ValueError(f"{quoted} is out of range: powers of ten go from -999 to 999.")
    return Decimal(word)


@dataclass(frozen=True)
class LogitRow(ValueType):
    @property
    def allowed(self) -> str:
        return f"1 to {MOST_LOGITS} numbers with commas between them"

    def clean(self, value: Any) -> Logits:
        return read_logits(", ".join(map(str, value)))

    def from_text(self, text: str) -> Logits:
        return read_logits(text)

    def to_text(self, value: Any) -> str:
        return write_logits(value, ",")
