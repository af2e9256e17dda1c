"""A race as the stage's player takes it. web/ is the other end."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from playground.charts.style import BLUE, GREEN, GREY, ORANGE, PINK
from playground.engine.arrays import Array
from playground.pages.descent.landscapes import REACH, Landscape
from playground.pages.descent.race import SETTLED, Race
from playground.pages.descent.settings import ITERATIONS
from playground.pages.descent.words import ending_of, on_the_rate
from playground.server.turns import in_turn
from playground.stage.replay import replay_page
from playground.stage.timeline import Timeline, reply
from playground.stage.wire import Frames, Request

MODULE = Path(__file__).parent / "web" / "descent.js"
MARKERS = {
    "sgd": {"shape": "circle", "colour": ORANGE},
    "momentum": {"shape": "square", "colour": GREEN},
    "adam": {"shape": "triangle-up", "colour": PINK},
}
MAP_PIXELS, STRIPS, BANDS = 480, 20, 14
CURVE_POINTS = 33


class RaceTimeline(Timeline):
    """A race is small, so a player gets every frame along with the scene."""

    def __init__(self, race: Race) -> None:
        self.id, self.race = race.id, race

    def scene(self, request: Request) -> dict[str, Any]:
        return _scene(self.race)

    def frames(self, request: Request) -> Frames:
        is_wanted = request.is_opening or request.want
        records = _frames(self.race) if is_wanted else np.empty(0, [("iteration", "f4")])
        return Frames(records, ITERATIONS)


def replay_of(race: Race) -> bytes:
    cue = {"id": "replay", "iteration": 0, "play": False}
    whole = reply(RaceTimeline(race), Request(), cue, {"size": "replay", "canChange": False})
    title = f"{race.landscape.formula}, at a rate of {race.rate:g}"
    return replay_page(title, [whole], MODULE, "DescentView", Path(__file__).with_name("style.css"))


def _frames(race: Race) -> Array:
    count, inputs = len(race.racers), _curve_inputs(race.landscape)
    shapes = {"points": (2,), "gradients": (2,), "losses": (), "fits": inputs.shape}
    fields = [("iteration", "f4"), *((n, "f4", (count, *shape)) for n, shape in shapes.items())]
    frames = np.zeros(ITERATIONS + 1, fields)
    frames["iteration"] = range(ITERATIONS + 1)
    for place, racer in enumerate(race.racers.values()):
        frames["points"][:, place] = racer.points
        frames["gradients"][:, place] = racer.gradients
        frames["losses"][:, place] = racer.losses
        # To a fraction of a pixel, since digits that cannot be seen do not compress either.
        frames["fits"][:, place] = (
            np.round(256 * race.landscape.predict(racer.points, inputs)) / 256
        )
    return frames


def _scene(race: Race) -> dict[str, Any]:
    landscape = race.landscape
    (x,), (y,) = landscape.data
    return {
        "stops": list(range(ITERATIONS + 1)),
        "plannedEnd": ITERATIONS,
        "colours": {"rule": GREY, "positive": BLUE},
        "names": landscape.names,
        "start": race.start,
        "map": {
            "reach": REACH,
            "bands": BANDS,
            "rows": map_of(landscape),
            "bottoms": landscape.bottoms.tolist(),
        },
        "fit": {
            "formula": landscape.formula,
            "points": np.column_stack([x, y]).round(3).tolist(),
            "inputs": _curve_inputs(landscape).tolist(),
            "range": _widened(y, 0.5),
        },
        "lossRange": [max(0.7 * landscape.lowest, SETTLED / 10), 3 * landscape.highest],
        "racers": [
            {"name": name, "ending": ending_of(racer), "blewUpAt": racer.blew_up_at} | MARKERS[name]
            for name, racer in race.racers.items()
        ],
        "story": on_the_rate(race) if race.racers else "Choose a racer.",
        "isTooFast": race.rate > (race.critical_rate or np.inf),
    }


def _curve_inputs(landscape: Landscape) -> Array:
    return np.linspace(*_widened(landscape.data[0], 0.05), 2 if landscape.is_bowl else CURVE_POINTS)


def _widened(values: Array, share: float) -> tuple[float, float]:
    margin = share * np.ptp(values)
    return float(values.min() - margin), float(values.max() + margin)


@cache
def map_of(landscape: Landscape) -> list[str]:
    """From the top, a letter for each pixel. Each band, from A up, is twice as far above the
    lowest loss as the one before."""
    centres = REACH * ((2 * np.arange(MAP_PIXELS) + 1) / MAP_PIXELS - 1)
    grid = np.stack(np.meshgrid(centres, centres[::-1]), axis=-1)
    losses = np.concatenate([in_turn(landscape.loss, strip) for strip in np.split(grid, STRIPS)])
    edges = landscape.lowest + (landscape.highest - landscape.lowest) / 2.0 ** np.arange(1, BANDS)
    letters = (ord("A") + np.searchsorted(edges[::-1], losses)).astype(np.uint8)
    return [row.tobytes().decode() for row in letters]
