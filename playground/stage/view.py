"""Show the stage, which is the player for a network's run."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Protocol

from playground.runs.changes import Neuron
from playground.stage import STAGE_WEB
from playground.stage.panels import panels_shown
from playground.stage.playback import Playback
from playground.stage.player import Player
from playground.stage.run_timeline import Pad, RunTimeline
from playground.stage.sketch import Sketch
from playground.ui.kept import kept


class Owner(Protocol):
    """Whoever lets the stage's own buttons change the run."""

    def cure(self, iteration: int) -> None: ...

    def keep_going(self) -> None: ...

    def start_afresh(self) -> None: ...

    def edit(self, values: Mapping[Any, Any]) -> None: ...

    def switch(self, neuron: Neuron, is_on: bool) -> None: ...

    def resize(self, layer: int | None, by: int) -> None: ...


def current_pad() -> Pad:
    """Return the visitor's one sketch, whichever network is reading it."""
    return kept("sketch", lambda value: Pad(Sketch.read(value) if value else Sketch()))


def stage_player(playback: Playback, size: str, owner: Owner | None = None) -> Player:
    """Return the stage's player. This raises ValueError if the recipe asks too much of the data."""
    panels = panels_shown(playback.panels, playback.run.problem.dataset)
    timeline = partial(RunTimeline, playback, current_pad() if "draw" in panels else None)
    act = partial(_carry_out, owner) if owner else None
    return Player(STAGE_WEB / "view.js", playback, timeline, size, act, {"panels": panels})


def _carry_out(owner: Owner, action: dict[str, Any]) -> None:
    match action:
        case {"cure": int(iteration)}:
            owner.cure(iteration)
        case {"weight": [int(place), int(value) | float(value)]} if place >= 0:
            owner.edit({place: float(value)})
        case {"neuron": [int(layer), int(unit)], "isOn": bool(is_on)}:
            owner.switch(Neuron(layer, unit + 1), is_on)
        case {"resize": [int() | None as layer, 1 | -1 as by]}:
            owner.resize(layer, by)
        case {"more": True}:
            owner.keep_going()
        case {"restart": True}:
            owner.start_afresh()
