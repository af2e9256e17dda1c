"""The same settings on a hundred seeds, as a fan of loss curves."""

import numpy as np
import streamlit as st

from playground.experiment.study import Study
from playground.experiment.sweep import over_seeds
from playground.figures.comparison import fan_figure
from playground.figures.loss import loss_ranges
from playground.ui.charts import show_chart
from playground.ui.choices import Choices
from playground.ui.compare.running import Job, carry_on, describe, job_for
from playground.ui.controls import control
from playground.ui.visit import Visit

SEEDS = 100
TITLES = {"standard": "Standard method", "article": "The article's method"}


def show(visit: Visit, choices: Choices) -> None:
    with st.sidebar:
        control(choices.table["both_methods"], choices["both_methods"], choices.choose)
    setup = visit.setup
    methods = list(TITLES) if choices["both_methods"] else [setup.network.method]

    def make() -> tuple[list[str], Study]:
        setups = [each for m in methods for each in over_seeds(setup.changed(method=m), SEEDS)]
        return methods, Study(setups)

    if job := job_for("seeds", (setup, methods), make):
        st.markdown(
            f"**{describe(setup, 'seed', 'method')}**, as on the Train page, from {SEEDS} "
            f"different sets of starting weights. Solved means {job.study.solved_means}."
        )
        _fans(job)


@st.fragment
def _fans(job: Job[list[str]]) -> None:
    carry_on(job, "seeds")
    study = job.study
    low, high = loss_ranges(np.array([outcome.losses for outcome in study.outcomes]))["log"]
    for column, method in zip(st.columns(len(job.subject)), job.subject, strict=True):
        outcomes = [o for o in study.outcomes if o.setup.network.method == method]
        finished, solved = (sum(getattr(o, n) for o in outcomes) for n in ("finished", "solved"))
        with column:
            result = f": {solved} of {finished} solved" if finished else ""
            st.subheader(TITLES[method] + result, anchor=False)
            figure = fan_figure(
                study.stops, outcomes, outcomes[0].loss_name, (max(low, -8), min(high, 3))
            )
            show_chart(figure, f"fan_{method}", f"Loss curves of {SEEDS} seeds", 440)
