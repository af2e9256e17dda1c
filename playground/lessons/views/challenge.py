"""The parts of Challenge: its goal, its hint and its solution."""

from dataclasses import replace

import streamlit as st

from playground.charts.markup import text
from playground.lessons.experiments import Values
from playground.lessons.lesson import Lesson
from playground.lessons.views.experiments import ExperimentView
from playground.lessons.views.progress import helped_in, solved_in
from playground.lessons.views.screen import Screen
from playground.ui.session import action


def show_help(name: str, lesson: Lesson, own: ExperimentView, screen: Screen) -> None:
    helped = helped_in(name)

    def give_solution() -> None:
        helped.set(True)
        screen.demonstrate(lesson, replace(lesson.challenge, chosen=lesson.solution))

    with st.container(horizontal=True, gap="small", vertical_alignment="center", key="help"):
        st.popover("Hint", type="tertiary").markdown(lesson.hint)
        if own.has_been_tried():
            st.button("Show a solution", on_click=action(give_solution), type="tertiary")


def mark_if_solved(name: str, lesson: Lesson, own: ExperimentView, readings: Values) -> None:
    solved = solved_in(name)
    if not solved.value and lesson.is_solved(readings):
        link, helped = own.choices.to_kept(), bool(helped_in(name).value)
        solved.set({"link": link, "iteration": readings.get("iteration"), "helped": helped})


def checklist(name: str, lesson: Lesson, readings: Values, is_own: bool) -> str:
    is_solved = bool(solved_in(name).value)
    items = "".join(
        f"<li>{'✓' if condition.holds(readings) else '○'} {text(condition)} "
        f"(now {text(condition.reading(readings))})</li>"
        for condition in lesson.goal
    )
    if not is_own:
        verdict = f"A solution. {lesson.solution_in_words}"
    elif lesson.is_solved(readings):
        verdict = "Solved!"
    else:
        verdict = "Solved before" if is_solved else "Goal"
    return (
        f'<div class="goal" role="status" data-solved="{str(is_solved).lower()}" '
        f'data-met="{str(lesson.is_solved(readings)).lower()}">'
        f"<b>{text(verdict)}</b><ul>{items}</ul></div>"
    )
