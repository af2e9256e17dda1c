"""A presenter and a hundred students in one room, as light clients."""

import asyncio
import random
import re
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
import psutil
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.client import Visitor
from benchmarks.harness import Server, serve
from benchmarks.report import Result
from playground.lessons.lesson import STEPS

STUDENTS, LESSONS = 100, 2
QUIET_SECONDS = 1.5  # as in player.js
VOTING_SECONDS, IDLE_SECONDS, TALKING_SECONDS = 5, 15, 4


class Attendee(Visitor):
    def __init__(self, link: str) -> None:
        super().__init__(link)
        self.buttons: dict[str, str] = {}
        self.said: list[
            tuple[float, str]
        ] = []  # the HTML of each run or live part, and when it came
        self._html = ""

    def take(self, heard: ForwardMsg) -> None:
        super().take(heard)
        element = heard.delta.new_element
        if element.HasField("button"):
            self.buttons[element.button.label] = element.button.id
        self._html += element.html.body[:2000] + element.bidi_component.json[:500]
        if heard.HasField("script_finished"):
            self.take_news(self._html)
            self._html = ""

    def take_news(self, content: Any) -> None:
        self.said.append((time.perf_counter(), str(content).replace("\\", "")))

    def take_reply(self, packed: bytes) -> None:
        super().take_reply(packed)
        if "scene" in self.header:
            self._fetching = asyncio.create_task(self._fetch_ahead())

    async def _fetch_ahead(self) -> None:
        """A lesson's paused player does this."""
        await asyncio.sleep(QUIET_SECONDS * (1 + random.random()))
        await self.ask(0.5)

    async def press(self, label: str) -> float:
        button = [key for name, key in self.buttons.items() if label in name][-1]
        self.widgets[button], self.buttons = WidgetState(id=button, trigger_value=True), {}
        began = time.perf_counter()
        await self.rerun()
        del self.widgets[button]
        return began

    async def sees(self, pattern: str, since: float = 0) -> tuple[float, str]:
        async with asyncio.timeout(60):
            while True:
                for when, html in self.said:
                    if when > since and (found := re.search(pattern, html)):
                        return when, found[found.re.groups]
                await asyncio.sleep(0.1)


async def _lesson_hour(server: Server) -> list[Result]:
    presenter, steps, votes = Attendee(f"{server.url}/lessons"), [], []
    await presenter.arrive(with_stage=False)
    _, code = await presenter.sees('room-code">(\\w+)', await presenter.press("Start a room"))
    students = [Attendee(f"{server.url}/lessons?room={code}") for _ in range(STUDENTS)]
    for student in students:
        await student.arrive(with_stage=False)
    for count, step in enumerate(STEPS * LESSONS):
        began = await presenter.press("Next" if count else "Start")
        for student in students:
            steps.append((await student.sees(f"=step>{step.title()}", began))[0] - began)
        await asyncio.sleep(TALKING_SECONDS)
        if step == "predict":
            votes += await _vote(presenter, students)
    process = psutil.Process(server.pid)
    process.cpu_percent()
    await asyncio.sleep(IDLE_SECONDS)
    idle = process.cpu_percent()
    for attendee in (presenter, *students):
        attendee.vanish()
    step_ms, vote_ms = (1000 * float(np.percentile(times, 95)) for times in (steps, votes))
    return [
        Result(f"A room of {STUDENTS}: a step reaches a student, p95", step_ms, "ms", at_most=400),
        Result("… a vote reaches the presenter, p95", vote_ms, "ms", at_most=1000),
        Result("… idle", idle, "% of a core", at_most=10),
    ]


async def _vote(presenter: Attendee, students: list[Attendee]) -> list[float]:
    """The n-th vote has arrived once the presenter's count is n or more."""
    sent = []
    for student in students:
        sent.append(await student.press("○"))
        await asyncio.sleep(VOTING_SECONDS / len(students))
    await presenter.sees(f"<b>{len(students)} of", sent[0])
    counts = [
        (when, int(found[1]))
        for when, html in presenter.said
        if when > sent[0] and (found := re.search(r"<b>(\d+) of", html))
    ]
    return [next(t for t, count in counts if count > n) - began for n, began in enumerate(sent)]


def results() -> Iterator[Result]:
    with serve() as server:
        yield from asyncio.run(_lesson_hour(server))
