"""Changes made to a run as it goes, and how a link writes them."""

import math
import re
from dataclasses import dataclass
from typing import Any

from playground.engine.settings import SETTINGS
from playground.engine.value_types import Setting, ValueType

# The other settings shape the data or the network, so a run cannot carry on through them.
TRAINING_SETTINGS = ("learning_rate", "optimizer", "batch_size", "l1", "l2", "dropout")
MOST_CHANGES = 200


@dataclass(frozen=True)
class Neuron:
    layer: int  # hidden layers and units count from 1, as on the diagram
    unit: int


@dataclass(frozen=True)
class Change:
    """A change is made once `iteration` updates are done, so that iteration's frame shows it."""

    iteration: int
    target: str | int | Neuron  # a setting, a place among the parameters, or a neuron to switch
    value: Any

    @property
    def is_edit(self) -> bool:
        return not isinstance(self.target, str)


@dataclass(frozen=True)
class ChangeList(ValueType):
    @property
    def allowed(self) -> str:
        return (
            f"up to {MOST_CHANGES} changes such as 300:learning_rate:0.1,500:w4:-2,600:h1.2:off, "
            f"each to a weight, a hidden neuron or {', '.join(TRAINING_SETTINGS)}"
        )

    def clean(self, value: Any) -> tuple[Change, ...]:
        latest = {(change.iteration, change.target): change for change in value}
        if len(latest) > MOST_CHANGES or any(iteration < 0 for iteration, _ in latest):
            raise ValueError
        return tuple(sorted(latest.values(), key=lambda change: change.iteration))

    def from_text(self, text: str) -> list[Change]:
        return [_read_change(*part.split(":")) for part in text.lower().split(",") if part]

    def to_text(self, value: Any) -> str:
        return ",".join(map(_write_change, value))


def _read_change(*parts: str) -> Change:
    iteration, name, text = parts
    if name in TRAINING_SETTINGS:
        return Change(int(iteration), name, SETTINGS[name].read(text))
    if (neuron := re.fullmatch(r"h(\d+)\.(\d+)", name)) and text in ("on", "off"):
        return Change(int(iteration), Neuron(*map(int, neuron.groups())), text == "on")
    if not (name[:1] == "w" and name[1:].isdecimal() and math.isfinite(float(text))):
        raise ValueError
    return Change(int(iteration), int(name[1:]), float(text))


def _write_change(change: Change) -> str:
    if isinstance(neuron := change.target, Neuron):
        return f"{change.iteration}:h{neuron.layer}.{neuron.unit}:{'on' if change.value else 'off'}"
    if isinstance(change.target, int):
        return f"{change.iteration}:w{change.target}:{change.value!r}"
    return f"{change.iteration}:{change.target}:{SETTINGS[str(change.target)].write(change.value)}"


CHANGES = Setting("changes", (), "Changes", ChangeList(), "What is changed as the run goes.")
