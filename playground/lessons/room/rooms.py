"""The rooms of this process. They hold only what browsers say again after a restart: steps,
listed guesses, kinds of diagnosis and settings on built-in data. None of it is a visitor's text."""

import time
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import count
from threading import RLock
from typing import NamedTuple, Protocol

from playground.lessons.room.codes import LIFE_HOURS, code_for
from playground.runs.recipe import Recipe

MOST_ROOMS, MOST_MEMBERS = 200, 300
AWAY_SECONDS = 30 * 60  # a member, or a room's presenter, is let go after this long unconnected

_lock = RLock()


class Watcher(Protocol):
    """A tab, which is woken when what it shows of the room has changed."""

    @property
    def id(self) -> Hashable: ...

    @property
    def is_connected(self) -> bool: ...

    def wake(self) -> None: ...


class Watchers:
    def __init__(self) -> None:
        self._watchers: dict[Hashable, Watcher] = {}
        self._seen_at = time.time()

    def add(self, watcher: Watcher) -> None:
        self._watchers = {s.id: s for s in (*self._connected(), watcher)}
        self._seen_at = time.time()

    def wake(self) -> None:
        for watcher in self._connected():
            watcher.wake()

    @property
    def is_here(self) -> bool:
        if is_here := bool(self._connected()):
            self._seen_at = time.time()
        return is_here

    @property
    def is_long_gone(self) -> bool:
        return not self.is_here and time.time() > self._seen_at + AWAY_SECONDS

    def _connected(self) -> list[Watcher]:
        return [watcher for watcher in self._watchers.values() if watcher.is_connected]


class Place(NamedTuple):
    lesson: str | None  # None is the contents
    step: str


CONTENTS = Place(None, "predict")


class Attempt(NamedTuple):
    is_solved: bool
    diagnosis: str


class Result(NamedTuple):
    recipe: Recipe
    iteration: int


@dataclass
class Member:
    """One browser. Its votes, attempts and results are by lesson."""

    number: int
    watchers: Watchers = field(default_factory=Watchers)
    votes: dict[str, str] = field(default_factory=dict)
    attempts: dict[str, Attempt] = field(default_factory=dict)
    results: dict[str, Result] = field(default_factory=dict)


class Room:
    def __init__(self, code: str, started: int, place: Place, revealed: Iterable[str]) -> None:
        self.code, self.started, self.place, self.revealed = code, started, place, set(revealed)
        self.page = 0  # of the worksheet
        self.presenter = Watchers()
        self._members: dict[str, Member] = {}

    @property
    def members(self) -> list[Member]:
        return sorted(self._members.values(), key=lambda member: member.number)

    def join(self, browser: str, watcher: Watcher, number: int | None = None) -> Member:
        """`number` is the one that this browser had before a restart."""
        with _lock:
            if browser not in self._members:
                self.let_go_of_the_absent()
                if len(self._members) >= MOST_MEMBERS:
                    raise ValueError(f"This room is full: it takes {MOST_MEMBERS} people.")
                taken = {member.number for member in self.members}
                free = next(n for n in count(1) if n not in taken)
                self._members[browser] = Member(number or free)
            member = self._members[browser]
            was_here = member.watchers.is_here
            member.watchers.add(watcher)
            if not was_here:
                self.presenter.wake()
            return member

    def leave(self, browser: str) -> None:
        with _lock:
            self._members.pop(browser, None)
        self.presenter.wake()

    def let_go_of_the_absent(self) -> None:
        with _lock:
            self._members = {b: m for b, m in self._members.items() if not m.watchers.is_long_gone}

    def go_to(self, place: Place) -> None:
        if place != self.place:
            self.place = place
            self.wake_members()

    def turn_to(self, page: int) -> None:
        if page != self.page:
            self.page = page
            self.wake_members()

    def reveal(self, lesson: str, is_shown: bool) -> None:
        self.revealed = self.revealed | {lesson} if is_shown else self.revealed - {lesson}
        self.wake_members()

    def vote(self, member: Member, lesson: str, guess: str) -> None:
        if member.votes.get(lesson) != guess:
            member.votes[lesson] = guess
            self.presenter.wake()

    def attempt(self, member: Member, lesson: str, attempt: Attempt) -> None:
        if member.attempts.get(lesson) != attempt:
            member.attempts[lesson] = attempt
            self.presenter.wake()

    def show_result(self, member: Member, lesson: str, result: Result) -> None:
        if member.results.get(lesson) != result:
            member.results[lesson] = result
            self.presenter.wake()

    def votes_in(self, lesson: str) -> Counter[str]:
        return Counter(member.votes[lesson] for member in self.members if lesson in member.votes)

    def attempts_in(self, lesson: str) -> list[Attempt | None]:
        """One for each member who is here or has tried."""
        return [
            member.attempts.get(lesson)
            for member in self.members
            if member.watchers.is_here or lesson in member.attempts
        ]

    @property
    def count(self) -> int:
        return sum(member.watchers.is_here for member in self.members)

    def wake_members(self) -> None:
        for member in self.members:
            member.watchers.wake()


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._ended: dict[str, int] = {}  # when each was started
        self._waiting: dict[str, Watchers] = {}

    def open(self, browser: str, started: int, place: Place, revealed: Iterable[str] = ()) -> Room:
        """The room that this browser started then, brought back if this process lacks it."""
        code = code_for(browser, started)
        with _lock:
            self._tidy()
            if code in self._ended or is_past(started):
                raise ValueError(f"Your room has ended. A room lasts at most {LIFE_HOURS} hours.")
            if code not in self._rooms:
                if len(self._rooms) >= MOST_ROOMS:
                    raise ValueError(f"This server has its limit of {MOST_ROOMS} rooms open.")
                self._rooms[code] = Room(code, started, place, revealed)
                self._waiting.pop(code, Watchers()).wake()
            return self._rooms[code]

    def find(self, code: str, watcher: Watcher) -> Room:
        """If there is no such room, `watcher` is woken when there is."""
        with _lock:
            room = self._rooms.get(code)
            if code in self._ended or (room and is_past(room.started)):
                raise ValueError(f"Room {code} has ended. Your work is still here.")
            if room:
                return room
            self._tidy()
            self._waiting.setdefault(code, Watchers()).add(watcher)
        raise ValueError(
            f"No room has the code {code}. It may be mistyped, or the room may have ended. "
            "If its presenter is only reconnecting, you will join by yourself."
        )

    def let_go(self, code: str, browser: str, is_presenter: bool) -> None:
        if room := self._rooms.get(code):
            self.end(room) if is_presenter else room.leave(browser)

    def end(self, room: Room) -> None:
        with _lock:
            self._rooms.pop(room.code, None)
            self._ended = dict([*self._ended.items(), (room.code, room.started)][-MOST_ROOMS:])
        room.wake_members()

    def _tidy(self) -> None:
        for room in list(self._rooms.values()):
            if is_past(room.started):
                self.end(room)
            elif room.presenter.is_long_gone:
                del self._rooms[room.code]
                room.wake_members()
        self._waiting = {code: each for code, each in self._waiting.items() if each.is_here}


def is_past(started: int) -> bool:
    return not 0 <= time.time() - started + 60 < LIFE_HOURS * 3600  # replicas' clocks may differ


ROOMS = Rooms()
