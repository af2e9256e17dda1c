"""A race on the stage's player, and its controls, for any page that has the choices."""

from collections.abc import Callable
from typing import Any

from playground.pages.descent.landscapes import LANDSCAPES
from playground.pages.descent.race import race_of
from playground.pages.descent.settings import rate_stops, rates_near_critical
from playground.pages.descent.timeline import MODULE, RaceTimeline
from playground.stage.linked_playhead import LinkedPlayhead
from playground.stage.player import Player
from playground.ui.choices import Choices
from playground.ui.controls import show_choice


def show_rate(choices: Choices, choose: Callable[..., None] | None = None) -> None:
    landscape = LANDSCAPES[choices["landscape"]]
    stops, near = rate_stops(landscape), rates_near_critical(landscape)
    show_choice(choices, "learning_rate", 300, choose, options=stops, labels=near)


def race_player(choices: Choices, playhead: LinkedPlayhead, size: str, can_move: bool) -> Player:
    """`choices` is over `DESCENT_SETTINGS`."""

    def move_start(action: dict[str, Any]) -> None:
        match action:
            case {"start": [across, up]}:
                choices.choose(start_across=across, start_up=up)

    def timeline() -> RaceTimeline:
        return RaceTimeline(race_of(choices.chosen))

    return Player(MODULE, playhead, timeline, size, move_start if can_move else None)
