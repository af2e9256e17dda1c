"""A timeline is anything that the player can play. Each animated page has one."""

import time
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from playground.stage.wire import Frames, Request, packed


class Timeline(ABC):
    id: str  # two timelines with one id have the same scene and frames

    @abstractmethod
    def scene(self, request: Request) -> dict[str, Any]:
        """Return all that does not move, including `stops`, the iterations that are played."""

    @abstractmethod
    def frames(self, request: Request) -> Frames:
        """Return the first of the frames that are wanted, as many as can be had in a moment."""


def reply(timeline: Timeline, request: Request, cue: dict[str, Any], look: dict[str, Any]) -> bytes:
    """Answer a player. One that is behind the cue gets the scene, and the frame that is cued."""
    began = time.perf_counter()
    header = {"cue": cue, "sceneId": timeline.id, "look": look}
    if (request.scene, request.cue) != (timeline.id, cue["id"]):
        request = replace(
            request.again(),
            is_opening=True,
            known=0,
            shown=cue["iteration"],
            want=(cue["iteration"],),
        )
    frames = timeline.frames(request)
    if request.is_opening:
        header["scene"] = {"id": timeline.id, "epochs": [], **timeline.scene(request)}
    return packed(header | {"seconds": round(time.perf_counter() - began, 3)}, frames)
