"""Show a Playback, and answer its player. Call these inside a fragment, so that a request for
frames reruns only that."""

import time
from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol

import numpy as np
import streamlit as st

from playground.runs.blobs import MissingBlobError
from playground.runs.changes import Neuron
from playground.runs.run import Run
from playground.runs.turns import TURN_SECONDS, in_turn, take_turns
from playground.stage import STAGE_WEB
from playground.stage.frame_cache import PATIENCE_SECONDS, frame_cache_of
from playground.stage.panels import gradient_chart, panels_shown
from playground.stage.playback import Playback
from playground.stage.scene import scene_of
from playground.stage.sketch import Sketch
from playground.stage.wire import Request, reply, verdict_on
from playground.ui.components import mount
from playground.ui.kept import kept
from playground.ui.reruns import redraw_page, refuse
from playground.ui.streamlit_internals import Waker

SLOW_FRAME_RATE = 30
QUIET_SECONDS = 1.5  # a player fetches nothing ahead while the rest of a room waits for its step


class Owner(Protocol):
    """Whoever lets the stage's own buttons change the run."""

    def cure(self, iteration: int) -> None: ...

    def keep_going(self) -> None: ...

    def start_afresh(self) -> None: ...

    def edit(self, values: Mapping[Any, Any]) -> None: ...

    def switch(self, neuron: Neuron, is_on: bool) -> None: ...

    def resize(self, layer: int | None, by: int) -> None: ...


@dataclass
class Pad:
    sketch: Sketch

    def to_kept(self) -> dict[str, Any]:
        return vars(self.sketch)


def current_pad() -> Pad:
    """A visitor has one sketch, whichever network is reading it."""
    return kept("sketch", lambda value: Pad(Sketch.read(value) if value else Sketch()))


def show_stage(
    playback: Playback, key: str, size: str, owner: Owner | None = None, is_watched: bool = False
) -> None:
    """`size` is "page", "lesson" or "present". If `is_watched`, the rest of the page shows the
    frame at rest, and is drawn again when that changes."""

    def heard() -> None:
        # A callback, so that a report sent just before leaving the page is still heard.
        request = _request(key)
        if request.cue == playback.cue:
            at_rest, on_page = playback.at_rest, (playback.layer, playback.setup)
            playback.hear(request.shown, request.playing)
            playback.hear_parts(request.parts)
            has_moved = is_watched and playback.at_rest != at_rest
            if has_moved or (playback.layer, playback.setup) != on_page:
                redraw_page()

    def acted() -> None:
        action = st.session_state[key].get("action")
        if not owner or not isinstance(action, dict):
            return
        refusal = ""
        try:
            playback.hear(int(action["iteration"]), playing=False)
            _carry_out(action, owner)
        except ValueError as error:
            refusal = str(error)
        except MissingBlobError:
            refusal = "Please try that again."
        except LookupError, TypeError, OverflowError:
            return  # not something that the stage sends
        # If the run is as it was, the picture must return to it.
        if action.get("cue") == playback.cue:
            playback.go_to(playback.iteration)
        if refusal:
            refuse(refusal)
        redraw_page()

    panels = panels_shown(playback.panels, playback.run.problem.dataset)
    look = {"name": key, "size": size, "canChange": owner is not None, "panels": panels}
    data = _answer(playback, _request(key), look)
    mount(STAGE_WEB / "stage.js", key, data, on_request_change=heard, on_action_change=acted)


def _carry_out(action: dict[str, Any], owner: Owner) -> None:
    match action:
        case {"cure": int(iteration)}:
            owner.cure(iteration)
        case {"weight": [int(place), int(value) | float(value)]} if place >= 0:
            owner.edit({place: float(value)})
        case {"neuron": [int(layer), int(unit)], "isOn": bool(is_on)}:
            owner.switch(Neuron(layer, unit + 1), is_on)
        case {"resize": [int() | None as layer, 1 | -1 as by]}:
            owner.resize(layer, by)
        case {"more": True}:
            owner.keep_going()
        case {"restart": True}:
            owner.start_afresh()


def _request(key: str) -> Request:
    return Request.read(st.session_state.get(key, {}).get("request"))


def _reading(sketch: Sketch, run: Run, iterations: list[int]) -> dict[str, Any]:
    def read() -> dict[str, Any]:
        return sketch.reading(run, dict.fromkeys(iterations), time.perf_counter() + TURN_SECONDS)

    return read() if sketch.is_blank else in_turn(read)


def _answer(playback: Playback, request: Request, look: dict[str, Any]) -> bytes:
    began, run = time.perf_counter(), playback.run
    is_current = (request.scene, request.cue) == (playback.scene_id, playback.cue)
    request = request if is_current else replace(request, want=(playback.iteration,), pixels=0)
    frame_cache = frame_cache_of(run, playback.plane, request.detail(run.problem.network))
    header: dict[str, Any] = {
        "serial": request.serial,
        "cue": {"id": playback.cue, "iteration": playback.iteration, "play": playback.cued_to_play},
        "sceneId": playback.scene_id,
        "look": look,
    }
    is_echo = request.serial == playback.answered  # every rerun sees the latest request again
    if not is_current:
        frames, known = frame_cache.frames(request.want), 0
        header["scene"] = scene_of(frame_cache, playback.previous, playback.layer)
        header["quietSeconds"] = QUIET_SECONDS * Waker.are_queueing()
    elif is_echo:
        frames, known = [], len(run.history)
    elif request.touch and playback.iteration <= run.reached:
        frames, values = in_turn(request.touch.answer, run, playback.iteration, frame_cache.painter)
        header["touched"] = {"iteration": playback.iteration, "values": values}
        known, playback.answered = request.known, request.serial
    else:
        want = [iteration for iteration in request.want if iteration >= run.stops[0]]
        # The more frames a player has in hand, the longer it can wait for the next.
        in_hand = bisect(run.stops, min(want, default=0)) - bisect(run.stops, request.shown)
        frames = frame_cache.frames(want, slack=max(0, in_hand) / SLOW_FRAME_RATE)
        known, playback.answered = request.known, request.serial
    if "draw" in look["panels"]:
        pad = current_pad()
        pad.sketch = request.sketch if request.sketch and not is_echo else pad.sketch
        painted = np.frombuffer(b"".join(frames), frame_cache.painter.frame_type)["iteration"]
        asked = request.to_read if is_current and not is_echo else ()
        header["reading"] = _reading(pad.sketch, run, [*asked, *map(int, painted)])
        if not is_current:
            header["reading"]["sketch"] = pad.to_kept()
    if "gradients" in request.parts:
        header["gradients"] = gradient_chart(run, PATIENCE_SECONDS)
    if is_current and run.reached < min(playback.iteration, run.stops[-1]):  # it had been dropped
        catch_up = partial(run.train_towards, playback.iteration)
        header["isBehind"] = not take_turns(catch_up, PATIENCE_SECONDS)
    header["verdict"] = verdict_on(run, min(playback.iteration, run.reached))
    header["seconds"] = round(time.perf_counter() - began, 3)
    return reply(header, run, known, frame_cache.painter, frames)
