"""One setting against another, as a heatmap."""

from typing import Any

import streamlit as st

from playground.charts.style import Figure
from playground.pages.compare.figures import sweep_figure
from playground.pages.compare.run_group import RunGroup
from playground.pages.compare.sweep import Sweep, SweepCell
from playground.pages.compare.sweep_axes import SWEEPABLE, Axis, why_no_say
from playground.pages.compare.views.running import Job, carry_on, describe, job_for
from playground.runs.recipe import Recipe
from playground.runs.setup import PAGE_SETTINGS, Setup
from playground.ui.charts import show_chart
from playground.ui.choices import Choices
from playground.ui.controls import control
from playground.ui.kept import kept
from playground.ui.navigation import go_to_page
from playground.ui.session import action
from playground.ui.text import as_text
from playground.visit.bookmark import Bookmark
from playground.visit.visit import Visit


class Basis:
    """What the sweep starts from. Opening a cell changes the Train page, but not this."""

    def __init__(self, value: dict[str, Any] | None) -> None:
        self._moment = Bookmark.restored(value["moment"]) if value else None
        self._opened = value["opened"] if value else None

    def to_kept(self) -> dict[str, Any] | None:
        if self._moment is None:
            return None
        return {"moment": self._moment.to_kept(), "opened": self._opened}

    def setup_for(self, visit: Visit) -> Setup:
        if self._moment and self._opened == _id_at_any_length(visit.setup):
            return self._moment.recipe.setup
        return visit.setup

    def open(self, visit: Visit, cell: SweepCell) -> None:
        moment, setup = Bookmark(Recipe(self.setup_for(visit))), cell.typical.setup
        visit.open(Recipe(setup))
        self._moment, self._opened = moment, _id_at_any_length(setup)


def _id_at_any_length(setup: Setup) -> str:
    return Recipe(setup).lasting(1).id


def show(visit: Visit, choices: Choices) -> None:
    setup = kept("sweep_basis", Basis).setup_for(visit).changed(iterations=choices["iterations"])
    across, against, seeds = choices["across"], choices["against"], choices["seeds"]
    with st.sidebar:
        _axis_control(choices, "across", "against", setup)
        _axis_control(choices, "against", "across", setup)
        for name in ("show", "seeds", "iterations"):
            labels = {"solved": "share solved"}
            control(choices.table[name], choices[name], choices.choose, labels=labels)

    def make() -> tuple[Sweep, RunGroup]:
        sweep = Sweep(setup, across, against, seeds)
        return sweep, sweep.run_group

    if job := job_for("sweep", setup, (across, against, seeds), make):
        run_group = job.load()[1]
        st.markdown(
            f"**{describe(setup, 'iterations', across, against)}**, as on the "
            f"Train page. Solved means {run_group.solved_means}; the loss is on the "
            f"{'test' if run_group.has_test else 'training'} rows. "
            "Choose a cell to watch its median run."
        )
        _heatmap(visit, job, choices["show"])


def _axis_control(choices: Choices, axis: str, other_axis: str, setup: Setup) -> None:
    def choose(**change: str) -> None:
        if change[axis] == choices[other_axis]:  # the two swap places
            change[other_axis] = choices[axis]
        choices.choose(**change)

    chosen, other = choices[axis], choices[other_axis]
    offered = [name for name in SWEEPABLE if name == chosen or not why_no_say(name, setup, other)]
    labels = {name: PAGE_SETTINGS[name].label.lower() for name in offered}
    control(choices.table[axis], chosen, choose, options=offered, labels=labels)


def _heatmap(visit: Visit, job: Job[Sweep], colour_by: str) -> None:
    sweep = job.load()[0]
    rows, columns = range(len(sweep.rows.values)), range(len(sweep.columns.values))

    def clicked(point: dict[str, Any]) -> None:
        if point.get("y") in rows and point.get("x") in columns:
            _open(visit, job.load()[0].cells[int(point["y"])][int(point["x"])])

    def figure() -> Figure:
        return sweep_figure(job.load()[0], colour_by)

    carry_on(job, "sweep")
    show_chart(figure, "sweep_chart", "A heatmap of the sweep", 420, clicked)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        x, y = _place_on(sweep.columns), _place_on(sweep.rows)
        is_refused = bool(sweep.cells[y][x].refusal)
        st.button("Open this cell", on_click=action(clicked, {"x": x, "y": y}), disabled=is_refused)
    for note in sweep.notes:
        st.caption(as_text(note))


def _place_on(axis: Axis) -> int:
    return axis.texts.index(st.selectbox(axis.label, axis.texts, width=160))


def _open(visit: Visit, cell: SweepCell) -> None:
    if cell.refusal:
        return
    kept("sweep_basis", Basis).open(visit, cell)
    go_to_page("train")
