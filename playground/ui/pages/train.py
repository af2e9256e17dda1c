"""The Train page: controls at the side, and the stage."""

from importlib import import_module

import streamlit as st

from playground.ui.setup_controls import setup_controls, units_per_layer
from playground.ui.stage.view import show_stage
from playground.ui.text import as_text
from playground.ui.visit import Visit, current_visit

IN_VIEW = ("dataset", "activator", "learning_rate", "iterations", "hidden_units", "hidden_layers")
FOLDED = {
    "Data": ("noise", "size", "test_share", "features", "data_seed"),
    "Training": ("seed", "method", "optimizer", "batch_size", "l1", "l2"),
    "Network": ("init", "biases", "standardize", "dtype", "softmax_method"),
}
# Modules in panels/. Only the open one is run, and it is run again for each batch of frames.
PANELS = {"inspect": "Inspect", "files": "Save and export", "share": "Share"}


def show() -> None:
    visit = current_visit()
    visit.follow_address()
    with st.sidebar:
        _controls(visit)
    visit.choices.show_notices()
    _stage(visit)


def _controls(visit: Visit) -> None:
    setup = visit.setup
    setup_controls(IN_VIEW, setup, visit.choose, visit.own_data)
    for title, names in FOLDED.items():
        with st.expander(title):
            setup_controls(names, setup, visit.choose)
            if title == "Network":
                units_per_layer(setup, visit.choose)
    st.button(
        "Back to starting settings",
        help="Forget your changes and use the settings that this data set starts with.",
        on_click=visit.choices.replace,
        args=({"dataset": setup.dataset},),
        disabled=visit.choices.chosen.keys() <= {"dataset"},
        type="tertiary",
    )


@st.fragment
def _stage(visit: Visit) -> None:
    try:
        screen = visit.screen
    except ValueError as refusal:
        st.error(as_text(refusal))
        return
    show_stage(screen, "stage", size="page")
    panel = st.segmented_control(
        "More about this run",
        PANELS,
        format_func=PANELS.__getitem__,
        key="panel",
        label_visibility="collapsed",
    )
    if panel:
        import_module(f"playground.ui.panels.{panel}").show(visit)
