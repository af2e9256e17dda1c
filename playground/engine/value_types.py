"""Kinds of setting: what each allows, and how it is written as text in a link."""

import reprlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

import numpy as np


class ValueType(ABC):
    @property
    @abstractmethod
    def allowed(self) -> str:
        """Return the words that finish the sentence "it must be …"."""

    @abstractmethod
    def clean(self, value: Any) -> Any:
        """Return the value in its one standard form. Raises ValueError if it is not allowed."""

    def from_text(self, text: str) -> Any:
        return text.lower()

    def to_text(self, value: Any) -> str:
        return str(value)

    def hint(self, refused: Any) -> str:
        """Return what to add to the refusal of this value."""
        return ""


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


@dataclass(frozen=True)
class Choice(ValueType):
    options: tuple[str, ...]
    aliases: Mapping[Any, str] = field(default_factory=dict)

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.options)

    def clean(self, value: Any) -> str:
        name = self.aliases.get(value, value)
        _require(name in self.options)
        return str(name)


@dataclass(frozen=True)
class Several(ValueType):
    options: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return "none, or any of " + ", ".join(self.options)

    def clean(self, value: Any) -> tuple[str, ...]:
        _require(set(value) <= set(self.options))
        return tuple(option for option in self.options if option in value)

    def from_text(self, text: str) -> list[str]:
        return [name.strip() for name in text.lower().split(",") if name not in ("", "none")]

    def to_text(self, value: Any) -> str:
        return ",".join(value) or "none"


@dataclass(frozen=True)
class Switch(ValueType):
    @property
    def allowed(self) -> str:
        return "true or false"

    def clean(self, value: Any) -> bool:
        _require(isinstance(value, bool | np.bool_))
        return bool(value)

    def from_text(self, text: str) -> bool | None:
        return {"true": True, "1": True, "false": False, "0": False}.get(text.lower())

    def to_text(self, value: Any) -> str:
        return str(value).lower()


@dataclass(frozen=True)
class Number(ValueType):
    low: float
    high: float

    @property
    def allowed(self) -> str:
        return f"a number from {self.low:g} to {self.high:g}"

    def clean(self, value: Any) -> float:
        _require(not isinstance(value, bool) and self.low <= value <= self.high)
        _require(isinstance(value, Real))
        return float(value)

    def from_text(self, text: str) -> float:
        return float(text)

    def to_text(self, value: Any) -> str:
        return repr(value).removesuffix(".0")


@dataclass(frozen=True)
class Whole(ValueType):
    low: int
    high: int

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def clean(self, value: Any) -> Any:
        _require(not isinstance(value, bool) and self.low <= value <= self.high)
        _require(isinstance(value, Integral))
        return int(value)

    def from_text(self, text: str) -> Any:
        return int(text)


@dataclass(frozen=True)
class WholeOrAll(Whole):
    """None stands for "all"."""

    @property
    def allowed(self) -> str:
        return f"{super().allowed}, or all"

    def clean(self, value: Any) -> int | None:
        return None if value in (None, "all") else int(super().clean(value))

    def from_text(self, text: str) -> int | None:
        return None if text.lower() in ("all", "none") else int(text)

    def to_text(self, value: Any) -> str:
        return "all" if value is None else str(value)


@dataclass(frozen=True)
class WholePerLayer(Whole):
    most_layers: int

    @property
    def allowed(self) -> str:
        return f"{super().allowed}, or one such number for each of up to {self.most_layers} layers"

    def clean(self, value: Any) -> int | tuple[int, ...]:
        if not isinstance(value, list | tuple | np.ndarray):
            return int(super().clean(value))
        _require(len(value) <= self.most_layers)
        return tuple(Whole.clean(self, units) for units in value)

    def from_text(self, text: str) -> int | list[int]:
        numbers = [int(part) for part in text.split(",")]
        return numbers if len(numbers) > 1 else numbers[0]

    def to_text(self, value: Any) -> str:
        return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


@dataclass(frozen=True)
class Setting:
    """A setting is one row of a table that controls, links, files and validation all read."""

    name: str
    default: Any
    label: str
    value_type: ValueType
    help: str
    stops: tuple[Any, ...] = ()  # what its slider offers
    group: str = ""  # the fold of the Train page that holds its control; none is always in view
    option_labels: Mapping[Any, str] = field(default_factory=dict, compare=False)

    def check(self, value: Any) -> Any:
        try:
            return self.value_type.clean(value)
        except TypeError, ValueError:
            raise self._refusal(value) from None

    def read(self, text: str) -> Any:
        try:
            return self.value_type.clean(self.value_type.from_text(text.strip()))
        except ValueError:
            raise self._refusal(text) from None

    def write(self, value: Any) -> str:
        return self.value_type.to_text(value)

    def _refusal(self, value: Any) -> ValueError:
        return ValueError(
            f"{self.name} must be {self.value_type.allowed}, not {reprlib.repr(value)}"
            + self.value_type.hint(value)
        )


def setting[T](default: T, label: str, value_type: ValueType, help: str, **control: Any) -> T:
    """Declare a dataclass field as a setting. `control` gives `Setting`'s other fields."""
    row = {"label": label, "value_type": value_type, "help": help, **control}
    return field(default=default, metadata=row)


def table_of(settings_class: Any) -> dict[str, Setting]:
    return {f.name: Setting(f.name, f.default, **f.metadata) for f in fields(settings_class)}


def check_fields(settings: object, table: Mapping[str, Setting]) -> None:
    """Check each field of a frozen dataclass and store it in its standard form."""
    for name, row in table.items():
        object.__setattr__(settings, name, row.check(getattr(settings, name)))
