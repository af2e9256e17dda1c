"""What the network answers for an input that the visitor makes up."""

from typing import Any

import numpy as np
import streamlit as st

from playground.data.letters import GLYPHS
from playground.experiment.inspection import Inspection
from playground.figures.markup import Cell, table
from playground.figures.style import class_colour
from playground.ui.components import mount
from playground.ui.text import as_text

MOST_INPUT_BOXES = 8


def show_prediction(seen: Inspection) -> None:
    dataset = seen.problem.dataset
    if dataset.picture_width:
        return show_pixel_prediction(seen)
    first_row = dataset.train.columns[0].tolist()
    left, right = st.columns(2)
    with left.container(horizontal=True):
        if len(first_row) <= MOST_INPUT_BOXES:
            typed = [
                _box(place, name, first_row[place])
                for place, name in enumerate(dataset.column_names)
            ]
        else:
            rows = {"input": dataset.column_names, "value": first_row}
            typed = st.data_editor(rows, disabled=["input"], hide_index=True, height=250)["value"]
    if np.isfinite(np.array(typed, float)).all():
        right.html(_answers(seen, typed))
    else:
        right.warning("Give every input a number.")
    return None


def show_pixel_prediction(seen: Inspection) -> None:
    glyphs = {name: glyph.tolist() for name, glyph in GLYPHS.items()}
    first = next(iter(glyphs.values()))
    sent = st.session_state.get("pixels", {}).get("pixels")
    pixels = list(map(bool, sent)) if isinstance(sent, list) and len(sent) == len(first) else first
    left, right = st.columns(2)
    with left:
        data = {"pixels": pixels, "glyphs": glyphs, "names": seen.problem.dataset.column_names}
        mount("pixels.js", "pixels", data, on_pixels_change=lambda: None)
    right.html(_answers(seen, list(map(float, pixels))))


def _box(place: int, name: str, value: float) -> Any:
    start, key = float(f"{value:.4g}"), f"try-{place}-{value}"
    return st.number_input(as_text(name), value=start, step=0.5, format="%g", width=150, key=key)


def _answers(seen: Inspection, columns: list[float]) -> str:
    answers = zip(seen.problem.output_labels, seen.predict(columns), strict=True)
    if not seen.network.settings.uses_softmax:
        rows = [(name, f"{value:.5g}") for name, value in answers]
        return table("Prediction", ("output", "prediction"), rows, "long prediction")
    bars = [
        (name, Cell(f"{value:.2%}", bar=float(np.nan_to_num(value)), colour=class_colour(place)))
        for place, (name, value) in enumerate(answers)
    ]
    return table("Prediction", ("class", "probability"), bars, "long numbers prediction")
