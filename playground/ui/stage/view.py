"""Show a Screen, and answer its player. Call these inside a fragment, so that a request for
frames reruns only that."""

from bisect import bisect
from collections.abc import Callable
from typing import Any

import streamlit as st

from playground.experiment.links import read_values
from playground.experiment.screen import Screen
from playground.experiment.setup import PAGE_SETTINGS
from playground.ui.components import mount
from playground.ui.stage.scene import scene_of
from playground.ui.stage.wire import Request, reply, verdict_on

SLOW_FRAME_RATE = 30


def show_stage(
    screen: Screen, key: str, size: str, choose: Callable[..., None] | None = None
) -> None:
    """`size` is "page", "lesson" or "present". Given `choose`, the diagnosis offers its cure."""

    def heard() -> None:
        # A callback, so that the last word before leaving the page still counts.
        request = _request(key)
        if request.cue == screen.cue:
            stops = screen.run.stops
            screen.iteration = max(stops[0], min(request.shown, screen.run.reached))
            screen.playing = request.playing

    look = {"size": size, "offersCure": choose is not None}
    data = _answer(screen, _request(key), look)
    sent = mount("stage/stage.js", key, data, on_request_change=heard, on_cure_change=lambda: None)
    if choose and isinstance(sent.get("cure"), dict):
        link = {str(name): str(text) for name, text in sent["cure"].items()}
        choose(**read_values(link, PAGE_SETTINGS)[0])
        st.rerun()


def _request(key: str) -> Request:
    return Request.read(st.session_state.get(key, {}).get("request"))


def _answer(screen: Screen, request: Request, look: dict[str, Any]) -> bytes:
    film = screen.film
    header = {
        "serial": request.serial,
        "cue": {"id": screen.cue, "iteration": screen.iteration, "play": screen.cued_to_play},
        "sceneId": film.id,
        "look": look,
    }
    if request.scene == film.id and request.cue == screen.cue:
        want = [iteration for iteration in request.want if iteration >= film.run.stops[0]]
        # The more frames a player has in hand, the longer it can wait for the next.
        in_hand = bisect(film.run.stops, min(want, default=0)) - bisect(
            film.run.stops, request.shown
        )
        frames, known = film.frames(want, slack=max(0, in_hand) / SLOW_FRAME_RATE), request.known
    else:
        frames, known = film.frames([screen.iteration]), 0
        header["scene"] = scene_of(film, screen.previous)
    header["verdict"] = verdict_on(film.run, min(screen.iteration, film.run.reached))
    return reply(header, film.run, known, frames)
