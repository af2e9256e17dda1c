"""The Softmax page: the naive formula beside the max trick, and four ways to look further."""

from dataclasses import astuple

import streamlit as st

from playground.pages.softmax.cases import naive_cases, note_on
from playground.pages.softmax.comparison import compare
from playground.pages.softmax.settings import SOFTMAX_SETTINGS, VIEWS
from playground.pages.softmax.views.code import show_code
from playground.pages.softmax.views.error import show_error
from playground.pages.softmax.views.inputs import question_of, show_cases, show_inputs
from playground.pages.softmax.views.limits import show_limits
from playground.pages.softmax.views.live import show_tables
from playground.pages.softmax.views.training import show_training, show_twin_choices
from playground.ui.choices import kept_choices
from playground.ui.controls import show_choice
from playground.ui.navigation import current_navigation
from playground.ui.scrolling import ask_to_see, scroll_if_asked


def show() -> None:
    choices = kept_choices("softmax_choices", SOFTMAX_SETTINGS)
    if current_navigation().has_arrived and st.query_params.get("view") in VIEWS:
        ask_to_see(".st-key-views")
    choices.follow_address()
    with st.container(gap="xsmall"):
        st.title("Why softmax needs the max trick", anchor=False)
        st.markdown(
            "Softmax turns scores, called logits, into probabilities. Adding the same number to "
            "every logit should change nothing. **Drag the shift to the right** and see."
        )
        choices.show_notices()
        show_inputs(choices, ("logits", "dtype", "shift", "temperature", "scale"), folds_scale=True)
        show_cases(choices, "Cases to try", naive_cases(choices["dtype"]))
    with st.container(gap="xsmall"):
        show_tables(choices)
        if note := note_on(choices["logits"]) if "logits" in choices.chosen else "":
            st.markdown(note)

    def open_view(view: str) -> None:
        choices.choose(view=view)
        ask_to_see(".st-key-views")

    with st.container(key="views", horizontal=True, gap="medium"):
        show_choice(choices, "view", choose=open_view, labels=VIEWS)
        if choices["view"] == "training":
            show_twin_choices(choices)
    comparison = compare(*astuple(question_of(choices)))
    with st.container(key=f"view-{choices['view']}"):
        match choices["view"]:
            case "error":
                show_error(choices, comparison)
            case "training":
                show_training(choices)
            case "limits":
                show_limits(choices, comparison)
            case "code":
                show_code()
    scroll_if_asked()
