"""JSON in and out, with an error that names the field for anything that is not as expected."""

import json
import reprlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from playground.engine.arrays import Array

MOST_MEGABYTES = 100
# Parsing takes far more memory for an item than its text does, so items are limited as well.
ITEMS_PER_MEGABYTE, LISTS_PER_MEGABYTE = 60_000, 2000
_KINDS = {dict: "an object", list: "a list", str: "text", bool: "true or false"}


class NetworkFileError(ValueError):
    """The message names the cause."""


def damaged(cause: object) -> NetworkFileError:
    return NetworkFileError(f"This network file is damaged: {cause}.")


def to_json(value: Any, indent: str = "") -> str:
    """Indented, but with each row of numbers on one line."""
    inner = indent + "  "
    if isinstance(value, np.ndarray):
        value = list(value) if value.ndim > 1 else value.tolist()
    if isinstance(value, dict):
        items = [f'{inner}"{key}": {to_json(item, inner)}' for key, item in value.items()]
        return "{\n" + ",\n".join(items) + f"\n{indent}}}" if items else "{}"
    if isinstance(value, list) and value and isinstance(value[0], dict | list | np.ndarray):
        return "[\n" + ",\n".join(inner + to_json(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, allow_nan=False, separators=(",", ":"))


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
        if content.count(b",") > items or sum(map(content.count, (b"[", b"{", b":"))) > lists:
            raise NetworkFileError(
                f"This file is past the limit of {items:,} values or {lists:,} lists and fields."
            )
        if not content.strip():
            raise NetworkFileError("This file is empty.")
        try:
            # Calling back into Python for each number lets other visitors' threads run meanwhile.
            return cls(
                json.loads(content, parse_float=lambda t: float(t), parse_int=lambda t: int(t))
            )
        except json.JSONDecodeError as fault:
            raise NetworkFileError(
                "This is not a network file, or it is damaged or cut short: it stops being JSON "
                f"at line {fault.lineno:,}, column {fault.colno:,}."
            ) from None
        except (ValueError, RecursionError):
            raise NetworkFileError("This is not a network file: it is not readable JSON.") from None

    def __getitem__(self, key: str) -> "Field":
        path = f"{self.path}.{key}".lstrip(".")
        if key not in self.of_kind(dict):
            raise damaged(f"{path} is missing")
        return Field(self.value[key], path)

    def has(self, key: str) -> bool:
        return self.of_kind(dict).get(key) is not None

    def of_kind(self, kind: type) -> Any:
        if not isinstance(self.value, kind):
            raise self.refusal(_KINDS[kind])
        return self.value

    def items(self, least: int, most: int) -> list["Field"]:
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
        if set(map(type, values)) <= ({int, float, type(None)} if gaps else {int, float}):
            with suppress(OverflowError):
                numbers = np.array(values, np.float64).astype(dtype)
                if np.count_nonzero(~np.isfinite(numbers)) == (values.count(None) if gaps else 0):
                    return numbers.reshape(shape)
        raise self.refusal("finite numbers")

    def refusal(self, wanted: str) -> NetworkFileError:
        shown = reprlib.repr(self.value).encode(errors="replace").decode()
        return damaged(f"{self.path or 'it'} must be {wanted}, not {shown}")
