"""The courses, with a picture and the visitor's progress for each lesson."""

from collections.abc import Callable

import streamlit as st

from playground.lessons.hand_in import Record, hand_in, record_tables, score_line
from playground.lessons.lesson import Lesson
from playground.lessons.pictures import picture_of
from playground.lessons.views.progress import prediction_in, run_in, solved_in
from playground.ui.downloads import download_button
from playground.ui.link import reachable_address
from playground.ui.session import action
from playground.ui.text import as_text


def show_courses(lessons: dict[str, Lesson], open_lesson: Callable[[str], None]) -> None:
    _pictures(lessons)
    for course in dict.fromkeys(lesson.course for lesson in lessons.values()):
        records = _records(lessons, course).values()
        minutes = sum(record.lesson.minutes for record in records)
        solved = sum(bool(record.solved) for record in records)
        st.header(as_text(course), anchor=False)
        st.progress(solved / len(records), f"{minutes} minutes · {solved} of {len(records)} solved")
        _cards(lessons, course, open_lesson)
    _download(lessons)


def show_ending(
    lessons: dict[str, Lesson], course: str, open_lesson: Callable[[str], None]
) -> None:
    _pictures(lessons)
    st.title(f"{as_text(course)}: the end", anchor=False)
    st.markdown(
        f"You have {score_line(list(_records(lessons, course).values()))}. Take them with you on "
        "one page, with a link to each of your runs. It also serves as a hand-in."
    )
    _download(lessons)
    with st.expander("See that page here"):
        st.html(record_tables(list(_records(lessons, course).values()), reachable_address()[0]))
    _cards(lessons, course, open_lesson)


def _records(lessons: dict[str, Lesson], course: str | None = None) -> dict[str, Record]:
    def record(name: str, lesson: Lesson) -> Record:
        guess = prediction_in(name)
        guess = guess if guess in lesson.guesses else None
        return Record(lesson, guess, solved_in(name).value, run_in(name).value)

    return {n: record(n, each) for n, each in lessons.items() if course in (None, each.course)}


def _pictures(lessons: dict[str, Lesson]) -> None:
    rules = (
        f'.st-key-card-{place} {{ --picture: url("{picture_of(lesson)}") }}'
        for place, lesson in enumerate(lessons.values())
    )
    st.html(f"<style>{''.join(rules)}</style>")


def _cards(lessons: dict[str, Lesson], course: str, open_lesson: Callable[[str], None]) -> None:
    places = {name: place for place, name in enumerate(lessons)}
    records = _records(lessons, course)
    with st.container(key=f"cards-{places[next(iter(records))]}"):
        for count, (name, record) in enumerate(records.items(), 1):
            state = "✓ solved" if record.solved else "begun" if record.is_begun else ""
            about = " · ".join(filter(None, [f"{record.lesson.minutes} minutes", state]))
            label = f"**{count}\\. {as_text(record.lesson.title)}**  \n{about}"
            st.button(label, on_click=action(open_lesson, name), key=f"card-{places[name]}")


def _download(lessons: dict[str, Lesson]) -> None:
    records, address = list(_records(lessons).values()), reachable_address()[0]
    download_button("Download my page", "my-lessons.html", lambda: hand_in(records, address))
