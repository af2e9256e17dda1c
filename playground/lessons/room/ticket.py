"""What a browser keeps of the room that it is in. With it, a restarted server has the room back."""

import time
from dataclasses import asdict, dataclass, replace
from typing import Any

from playground.lessons.room.codes import code_for
from playground.lessons.room.rooms import ROOMS, Place, is_past
from playground.ui.kept import Entry, shared
from playground.ui.session import current_tab

ROOM = "room"  # its name in links
_TICKET = shared("room")
# The room's code and place when this tab was last with it. None asks to be taken there.
FOLLOWING = Entry("following")


@dataclass(frozen=True)
class Ticket:
    """All of a browser's tabs have the same one."""

    code: str = ""
    since: int = 0  # when the room was started or joined
    number: int | None = None  # a student's
    # The rest are a presenter's.
    steering: str = ""  # the id of the one tab that moves the room
    place: Place | None = None
    revealed: tuple[str, ...] = ()  # the lessons whose votes are shown
    wall_of: str | None = None  # the lesson whose results are on the wall

    @property
    def is_presenters(self) -> bool:
        return bool(self.code) and self.code == code_for(current_tab().work.secret, self.since)

    def link(self) -> dict[str, str]:
        return {ROOM: self.code} if self.code else {}


def current_ticket() -> Ticket:
    value = _TICKET.value
    if not value or is_past(value["since"]):
        return Ticket()
    place, revealed = value.get("place"), tuple(value.get("revealed", ()))
    return Ticket(**value | {"place": place and Place(*place), "revealed": revealed})


def change_ticket(**changes: Any) -> None:
    if (ticket := replace(current_ticket(), **changes)) != current_ticket():
        _TICKET.set(asdict(ticket))


def start_room() -> None:
    work = current_tab().work
    now = max(int(time.time()), current_ticket().since + 1)  # never the code of the one just ended
    _TICKET.set(asdict(Ticket(code_for(work.secret, now), now, steering=work.tab_id)))


def enter_room(code: str) -> None:
    """This raises ValueError for a presenter, who would otherwise lose their own room."""
    ticket = current_ticket()
    if code == ticket.code:
        return
    if ticket.is_presenters:
        raise ValueError(f"You are presenting room {ticket.code}. End it before you join another.")
    leave_room()
    _TICKET.set(asdict(Ticket(code, int(time.time()))))


def leave_room() -> None:
    """A presenter ends the room, and a student leaves it."""
    if (ticket := current_ticket()).code:
        ROOMS.let_go(ticket.code, current_tab().work.secret, ticket.is_presenters)
        _TICKET.set(asdict(Ticket(since=ticket.since)))
