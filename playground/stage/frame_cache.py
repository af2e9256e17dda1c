"""A run's frames, trained and painted only when someone asks for them."""

import math
import time
from collections.abc import Iterator, Sequence

import numpy as np

from playground.charts.detail import Detail
from playground.charts.frames import Painter
from playground.engine.arrays import Array
from playground.progress import reported
from playground.runs.recipe import Recipe
from playground.runs.run import Run
from playground.server.cache import CACHE, Footprint
from playground.server.turns import in_turn, take_turns, waiting

MOST_BYTES_KEPT = 2_500_000  # enough for viewers who are seconds apart to share their frames
PATIENCE_SECONDS = 0.12


class FrameCache:
    def __init__(
        self, run: Run, plane: tuple[int, int] | None = None, detail: Detail | None = None
    ) -> None:
        self.run, self.plane = run, plane
        self.painter = Painter(run.problem, plane, detail, run.recipe.settings_at)
        self.id = scene_id_of(run.recipe, plane)
        self._frames: dict[int, bytes] = {}
        self._most_kept = max(4, MOST_BYTES_KEPT // self.painter.frame_type.itemsize)
        self._at_once = max(1, min(32, 800 // sum(run.problem.network.sizes)))
        if self.painter.detail.is_sharp:
            self._at_once, self._most_kept = 1, 4

    def frames(self, iterations: Sequence[int], slack: float = 0) -> list[bytes]:
        """Return the first of these frames, as many as can be had in a moment.

        If even the first is too far off, the answer is the latest frame on the way to it.
        """
        found: dict[int, bytes] = {}

        def missing() -> list[int]:
            wanted = dict.fromkeys(min(iteration, self.run.stops[-1]) for iteration in iterations)
            for iteration in wanted:
                if frame := self._frames.get(iteration):
                    found[iteration] = frame
            return [iteration for iteration in wanted if iteration not in found]

        def work(deadline: float) -> bool:
            # The turn is counted in this thread's own time. In a crowd other threads take much of
            # the clock's, and fewer frames for each viewer would only bring more requests.
            turn_ends = time.thread_time() + deadline - time.perf_counter()
            while group := missing()[: self._at_once]:
                self.run.train_towards(max(group), deadline)
                found.update(self._paint([i for i in group if i <= self.run.reached], deadline))
                if (left := turn_ends - time.thread_time()) <= 0:
                    break
                deadline = time.perf_counter() + left
            # A few frames now are better than more after another wait in the queue.
            return not missing() or (bool(found) and waiting() > 0)

        def show_progress(deadline: float) -> bool:
            found.update(self._paint([self.run.reached], deadline))
            return True

        if missing() == [self.run.stops[0]] and not self.painter.detail.is_sharp:
            found.update(self._paint(missing(), math.inf))  # a changed control waits for no turn
        if missing() and not take_turns(work, PATIENCE_SECONDS, slack) and not found:
            take_turns(show_progress, 0, slack=0)
        return [found[iteration] for iteration in sorted(found)]

    def every_frame(self, stops: list[int]) -> Iterator[bytes]:
        """Yield a frame for each of these stops, which have been reached, however long it takes."""
        for first in reported(range(0, len(stops), self._at_once)):
            group = stops[first : first + self._at_once]
            # Those that were shed are trained to again, which takes turns of its own.
            parameters = {stop: self.run.parameters_at(stop) for stop in group}
            yield from in_turn(self._painted, parameters).values()

    def footprint(self) -> Footprint:
        frames = len(self._frames) * self.painter.frame_type.itemsize
        return self.run.footprint() | {id(self): frames + self.painter.grid_bytes}

    def shed(self) -> None:
        self._frames = {}

    def _paint(self, iterations: list[int], deadline: float) -> dict[int, bytes]:
        ready = {i: self.run.parameters_in_turn(i, deadline) for i in iterations}
        stack = {i: parameters for i, parameters in ready.items() if parameters is not None}
        return self._painted(stack) if stack else {}

    def _painted(self, stack: dict[int, Array]) -> dict[int, bytes]:
        parameters = np.array(list(stack.values()))
        painted = self.painter.paint(parameters, self.run.history_rows(list(stack), parameters))
        frames = {i: frame.tobytes() for i, frame in zip(stack, painted, strict=True)}
        self._frames.update(frames)
        for oldest in list(self._frames)[: -self._most_kept]:
            self._frames.pop(oldest, None)
        return frames


def scene_id_of(recipe: Recipe, plane: tuple[int, int] | None) -> str:
    return f"{recipe.id}:{plane}"


def frame_cache_of(
    run: Run, plane: tuple[int, int] | None = None, detail: Detail | None = None
) -> FrameCache:
    """Return the frames that all who share this run share too."""
    detail = detail or Detail.moving(run.problem.network)
    return CACHE.get((run, plane, detail), lambda: FrameCache(run, plane, detail))
