"""One step of a lesson: its words at the side, and its experiment."""

from collections.abc import Callable

import streamlit as st

from playground.charts.markup import text
from playground.lessons.experiments import Values
from playground.lessons.lesson import STEPS, Lesson
from playground.lessons.setups import setup_of
from playground.lessons.views.audience import Audience
from playground.lessons.views.challenge import checklist, mark_if_solved, show_help
from playground.lessons.views.experiments import BackpropView
from playground.lessons.views.explain import show_answer, show_claims
from playground.lessons.views.progress import (
    answer_seen_in,
    guess_in,
    prediction_in,
    run_in,
    start_of,
    view_of,
)
from playground.lessons.views.screen import screen_at
from playground.ui.components import show_markup
from playground.ui.kept import Entry
from playground.ui.presenting import is_presenting
from playground.ui.scrolling import scroll_if_asked
from playground.ui.session import action, current_tab, remembered


def show_step(
    name: str, lesson: Lesson, step: str, show_navigation: Callable[[], None], audience: Audience
) -> None:
    screen = screen_at(lesson, step)
    own = (
        None
        if step == "predict"
        else view_of(name, lesson, start_of(lesson, step, audience.own_seed))
    )
    view = screen.demonstration or own
    screen.give_to(view)
    if step == "run" and isinstance(own, BackpropView):
        own.step = audience.turn_page(own.step)

    side, main = st.columns([4 if is_presenting() else 3, 8], gap="medium")
    with side, st.container(gap="xsmall", key="lesson"):
        show_navigation()  # first, so that Next stays under the pointer from step to step
        st.html(_heading(lesson, step))
        st.markdown(lesson.prose[step])
        with st.container(gap="xsmall"):
            if step == "explain":
                answer_seen_in(name).set(prediction_in(name) or "")
                show_answer(lesson, prediction_in(name))
            if own is None:
                _ask(lesson, guess_in(name))
                if guess_in(name).value not in (None, prediction_in(name)):
                    st.caption("This guess is not counted, because you have seen the answer.")
            elif view is not own:
                st.button("Back to my run", on_click=action(screen.end_demonstration))
            elif step != "explain":
                own.show_controls()
        goal = st.container()
        with st.container():  # always there, so that what follows keeps its place
            if own and view is own and step == "challenge":
                show_help(name, lesson, own, screen)
        audience.show_under_words()

    tab, goal_html = current_tab(), ""

    def hear(readings: Values) -> None:
        nonlocal goal_html
        if step == "challenge":
            if own and view is own:
                mark_if_solved(name, lesson, own, readings)
            goal_html = checklist(name, lesson, readings, view is own)
            tab.refresh("goal")
        if own and view is own:
            if step == "run" and (readings.get("iteration", 1) or own.has_been_tried()):
                _note_run(name, own.choices.to_kept())
            audience.hear(own.choices.chosen, readings)

    def show_own() -> None:
        with st.container(gap="xsmall", key="step-main"):
            with st.container():  # always there too, so that the player is not mounted again
                if step == "explain":
                    show_claims(lesson, screen)
            with st.container(key="experiment"):
                if view is None:
                    show_markup("setup", setup_of(lesson))
                elif step == "explain":
                    view.show(lesson.explain_panels if view is own else view.start.panels, None)
                else:
                    view.show(view.start.panels, hear)

    with main:
        audience.show_experiment(show_own)
    if step == "challenge":
        with goal:
            show_markup("goal", lambda: goal_html)
    scroll_if_asked()


def _note_run(name: str, link: dict[str, str]) -> None:
    """Only a change is written, or two tabs on one lesson would keep overwriting each other."""
    noted: dict[str, dict[str, str]] = remembered("noted_runs", dict)
    if noted.get(name) != link:
        noted[name] = link
        run_in(name).set(link)


def step_within(name: str, lesson: Lesson, step: str, by: int) -> bool:
    """Move through the experiment's own steps, if it has one left. True if it took the move."""
    return step == "run" and view_of(name, lesson, lesson.start).step_by(by)


def _heading(lesson: Lesson, step: str) -> str:
    trail = " › ".join(
        f"<b aria-current=step>{each.title()}</b>" if each == step else each.title()
        for each in STEPS
    )
    title = lesson.teaser if step == "predict" else lesson.title
    # The diagnosis judges a run by what the data could give, which is seldom what a step is about.
    asked = (condition.row.name for claim in lesson.claims for condition in claim.conditions)
    is_diagnosed = step == "challenge" or "diagnosis" in asked
    mark = "" if is_diagnosed else " data-no-diagnosis"
    return f'<h1{mark}>{text(title)}</h1><p class="lesson-trail">{trail}</p>'


def _ask(lesson: Lesson, chosen: Entry) -> None:
    # Not radio buttons, which would take the arrow keys once one had been clicked.
    with st.container(gap="xxsmall", key="guesses"):
        for guess in lesson.guesses:
            mark = "●" if chosen.value == guess else "○"
            st.button(f"{mark} {guess}", on_click=action(chosen.set, guess))
