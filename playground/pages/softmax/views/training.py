"""The view of twin networks, one of which overflows while it trains."""

from pathlib import Path
from typing import Any

import streamlit as st

from playground.pages.softmax.cases import Case
from playground.pages.softmax.twin_timeline import TwinsTimeline
from playground.pages.softmax.twins import trained_twins
from playground.pages.softmax.views.inputs import open_case
from playground.stage.linked_playhead import LinkedPlayhead
from playground.stage.player import Player
from playground.ui.choices import Choices
from playground.ui.controls import show_choice
from playground.ui.presenting import is_presenting
from playground.ui.session import action, remembered

MODULE = Path(__file__).parents[1] / "web" / "twins.js"


def show_twin_choices(choices: Choices) -> None:
    def start_again(**changes: Any) -> None:
        choices.replace({n: v for n, v in choices.chosen.items() if n != "iteration"} | changes)

    show_choice(choices, "twins", choose=start_again)
    show_choice(choices, "seed", 140, start_again)


def show_training(choices: Choices) -> None:
    twins = trained_twins(choices["twins"], choices["seed"])
    playhead = remembered("twins_playhead", lambda: LinkedPlayhead(choices, pauses_on_change=True))
    player = twins_player(choices, playhead, "present" if is_presenting() else "page")
    player.show("twins-player", watched=lambda: choices["iteration"])
    if failing := twins.naive.failing_row():
        case = Case(failing[1], choices["twins"])
        st.button(
            "Open the failing row in the table above", on_click=action(open_case, choices, case)
        )
    settings, sizes = twins.plan.settings, twins.naive.problem.network.sizes
    st.markdown(
        f"Both twins are {'-'.join(map(str, sizes))} ReLU networks learning "
        f"{twins.plan.data_name} with {settings.optimizer} at a rate of "
        f"{settings.learning_rate}. Nothing pushes the logits up but training itself: the loss "
        "keeps falling as long as the right class's logit keeps rising."
    )


def twins_player(choices: Choices, playhead: LinkedPlayhead, size: str) -> Player:
    return Player(MODULE, playhead, lambda: TwinsTimeline(choices["twins"], choices["seed"]), size)
