"""The engine's optimizers, each trained from the same point of a landscape."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from playground.engine.arrays import Array
from playground.engine.dense import NetworkTrainer
from playground.engine.network import Network
from playground.engine.training import State
from playground.pages.descent.landscapes import LANDSCAPES, Landscape
from playground.pages.descent.settings import DESCENT_SETTINGS, ITERATIONS
from playground.server.turns import in_turn

SETTLED = 0.001  # above the lowest loss
BLOWN_UP = 100  # times the highest loss on the map


@dataclass(frozen=True, eq=False)
class Racer:
    """Its arrays have a row for each iteration. Once it has blown up, they repeat that row."""

    points: Array
    gradients: Array
    losses: Array
    blew_up_at: int | None
    steps_to_settle: int | None  # from then on it stays settled

    @property
    def final_loss(self) -> float:
        return float(self.losses[-1])


@dataclass(frozen=True, eq=False)
class Race:
    id: str
    landscape: Landscape
    rate: float
    start: tuple[float, float]
    racers: dict[str, Racer]  # by optimizer

    @property
    def critical_rate(self) -> float | None:
        return self.landscape.critical_rate


def race_of(chosen: Mapping[str, Any]) -> Race:
    """The outcome of any of `DESCENT_SETTINGS`. The rest take their defaults."""
    for name in chosen.keys() - DESCENT_SETTINGS.keys():
        raise ValueError(f"{name} is not a setting; the settings are {', '.join(DESCENT_SETTINGS)}")
    values = {n: row.check(chosen.get(n, row.default)) for n, row in DESCENT_SETTINGS.items()}
    landscape, rate = LANDSCAPES[values["landscape"]], values["learning_rate"]
    start = values["start_across"], values["start_up"]
    racers = {name: _racer(landscape, name, rate, start) for name in values["racers"]}
    return Race(f"{values['landscape']} {rate} {start} {[*racers]}", landscape, rate, start, racers)


@lru_cache(maxsize=128)
def _racer(landscape: Landscape, optimizer: str, rate: float, start: tuple[float, float]) -> Racer:
    points = in_turn(_path, landscape, optimizer, rate, start)
    losses = landscape.loss(points)
    too_high = np.flatnonzero(~(losses < BLOWN_UP * landscape.highest))
    blew_up_at = int(too_high[0]) if len(too_high) else None
    if blew_up_at is not None:
        points[blew_up_at:], losses[blew_up_at:] = points[blew_up_at], losses[blew_up_at]
    settles_at = int(np.flatnonzero(losses > landscape.lowest + SETTLED).max(initial=-1)) + 1
    steps_to_settle = settles_at if settles_at <= ITERATIONS else None
    return Racer(points, landscape.gradient(points), losses, blew_up_at, steps_to_settle)


def _path(landscape: Landscape, optimizer: str, rate: float, start: tuple[float, float]) -> Array:
    network = Network(replace(landscape.settings, optimizer=optimizer, learning_rate=rate), 1, 1)
    state = State.starting_at(network.settings.optimizer, landscape.parameters(np.array(start)))
    trainer = NetworkTrainer(network, state, *landscape.data)
    points = [trainer.parameters[landscape.places]]
    for _ in range(ITERATIONS):
        trainer.train(1)
        points.append(trainer.parameters[landscape.places])
    return np.array(points)
