"""The worksheet page: one update, a step at a time."""

from dataclasses import replace

import streamlit as st

from playground.engine.settings import SETTINGS
from playground.engine.value_types import Choice, Setting, Switch, Whole
from playground.pages.backprop.steps import MOST_UNITS_SHOWN, Worksheet
from playground.pages.backprop.update import Update
from playground.pages.backprop.views.working_copy import WorkingCopy
from playground.pages.backprop.views.worksheet import (
    show_downloads,
    show_editor,
    show_gradient_check,
    show_step,
)
from playground.server.turns import in_turn
from playground.ui.choices import Choices, kept_choices
from playground.ui.controls import control
from playground.ui.kept import kept
from playground.ui.navigation import current_navigation, go_to_page
from playground.ui.session import current_tab
from playground.ui.text import as_text
from playground.visit.visit import current_visit

_ROWS = [
    Setting(
        "network",
        "example",
        "Network",
        Choice(("example", "train")),
        "A small example to work by hand, or the network on screen on the Train page.",
    ),
    replace(SETTINGS["learning_rate"], default=1.0),  # of the example
    Setting("step", 1, "Step", Whole(1, 99), "Which step of the update is shown."),
    Setting(
        "row", 1, "Row", Whole(1, 10**6), "The training row that is followed through the network."
    ),
    Setting(
        "batch",
        False,
        "Learn from the whole batch",
        Switch(),
        "Change the weights by every row of the next batch, as training does.",
    ),
    Setting(
        "neuron",
        1,
        "Neuron",
        Whole(1, 64),
        f"The unit that is worked in layers of more than {MOST_UNITS_SHOWN}.",
    ),
]
TABLE = {row.name: row for row in _ROWS}


def show() -> None:
    choices = kept_choices("backprop_choices", TABLE)
    has_returned = current_navigation().has_returned
    choices.follow_address()
    working_copy = kept(f"working_copy:{choices['network']}", WorkingCopy)
    if choices["network"] == "train":
        working_copy.follow(current_visit(), has_returned)
    elif "learning_rate" in choices.chosen:
        working_copy.example_settings = {"learning_rate": choices["learning_rate"]}
    else:
        working_copy.example_settings = {}
    try:
        if working_copy.request == "train":
            working_copy.hand_to(current_visit())
            go_to_page("train")
        working_copy.carry_out_request(None if choices["batch"] else choices["row"] - 1)
    except ValueError as refusal:
        working_copy.request = None
        current_tab().notify(refusal)
    if current_navigation().destination:
        st.rerun()
    choices.show_notices()
    with st.sidebar:
        labels = {"example": "By-hand XOR", "train": "From the Train page"}
        control(TABLE["network"], choices["network"], choices.choose, labels=labels)
        if choices["network"] == "example":
            st.caption("From Steven Miller's article “Mind: How to Build a Neural Network”.")
            if working_copy.example_settings:
                control(TABLE["learning_rate"], choices["learning_rate"], choices.choose)
    try:
        subject = working_copy.subject
    except ValueError as refusal:
        st.error(as_text(refusal))
        return
    rows = subject.batch_rows if choices["batch"] else subject.rows.rows
    row = min(choices["row"], rows) - 1
    update = in_turn(Update, subject, None if choices["batch"] else row)
    worksheet = Worksheet(update, row * choices["batch"], choices["neuron"] - 1)
    with st.sidebar:
        _options(choices, rows, worksheet)
        show_editor(subject, working_copy.edit)
    _walk(choices, working_copy, worksheet)
    show_gradient_check(worksheet)
    show_downloads(worksheet)


def _options(choices: Choices, rows: int, worksheet: Worksheet) -> None:
    widest = max(worksheet.network.sizes[1:])
    for name, most, least in (("row", rows, 1), ("neuron", widest, MOST_UNITS_SHOWN)):
        if most > least:
            row = TABLE[name]
            fitted = Setting(name, 1, row.label, Whole(1, most), row.help)
            control(fitted, min(choices[name], most), choices.choose)
    control(TABLE["batch"], choices["batch"], choices.choose)


def _walk(choices: Choices, working_copy: WorkingCopy, worksheet: Worksheet) -> None:
    count, update = len(worksheet.steps), worksheet.update
    step = min(choices["step"], count)

    def move(by: int) -> None:
        choices.choose(step=max(1, min(min(choices["step"], count) + by, count)))

    def apply() -> None:
        working_copy.request = "apply"
        choices.choose(step=1)

    def start_over() -> None:
        working_copy.request = "start over"

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Previous", on_click=move, args=(-1,), disabled=step == 1, shortcut="Left")
        st.button(
            "Next",
            on_click=move,
            args=(1,),
            disabled=step == count,
            shortcut="Right",
            type="primary",
        )
        help = "Take the step: the new weights become the weights, ready for the next update."
        st.button("Apply", on_click=apply, disabled=update.diverges, help=help)
        st.button("Start over", on_click=start_over, disabled=not working_copy.operations)
        # Always enabled, since a weight that is still being typed has not changed anything yet.
        if choices["network"] == "train":
            st.button("Train from here", on_click=setattr, args=(working_copy, "request", "train"))
        st.caption(f"Update {update.subject.state.iteration + 1:,}")
    if update.diverges:
        st.warning("This update overflows, so it cannot be applied.")
    show_step(worksheet, step, lambda wanted: choices.choose(step=wanted))
