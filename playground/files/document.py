"""JSON in and out, with an error that names the field for anything that is not as expected."""

import json
import reprlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from playground.engine.arrays import Array
from playground.progress import reported
from playground.server.cache import CACHE

MOST_MEGABYTES = 100
# Parsing takes far more memory for an item than its text does, so items are limited as well.
ITEMS_PER_MEGABYTE, LISTS_PER_MEGABYTE = 60_000, 2000
NUMBERS_AT_ONCE = 1000
WORKING_PER_BYTE = 3  # the file, its text, and the numbers in it
_KINDS = {dict: "an object", list: "a list", str: "text", bool: "true or false"}


class NetworkFileError(ValueError):
    """The message names the cause."""


def damaged(cause: object) -> NetworkFileError:
    return NetworkFileError(f"This network file is damaged: {cause}.")


def to_json(value: Any) -> str:
    """Indented, but with each row of numbers on one line."""
    return "".join(
        piece if isinstance(piece, str) else _compact(piece.tolist())[1:-1]
        for piece in reported(list(_pieces(value, "")))
    )


def _pieces(value: Any, indent: str) -> Iterator[str | Array]:
    """Texts, and stretches of numbers short enough that writing one holds no other thread up."""
    inner = indent + "  "
    if isinstance(value, np.ndarray) and value.ndim != 1:
        value = list(value) if value.ndim else value.tolist()
    if isinstance(value, np.ndarray):
        yield "["
        for first in range(0, len(value), NUMBERS_AT_ONCE):
            yield from ("," if first else "", value[first : first + NUMBERS_AT_ONCE])
        yield "]"
    elif isinstance(value, dict) and value:
        for place, (key, item) in enumerate(value.items()):
            yield ("," if place else "{") + f'\n{inner}"{key}": '
            yield from _pieces(item, inner)
        yield f"\n{indent}}}"
    elif isinstance(value, list) and value and isinstance(value[0], dict | list | np.ndarray):
        for place, item in enumerate(value):
            yield ("," if place else "[") + f"\n{inner}"
            yield from _pieces(item, inner)
        yield f"\n{indent}]"
    else:
        yield _compact(value)


def _compact(value: Any) -> str:
    return json.dumps(value, allow_nan=False, separators=(",", ":"))


def _count(content: bytes, marks: bytes) -> int:
    """A megabyte at a time, so that other threads run in between."""
    starts = range(0, len(content), 2**20)
    return sum(content.count(mark, start, start + 2**20) for start in starts for mark in marks)


def _as_numbers(values: list[Any]) -> Array | None:
    """With NaN for null. None if there is anything else but finite numbers."""
    if set(map(type, values)) <= {int, float, type(None)}:
        with suppress(OverflowError):
            numbers = np.array(values, np.float64)
            if all(values[place] is None for place in np.flatnonzero(~np.isfinite(numbers))):
                return numbers
    return None


def _with_column_packed(fields: dict[str, Any]) -> dict[str, Any]:
    """A table's long column becomes an array as soon as it is read, in a quarter of the room."""
    values = fields.get("values")
    is_long = isinstance(values, list) and len(values) > NUMBERS_AT_ONCE
    numbers = _as_numbers(fields["values"]) if is_long else None
    return fields if numbers is None else fields | {"values": numbers}


@dataclass(frozen=True)
class Field:
    """A value in a document, and the way to it."""

    value: Any
    path: str = ""

    @classmethod
    def parsed(cls, content: bytes, megabytes: int) -> Self:
        if len(content) > megabytes * 2**20:
            raise NetworkFileError(f"This file is larger than {megabytes} MB, the limit.")
        items, lists = megabytes * ITEMS_PER_MEGABYTE, megabytes * LISTS_PER_MEGABYTE
        if _count(content, b",") > items or _count(content, b"[{:") > lists:
            raise NetworkFileError(
                f"This file is past the limit of {items:,} values or {lists:,} lists and fields."
            )
        if not content or content.isspace():
            raise NetworkFileError("This file is empty.")
        try:
            with CACHE.room_for(WORKING_PER_BYTE * len(content)):
                value = json.loads(
                    content,
                    object_hook=_with_column_packed,
                    # Calling back into Python lets other visitors' threads run meanwhile.
                    parse_float=lambda text: float(text),
                    parse_int=lambda text: int(text),
                )
            return cls(value)
        except json.JSONDecodeError as fault:
            raise NetworkFileError(
                "This is not a network file, or it is damaged or cut short: it stops being JSON "
                f"at line {fault.lineno:,}, column {fault.colno:,}."
            ) from None
        except ValueError, RecursionError:
            raise NetworkFileError("This is not a network file: it is not readable JSON.") from None

    def __getitem__(self, key: str) -> Field:
        path = f"{self.path}.{key}".lstrip(".")
        if key not in self.of_kind(dict):
            raise damaged(f"{path} is missing")
        return Field(self.value[key], path)

    def has(self, key: str) -> bool:
        return self.of_kind(dict).get(key) is not None

    def of_kind(self, kind: type) -> Any:
        if not isinstance(self.value, (list, np.ndarray) if kind is list else kind):
            raise self.refusal(_KINDS[kind])
        return self.value

    def items(self, least: int, most: int) -> list[Field]:
        if not least <= len(self.of_kind(list)) <= most:
            count = f"{least:,}" if least == most else f"{least:,} to {most:,}"
            raise damaged(f"{self.path} must have {count} entries, not {len(self.value):,}")
        return [Field(item, f"{self.path}[{place}]") for place, item in enumerate(self.value)]

    def text(self) -> str:
        """With any half of a surrogate pair replaced, as no page could show it."""
        return str(self.of_kind(str).encode(errors="replace").decode())

    def whole(self, low: int, high: int) -> int:
        if type(self.value) not in (int, float) or not low <= self.value <= high or self.value % 1:
            raise self.refusal(f"a whole number from {low:,} to {high:,}")
        return int(self.value)

    @np.errstate(over="ignore")
    def numbers(self, *shape: int, dtype: str = "float64", gaps: bool = False) -> Array:
        """Finite numbers in exactly that shape. With `gaps`, null is allowed and becomes NaN."""
        if len(shape) > 1:
            rows = self.items(shape[0], shape[0])
            return np.array([row.numbers(*shape[1:], dtype=dtype) for row in rows])
        values = self.of_kind(list) if shape else [self.value]
        if shape and len(values) != shape[0]:
            raise damaged(f"{self.path} must have {shape[0]:,} entries, not {len(values):,}")
        numbers = values if isinstance(values, np.ndarray) else _as_numbers(values)
        if numbers is not None:
            numbers = numbers.astype(dtype, copy=False)
            if not (np.isinf(numbers) if gaps else ~np.isfinite(numbers)).any():
                return numbers.reshape(shape)
        raise self.refusal("finite numbers")

    def refusal(self, wanted: str) -> NetworkFileError:
        value = self.value.tolist() if isinstance(self.value, np.ndarray) else self.value
        shown = reprlib.repr(value).encode(errors="replace").decode()
        return damaged(f"{self.path or 'it'} must be {wanted}, not {shown}")
