"""Start, stop and show the progress of a RunGroup."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import streamlit as st

from playground.pages.compare.run_group import RunGroup
from playground.runs.recipe import Recipe
from playground.runs.setup import PAGE_SETTINGS, Setup
from playground.server.cache import CACHE
from playground.server.turns import take_turns
from playground.ui.components import show_markup
from playground.ui.kept import kept
from playground.ui.long_jobs import SLICE_SECONDS, keep_working
from playground.ui.session import action, remembered
from playground.ui.text import as_text

MOST_WORK_UNASKED = 3 * 10**9  # a few seconds
MOST_RESULTS_KEPT = 3  # for each view, at about 50 kB each


class Results(dict[str, str]):
    """The last few finished jobs' results by their questions, which the browser keeps."""

    def to_kept(self) -> dict[str, str]:
        return dict(self)

    def add(self, question: str, run_group: RunGroup) -> None:
        self[question] = b64encode(run_group.results()).decode()
        for old in list(self)[:-MOST_RESULTS_KEPT]:
            del self[old]


@dataclass
class Job[T]:
    """It holds only the question, and leaves the networks to the cache."""

    question: str
    make: Callable[[], tuple[T, RunGroup]]
    results: Results
    running: bool = False

    def load(self) -> tuple[T, RunGroup]:
        results = self.results.get(self.question)

        def make() -> tuple[T, RunGroup]:
            subject, run_group = self.make()
            if results:
                with suppress(ValueError):  # they are another version's, so it trains again
                    run_group.finish_with(b64decode(results))
            return subject, run_group

        # With the results in the key, what one browser sends is never shown in another.
        return CACHE.get((self.question, results), make)


def job_for[T](
    name: str, setup: Setup, options: object, make: Callable[[], tuple[T, RunGroup]]
) -> Job[T] | None:
    """The visitor's job of that name, made anew if the setup or the options have changed."""
    jobs: dict[str, Job[Any]] = remembered("jobs", dict)
    question = f"{name} {Recipe(setup).id} {options}"
    if name not in jobs or jobs[name].question != question:
        job = Job(question, make, kept(f"{name}_results", lambda value: Results(value or {})))
        try:
            job.running = job.load()[1].work <= MOST_WORK_UNASKED
        except ValueError as refusal:
            st.error(as_text(refusal))
            return None
        jobs[name] = job
    return jobs[name]


def carry_on(job: Job[Any], name: str) -> None:
    """Show the job's progress, and have it trained for as long as it is running."""

    def progress() -> str:
        run_group = job.load()[1]
        networks = f"{len(run_group.outcomes):,} networks"
        share = min(run_group.progress, 1.0)
        words = f"Trained {networks}" if run_group.finished else f"{share:.0%} of {networks}"
        return f'<label class="job-progress">{words}<progress value="{share}"></progress></label>'

    def train_a_slice() -> bool:
        return not job.running or take_turns(job.load()[1].advance, SLICE_SECONDS)

    run_group = job.load()[1]
    if run_group.finished and job.question not in job.results:
        job.results.add(job.question, run_group)
    with st.container(horizontal=True, vertical_alignment="center", key=f"{name}_progress"):
        show_markup(f"{name}_share", progress)
        if not run_group.finished:
            label = "Stop" if job.running else "Carry on" if run_group.progress else "Start"
            switch = action(setattr, job, "running", not job.running)
            st.button(label, on_click=switch, type="primary")
    if job.running and not run_group.finished:
        keep_working(train_a_slice)


def describe(setup: Setup, *leaving_out: str) -> str:
    changed = {n: v for n, v in setup.chosen.items() if n not in ("dataset", *leaving_out)}
    parts = [
        f"{PAGE_SETTINGS[n].label.lower()} {PAGE_SETTINGS[n].write(v)}" for n, v in changed.items()
    ]
    return as_text(", ".join([setup.source.title, *parts]))
