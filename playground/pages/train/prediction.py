"""What the network answers for an input that the visitor makes up."""

import hashlib
from typing import Any

import numpy as np
import streamlit as st

from playground.charts.markup import TableCell, table
from playground.charts.style import class_colour
from playground.data.tables.column import Column
from playground.pages.train.forms import has_form, plainly, read_like, written_like
from playground.pages.train.panels.probes import current_probes
from playground.runs.inspection import Inspection
from playground.ui.text import as_text

MOST_INPUT_BOXES = 8


def show_prediction(seen: Inspection) -> None:
    dataset = seen.problem.dataset
    if dataset.picture_width:
        st.caption("Draw one in the stage's Draw panel, which is under **Panels**.")
        return
    inputs = dataset.origin.inputs if dataset.origin else [(n, ()) for n in dataset.column_names]
    widths = [len(labels) or 1 for _, labels in inputs]
    first_row = np.split(dataset.train.columns[0], np.cumsum(widths)[:-1])
    columns = {c.name: c for c in dataset.origin.columns} if dataset.origin else {}
    numbers = [name for name, labels in inputs if not labels]
    formed = [name for name in numbers if name in columns and has_form(columns[name])]
    forms = {name: columns[name] for name in formed[:MOST_INPUT_BOXES]}
    in_grid = [n for n in numbers if n not in forms] if len(numbers) > MOST_INPUT_BOXES else []
    starts: dict[str, Any] = {
        name: labels[start.argmax()] if labels else _rounded(start[0])
        for (name, labels), start in zip(inputs, first_row, strict=True)
    }
    probes, digest = current_probes(), hashlib.sha256(repr((inputs, starts)).encode()).hexdigest()
    if probes.typed_for != digest:
        probes.typed, probes.typed_for = {}, digest
    exact = {name: start[0] for (name, _), start in zip(inputs, first_row, strict=True)}
    starts |= {name: written_like(form, exact[name]) for name, form in forms.items()}
    choices = {name: labels for name, labels in inputs if labels}
    given = starts | {n: v for n, v in probes.typed.items() if n not in choices or v in choices[n]}
    given |= {n: written_like(forms[n], given[n]) for n in forms if isinstance(given[n], float)}
    left, right = st.columns(2)
    with left.container(horizontal=True):
        for place, (name, labels) in enumerate(inputs):
            if name in forms:
                key = f"try-{place}-{digest}"
                given[name] = st.text_input(as_text(name), given[name], width=150, key=key)
            elif name not in in_grid:
                given[name] = _box(name, labels, given[name], f"try-{place}-{digest}")
    if in_grid:
        with left:
            given |= _grid({name: given[name] for name in in_grid}, f"try-{digest}")
    probes.typed = {name: value for name, value in given.items() if value != starts[name]}
    given |= {name: read_like(forms[name], given[name]) for name in given if name in forms}
    typed = [
        value
        for name, labels in inputs
        for value in ([float(label == given[name]) for label in labels] or [given[name]])
    ]
    if np.isfinite(np.array(typed, float)).all():
        right.html(_answers(seen, typed, columns.get(dataset.target_name)))
    else:
        right.warning("Give every input a number, or a date such as 2024-12-31 where it takes one.")


def _box(name: str, labels: tuple[str, ...], value: Any, key: str) -> Any:
    if labels:
        return st.selectbox(as_text(name), labels, labels.index(value), width=150, key=key)
    start = float(value)  # JavaScript gives 2.0 back as 2
    # With no precision given, the browser writes as many digits as the number has.
    return st.number_input(as_text(name), value=start, step=0.5, format="%f", width=150, key=key)


def _grid(values: dict[str, Any], key: str) -> dict[str, Any]:
    if key not in st.session_state:  # the editor holds its edits apart from the rows it began with
        st.session_state.grid_rows = {
            "input": list(values),
            "value": np.array(list(values.values()), float).tolist(),
        }
    rows = st.session_state.grid_rows
    edited = st.data_editor(rows, disabled=["input"], hide_index=True, height=250, key=key)["value"]
    numbers = np.array(edited, float).tolist()
    return {name: n if np.isfinite(n) else None for name, n in zip(values, numbers, strict=True)}


def _rounded(value: float) -> float:
    return float(f"{value:.10g}" if abs(value) > 1000 else plainly(value))


def _answers(seen: Inspection, columns: list[float], target: Column | None) -> str:
    answers = zip(seen.problem.output_labels, seen.predict(columns), strict=True)
    if not seen.network.settings.uses_softmax:
        form = None if seen.problem.dataset.classes else target
        rows = [(name, written_like(form, value)) for name, value in answers]
        return table("Prediction", ("output", "prediction"), rows, "long prediction")
    bars = [
        (
            name,
            TableCell(f"{value:.2%}", bar=float(np.nan_to_num(value)), colour=class_colour(mark)),
        )
        for mark, (name, value) in zip(seen.problem.dataset.marks, answers, strict=True)
    ]
    return table("Prediction", ("class", "probability"), bars, "long numbers prediction")
