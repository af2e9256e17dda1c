"""Close-ups of the paused frame."""

import numpy as np
import streamlit as st

from playground.experiment.inspection import Inspection
from playground.experiment.names import Names
from playground.figures import inspection as figures
from playground.figures.markup import table
from playground.ui.charts import show_chart
from playground.ui.text import as_text
from playground.ui.visit import Visit

MOST_INPUT_BOXES = 8


def show(visit: Visit) -> None:
    screen = visit.screen
    if screen.playing:
        st.info("Pause the run to inspect the frame on screen.")
        return
    seen = Inspection(screen.run, screen.iteration)
    st.subheader(f"Iteration {screen.iteration:,}", anchor=False)
    _layer(seen)
    left, right = st.columns(2)
    with left:
        st.markdown("**Gradient size in each layer, so far**")
        alt = "The typical gradient of each layer against iteration"
        show_chart(figures.gradient_figure(*seen.gradient_sizes()), "gradient_sizes", alt)
    with right:
        _mistakes(seen)
    _prediction(seen)


def _layer(seen: Inspection) -> None:
    network, names = seen.network, Names.of(seen.problem)
    layers = range(len(network.sizes) - 1)
    layer = st.selectbox("Layer", layers, format_func=names.layer, width=240)
    sources = [names.unit(layer, source) for source in names.sources(layer)]
    units = [names.unit(layer + 1, unit) for unit in range(network.sizes[layer + 1])]
    shown = {"Weights": seen.parameters, "Gradients of the loss": seen.gradient}
    for column, (title, values) in zip(st.columns(2), shown.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            figure = figures.matrix_figure(
                network.matrices(values)[layer][: len(sources)], sources, units
            )
            show_chart(figure, title.split()[0].lower(), f"{title} as a heatmap")


def _mistakes(seen: Inspection) -> None:
    dataset = seen.problem.dataset
    if dataset.classes:
        part = list(seen.parts)[-1]
        st.markdown(f"**Confusion matrix of the {seen.parts[part].rows:,} {part} rows**")
        figure = figures.confusion_figure(seen.confusion(part), dataset.classes)
        show_chart(figure, "confusion", "Rows counted by true and predicted class")
    else:
        st.markdown("**Residuals**")
        figure = figures.residual_figure(seen.predictions_and_targets(), dataset.target_name)
        show_chart(figure, "residuals", "Each row's error against its prediction")


def _prediction(seen: Inspection) -> None:
    dataset = seen.problem.dataset
    first_row = dataset.train.columns[0].tolist()
    st.markdown("**Try an input**")
    left, right = st.columns(2)
    with left.container(horizontal=True):
        if len(first_row) <= MOST_INPUT_BOXES:
            typed = [
                st.number_input(
                    as_text(name),
                    value=float(f"{value:.4g}"),
                    step=0.5,
                    format="%g",
                    width=150,
                    key=f"try-{index}-{value}",
                )
                for index, (name, value) in enumerate(
                    zip(dataset.column_names, first_row, strict=True)
                )
            ]
        else:
            rows = {"input": dataset.column_names, "value": first_row}
            typed = st.data_editor(rows, disabled=["input"], hide_index=True, height=250)["value"]
    if not np.isfinite(np.array(typed, float)).all():
        right.warning("Give every input a number.")
        return
    is_chance = seen.network.settings.uses_softmax
    answers = [
        (name, f"{value:.2%}" if is_chance else f"{value:.5g}")
        for name, value in seen.predict(typed).items()
    ]
    right.html(
        table(("output", "probability" if is_chance else "prediction"), answers, "prediction")
    )
