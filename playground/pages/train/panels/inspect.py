"""Close-ups of the paused frame."""

import streamlit as st

from playground.charts.heatmaps import confusion_figure, matrix_figure
from playground.pages.train.figures import residual_figure, step_figure, step_sentence
from playground.pages.train.panels.probes import current_probes
from playground.pages.train.prediction import show_prediction
from playground.runs.inspection import Inspection
from playground.runs.names import Names
from playground.runs.next_step import next_step
from playground.ui.charts import show_chart
from playground.visit.visit import Visit


def show(visit: Visit) -> None:
    playback = visit.playback
    if playback.playing:
        st.info("Pause the run to inspect the frame on screen.")
        return
    seen = Inspection(playback.run, playback.iteration)
    st.subheader(f"Iteration {playback.iteration:,}", anchor=False)
    _layer(seen)
    left, right = st.columns(2)
    with left:
        _next_step(seen)
    with right:
        _mistakes(seen)
    st.markdown("**Try an input**")
    show_prediction(seen)


def _layer(seen: Inspection) -> None:
    network, names = seen.network, Names.of(seen.problem)
    layers = range(len(network.sizes) - 1)
    probes = current_probes()
    start, key = probes.layer if probes.layer in layers else 0, f"layer-of-{len(layers)}"
    layer = probes.layer = st.selectbox("Layer", layers, start, names.layer, key, width=240)
    sources = [names.unit(layer, source) for source in names.sources(layer)]
    units = [names.unit(layer + 1, unit) for unit in range(network.sizes[layer + 1])]
    shown = {"Weights": seen.parameters, "Gradients of the loss": seen.gradient}
    for column, (title, values) in zip(st.columns(2), shown.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            figure = matrix_figure(network.matrices(values)[layer][: len(sources)], sources, units)
            show_chart(figure, title.split()[0].lower(), f"{title} as a heatmap")


def _next_step(seen: Inspection) -> None:
    step = next_step(seen.run, seen.iteration)
    is_over = seen.iteration >= seen.run.planned_end
    st.markdown(
        "**The loss along the next step" + (", if the run went on" if is_over else "") + "**"
    )
    show_chart(step_figure(step), "next_step", "The loss along the line of the next update")
    st.markdown(step_sentence(step))


def _mistakes(seen: Inspection) -> None:
    dataset = seen.problem.dataset
    if dataset.classes:
        part = list(seen.parts)[-1]
        st.markdown(f"**Confusion matrix of the {seen.parts[part].rows:,} {part} rows**")
        figure = confusion_figure(seen.confusion(part), dataset.classes)
        show_chart(figure, "confusion", "Rows counted by true and predicted class")
    else:
        st.markdown("**Residuals**")
        figure = residual_figure(seen.predictions_and_targets(), dataset.target_name)
        show_chart(figure, "residuals", "Each row's error against its prediction")
