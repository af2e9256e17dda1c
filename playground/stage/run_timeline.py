"""The timeline of a network's run, as the stage plays it."""

import time
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from playground.charts.loss import loss_ranges
from playground.engine.arrays import Array
from playground.runs.diagnosis.diagnose import HEALTHY, diagnose
from playground.runs.run import Run
from playground.server.turns import TURN_SECONDS, in_turn, take_turns
from playground.stage.frame_cache import PATIENCE_SECONDS, FrameCache, frame_cache_of, scene_id_of
from playground.stage.panels import gradient_chart
from playground.stage.playback import Playback
from playground.stage.scene import scene_of
from playground.stage.sketch import Sketch
from playground.stage.timeline import Timeline
from playground.stage.wire import Frames, Request

SLOW_FRAME_RATE = 30


@dataclass
class Pad:
    sketch: Sketch

    def to_kept(self) -> dict[str, Any]:
        return vars(self.sketch)


class RunTimeline(Timeline):
    def __init__(self, playback: Playback, pad: Pad | None) -> None:
        """`pad` is None unless the stage shows the panel for drawing."""
        self.playback, self.run, self.plane, self.pad = playback, playback.run, playback.plane, pad
        self.id = scene_id_of(self.run.recipe, self.plane)

    def scene(self, request: Request) -> dict[str, Any]:
        return scene_of(self._frame_cache(request), self.playback.previous, self.playback.layer)

    def frames(self, request: Request) -> Frames:
        run, frame_cache, extras = self.run, self._frame_cache(request), dict[str, Any]()
        shown = max(run.stops[0], min(request.shown, run.stops[-1]))
        if not request.is_opening:
            self.playback.hear_parts(request.parts)
        if request.touch and shown <= run.reached:
            painted, values = in_turn(request.touch.answer, run, shown, frame_cache.painter)
            extras["touched"] = {"iteration": shown, "values": values}
        else:
            want = [iteration for iteration in request.want if iteration >= run.stops[0]]
            # The more frames a player has in hand, the longer it can wait for the next.
            in_hand = bisect(run.stops, min(want, default=0)) - bisect(run.stops, shown) - 1
            painted = frame_cache.frames(want, slack=max(0, in_hand) / SLOW_FRAME_RATE)
        if not request.is_opening and run.reached < shown:  # the cache had dropped it
            extras["isBehind"] = not take_turns(partial(run.train_towards, shown), PATIENCE_SECONDS)
        if "gradients" in request.parts:
            extras["gradients"] = gradient_chart(run, PATIENCE_SECONDS)
        extras["verdict"] = verdict_on(run, min(shown, run.reached))
        frames = frames_of(frame_cache, painted, request.known, extras)
        if self.pad:
            frames.extras["reading"] = self._reading(self.pad, request, frames.records["iteration"])
        return frames

    def _frame_cache(self, request: Request) -> FrameCache:
        return frame_cache_of(self.run, self.plane, request.detail(self.run.problem.network))

    def _reading(self, pad: Pad, request: Request, painted: Array) -> dict[str, Any]:
        sketch = pad.sketch = request.sketch or pad.sketch
        iterations = dict.fromkeys([*request.to_read, *map(int, painted)])

        def read() -> dict[str, Any]:
            return sketch.reading(self.run, iterations, time.perf_counter() + TURN_SECONDS)

        reading = read() if sketch.is_blank else in_turn(read)
        return reading | {"sketch": pad.to_kept()} if request.is_opening else reading


@np.errstate(over="ignore")
def frames_of(
    frame_cache: FrameCache, painted: Iterable[bytes], known: int, extras: dict[str, Any]
) -> Frames:
    """Return those frames, with the rows of the run's history after the `known` ones."""
    run, painter = frame_cache.run, frame_cache.painter
    records = np.frombuffer(b"".join(painted), painter.frame_type)
    losses, past = (
        np.column_stack([history["train_loss"], history["test_loss"]])
        for history in (run.history, run.past.history)
    )
    extras = extras | {"lossRanges": loss_ranges(np.concatenate([past, losses]))}
    new_losses = losses[known:].astype(np.float32)
    return Frames(records, run.stops[-1], painter.layout, extras, known, new_losses)


def verdict_on(run: Run, iteration: int) -> dict[str, Any]:
    diagnosis = diagnose(run, iteration)
    is_waiting = diagnosis.kind == "ready" and iteration < run.planned_end
    return {
        "iteration": iteration,
        "kind": diagnosis.kind,
        "healthy": diagnosis.kind in HEALTHY,
        "sentence": diagnosis.sentence,
        "prompt": " Press Play to train." if is_waiting else "",
        "suggestion": diagnosis.suggestion,
        "bestTest": diagnosis.best_test_iteration,
    }
