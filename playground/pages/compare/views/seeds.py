"""The same settings on a hundred seeds, as a fan of loss curves."""

from functools import partial

import numpy as np
import streamlit as st

from playground.charts.loss import loss_ranges
from playground.charts.markup import text
from playground.charts.style import Figure
from playground.pages.compare.figures import fan_figure
from playground.pages.compare.run_group import Outcome, RunGroup
from playground.pages.compare.sweep import over_seeds
from playground.pages.compare.views.running import Job, carry_on, describe, job_for
from playground.ui.charts import show_chart
from playground.ui.choices import Choices
from playground.ui.components import show_markup
from playground.ui.controls import control
from playground.visit.visit import Visit

SEEDS = 100
TITLES = {"standard": "Standard method", "article": "Miller's method"}


def show(visit: Visit, choices: Choices) -> None:
    with st.sidebar:
        control(choices.table["both_methods"], choices["both_methods"], choices.choose)
    setup = visit.setup
    methods = list(TITLES) if choices["both_methods"] else [setup.settings.method]

    def make() -> tuple[list[str], RunGroup]:
        setups = [each for m in methods for each in over_seeds(setup.changed(method=m), SEEDS)]
        return methods, RunGroup(setups)

    if job := job_for("seeds", setup, methods, make):
        st.markdown(
            f"**{describe(setup, 'seed', 'method')}**, as on the Train page, from {SEEDS} "
            f"different sets of starting weights. Solved means {job.load()[1].solved_means}."
        )
        if "article" in methods:
            st.caption(
                "Miller's method is from Steven Miller's article “Mind: How to Build a Neural "
                "Network”. It has no biases, and does not scale its inputs."
            )
        _fans(job)


def _fans(job: Job[list[str]]) -> None:
    def outcomes_by(method: str) -> list[Outcome]:
        return [each for each in job.load()[1].outcomes if each.setup.settings.method == method]

    def heading(method: str) -> str:
        finished = [outcome for outcome in outcomes_by(method) if outcome.finished]
        result = f": {sum(outcome.solved for outcome in finished)} of {len(finished)} solved"
        return f'<h3 class="fan-heading">{text(TITLES[method])}{result if finished else ""}</h3>'

    def fan(method: str) -> Figure:
        run_group, outcomes = job.load()[1], outcomes_by(method)
        low, high = loss_ranges(np.array([each.losses for each in run_group.outcomes]))["log"]
        span = max(low, -8), min(high, 3)
        return fan_figure(run_group.stops, outcomes, outcomes[0].loss_name, span)

    carry_on(job, "seeds")
    methods = job.load()[0]
    for column, method in zip(st.columns(len(methods)), methods, strict=True):
        with column:
            show_markup(f"solved_{method}", partial(heading, method))
            show_chart(partial(fan, method), f"fan_{method}", f"Loss curves of {SEEDS} seeds", 440)
