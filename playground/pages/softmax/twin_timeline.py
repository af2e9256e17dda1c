"""The twins as the stage's player takes them. web/twins.js is the other end."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from playground.charts.detail import Detail
from playground.charts.frames import Painter
from playground.charts.number_text import in_full, rounded
from playground.engine.arrays import Array
from playground.pages.softmax.comparison import compare
from playground.pages.softmax.edges import edges_of
from playground.pages.softmax.figures import METHOD_COLOURS
from playground.pages.softmax.twins import Twin, Twins, trained_twins
from playground.pages.softmax.views.side_by_side import TITLES
from playground.runs.history import history_of
from playground.server.turns import in_turn
from playground.stage.scene import picture_of
from playground.stage.timeline import Timeline
from playground.stage.wire import Frames, Request

MOST_FRAMES = 20  # in one reply, so that a turn stays short


class TwinsTimeline(Timeline):
    """It has two frames for each iteration: the naive twin's, then the other's."""

    def __init__(self, dtype: str, seed: int) -> None:
        self.id, self.twins = f"{dtype}:{seed}", trained_twins(dtype, seed)

    def scene(self, request: Request) -> dict[str, Any]:
        picture = picture_of(Painter(self.twins.naive.problem))
        return picture | _scene(self.twins) | {"story": _story(self.twins)}

    def frames(self, request: Request) -> Frames:
        problem, end = self.twins.naive.problem, self.twins.max_trick.last
        painter = Painter(problem, detail=request.detail(problem.network))
        want = [min(iteration, end) for iteration in request.want if iteration >= 0][:MOST_FRAMES]
        records = np.zeros(2 * len(want), painter.frame_type)
        for place, twin in enumerate(self.twins.by_method.values() if want else ()):
            records[place::2] = in_turn(_painted, twin, painter.detail, want)
        return Frames(records, end, painter.layout)


def _painted(twin: Twin, detail: Detail, iterations: list[int]) -> Array:
    parameters = np.array([twin.parameters[min(at, twin.last)] for at in iterations])
    history = history_of(twin.problem, iterations, parameters)
    return Painter(twin.problem, detail=detail).paint(parameters, history)


def _scene(twins: Twins) -> dict[str, Any]:
    end, edge = twins.max_trick.last, edges_of(twins.plan.settings.dtype).overflow
    both = twins.by_method.values()
    return {
        "stops": list(range(end + 1)),
        "plannedEnd": end,
        "twins": [
            {
                "name": TITLES[method],
                "colour": METHOD_COLOURS[method],
                "diesAt": twin.last if twin.failed else None,
                "ring": twin.problem.dataset.train.columns[failing[0]].tolist()
                if (failing := twin.failing_row())
                else None,
            }
            for method, twin in twins.by_method.items()
        ],
        "charts": [
            _chart([twin.largest_logits for twin in both], edge)
            | {"edge": {"value": edge, "text": f"exp overflows: {rounded(edge, 4)}"}},
            _chart([twin.losses for twin in both]),
        ],
    }


def _chart(lines: Iterable[list[float]], reach: float = 0) -> dict[str, Any]:
    finite = [[float(f"{v:.4g}") if math.isfinite(v) else None for v in line] for line in lines]
    top = max(reach, *(value for line in finite for value in line if value is not None))
    return {"lines": finite, "range": [0, 1.1 * top]}


@lru_cache(maxsize=16)
def _story(twins: Twins) -> list[str]:
    """What to say before the naive twin's last iteration, and from then on."""
    naive, survivor, dtype = twins.naive, twins.max_trick, twins.plan.settings.dtype
    opening = (
        "Two networks share their data and starting weights, and differ only in their softmax. "
        "Play, and watch the largest logit climb towards the edge where exp overflows."
    )
    if not (failing := naive.failing_row()):
        return [
            opening,
            f"With this seed the naive twin was lucky: in {naive.last} iterations its largest "
            f"logit reached only {rounded(max(naive.largest_logits), 4)}. Try another seed.",
        ]
    row, logits = failing
    side = compare(logits, dtype).naive
    ending = (
        f"The naive twin reaches {naive.accuracy(naive.last - 1):.0%} accuracy, then "
        f"dies at iteration {naive.last}, when row {row + 1} (ringed) gets the logits "
        f"{', '.join(map(in_full, side.working.logits))}: {side.verdict.sentence} "
        f"Its twin carries on, and has {survivor.accuracy(survivor.last):.0%} at iteration "
        f"{survivor.last}."
    )
    if math.inf in naive.losses:
        first = naive.losses.index(math.inf)
        ending += f" A silent failure came first: the naive loss was inf at iteration {first}."
    return [opening, ending]
