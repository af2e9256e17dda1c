"""Save or export the network on screen, or open a saved one."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from playground.data.drawing import points_drawn_in
from playground.data.tables.examples import OwnSource
from playground.files.document import MOST_MEGABYTES
from playground.files.mind_library import (
    LIBRARY_ACTIVATORS,
    ActivatorNeededError,
    mind_library_obstacle,
    to_mind_library,
)
from playground.files.onnx_model import onnx_input_type, onnx_obstacle, to_onnx
from playground.files.saved import read_saved, write_saved
from playground.files.script import to_script
from playground.files.spreadsheets import history_csv, predictions_csv
from playground.runs.recipe import Recipe
from playground.runs.setup import Setup
from playground.server.blobs import content_of
from playground.stage.playback import Playback
from playground.ui.binding import bind
from playground.ui.downloads import download_button
from playground.ui.session import current_tab, remembered
from playground.ui.text import as_text
from playground.ui.uploads import file_box
from playground.visit.own_data import current_drawing, source_from_file, start_from
from playground.visit.visit import Visit


def show(visit: Visit) -> None:
    saving, opening = st.columns([3, 2], gap="large")
    with saving:
        if visit.playback.playing:
            st.info("Pause the run to save or export the frame on screen.")
        else:
            _downloads(visit.playback)
    with opening:
        _opener(visit)


def _downloads(playback: Playback) -> None:
    run, dataset = playback.run, playback.run.problem.dataset
    holds = (
        "**It also holds your data**: every row of the columns in use"
        if run.setup.is_private
        else "It names the data"
    )
    st.markdown(
        f"**The network at iteration {playback.iteration:,}.** Its file holds all that it takes to "
        f"predict and to carry on training. {holds}."
    )
    example = dataset.inputs(dataset.train.columns[:1])[0].tolist()
    with st.container(horizontal=True):
        download_button(
            "Save the network",
            "network.json",
            lambda: write_saved(
                playback.mind, run.setup, run.past_at(playback.iteration), run.planned_end
            ),
        )
        download_button(
            "NumPy script",
            "network.py",
            lambda: to_script(playback.mind, dataset.input_names, example),
        )
        download_button(
            "ONNX model",
            "network.onnx",
            lambda: to_onnx(playback.mind, dataset.input_names),
            onnx_obstacle(playback.mind),
        )
        download_button(
            "Loss history (CSV)", "history.csv", lambda: history_csv(run, playback.iteration)
        )
        download_button(
            "Predictions (CSV)", "predictions.csv", lambda: predictions_csv(run, playback.iteration)
        )
        download_button(
            "For the Mind library",
            "mind.json",
            lambda: to_mind_library(playback.mind),
            mind_library_obstacle(run.problem.start),
        )
    if obstacle := onnx_obstacle(playback.mind):
        st.caption(obstacle)
    elif onnx_input_type(playback.mind) == "float64":
        st.caption("The ONNX model takes float64, because float32 cannot hold these numbers.")


@dataclass
class _Refusal:
    """Why the last file was not opened. With a `blob`, it is a question about that file."""

    message: str = ""
    blob: str = ""
    name: str = ""


def _opener(visit: Visit) -> None:
    refusal = remembered("network_refusal", _Refusal)
    file_box("Open a saved network", "network_file", partial(_open, visit, refusal), MOST_MEGABYTES)
    if refusal.blob:
        answer = partial(_open, visit, refusal, refusal.blob, refusal.name)
        binding = bind("library_activator", None, answer, basis=refusal.blob)
        st.radio(as_text(refusal.message), LIBRARY_ACTIVATORS, None, horizontal=True, **binding)
    elif refusal.message:
        st.error(as_text(refusal.message))


def _open(visit: Visit, refusal: _Refusal, blob: str, name: str, activator: str = "") -> None:
    try:
        recipe, has_data = _recipe_in(blob, activator, visit.setup)
        visit.open(recipe)
    except ValueError as error:
        refusal.message, refusal.name = str(error), name
        refusal.blob = blob if isinstance(error, ActivatorNeededError) else ""
        return
    refusal.message = refusal.blob = ""
    news = f"Opened {name} at iteration {recipe.first:,}."
    source = visit.setup.source
    examples = source.examples() if has_data and isinstance(source, OwnSource) else None
    if examples and (points := points_drawn_in(examples)) is not None:
        current_drawing().change_to(points)
        news += " Its drawing is on the Data page, where Undo brings back yours."
    current_tab().notify(news)


def _recipe_in(blob: str, activator: str, current: Setup) -> tuple[Recipe, bool]:
    """Return the run, and whether the file held data. A large file is let go of on returning."""
    saved = read_saved(content_of(blob), activator or None)
    setup = saved.setup_on(current, partial(source_from_file, blob))
    return Recipe(setup, start=start_from(saved.mind, saved.past, saved.origin)), bool(saved.data)
