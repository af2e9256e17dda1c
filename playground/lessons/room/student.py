"""The room as a student has it."""

import streamlit as st

from playground.lessons.experiments import Values
from playground.lessons.lesson import Lesson
from playground.lessons.room import summaries
from playground.lessons.room.rooms import Attempt, Member, Place, Result, Room
from playground.lessons.room.ticket import FOLLOWING, leave_room
from playground.lessons.views.audience import Audience
from playground.lessons.views.experiments import TrainView
from playground.lessons.views.progress import prediction_in, run_in, solved_in, start_of, view_of
from playground.runs.recipe import Recipe
from playground.runs.setup import Setup
from playground.ui.session import action, current_tab


def report_progress(room: Room, member: Member, lessons: dict[str, Lesson]) -> None:
    """Tell the room this browser's predictions and results, whichever page it is on."""
    for name, lesson in lessons.items():
        if (guess := prediction_in(name)) in lesson.guesses:
            room.vote(member, name, str(guess))
        if solved_in(name).value:
            room.attempt(member, name, Attempt(True, ""))
    name = room.place.lesson or ""
    if name in lessons and name not in member.results and run_in(name).value is not None:
        view = view_of(name, lessons[name], start_of(lessons[name], "run", member.number))
        if isinstance(view, TrainView):
            room.show_result(member, name, Result(view.playback.recipe, view.playback.iteration))


class Student(Audience):
    def __init__(
        self, room: Room, member: Member, lessons: dict[str, Lesson], place: Place
    ) -> None:
        self.room, self.member, self.place = room, member, place
        self.name, self.lesson = place.lesson or "", lessons.get(place.lesson or "")
        self.own_seed = member.number

    def show_bar(self) -> None:
        is_following = self.place == self.room.place
        with st.container(horizontal=True, vertical_alignment="center", key="room-bar"):
            words = "following" if is_following else "on your own"
            st.html(summaries.code_line(self.room.code, words), width="content")
            if is_following:
                st.button("Leave", on_click=action(leave_room), type="tertiary")
            else:
                st.button("Rejoin", on_click=action(FOLLOWING.set, None), type="primary")

    def turn_page(self, own_page: int) -> int:
        """Between the presenter's turns, a student may look back."""
        page, last = self.room.page, current_tab().passing.get("followed_page")
        if self.place != self.room.place or page in (0, last):
            return own_page
        current_tab().passing["followed_page"] = page
        return page

    def show_under_words(self) -> None:
        if self.lesson and self.place.step == "predict" and self.name in self.room.revealed:
            st.html(summaries.votes_chart(self.room.votes_in(self.name), self.lesson.guesses))

    def hear(self, chosen: Values, readings: Values) -> None:
        if self.lesson and self.place.step == "challenge":
            is_solved = bool(solved_in(self.name).value)
            diagnosis = "" if is_solved else summaries.trouble_with(self.lesson, chosen, readings)
            self.room.attempt(self.member, self.name, Attempt(is_solved, diagnosis))
        elif self.lesson and self.lesson.kind == "train":
            # With no data of the visitor's own given, this can only be a built-in set.
            result = Result(Recipe(Setup.of(chosen)), readings["iteration"])
            self.room.show_result(self.member, self.name, result)
