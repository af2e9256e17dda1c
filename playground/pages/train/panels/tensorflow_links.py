"""Open a link from TensorFlow Playground, put after our address or pasted in."""

import streamlit as st

from playground.runs.recipe import Recipe
from playground.runs.tensorflow_playground import is_tensorflow_link, nearest_run
from playground.ui.binding import bind
from playground.ui.navigation import take_address_fragment
from playground.visit.visit import Visit


def follow_address(visit: Visit) -> None:
    if is_tensorflow_link(fragment := take_address_fragment()):
        _open(visit, fragment)


def show_paste_box(visit: Visit) -> None:
    with st.popover("From TensorFlow Playground", type="tertiary"):
        st.text_input(
            "Paste its link to open the nearest run",
            placeholder="…#activation=tanh&…",
            **bind("tensorflow_link", "", lambda link: _open(visit, link)),
        )


def _open(visit: Visit, link: str) -> None:
    try:
        setup, notice = nearest_run(link)
        visit.open(Recipe(setup))
    except ValueError as refusal:
        notice = str(refusal)
    visit.notices = [notice]
