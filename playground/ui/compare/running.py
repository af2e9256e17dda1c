"""Start, stop and show the progress of a Study."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from playground.experiment.setup import PAGE_SETTINGS, Setup
from playground.experiment.study import Study
from playground.experiment.turns import take_turns
from playground.ui.choices import remembered
from playground.ui.pulse import SLICE_SECONDS, rerun_soon
from playground.ui.text import as_text

T = TypeVar("T")
MOST_WORK_UNASKED = 3 * 10**9  # a few seconds


@dataclass
class Job(Generic[T]):
    question: object
    subject: T
    study: Study
    running: bool
    shown: bool = False


def job_for(name: str, question: object, make: Callable[[], tuple[T, Study]]) -> Job[T] | None:
    """The visitor's job of that name, made anew if the question has changed."""
    jobs: dict[str, Job[Any]] = remembered("jobs", dict)
    if name not in jobs or jobs[name].question != question:
        try:
            subject, study = make()
        except ValueError as refusal:
            st.error(as_text(refusal))
            return None
        jobs[name] = Job(question, subject, study, study.work <= MOST_WORK_UNASKED)
    return jobs[name]


def carry_on(job: Job[Any], name: str) -> None:
    """Call inside a fragment: it trains a slice, and comes back if there is more."""
    study = job.study
    if job.shown and job.running and not study.finished:  # a changed control is answered first
        take_turns(study.advance, SLICE_SECONDS)
    job.shown = True
    networks = f"{len(study.outcomes):,} networks"
    with st.container(horizontal=True, vertical_alignment="center", key=f"{name}_progress"):
        text = f"Trained {networks}" if study.finished else f"{study.progress:.0%} of {networks}"
        st.progress(min(study.progress, 1.0), text)
        if not study.finished:
            label = "Stop" if job.running else "Carry on" if study.progress else "Start"
            st.button(
                label, on_click=setattr, args=(job, "running", not job.running), type="primary"
            )
    rerun_soon(f"{name}_pulse", job.running and not study.finished)


def describe(setup: Setup, *leaving_out: str) -> str:
    changed = {n: v for n, v in setup.chosen.items() if n not in ("dataset", *leaving_out)}
    parts = [
        f"{PAGE_SETTINGS[n].label.lower()} {PAGE_SETTINGS[n].write(v)}" for n, v in changed.items()
    ]
    return as_text(", ".join([setup.source.title, *parts]))
