"""The controls above the table."""

from collections.abc import Iterable, Mapping
from typing import Any

import streamlit as st

from playground.pages.softmax.cases import Case
from playground.pages.softmax.logits import comma_note, read_logits, write_logits
from playground.pages.softmax.ranges import slider_stops
from playground.pages.softmax.settings import ADJUSTMENTS
from playground.pages.softmax.views.live import show_slider
from playground.pages.softmax.working import Question
from playground.ui.binding import bind, forget
from playground.ui.choices import Choices
from playground.ui.controls import show_choice
from playground.ui.scrolling import ask_for_top
from playground.ui.session import action
from playground.ui.text import as_text


def question_of(choices: Choices) -> Question:
    return Question(choices["logits"], choices["dtype"], *(choices[n] for n in ADJUSTMENTS))


def show_inputs(choices: Choices, names: Iterable[str], folds_scale: bool = False) -> None:
    """The sliders work through `show_tables`, which must be on the page too."""
    question = question_of(choices)
    stops = slider_stops(question)
    typed = write_logits(question.logits)
    with st.container(horizontal=True, gap="medium", vertical_alignment="bottom"):
        for name in names:
            if name == "logits":
                with st.container(width=220):
                    typed = _logit_box(choices)
            elif name == "dtype":
                show_choice(choices, name)
            elif name == "scale" and folds_scale and name not in choices.chosen:
                st.button(
                    "Scale…", on_click=action(lambda: choices.choose(scale=1.0)), type="tertiary"
                )
            else:
                with st.container(width=360 if name == "shift" else 170):
                    show_slider(choices, name, stops[name])
    with st.container():  # always there, so that what follows keeps its place
        try:
            read_logits(typed)
        except ValueError as refusal:
            st.error(as_text(f"{refusal} The table still shows {write_logits(question.logits)}."))
        else:
            if note := comma_note(typed):
                st.info(note)


def show_cases(choices: Choices, label: str, cases: Mapping[str, Case]) -> None:
    """A button for each case. The one that the table shows, if any, is lit."""
    question = question_of(choices)
    lit = next((title for title, case in cases.items() if Question(*case) == question), None)
    # A click on the lit one would put it out, and opens its case again instead.
    binding = bind(label, lit, lambda title: open_case(choices, cases[str(title or lit)]))
    st.pills(label, list(cases), default=lit, label_visibility="collapsed", **binding)


def open_case(choices: Choices, case: Case) -> None:
    kept = {name: value for name, value in choices.chosen.items() if name not in ADJUSTMENTS}
    choices.replace(kept | case._asdict())
    forget("logits")
    ask_for_top()


def _logit_box(choices: Choices) -> str:
    row, logits = choices.table["logits"], choices["logits"]

    def read(text: str) -> Any:
        try:
            return read_logits(text)
        except ValueError:
            return logits  # the text stays in the box to be mended, and `show_inputs` says why

    binding = bind("logits", logits, lambda new: choices.choose(logits=new), read)
    return str(st.text_input(row.label, write_logits(logits), help=row.help, **binding))
