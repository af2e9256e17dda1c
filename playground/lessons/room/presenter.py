"""The room as its presenter has it."""

from collections.abc import Callable
from threading import Thread

import streamlit as st

from playground.lessons.lesson import Lesson
from playground.lessons.room import summaries
from playground.lessons.room.rooms import Room
from playground.lessons.room.ticket import FOLLOWING, change_ticket, current_ticket, leave_room
from playground.lessons.room.wall import wall
from playground.lessons.views.audience import Audience
from playground.server.tabs import Tab
from playground.ui.components import show_markup
from playground.ui.link import room_link_box, show_link
from playground.ui.session import action, current_tab

# What comes within this many seconds is drawn together.
GATHER_SECONDS = {"room-count": 0.1, "room-tally": 0.1, "room-votes": 0.1, "room-wall": 2}


def refresh_figures(tab: Tab) -> None:
    for key in GATHER_SECONDS.keys() & tab.topics.keys():
        tab.refresh(key, GATHER_SECONDS[key])


class Onlooker(Audience):
    """Another of the presenter's tabs, which can look ahead without moving the room."""

    def __init__(self, room: Room) -> None:
        self.room = room

    def show_bar(self) -> None:
        with st.container(horizontal=True, vertical_alignment="center", key="room-bar"):
            st.html(summaries.code_line(self.room.code, "this tab only looks"), width="content")
            help = "Go to the room's step, and steer it from this tab."
            st.button("Take over", on_click=action(self._take_over), help=help)

    def _take_over(self) -> None:
        FOLLOWING.set(None)
        change_ticket(steering=current_tab().work.tab_id)


class Presenter(Audience):
    def __init__(self, room: Room, lesson: Lesson | None) -> None:
        self.room, self.lesson = room, lesson
        self.name, self.step = room.place.lesson or "", room.place.step
        passing = current_tab().passing
        if lesson and passing.get("prepared_lesson") != self.name:
            # The claims are run now, or the whole room would wait for them at Explain.
            passing["prepared_lesson"] = self.name
            Thread(target=lambda: lesson.outcomes, daemon=True).start()

    def show_bar(self) -> None:
        with st.container(horizontal=True, vertical_alignment="center", key="room-bar"):
            show_markup("room-count", lambda: summaries.count_line(self.room), width="content")
            if self.lesson:
                with room_link_box("QR code"):
                    self.show_invitation()

    def show_invitation(self) -> None:
        title = f"Scan it, or open Lessons and type {self.room.code}"
        with show_link(title, current_ticket().link()):
            st.button("End the room", on_click=action(leave_room))

    def turn_page(self, own_page: int) -> int:
        self.room.turn_to(own_page)
        return own_page

    def show_under_words(self) -> None:
        assert self.lesson
        room, name = self.room, self.name
        if self.step == "predict":
            show_markup("room-tally", lambda: summaries.votes_so_far(room, name))
            is_shown = name in room.revealed
            label = "Hide the votes" if is_shown else "Reveal the votes"
            st.button(label, on_click=action(self._reveal, not is_shown))
        if self.step == "challenge":
            show_markup("room-tally", lambda: summaries.challenge_tally(room.attempts_in(name)))
        if self.step == "run" and self.lesson.kind == "train":
            label = "Show my own run" if self._shows_wall else "Show everyone's results"
            wanted = None if self._shows_wall else name
            st.button(label, on_click=action(change_ticket, wall_of=wanted))

    def show_experiment(self, show_own: Callable[[], None]) -> None:
        room, name, lesson = self.room, self.name, self.lesson
        if self._shows_wall:
            show_markup("room-wall", self._wall)
        elif lesson and self.step == "predict" and name in room.revealed:
            with st.container(key="large-votes"):
                show_markup(
                    "room-votes", lambda: summaries.votes_chart(room.votes_in(name), lesson.guesses)
                )
        else:
            show_own()

    @property
    def _shows_wall(self) -> bool:
        return self.step == "run" and current_ticket().wall_of == self.name

    def _wall(self) -> str:
        members = self.room.members
        html, is_whole = wall([m.results[self.name] for m in members if self.name in m.results])
        if not is_whole:
            refresh_figures(current_tab())
        return html

    def _reveal(self, is_shown: bool) -> None:
        self.room.reveal(self.name, is_shown)
        change_ticket(revealed=tuple(sorted(self.room.revealed)))
