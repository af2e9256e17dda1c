"""Show a Screen, and answer its player. Call these inside a fragment, so that a request for
frames reruns only that."""

from typing import Any

import streamlit as st

from playground.experiment.screen import Screen
from playground.ui.components import mount
from playground.ui.stage.scene import scene_of
from playground.ui.stage.wire import Request, reply


def show_stage(screen: Screen, key: str, **look: Any) -> None:
    """`look` goes to the JavaScript: `size` is "page", "part" or "present"."""

    def heard() -> None:
        # A callback, so that the last word before leaving the page still counts.
        request = _request(key)
        if request.cue == screen.cue:
            stops = screen.run.stops
            screen.iteration = max(stops[0], min(request.shown, screen.run.reached))
            screen.playing = request.playing

    mount("stage/stage.js", key, _answer(screen, _request(key), look), on_request_change=heard)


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
        frames, known = film.frames(want), request.known
    else:
        frames, known = film.frames([screen.iteration]), 0
        header["scene"] = scene_of(film, screen.previous)
    return reply(header, film.run, known, frames)
