"""Runs pinned on the Train page, side by side."""

from functools import partial

import streamlit as st

from playground.charts.markup import table, text
from playground.charts.style import Figure
from playground.charts.surface import surface_figure
from playground.pages.compare.edits import edits_among
from playground.pages.compare.figures import overlay_figure
from playground.pages.compare.labels import labels_of
from playground.runs.recipe import Recipe
from playground.runs.run import Run, run_for
from playground.runs.setup import PAGE_SETTINGS, differences
from playground.server.turns import take_turns
from playground.stage.frame_cache import frame_cache_of
from playground.ui.charts import show_chart
from playground.ui.choices import Choices
from playground.ui.components import show_markup
from playground.ui.kept import waiting_for_blobs
from playground.ui.long_jobs import SLICE_SECONDS, keep_working
from playground.ui.navigation import page_named
from playground.ui.session import action
from playground.ui.text import as_text
from playground.visit.bookmark import Bookmark
from playground.visit.pins import pins, unpin
from playground.visit.visit import Visit

SURFACES_ACROSS = 3


def show(visit: Visit, choices: Choices) -> None:
    if not (pinned := pins()):
        st.info(
            "Nothing is pinned yet. On the Train page, pin a run, change a setting and pin again."
        )
        st.page_link(page_named("train"), label="Go to the Train page")
        return
    together = st.container()
    rows = range(0, len(pinned), SURFACES_ACROSS)
    places = [column for _ in rows for column in st.columns(SURFACES_ACROSS)]
    opened = []
    for place, pin in zip(places, pinned, strict=False):
        with place:
            if _can_be_opened(pin):
                opened.append((place, pin))
            else:
                _unpin_button(pin, pin.recipe.setup.source.title)
    if not opened:
        return
    names = labels_of([run_for(pin.recipe) for _, pin in opened])
    for name, (place, pin) in zip(names, opened, strict=True):
        with place:
            show_markup(f"score_{pin.recipe.id}", partial(_caption, name, pin.recipe))
            alt = f"The surface of the run “{name}”"
            show_chart(partial(_surface, pin), f"pin_{pin.recipe.id}", alt, 260)
            _unpin_button(pin, name)
    recipes = {name: pin.recipe for name, (_, pin) in zip(names, opened, strict=True)}
    with together:
        _together(recipes)
    if _unfinished(recipes):
        keep_working(partial(_train_a_slice, recipes))


def _unfinished(recipes: dict[str, Recipe]) -> list[Run]:
    return [run for run in map(run_for, recipes.values()) if run.reached < run.stops[-1]]


def _train_a_slice(recipes: dict[str, Recipe]) -> bool:
    for run in _unfinished(recipes)[:1]:
        take_turns(partial(run.train_towards, run.planned_end), SLICE_SECONDS)
    return not _unfinished(recipes)


def _together(recipes: dict[str, Recipe]) -> None:
    left, right = st.columns([3, 2])
    with left:
        show_chart(partial(_overlay, recipes), "overlay", "The pinned runs' loss curves")
    with right:
        rows = [
            (PAGE_SETTINGS[name].label, *values)
            for name, values in differences([r.setup for r in recipes.values()]).items()
        ]
        edits = edits_among([run_for(recipe) for recipe in recipes.values()])
        rows += [(label, *values) for label, values in edits.items()]
        if rows:
            st.html(table("Differences", ("What differs", *recipes), rows, "differences"))
        else:
            st.info("Pin a run with other settings to see what differs.")


def _overlay(recipes: dict[str, Recipe]) -> Figure:
    runs = {name: run_for(recipe) for name, recipe in recipes.items()}
    loss_name = " or ".join(dict.fromkeys(run.problem.loss_name for run in runs.values()))
    return overlay_figure({n: run.history_until(run.reached) for n, run in runs.items()}, loss_name)


def _can_be_opened(pin: Bookmark) -> bool:
    """One whose run cannot be made says why, and can still be unpinned."""
    with waiting_for_blobs():
        try:
            return bool(run_for(pin.recipe))
        except ValueError as refusal:
            st.error(as_text(refusal))
    return False


def _unpin_button(pin: Bookmark, name: str) -> None:
    label, key = f"Unpin {as_text(name)}", f"unpin_{pin.recipe.id}"
    st.button(label, key, on_click=action(unpin, pin.recipe), type="tertiary")


def _caption(name: str, recipe: Recipe) -> str:
    run = run_for(recipe)
    problem, measures = run.problem, run.measures_at(run.reached)
    part = "test" if problem.test.rows else "training"
    score = problem.write_score(
        float(measures.test_score if problem.test.rows else measures.train_score)
    )
    when = f"{'diverged after' if run.diverged_at else 'at'} {run.reached:,}"
    return f"<b>{text(name)}</b>: {part} {problem.score_name} {score}, {when}"


def _surface(pin: Bookmark) -> Figure:
    run = run_for(pin.recipe)
    painter = frame_cache_of(run, pin.plane).painter
    return surface_figure(painter, painter.still(run.parameters_at(run.reached)))
