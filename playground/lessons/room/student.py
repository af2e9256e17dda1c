"""The room as a student has it."""

import streamlit as st

from playground.lessons.experiments import Values
from playground.lessons.lesson import Lesson
from playground.lessons.room import summaries
from playground.lessons.room.rooms import Attempt, Member, Place, Result, Room
from playground.lessons.room.ticket import Ticket
from playground.lessons.views.audience import Audience
from playground.lessons.views.progress import guess_in, prediction_in, solved_in
from playground.runs.recipe import Recipe
from playground.runs.setup import Setup
from playground.ui.reruns import page_button


class Student(Audience):
    def __init__(
        self, room: Room, member: Member, ticket: Ticket, lessons: dict[str, Lesson], place: Place
    ) -> None:
        self.room, self.member, self.ticket, self.place = room, member, ticket, place
        self.name, self.lesson = place.lesson or "", lessons.get(place.lesson or "")
        self.own_seed = member.number
        # Said again at every drawing, so that a restarted server has it back.
        for name in lessons.keys() & {place.lesson, room.place.lesson}:
            if (guess := prediction_in(name) or guess_in(name).value) in lessons[name].guesses:
                room.vote(member, name, guess)
            if solved_in(name).value:
                room.attempt(member, name, Attempt(True, ""))

    def show_bar(self) -> None:
        is_following = self.place == self.room.place
        with st.container(horizontal=True, vertical_alignment="center", key="room-bar"):
            words = "following" if is_following else "on your own"
            st.html(summaries.code_line(self.room.code, words), width="content")
            if is_following:
                page_button("Leave", self.ticket.let_go, type="tertiary")
            else:
                page_button("Rejoin", setattr, self.ticket, "followed_to", None, type="primary")

    def turn_page(self, own_page: int) -> int:
        """Between the presenter's turns, a student may look back."""
        page, last = self.room.page, st.session_state.get("followed_page")
        if self.place != self.room.place or page in (0, last):
            return own_page
        st.session_state.followed_page = page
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
            self.member.results[self.name] = Result(Recipe(Setup.of(chosen)), readings["iteration"])
