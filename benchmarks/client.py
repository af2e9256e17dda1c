"""A light visitor, which speaks both sockets' protocols and plays as the player does."""

import asyncio
import json
import time
import zlib
from collections.abc import Callable
from itertools import count
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Subprotocol

from playground.charts.detail import COARSEST, PARTS

PATIENCE_SECONDS = 120
RATE = 60
LOW, FULL, EASE = 1, 2.2, 0.6  # seconds of frames, as in player.js
SECONDS_ON_THE_WAY, LEAST_FRAMES, MOST_FRAMES, LEAST_BYTES = 0.3, 6, 150, 6000  # as in link.js


async def _connect(address: str, **options: Any) -> ClientConnection:
    return await connect(address, proxy=None, open_timeout=PATIENCE_SECONDS, **options)


class Visitor:
    socket: ClientConnection  # Streamlit's
    channel: ClientConnection

    def __init__(self, link: str) -> None:
        self.link = urlsplit(link)
        self.page_hash = self.token = self.stage = self.seed_id = ""
        self.widgets: dict[str, WidgetState] = {}
        self.cached: set[str] = set()  # large elements, which a browser keeps too
        self.runs = 0  # of the page, that have finished
        self._ids, self._answered = count(1), 0
        self._news = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self.header: dict[str, Any] = {}
        self.scene: dict[str, Any] = {}
        self.count, self.coarseness, self.reply_seconds = 15, 0, 0.0
        self.bytes = self._reply_bytes = self._reply_frames = 0
        self.known = 0  # rows of history
        self.shown = self.ready = 0  # places among the scene's stops
        self.frame_times: list[float] = []
        self.clicks: list[tuple[float, float]] = []  # when, and how long the answer took

    async def arrive(self, with_stage: bool = True) -> None:
        address, options = f"ws://{self.link.netloc}", {"max_size": None, "compression": None}
        streamlit = [Subprotocol("streamlit")]
        self.socket = await _connect(f"{address}/_stcore/stream", subprotocols=streamlit, **options)
        self.channel = await _connect(f"{address}/api/channel", **options)
        self._tasks = [
            asyncio.create_task(self._listen(self.socket, self._hear_streamlit)),
            asyncio.create_task(self._listen(self.channel, self._hear_channel)),
        ]
        await self.rerun()
        await self.until(lambda: self.runs)
        kept = {"secret": uuid4().hex, "tabId": uuid4().hex, "tab": {}, "browser": {}}
        await self.channel.send(json.dumps({"token": self.token, **kept}))
        await self.until(lambda: self.runs > 1 and (self.scene or not with_stage))

    async def leave(self) -> None:
        await asyncio.gather(self.socket.close(), self.channel.close(), *self._tasks)

    def vanish(self) -> None:
        for socket in (self.socket, self.channel):
            socket.transport.abort()

    async def until(self, is_so: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not is_so():
                for task in self._tasks:
                    if task.done():
                        task.result()
                self._news.clear()
                await self._news.wait()

    async def change_seed(self, seed: int) -> None:
        self.widgets[self.seed_id] = WidgetState(id=self.seed_id, double_value=seed)
        start, old = time.perf_counter(), self.scene["id"]
        await self.rerun()
        await self.until(lambda: self.scene["id"] != old)
        self.clicks.append((start, time.perf_counter() - start))

    async def play(self) -> None:
        """From the first frame to the last, slowing down when frames run short."""
        self.shown = 0
        asking: asyncio.Task[None] | None = None
        credit, before = 1.0, time.perf_counter()
        while self.shown < (last := len(self.scene["stops"]) - 1):
            ahead = self.ready - self.shown
            if (asking is None or asking.done()) and ahead < LOW * RATE and self.ready < last:
                if asking:
                    asking.result()
                asking = asyncio.create_task(self.ask(FULL))
            now = time.perf_counter()
            pace = min(
                1, ahead / min(max(EASE, min(self.reply_seconds, FULL)) * RATE, last - self.shown)
            )
            due, before = min(now - before, 0.1) * RATE * pace, now
            credit = min(credit + (1 if abs(due - 1) < 0.3 else due), ahead)
            if credit >= 1:
                self.shown += int(credit)
                credit %= 1
                self.frame_times.append(now)
            await asyncio.sleep(1 / RATE - now % (1 / RATE))
        if asking:
            await asking

    async def ask(self, seconds: float) -> None:
        """Ask for that much of the run."""
        stops = self.scene["stops"]
        request = {
            "cue": self.header["cue"]["id"],
            "scene": self.scene["id"],
            "known": self.known,
            "want": stops[self.ready + 1 : self.shown + 1 + int(seconds * RATE)][: self.count],
            "parts": list(PARTS),
            "coarseness": self.coarseness,
            "pixels": 0,
            "shown": stops[self.shown],
            "playing": True,
        }
        asked, number = time.perf_counter(), next(self._ids)
        await self.channel.send(json.dumps({"topic": self.stage, "id": number, "content": request}))
        await self.until(lambda: self._answered >= number)
        self.reply_seconds = time.perf_counter() - asked
        if (frames := self._reply_frames) < LEAST_FRAMES:
            return
        carried = frames / max(self.reply_seconds - self.header["seconds"], 0.001)
        if frames >= self.count and carried < 1.15 * RATE:
            self.coarseness = min(self.coarseness + 1, COARSEST)
        elif carried > 2.5 * RATE:
            self.coarseness = max(self.coarseness - 1, 0)
        fitting = max(
            max(SECONDS_ON_THE_WAY, self.header["seconds"]) * carried,
            LEAST_BYTES * frames / self._reply_bytes,
        )
        self.count = round(max(LEAST_FRAMES, min(fitting, 2 * self.count, MOST_FRAMES)))

    async def rerun(self) -> None:
        message = BackMsg()
        state = message.rerun_script
        state.query_string, state.page_name = self.link.query, self.link.path.strip("/")
        state.page_script_hash = self.page_hash
        state.context_info.url = self.link.geturl()
        state.widget_states.widgets.extend(self.widgets.values())
        state.cached_message_hashes.extend(self.cached)
        await self.socket.send(message.SerializeToString())

    def take(self, heard: ForwardMsg) -> None:
        """Take one of Streamlit's messages."""
        element = heard.delta.new_element
        if heard.metadata.cacheable and element.HasField("html"):
            self.cached.add(heard.hash)
        if heard.HasField("navigation"):
            self.page_hash = heard.navigation.page_script_hash
        elif heard.HasField("page_info_changed"):
            self.link = self.link._replace(query=heard.page_info_changed.query_string)
        elif heard.HasField("script_finished"):
            self.runs += 1
        elif element.HasField("exception"):
            raise RuntimeError(element.exception.message)
        elif element.number_input.label == "Seed":
            self.seed_id = element.number_input.id
        elif element.bidi_component.id.endswith("-site"):
            self.token = json.loads(element.bidi_component.json)["content"]["token"]

    def take_news(self, content: Any) -> None:
        """Take what the channel sends for a live component."""

    async def _listen(self, socket: ClientConnection, hear: Callable[[bytes], Any]) -> None:
        try:
            while True:
                received = await socket.recv(decode=False)
                self.bytes += len(received)
                await hear(received)
                self._news.set()
        except ConnectionClosed:
            pass
        finally:
            self._news.set()

    async def _hear_streamlit(self, received: bytes) -> None:
        self.take(ForwardMsg.FromString(received))

    async def _hear_channel(self, received: bytes) -> None:
        label, _, packed = received.partition(b"\n")
        message = json.loads(label)
        self._answered = message.get("answers", self._answered)
        if packed:
            self.stage = message.get("topic", self.stage)
            self.take_reply(packed)
        elif (
            "id" in message
        ):  # the server is told that the work is stored, and that Back was not used
            answer = {"answers": message["id"], "content": message["topic"] == "keep"}
            await self.channel.send(json.dumps(answer))
        elif message.get("topic") == "redraw":
            await self.rerun()
        elif "topic" in message:
            self.take_news(message["content"])

    def take_reply(self, packed: bytes) -> None:
        reply, self._reply_bytes, self._reply_frames = zlib.decompress(packed), len(packed), 0
        end = 4 + int.from_bytes(reply[:4], "little")
        self.header = json.loads(reply[4:end])
        history = self.header["history"]
        self.known = history["from"] + history["rows"]
        if "scene" in self.header:
            self.scene, self.shown, self.ready = self.header["scene"], 0, 0
            self.frame_times.append(time.perf_counter())
            return
        if not (layout := self.header["layout"]):
            return
        steps, size = (
            np.frombuffer(reply, np.uint8, offset=end + 8 * history["rows"]),
            layout["bytes"],
        )
        # A frame's first eight bytes are its iteration.
        changes = [steps[:8].cumsum(dtype=np.uint8)[None], steps[size:].reshape(size, -1)[:8].T]
        iterations = np.concatenate(changes).cumsum(axis=0, dtype=np.uint8).tobytes()
        stops, arrived = self.scene["stops"], set(np.frombuffer(iterations).tolist())
        self._reply_frames = len(arrived)
        while self.ready + 1 < len(stops) and stops[self.ready + 1] in arrived:
            self.ready += 1
