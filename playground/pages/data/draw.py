"""The view in which points are drawn. web/draw.js takes the strokes."""

from pathlib import Path

import streamlit as st

from playground.charts.style import class_colour, class_shape
from playground.data.dataset import PENS
from playground.data.drawing import EDGE, ERASER_RADIUS, MOST_POINTS, Drawing, points_of
from playground.data.toys import TOYS
from playground.pages.data.training import own_setup, train_button
from playground.runs.setup import Setup
from playground.ui.components import mount
from playground.ui.session import action
from playground.visit.own_data import current_drawing, source_from_drawing
from playground.visit.visit import Visit

STARTS = {
    name: toy for name, toy in TOYS.items() if toy.task != "regression" and "size" in toy.uses
}


def _start_from(drawing: Drawing, name: str) -> None:
    setup = Setup.of({"dataset": name})
    drawing.change_to(points_of(setup.source.build(setup.data)))


def show(visit: Visit) -> None:
    drawing = current_drawing()
    plane, side = st.columns([5, 6])
    with plane:
        pens = [
            {"name": name, "colour": class_colour(place), "shape": class_shape(place)}
            for place, name in enumerate(PENS)
        ]
        board = {"pens": pens, "edge": EDGE, "eraser": ERASER_RADIUS, "most": MOST_POINTS}
        mount(
            Path(__file__).parent / "web" / "draw.js",
            "drawing",
            lambda: board | {"points": drawing.points.tolist()},
            lambda stroke: drawing.stroke(stroke.get("path", ()), stroke.get("pen")),
        )
    with side:
        st.markdown(
            "Choose a class, then click or drag on the plane. With the keyboard, the arrows move "
            "the cross and Space draws. A network needs at least two classes to tell apart."
        )
        ready = len(drawing.pens_used) > 1
        with st.container(horizontal=True):
            train_button(
                visit,
                "Train on this drawing",
                lambda: own_setup(source_from_drawing(drawing)),
                ready,
            )
            st.button("Undo", on_click=drawing.undo, disabled=not drawing.can_undo)
            blank = drawing.points[:0]
            st.button(
                "Clear", on_click=drawing.change_to, args=(blank,), disabled=not drawing.pens_used
            )
        st.caption(f"{len(drawing.points):,} points, of at most {MOST_POINTS:,}")
        st.markdown("Or start from a toy set:")
        with st.container(horizontal=True):
            for name, toy in STARTS.items():
                st.button(toy.title, on_click=action(_start_from, drawing, name))
