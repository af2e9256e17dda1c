"""The parts of the worksheet page."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from playground.charts.markup import table, text
from playground.pages.backprop.diagram import diagram
from playground.pages.backprop.gradient_check import gradient_check
from playground.pages.backprop.printable import MOST_PRINTED_LINES, is_printable, printable
from playground.pages.backprop.steps import Worksheet, number
from playground.pages.backprop.update import NUDGE, Subject
from playground.ui.binding import bind
from playground.ui.components import show_markup
from playground.ui.downloads import download_button
from playground.ui.text import as_text

MOST_BOXES = 20


def show_step(worksheet: Worksheet, count: int, go_to: Callable[[int], None]) -> None:
    """Step number `count`, under a row of buttons that lead to the others."""
    step = worksheet.steps[count - 1]
    trail = "".join(
        f'<li><button value="{index}"{" aria-current=step" if other is step else ""}>'
        f"{text(other.title)}</button></li>"
        for index, other in enumerate(worksheet.steps, 1)
    )
    inputs, targets = (
        _listed(values[:, worksheet.row].tolist()) for values in worksheet.update.batch
    )
    scaled = " (standardised)" if worksheet.settings.standardize else ""
    off = "".join(f"<p>{text(sentence)}</p>" for sentence in worksheet.switched_off)
    html = (
        f'<div class="worksheet"><ol class="trail">{trail}</ol>'
        f"<div><p>Inputs{scaled} <b>{inputs}</b>, target <b>{targets}</b>, learning rate "
        f"<b>{number(worksheet.settings.learning_rate)}</b></p>{diagram(worksheet, step)}"
        f'<p class="calculus">{text(step.calculus)}</p>{off}</div>'
        f"<div><h2>{count}. {text(step.title)}</h2><p>{text(step.why)}</p>"
        f'<p class="formula">{text(step.formula)}</p>'
        f"{table('Working', *step.table(), 'working')}</div></div>"
    )

    counts = range(1, len(worksheet.steps) + 1)

    def pressed(button: dict[str, Any]) -> None:
        if button.get("value") in counts:
            go_to(int(button["value"]))

    show_markup("worksheet", html, pressed)


def _listed(values: list[float]) -> str:
    return "(" + ", ".join(map(number, values[:6])) + (", …" if len(values) > 6 else "") + ")"


def show_editor(subject: Subject, edit: Callable[[int, float], None]) -> None:
    names, sizes = subject.names, subject.network.sizes
    layers = range(len(sizes) - 1)
    with st.expander("Edit the weights", expanded=True):
        if sum(len(names.sources(layer)) * sizes[layer + 1] for layer in layers) <= MOST_BOXES:
            links = [
                (i, s, u) for i in layers for s in names.sources(i) for u in range(sizes[i + 1])
            ]
        else:
            layer = st.selectbox("Layer", layers, format_func=names.layer)
            source = st.selectbox(
                "From", names.sources(layer), format_func=lambda s: names.unit(layer, s)
            )
            unit = st.selectbox(
                "To", range(sizes[layer + 1]), format_func=lambda u: names.unit(layer + 1, u)
            )
            links = [(layer, source, unit)]
        with st.container(horizontal=True, gap="xsmall"):
            for link in links:
                _weight_box(subject, link, edit, 76 if len(links) > 1 else 160)


def _weight_box(
    subject: Subject, link: tuple[int, int, int], edit: Callable[[int, float], None], width: int
) -> None:
    place = subject.place_of(*link)
    value, label = float(subject.state.parameters[place]), as_text(subject.names.link(*link))
    binding = bind(f"weight-{place}", value, lambda new: edit(place, new))
    held = subject.is_held_at_zero(place)
    st.number_input(
        label, value=value, step=0.1, format="%.4g", width=width, disabled=held, **binding
    )


def show_gradient_check(worksheet: Worksheet) -> None:
    box = st.expander(
        "Gradient check: is backpropagation right?", key="gradient_check", on_change="rerun"
    )
    if not box.open:
        return
    box.markdown(
        f"Nudge one weight by {NUDGE:g} each way and see how the loss moves: that measures its "
        "gradient, ∂loss/∂weight, with no calculus at all. Backpropagation finds them all in one "
        "pass, by the chain rule."
        + (
            " The same units stay dropped for every nudge."
            if worksheet.settings.drops_units
            else ""
        )
    )
    rows = [
        (
            check.name,
            f"{check.backpropagated:.7g}",
            f"{check.measured:.7g}",
            "on a corner, where there is no one slope"
            if check.on_a_corner
            else f"{abs(check.backpropagated - check.measured):.0e}",
        )
        for check in gradient_check(worksheet)
    ]
    head = ("weight", "backpropagation", "finite differences", "gap")
    box.html(table("Gradient check", head, rows, "long gradient-check"))


def show_downloads(worksheet: Worksheet) -> None:
    limit = f"Printing takes up to {MOST_PRINTED_LINES} weights, and as many rows."
    obstacle = "" if is_printable(worksheet) else limit
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, answers in (("Worksheet", False), ("Answer key", True)):
            name = f"backprop-{label.lower().replace(' ', '-')}.html"
            download_button(
                f"{label} to print", name, partial(printable, worksheet, answers), obstacle
            )
        if obstacle:
            st.caption(obstacle)
