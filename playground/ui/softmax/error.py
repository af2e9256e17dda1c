"""The view of error against shift."""

from typing import Any

import streamlit as st

from playground.engine.settings import PRECISIONS
from playground.experiment.numerals import rounded
from playground.experiment.overflow.comparison import Comparison
from playground.experiment.overflow.edges import edges_of
from playground.experiment.overflow.sweep import sweep
from playground.figures.markup import table
from playground.figures.overflow import error_figure
from playground.ui.charts import show_chart
from playground.ui.choices import Choices


def show_error(choices: Choices, comparison: Comparison) -> None:
    def clicked(point: dict[str, Any]) -> None:
        choices.choose(shift=point["x"])

    chart, edges = st.columns([5, 2], gap="medium")
    with chart:
        show_chart(
            error_figure(sweep(comparison.question), comparison),
            "softmax-error",
            "Each method's error against the shift, with exp's underflow and overflow edges",
            height=280,
            on_click=clicked,
        )
    with edges:
        headers = ["exp(x) in", "is 0 below", "loses digits below", "is inf above"]
        rows = [[dtype, *(rounded(edge, 4) for edge in edges_of(dtype))] for dtype in PRECISIONS]
        st.html(table("The edges of exp", headers, rows, "numbers"))
        st.markdown(
            "The naive formula works only while the largest logit stays between the edges. "
            "The max trick always moves it to 0, and since that divides every exp and their sum "
            "by the same number, the answer is the same. Click the chart to try a shift."
        )
