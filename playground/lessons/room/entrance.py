"""Starting a room, finding one, and keeping a student's page on the presenter's step."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import streamlit as st

from playground.lessons.catalogue import find_lessons
from playground.lessons.lesson import Lesson
from playground.lessons.room.codes import read_code
from playground.lessons.room.presenter import Onlooker, Presenter, refresh_figures
from playground.lessons.room.rooms import CONTENTS, ROOMS, Member, Place, Room
from playground.lessons.room.student import Student, report_progress
from playground.lessons.room.ticket import (
    FOLLOWING,
    change_ticket,
    current_ticket,
    enter_room,
    leave_room,
    start_room,
)
from playground.lessons.views.audience import Audience
from playground.server.tabs import Tab
from playground.ui.binding import bind, forget
from playground.ui.components import WEB, mount_unseen
from playground.ui.navigation import page_named
from playground.ui.session import action, current_tab
from playground.ui.text import as_text

ROUTE_COOKIE = "playground_route"  # as in docs/nginx.conf


@dataclass(frozen=True)
class _TabWatcher:
    tab: Tab
    wake: Callable[[], None]

    @property
    def id(self) -> str:
        return self.tab.token

    @property
    def is_connected(self) -> bool:
        return self.tab.is_connected


class Outsider(Audience):
    """Someone whose ticket does not get them in."""

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def show_bar(self) -> None:
        with st.container(gap="xxsmall"):
            st.warning(as_text(self.reason))
            _code_box()
            st.button("Go on without the room", on_click=action(leave_room))


def audience_for(
    lessons: dict[str, Lesson], place: Place, go_to: Callable[[Place], None]
) -> Audience:
    """Return the company that this tab is in. This may move the page with `go_to`."""
    if not current_ticket().code:
        return Audience()
    try:
        room, member = _attend(lessons, place)
    except ValueError as refusal:
        return Outsider(str(refusal))
    followed = FOLLOWING.value
    is_new_here = followed is None or followed[0] != room.code
    if not member:
        if is_new_here:
            go_to(place := room.place)
            FOLLOWING.set((room.code, *place))
        if current_ticket().steering != current_tab().work.tab_id:
            return Onlooker(room)
        room.go_to(place)
        change_ticket(place=place)
        return Presenter(room, lessons.get(place.lesson or ""))
    rooms_place = room.place
    if is_new_here or place in (Place(*followed[1:]), rooms_place):
        go_to(place := rooms_place)
        FOLLOWING.set((room.code, *place))
    return Student(room, member, lessons, place)


def _attend(lessons: dict[str, Lesson], place: Place) -> tuple[Room, Member | None]:
    """Tell the room all that this browser knows of it, in case the server has restarted."""
    tab, ticket = current_tab(), current_ticket()
    tab.on_forget = partial(ROOMS.let_go, ticket.code, tab.work.secret, ticket.is_presenters)
    if ticket.is_presenters:
        room = ROOMS.open(tab.work.secret, ticket.since, ticket.place or place, ticket.revealed)
        room.presenter.add(_TabWatcher(tab, partial(refresh_figures, tab)))
        change_ticket(steering=ticket.steering or tab.work.tab_id)
        return room, None
    watcher = _TabWatcher(tab, tab.redraw)
    room = ROOMS.find(ticket.code, watcher)
    member = room.join(tab.work.secret, watcher, ticket.number)
    tab.on_connection_change = room.presenter.wake
    change_ticket(number=member.number)
    report_progress(room, member, lessons)
    return room, member


def show_way_back() -> None:
    """On the other pages, a visitor stays in their room and has a link back to it."""
    ticket = current_ticket()
    with suppress(ValueError):  # the Lessons page says why the room cannot be reached
        _attend(find_lessons()[0], CONTENTS)
    with st.container(key="way-back"):
        label = f"Back to room {ticket.code}"
        st.page_link(page_named("lessons"), label=label, query_params=ticket.link())


def show_doors() -> None:
    help = "Phones follow your step, and you see their votes."
    st.button("Start a room", on_click=action(start_room), help=help)
    _code_box()


def _code_box() -> None:
    def enter(code: str) -> None:
        if code:
            enter_room(code)
            forget("room_code")

    st.text_input(
        "Room code",
        placeholder="Join: type a room's code",
        label_visibility="collapsed",
        width=220,
        **bind("room_code", "", enter, lambda typed: typed and read_code(typed)),
    )


def move_to_rooms_replica() -> None:
    """A proxy sends a browser to its room's process only on loading a page that names the room."""
    code = current_ticket().code
    if code and st.context.cookies.get(ROUTE_COOKIE, code) != code:
        mount_unseen(WEB / "reroute.js", "reroute", code)
