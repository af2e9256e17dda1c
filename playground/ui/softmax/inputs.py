"""The controls above the table."""

from collections.abc import Iterable, Mapping

import streamlit as st

from playground.experiment.overflow.cases import Case
from playground.experiment.overflow.logits import comma_note, read_logits, write_logits
from playground.experiment.overflow.ranges import scale_stops, shift_stops, temperature_stops
from playground.experiment.overflow.settings import QUESTION_SETTINGS
from playground.experiment.overflow.working import Question
from playground.ui.choices import Choices
from playground.ui.controls import note_widget_value, show_choice, widget_key
from playground.ui.scrolling import ask_for_top
from playground.ui.text import as_text

ADJUSTMENTS = ("shift", "scale", "temperature")


def question_of(choices: Choices) -> Question:
    return Question(choices["logits"], choices["dtype"], *(choices[n] for n in ADJUSTMENTS))


def show_inputs(choices: Choices, names: Iterable[str] = QUESTION_SETTINGS) -> None:
    question = question_of(choices)
    stops = {
        "shift": shift_stops(question),
        "scale": scale_stops(question.dtype),
        "temperature": temperature_stops(question.dtype),
    }
    typed = write_logits(question.logits)
    with st.container(horizontal=True, gap="medium"):
        for name in names:
            if name == "logits":
                with st.container(width=220):
                    typed = _logit_box(choices)
            elif name == "dtype":
                show_choice(choices, name)
            else:
                show_choice(choices, name, 400 if name == "shift" else 160, options=stops[name])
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
    lit = next((title for title, case in cases.items() if Question(*case) == question), "")
    key = widget_key(label, lit)

    def picked() -> None:
        title = st.session_state[key]
        note_widget_value(label, title)
        open_case(choices, cases[title or lit])

    st.pills(
        label,
        list(cases),
        default=lit or None,
        key=key,
        on_change=picked,
        label_visibility="collapsed",
    )


def open_case(choices: Choices, case: Case) -> None:
    kept = {name: value for name, value in choices.chosen.items() if name not in ADJUSTMENTS}
    choices.replace(kept | case._asdict())
    note_widget_value("logits", None)  # so that the box is filled in afresh, whatever it holds
    ask_for_top()


def _logit_box(choices: Choices) -> str:
    row, key = choices.table["logits"], widget_key("logits", choices["logits"])

    def typed() -> None:
        try:
            logits = read_logits(st.session_state[key])
        except ValueError:
            return  # the text stays in the box to be mended, and `show_inputs` says why
        note_widget_value("logits", logits)
        choices.choose(logits=logits)

    text = write_logits(choices["logits"])
    return st.text_input(row.label, text, key=key, help=row.help, on_change=typed)
