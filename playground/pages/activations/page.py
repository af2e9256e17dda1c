"""The Activations page: each activator's shape, its gradient in depth, and its overflow."""

from typing import Any

import numpy as np
import streamlit as st

from playground.charts.markup import TableCell, table
from playground.charts.number_text import rounded
from playground.engine.activators import ACTIVATORS
from playground.pages.activations import textbook as textbook_module
from playground.pages.activations.curves import (
    FLAT_SLOPE,
    REACH,
    SUMS,
    flat_regions,
    result_and_slope,
)
from playground.pages.activations.depth import HIDDEN_UNITS, NETWORKS, gradients_of
from playground.pages.activations.figures import curves_figure, depth_figure
from playground.pages.activations.formulas import TEXTBOOK, edge_of, slopes_near_edge
from playground.pages.activations.settings import ACTIVATION_SETTINGS
from playground.ui.charts import show_chart
from playground.ui.choices import Choices, kept_choices
from playground.ui.controls import show_choice
from playground.ui.source import remember_source, show_source

remember_source(textbook_module)


def show() -> None:
    choices = kept_choices("activation_choices", ACTIVATION_SETTINGS)
    choices.follow_address()
    for section in (_shapes, _depth, _overflow):
        with st.container(gap="xsmall"):
            section(choices)


def _shapes(choices: Choices) -> None:
    st.title("Activators and their slopes", anchor=False)
    st.markdown(
        "An activator bends a neuron's sum z into its result a. Learning is multiplied by the "
        f"slope, so a neuron hardly learns where its activator is flat (slope under {FLAT_SLOPE})."
    )
    choices.show_notices()
    with st.container(horizontal=True, gap="medium"):
        show_choice(choices, "activator")
        show_choice(choices, "z", 420, options=SUMS[::10].tolist())

    def clicked(point: dict[str, Any]) -> None:
        choices.choose(z=point["x"])

    for column, what in zip(st.columns(2, gap="medium"), ("result", "slope"), strict=True):
        with column:
            chart = curves_figure(choices["activator"], choices["z"], slopes=what == "slope")
            show_chart(chart, what, f"Each activator's {what} against its sum", 290, clicked)
    rows = []
    for name, activator in ACTIVATORS.items():
        (result,), (slope,) = result_and_slope(name, np.array([choices["z"]]))
        at_probe = TableCell(rounded(slope, 4), "flat here" if abs(slope) < FLAT_SLOPE else "")
        formulas = activator.formula, activator.slope_formula
        rows.append([activator.label, rounded(result, 4), at_probe, *formulas, _flat(name)])
    z = rounded(choices["z"])
    headers = ["activator", f"a at {z}", f"slope at {z}", "a =", "slope =", "flat where"]
    st.html(table("The activators at the probe", headers, rows, "wide"))


def _flat(activator: str) -> str:
    return " or ".join(_stretch(*region) for region in flat_regions(activator)) or "nowhere"


def _stretch(start: float, stop: float) -> str:
    if start == -REACH:
        return f"z ≤ {rounded(stop)}"
    return f"z ≥ {rounded(start)}" if stop == REACH else f"{rounded(start)} ≤ z ≤ {rounded(stop)}"


def _depth(choices: Choices) -> None:
    st.header("Why deep networks use ReLU", anchor=False)
    st.markdown(
        "On its way back, the gradient is multiplied by a slope and by the weights at every layer. "
        "Sigmoid's slope is never over ¼, and tanh's is 1 only at 0. ReLU's is exactly 1 wherever "
        "it is on, however large the sum. Linear keeps its gradient too, but can learn no curves."
    )
    with st.container(horizontal=True, gap="medium"):
        show_choice(choices, "hidden_layers", 220)
        show_choice(choices, "init")
    layers = choices["hidden_layers"]
    gradients = {name: gradients_of(name, layers, choices["init"]) for name in ACTIVATORS}
    chart, summary = st.columns([3, 2], gap="medium")
    with chart:
        alt = "The size of the gradient at each hidden layer, for each activator"
        show_chart(depth_figure(gradients, choices["activator"]), "depth", alt)
    with summary:
        rows = [
            [
                ACTIVATORS[name].label,
                f"× {rounded(each.factor_per_layer, 2)}",
                f"× {rounded(each.share_kept, 2)}",
            ]
            for name, each in gradients.items()
        ]
        headers = ["activator", "each layer back", f"from layer {layers} to layer 1"]
        st.html(table("What depth does to the gradient", headers, rows, "numbers"))
        st.markdown(
            "Well under 1, the gradient vanishes and the first layers stop learning. Well over 1, "
            f"it explodes. Measured on {NETWORKS} untrained networks of each kind, {HIDDEN_UNITS} "
            "units wide, on three spirals: the median of the root mean square of ∂loss/∂sum."
        )


def _overflow(choices: Choices) -> None:
    st.header("Textbook slopes overflow, just as softmax does", anchor=False)
    st.markdown(
        "Written with exp, these slopes end in inf ÷ inf once the sum is large. The engine works "
        "from the result a, which never leaves −1 to 1; at worst a tiny slope rounds to 0."
    )
    show_choice(choices, "dtype")
    dtype = choices["dtype"]
    columns = st.columns(2, gap="medium")
    for column, (activator, textbook) in zip(columns, TEXTBOOK.items(), strict=True):
        rows = [
            [
                TableCell(text, "overflowed" if text in ("inf", "NaN") else "")
                for text in map(rounded, row)
            ]
            for row in zip(*slopes_near_edge(activator, dtype), strict=True)
        ]
        with column:
            edge = rounded(edge_of(activator, dtype), 4)
            st.markdown(f"**The slope of {activator}** is NaN beyond z = {edge} by the textbook.")
            headers = ["z", textbook.exponential, "textbook", "engine", "exact"]
            st.html(table(f"The slope of {activator}", headers, rows, "numbers"))
            show_source(textbook.slope, ACTIVATORS[activator].slope)
