"""Show a player on the page, and answer it over the channel. web/mounting.js is the other end."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from playground.server.tabs import Topic
from playground.stage.playhead import Playhead
from playground.stage.timeline import Timeline, reply
from playground.stage.wire import Request
from playground.ui.components import Act, mount
from playground.ui.session import current_tab, remembered

SETTLE_SECONDS = 0.15  # so that scrubbing through many frames draws the page again only once


@dataclass
class _Told:
    """What a player has been sent, so that it is sent nothing twice."""

    request: Request = field(default_factory=Request)  # its last, as if it had been up to date
    look: dict[str, Any] = field(default_factory=dict)
    connection: int = 0


@dataclass
class Player:
    module: Path  # the view's script
    playhead: Playhead
    timeline: Callable[[], Timeline]  # a function, because a session must hold nothing large
    size: str  # "page", "lesson" or "present"
    act: Act | None = None  # for the player's own buttons and handles, if it may change the run
    look: dict[str, Any] = field(default_factory=dict)

    def show(
        self,
        key: str,
        moved: Callable[[], None] = lambda: None,
        watched: Callable[[], object] = lambda: None,
    ) -> None:
        """Show the player. `moved` is called now, and whenever the picture has moved.

        `watched` gives what the rest of the page shows of the playhead. The page is drawn again
        when that changes.
        """
        self._moved, self._watched = moved, watched
        self.playhead.follow(self.timeline().id)
        self._tab, self._told = current_tab(), remembered(f"told:{key}", _Told)
        self._drawn, self._place = self._watched(), self._where()
        mount(self.module, key, topic=Topic(self._answer, self._hear))
        self._tab.refresh(key)
        self._moved()

    def _hear(self, message: dict[str, Any]) -> None:
        request = Request.read(message)
        if request.cue == self.playhead.cue:
            self.playhead.hear(request.shown, request.playing)

    def _answer(self, message: dict[str, Any] | None) -> bytes | dict[str, Any]:
        if message and self.act and isinstance(action := message.get("action"), dict):
            self._carry_out(self.act, action)
            message = None
        answer = self._reply(None if message is None else Request.read(message))
        if self._place != self._where():
            self._place = self._where()
            self._moved()
            if not self.playhead.playing:
                self._tab.save()
        if self._drawn != (now := self._watched()):
            self._drawn = now
            self._tab.redraw(SETTLE_SECONDS)
        return answer

    def _carry_out(self, act: Act, action: dict[str, Any]) -> None:
        playhead, cue = self.playhead, self.playhead.cue
        if isinstance(iteration := action.get("iteration"), int):
            playhead.hear(max(0, iteration), playing=False)
        self._tab.act(lambda: act(action))
        if playhead.cue == cue:  # if the run is as it was, the picture must return to it
            playhead.go_to(playhead.iteration)
        if not action.get("isHeld"):
            self._tab.save()
            self._tab.redraw()

    def _reply(self, request: Request | None) -> bytes | dict[str, Any]:
        """Return the bytes of a reply, or nothing if all that it would hold is on its way."""
        playhead, told, timeline = self.playhead, self._told, self.timeline()
        playhead.follow(timeline.id)
        cue = {"id": playhead.cue, "iteration": playhead.iteration, "play": playhead.cued_to_play}
        look = self.look | {"size": self.size, "canChange": self.act is not None}
        if told.connection != self._tab.connections:  # what was sent before may have been lost
            told.request = replace(told.request, scene="")

        def is_current(request: Request) -> bool:
            return (request.scene, request.cue) == (timeline.id, cue["id"])

        is_told = is_current(told.request) and told.look == look
        if is_told and not (request and is_current(request)):
            return {}
        request = request or told.request
        answer = reply(timeline, request, cue, look)
        known = request.known if is_current(request) else 0
        told.request = replace(request.again(), known=known, scene=timeline.id, cue=str(cue["id"]))
        told.look, told.connection = look, self._tab.connections
        return answer

    def _where(self) -> tuple[str, int, bool]:
        return self.playhead.cue, self.playhead.iteration, self.playhead.playing
