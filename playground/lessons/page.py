"""The Lessons page: the contents, one step of a lesson, or the end of a course."""

import streamlit as st

from playground.engine.value_types import Choice, Setting
from playground.lessons.catalogue import find_lessons
from playground.lessons.lesson import STEPS, Lesson
from playground.lessons.room.codes import read_code
from playground.lessons.room.entrance import audience_for, move_to_rooms_replica, show_doors
from playground.lessons.room.presenter import Presenter
from playground.lessons.room.rooms import CONTENTS, Place
from playground.lessons.room.student import Student
from playground.lessons.room.ticket import FOLLOWING, ROOM, current_ticket, enter_room
from playground.lessons.views.audience import Audience
from playground.lessons.views.contents import show_courses, show_ending
from playground.lessons.views.step import show_step, step_within
from playground.runs.links import read_values
from playground.ui import presenting
from playground.ui.choices import Choices, kept_choices
from playground.ui.kept import show_forget_button
from playground.ui.navigation import Link, current_navigation, follow_address
from playground.ui.session import action
from playground.ui.text import as_text

END = "end"  # the step after a course's last lesson


class Reader:
    """Where a visitor is in the lessons."""

    def __init__(self, lessons: dict[str, Lesson]) -> None:
        table = {
            "lesson": Setting("lesson", None, "Lesson", Choice(tuple(lessons)), ""),
            "step": Setting("step", STEPS[0], "Step", Choice((*STEPS, END)), ""),
        }
        self.lessons = lessons
        self.choices: Choices = kept_choices("lesson_choices", table)
        self.choices.table = table  # a teacher may have added a lesson, or taken this one away
        last_lessons = {lesson.course: name for name, lesson in lessons.items()}.values()
        self.places = [CONTENTS]
        for name in lessons:
            steps = (*STEPS, END) if name in last_lessons else STEPS
            self.places += [Place(name, step) for step in steps]

    @property
    def place(self) -> Place:
        place = Place(self.choices["lesson"], self.choices["step"])
        return place if place in self.places else CONTENTS

    def go_to(self, place: Place) -> None:
        if place != self.place and place in self.places:
            self.choices.replace(place._asdict() if place.lesson else {})

    def open(self, name: str) -> None:
        self.go_to(Place(name, STEPS[0]))

    def move(self, by: int) -> None:
        name, step = self.place
        if not (name and step_within(name, self.lessons[name], step, by)):
            self.go_to(self.places[max(0, self.places.index(self.place) + by) % len(self.places)])

    def follow_address(self) -> None:
        choices = self.choices

        def means_the_rooms_step(address: Link) -> bool:
            return ROOM in address and "lesson" not in address

        navigation = current_navigation()
        is_news = navigation.has_arrived or navigation.has_returned
        if is_news and means_the_rooms_step(navigation.address):
            FOLLOWING.set(None)

        def open_link(address: Link) -> None:
            if not means_the_rooms_step(address):
                choices.chosen, choices.notices = read_values(address, choices.table)
            try:
                if ROOM in address:
                    enter_room(read_code(address[ROOM]))
            except ValueError as refusal:
                choices.notices.append(str(refusal))

        follow_address(lambda: choices.to_kept() | current_ticket().link(), open_link)


def show() -> None:
    lessons, refusals = find_lessons()
    reader = Reader(lessons)
    reader.follow_address()
    reader.choices.show_notices()
    audience = audience_for(lessons, reader.place, reader.go_to)
    _show_place(reader, audience)
    if reader.place == CONTENTS and not isinstance(audience, Student):
        for refusal in refusals:
            st.warning(as_text(refusal))
    move_to_rooms_replica()


def _show_place(reader: Reader, audience: Audience) -> None:
    lessons = reader.lessons
    name, step = reader.place
    if name is None:
        _contents(reader, audience)
    elif step == END:
        _navigation(reader, audience)
        show_ending(lessons, lessons[name].course, reader.open)
    else:
        show_step(name, lessons[name], step, lambda: _navigation(reader, audience), audience)


def _contents(reader: Reader, audience: Audience) -> None:
    st.title("Lessons", anchor=False)
    st.markdown(
        "In each lesson you predict what will happen, run the real experiment, read why, and take "
        "a challenge. The arrow keys move between steps."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        _navigation(reader, audience)
        if not current_ticket().code:
            show_doors()
    with st.container(key="invitation"):
        if isinstance(audience, Presenter):
            audience.show_invitation()
    show_courses(reader.lessons, reader.open)
    show_forget_button()


def _navigation(reader: Reader, audience: Audience) -> None:
    is_inside = reader.place != CONTENTS
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", width="content"):
        if is_inside:
            st.button("Previous", on_click=action(reader.move, -1), shortcut="Left")
        label = "Next" if is_inside else "Start"
        st.button(
            label, on_click=action(reader.move, 1), shortcut="Right", type="primary", key="next"
        )
        if is_inside:
            st.button("Contents", on_click=action(reader.go_to, CONTENTS), type="tertiary")
        presenting.show_switch()
    if presenting.is_presenting():
        with st.container(key="clicker"):  # unseen: site.js presses these for a slide clicker
            st.button("Back", on_click=action(reader.move, -1))
            st.button("Forward", on_click=action(reader.move, 1))
    audience.show_bar()
