"""Which of the stage's panels are shown, and what a reply holds for those that need more than
frames."""

import math
from collections.abc import Collection
from functools import partial
from typing import Any

from playground.data.dataset import Dataset
from playground.runs.gradient_sizes import measure_sizes, sizes_so_far
from playground.runs.links import PANELS
from playground.runs.run import Run
from playground.server.turns import take_turns

USUAL = ("surface", "network", "loss", "weights")
USUAL_FOR_PICTURES = ("draw", "surface", "mistakes", "loss")
FOR_PICTURES_ONLY = ("draw", "mistakes")
MOST_DECADES = 12


def panels_on_offer(dataset: Dataset) -> tuple[str, ...]:
    names = PANELS.option_labels
    return tuple(n for n in names if dataset.picture_width or n not in FOR_PICTURES_ONLY)


def panels_shown(asked: Collection[str], dataset: Dataset) -> tuple[str, ...]:
    usual = USUAL_FOR_PICTURES if dataset.picture_width else USUAL
    return tuple(name for name in asked if name in panels_on_offer(dataset)) or usual


def gradient_chart(run: Run, seconds: float) -> dict[str, Any]:
    is_whole = take_turns(partial(measure_sizes, run), seconds, slack=0)
    known = sizes_so_far(run)
    powers = [math.log10(s) for sizes in known.values() for s in sizes if 0 < s < 1e300] or [0]
    top = math.floor(max(powers)) + 1
    return {
        "isWhole": is_whole,
        "range": [10.0 ** max(math.floor(min(powers)), top - MOST_DECADES), 10.0**top],
        "rows": [
            [iteration, *(float(f"{s:.3g}") if s < 1e300 else None for s in sizes)]
            for iteration, sizes in known.items()
        ],
    }
