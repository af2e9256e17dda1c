"""The loss along the line of a run's next update, and where on it the update lands."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from playground.engine.arrays import ROWS, Array
from playground.engine.passes import work_out
from playground.runs.problem import MOST_MEASURED_ROWS
from playground.runs.recipe_trainer import RecipeTrainer
from playground.runs.run import Run
from playground.server.turns import in_turn

FURTHEST = 1024  # the bottom is sought from 1 ÷ this many steps to this many
LEAST_POINTS, MOST_POINTS, MOST_WORK = 9, 41, 200_000_000
NARROWINGS = 6  # which find it to about 1%
NEAR = 0.1  # of a step: as good as on the bottom
ROUNDING = 1e-12

type Loss = Callable[[float], float]
type Landing = Literal["overflows", "still", "uphill", "short", "bottom", "over", "higher"]


@dataclass(frozen=True, eq=False)
class NextStep:
    """Distances are in steps: the frame is at 0, and the update lands at 1."""

    landing: Landing
    distances: Array
    losses: Array
    bottom: float | None  # of the dip ahead, if one was found
    has_penalty: bool

    def loss_at(self, distance: float) -> float:
        return float(self.losses[self.distances == distance][0])


def next_step(run: Run, iteration: int) -> NextStep:
    state, problem = run.state_at(iteration), run.problem
    # Not the run's next state, which may also hold a weight that was set by hand.
    trainer = in_turn(RecipeTrainer, problem, run.recipe, state).trainer
    in_turn(trainer.train, 1)
    network, settings = trainer.network, trainer.network.settings
    # In float64 whatever the run's precision, or the line would be a staircase.
    here = state.parameters.astype(np.float64)
    there = (trainer.refused if trainer.diverged_at else trainer.parameters).astype(np.float64)
    rows = problem.train.first(MOST_MEASURED_ROWS)
    penalty_share = 1 / problem.rows_in_batch(settings) if settings.sums_row_losses else 1

    @np.errstate(all="ignore")
    def measure(distance: float) -> float:
        parameters = here + distance * (there - here) if distance else here
        loss = work_out(network, parameters, rows.inputs).row_losses(rows.targets).mean(ROWS)
        weights = parameters * network.is_weight
        penalty = (settings.l2 * weights**2 / 2 + settings.l1 * np.abs(weights)).sum()
        return float(np.nan_to_num(loss + penalty_share * penalty, nan=np.inf, posinf=np.inf))

    loss = cache(lambda distance: in_turn(measure, distance))
    bottom, landing = None, _without_a_bottom(loss, bool(trainer.diverged_at))
    count = int(np.clip(MOST_WORK // (rows.rows * network.size), LEAST_POINTS, MOST_POINTS))
    if not landing:
        bottom = _bottom(loss)
        landing = _landing(bottom, is_higher=loss(1) > loss(0))
    reach = max(1.25, 1.6 * (bottom or 0))
    distances = np.unique([*np.linspace(0, reach, count), 1, bottom or 0])
    losses = np.array([loss(distance) for distance in distances.tolist()])
    return NextStep(landing, distances, losses, bottom, bool(settings.l1 or settings.l2))


def _without_a_bottom(loss: Loss, overflows: bool) -> Landing | None:
    if overflows or loss(0) == np.inf:
        return "overflows"
    if all(abs(loss(distance) - loss(0)) <= ROUNDING * loss(0) for distance in (0.5, 1)):
        return "still"
    return "uphill" if min(loss(1 / FURTHEST), loss(1)) >= loss(0) else None


def _bottom(loss: Loss) -> float | None:
    """Halve or double the step until the loss is higher on both sides, then close in."""
    middle = 1.0
    while middle > 1 / FURTHEST and (loss(middle) >= loss(0) or loss(middle / 2) < loss(middle)):
        middle /= 2
    while loss(2 * middle) < loss(middle):
        middle *= 2
        if middle >= FURTHEST:
            return None
    for narrowing in range(1, NARROWINGS + 1):
        factor = 2 ** (0.5**narrowing)
        middle = min(middle, middle / factor, middle * factor, key=loss)
    return middle


def _landing(bottom: float | None, is_higher: bool) -> Landing:
    if is_higher:
        return "higher"
    if bottom is None or bottom > 1 + NEAR:
        return "short"
    return "over" if bottom < 1 - NEAR else "bottom"
