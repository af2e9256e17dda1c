"""The way from the Data page to the stage."""

from collections.abc import Callable

import streamlit as st

from playground.data.dataset import Source
from playground.runs.recipe import Recipe
from playground.runs.setup import OWN_DATA, Setup
from playground.ui.navigation import go_to_page
from playground.ui.session import action
from playground.visit.visit import Visit


def own_setup(source: Source) -> Setup:
    return Setup.of({"dataset": OWN_DATA}, source)


def train_button(visit: Visit, label: str, setup: Callable[[], Setup], ready: bool = True) -> None:
    def train() -> None:
        visit.open(Recipe(setup()))
        go_to_page("train")

    st.button(label, key="train-on-it", on_click=action(train), type="primary", disabled=not ready)
