"""The views of digits and letters: a trained network, and a pad to write on."""

import streamlit as st

from playground.data.digits import CREDIT
from playground.pages.data.training import train_button
from playground.runs.recipe import Recipe
from playground.runs.setup import Setup
from playground.stage.playback import Playback
from playground.stage.view import stage_player
from playground.ui.session import remembered
from playground.visit.visit import Visit

ABOUT = {
    "digits": f"Real handwriting. {CREDIT}",
    "letters": "Noisy copies of six letters, A to F.",
}


def show(dataset: str, visit: Visit) -> None:
    setup = Setup.of({"dataset": dataset})
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"{ABOUT[dataset]} Each pixel is an input.")
        train_button(visit, "Train your own", lambda: setup)
    playback = remembered(f"trained_on_{dataset}", lambda: _trained(setup))
    stage_player(playback, "page").show("picture_stage")


def _trained(setup: Setup) -> Playback:
    playback = Playback(Recipe(setup))
    playback.go_to(playback.run.state_at(playback.recipe.end).iteration, play=False)
    return playback
