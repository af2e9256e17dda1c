"""The channel is one WebSocket to each browser tab. web/channel.js is the other end.

A message has a `topic` and a `content`. One that wants an answer also has an `id`, which the answer
repeats as `answers`. Messages are JSON, except that bytes follow a line of JSON with the rest.
"""

import asyncio
import json
import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import count
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.server.parcels import Parcel, offer, withdraw
from playground.server.tabs import TABS, Tab

MOST_HELLO_BYTES, MOST_BYTES = 8 * 2**20, 256 * 2**10  # the first message holds the kept work
MOST_PER_SECOND, MOST_AT_ONCE = 300, 600  # messages
HELLO_SECONDS, DRAWING_SECONDS = 60, 10
TOO_OFTEN, TOO_LARGE, NOT_UNDERSTOOD, UNKNOWN_TAB = 1008, 1009, 1003, 4404  # codes for closing

# Answering a topic is mostly waiting for a turn, so each busy tab can have a thread.
_threads = ThreadPoolExecutor(300, "playground-channel")
_log = logging.getLogger(__name__)


class RefusedError(Exception):
    def __init__(self, code: int, reason: str) -> None:
        self.code, self.reason = code, reason


async def serve_channel(socket: WebSocket) -> None:
    if not _is_from_this_site(socket):
        await socket.close()
        return
    await socket.accept()
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = await _read(socket, MOST_HELLO_BYTES)
        if not (tab := TABS.get(str(hello.get("token")))):
            raise RefusedError(UNKNOWN_TAB, "this server has no such tab")
        await Connection(socket, tab).serve(hello)
    except* RefusedError as refusals:
        refusal: Any = refusals.exceptions[0]
        await socket.close(refusal.code, refusal.reason)
    except* TimeoutError, WebSocketDisconnect:
        pass


def _is_from_this_site(socket: WebSocket) -> bool:
    """Behind a proxy that changes the host, the site is wherever Streamlit's own pages are."""
    origin = socket.headers.get("origin")
    if origin is None or origin.partition("://")[2] == socket.headers.get("host"):
        return True
    return any(tab.origin == origin for tab in list(TABS.values()) if tab.origin)


async def _read(socket: WebSocket, most_bytes: int) -> dict[str, Any]:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text = event.get("text") or ""
    if len(text.encode()) > most_bytes:
        raise RefusedError(TOO_LARGE, f"a message may have {most_bytes:,} bytes")
    try:
        return dict(json.loads(text))
    except ValueError, TypeError, RecursionError:
        raise RefusedError(NOT_UNDERSTOOD, "a message must be a JSON object") from None


class Connection:
    """It answers its tab's messages one at a time, in the order that they came."""

    def __init__(self, socket: WebSocket, tab: Tab) -> None:
        self._socket, self._tab, self._loop = socket, tab, asyncio.get_running_loop()
        self._inbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._outbox: asyncio.Queue[str | bytes] = asyncio.Queue()
        self._ids = count(1)
        self._questions: dict[int, Future[Any]] = {}
        self._stale: set[str] = set()  # the topics that are about to be refreshed
        self._is_open = True

    def tell(self, topic: str, content: Any) -> None:
        self._send({"topic": topic}, content)

    def ask(self, topic: str, content: Any, parcel: Parcel | None = None) -> Future[Any]:
        answer: Future[Any] = Future()
        if parcel:
            content = content | {"ticket": (ticket := offer(parcel))}
            answer.add_done_callback(lambda _: withdraw(ticket))
        self._questions[number := next(self._ids)] = answer
        self._send({"topic": topic, "id": number}, content)
        if not self._is_open:
            self._settle(number, None)
        return answer

    def refresh(self, topic: str, delay: float) -> None:
        if topic not in self._stale:
            self._stale.add(topic)
            message = {"topic": topic}
            self._loop.call_soon_threadsafe(
                self._loop.call_later, delay, self._inbox.put_nowait, message
            )

    async def serve(self, hello: dict[str, Any]) -> None:
        tab = self._tab
        try:
            await self._loop.run_in_executor(_threads, tab.work.hear_hello, hello)
        except ValueError:
            raise RefusedError(NOT_UNDERSTOOD, "the first message must be a hello") from None
        if fragment := hello.get("fragment"):
            tab.passing["address fragment"] = fragment
        tab.connection, tab.connections = self, tab.connections + 1
        try:
            self.tell("welcome", None)
            tab.redraw()
            tab.on_connection_change()
            async with asyncio.TaskGroup() as tasks:
                for task in (self._receive(), self._answer(), self._write()):
                    tasks.create_task(task)
        finally:
            self._is_open = False
            if tab.connection is self:
                tab.connection = None
                tab.on_connection_change()
            for number in list(self._questions):
                self._settle(number, None)

    async def _receive(self) -> None:
        allowance, then = float(MOST_AT_ONCE), time.monotonic()
        while True:
            message, now = await _read(self._socket, MOST_BYTES), time.monotonic()
            allowance, then = min(allowance + (now - then) * MOST_PER_SECOND, MOST_AT_ONCE) - 1, now
            if allowance < 0 or self._inbox.qsize() + self._outbox.qsize() > MOST_AT_ONCE:
                raise RefusedError(TOO_OFTEN, f"a tab may send {MOST_PER_SECOND} messages a second")
            self._take(message)

    def _take(self, message: dict[str, Any]) -> None:
        tab = self._tab
        match message:
            case {"answers": int(number)}:
                self._settle(number, message.get("content"))
            case {"topic": "ping"}:
                self.tell("pong", None)
            case {"topic": "shared", "content": {"name": str(name), "text": str() | None as text}}:
                tab.work.hear_shared(name, text)
                tab.redraw(delay=0.1)
            case {"topic": "fragment", "content": str(fragment)}:
                tab.passing["address fragment"] = fragment
                tab.redraw()
            case {"topic": "forget"}:
                tab.on_forget()
            case {"topic": str(name), "id": int(), "content": dict(content)}:
                if topic := tab.topics.get(name):
                    topic.hear(content)
                self._inbox.put_nowait(message)
            case _:
                raise RefusedError(NOT_UNDERSTOOD, "this message has no meaning here")

    async def _answer(self) -> None:
        while True:
            message = await self._inbox.get()
            name = message["topic"]
            if "id" not in message:
                self._stale.discard(name)
            content = await self._loop.run_in_executor(
                _threads, self._work_out, name, message.get("content")
            )
            if "id" in message:
                self._send({"answers": message["id"]}, content)
            elif content:
                self.tell(name, content)

    def _work_out(self, name: str, content: Any) -> Any:
        """Return the topic's answer, or None if the page has no such part or it cannot answer."""
        tab = self._tab
        if name not in tab.topics:  # a new session may not have drawn the page yet
            tab.is_drawn.wait(DRAWING_SECONDS)
        if not (topic := tab.topics.get(name)):
            return None
        try:
            return tab.run(partial(topic.answer, content))
        except ValueError as refusal:
            tab.notify(refusal)
        except Exception:
            _log.exception("The topic %s failed", name)
        return None

    async def _write(self) -> None:
        while True:
            message = await self._outbox.get()
            kind = "text" if isinstance(message, str) else "bytes"
            await self._socket.send({"type": "websocket.send", kind: message})

    def _send(self, label: dict[str, Any], content: Any) -> None:
        if isinstance(content, bytes):
            message: str | bytes = json.dumps(label).encode() + b"\n" + content
        else:
            message = json.dumps(label | {"content": content}, allow_nan=False)
        self._loop.call_soon_threadsafe(self._outbox.put_nowait, message)

    def _settle(self, number: int, content: Any) -> None:
        if answer := self._questions.pop(number, None):
            answer.set_result(content)
