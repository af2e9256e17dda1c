"""One run of training, remembered at a few hundred stops so that it can be played and scrubbed."""

import time
from bisect import bisect_right
from collections import deque
from typing import Self

import numpy as np

from playground.engine.arrays import Array
from playground.engine.mind import Mind
from playground.engine.training import State
from playground.progress import report
from playground.runs.history import history_of, measures_in
from playground.runs.problem import Measures
from playground.runs.recipe import Past, Recipe
from playground.runs.recipe_trainer import RecipeTrainer
from playground.runs.setup import Setup
from playground.server.cache import CACHE, Footprint, footprint_of
from playground.server.turns import take_turns

DENSE_STOPS = 130  # with this many at first, 10,000 iterations have about 600 in all
LARGE_NETWORK = 5000  # parameters; its stops are slow to measure, so it has fewer
# However long the run, it holds at most about this many numbers (32 MB and 8 MB).
MOST_PARAMETERS_KEPT, MOST_MOMENTS_KEPT = 4_000_000, 1_000_000
LEAST_CHECKPOINTS, LEAST_STOPS_KEPT = 4, 32  # when memory is short
MEASURING_PER_TURN = 40_000_000  # rows × parameters


def stops_for(recipe: Recipe, dense: int) -> list[int]:
    """Return a run's stops: every iteration at first, when most changes, then ever wider gaps.

    They do not depend on where the run ends, so a longer run can take over a shorter one's. The
    gaps are odd, because even ones would hide a loss that goes up and down by turns.
    """
    stops = [recipe.first]
    while stops[-1] < recipe.end:
        stops.append(stops[-1] + ((stops[-1] - recipe.first) // dense | 1))
    marked = [change.iteration for change in recipe.changes]
    return sorted({s for s in (*stops, *marked, recipe.end) if recipe.first <= s <= recipe.end})


class Run:
    """A run trains only as far as it is asked to. It takes over what it shares with `earlier`."""

    def __init__(self, recipe: Recipe | Setup, earlier: Self | None = None) -> None:
        self.recipe = recipe = recipe if isinstance(recipe, Recipe) else Recipe(recipe)
        self.id, self.setup, self.planned_end = recipe.id, recipe.setup, recipe.end
        self.past = recipe.start.load()[1] if recipe.start else Past()
        self.problem = recipe.problem()
        self._fixed_footprint = footprint_of(self.problem)
        size = self.problem.network.size
        self.stops = stops_for(
            recipe, DENSE_STOPS if size < LARGE_NETWORK else DENSE_STOPS * 2 // 3
        )
        self.diverged_at: int | None = None

        self._trainer: RecipeTrainer | None = None  # only while needed: it copies the data
        state = self.problem.start.state
        if any(change.iteration == state.iteration for change in recipe.changes):
            state = RecipeTrainer(self.problem, recipe).trainer.state
        self.first_state = state
        # A large network keeps its parameters at only some of its stops, and its moments at fewer.
        self._parameters = {state.iteration: state.parameters}
        self._checkpoints = [state]
        gap = self._parameter_gap = 1 + len(self.stops) * size // MOST_PARAMETERS_KEPT
        moments = len(self.stops) * size * (2 if recipe.changes else len(state.moments))
        self._checkpoint_gap = gap * (1 + moments // gap // MOST_MOMENTS_KEPT)
        self._history = history_of(self.problem, [state.iteration], state.parameters[None])
        # Iterations between checkpoints are trained to again. Remembering where the last few
        # replays got to lets several visitors take turns at it without undoing each other.
        self._replayer: RecipeTrainer | None = None
        self._replayed: deque[State] = deque(maxlen=8)
        if earlier:
            self._take_over(earlier)

    @property
    def reached(self) -> int:
        """Return the last stop that has been trained to and measured."""
        return int(self._history["iteration"][-1])

    @property
    def history(self) -> Array:
        """Return a `HISTORY` record for each stop reached."""
        return self._history

    def history_until(self, iteration: int, since: int = 0) -> tuple[Array, Measures]:
        history = self._history
        rows = history[(history["iteration"] >= since) & (history["iteration"] <= iteration)]
        return rows["iteration"].astype(int), measures_in(rows)

    def past_at(self, iteration: int) -> Past:
        """Return all that led up to that iteration, also before the run was saved and opened."""
        history = np.concatenate([self.past.history, self._history])
        changes = [
            c for c in (*self.past.changes, *self.recipe.changes) if c.iteration <= iteration
        ]
        return Past(history[history["iteration"] < iteration], tuple(changes))

    def history_rows(self, iterations: list[int], parameters: Array) -> Array:
        """Return rows like `history`'s for any iterations, but with the largest parameter up to
        then."""
        places = np.searchsorted(self._history["iteration"], iterations, "right") - 1
        rows = self._history[places]
        between = rows["iteration"] != iterations
        if between.any():
            missing = np.array(iterations)[between]
            rows[between] = history_of(self.problem, missing, parameters[between])
        so_far = np.maximum.accumulate(self._history["largest_parameter"])[places]
        rows["largest_parameter"] = np.maximum(rows["largest_parameter"], so_far)
        return rows

    def measures_at(self, iteration: int) -> Measures:
        return measures_in(self.history_rows([iteration], self.parameters_at(iteration)[None])[0])

    def train_towards(self, iteration: int, deadline: float) -> bool:
        """Train until `iteration` can be shown (True) or the deadline passes. Call it in a turn."""
        passed: dict[int, Array] = {}
        # Measuring the stops passed is part of this turn too, and on large data it is most of it.
        for _ in range(max(1, MEASURING_PER_TURN // self.problem.measuring_work)):
            place = len(self._history) + len(passed)
            if self.stops[place - 1] >= min(iteration, self.stops[-1]):
                break
            trainer = self._trainer = self._trainer or self._trainer_from(self._checkpoints[-1])
            if not trainer.train_to(self.stops[place], deadline):
                break
            if trainer.diverged_at:
                self.diverged_at = trainer.diverged_at
                self.stops = sorted({*self.stops[:place], trainer.iteration})
            if trainer.iteration > self.stops[place - 1]:
                passed[trainer.iteration] = self._keep(trainer.trainer.state, place)
            if time.perf_counter() > deadline:
                break
        if passed:
            rows = history_of(self.problem, list(passed), np.array(list(passed.values())))
            self._history = np.concatenate([self._history, rows])
        if self.reached == self.stops[-1]:
            self._trainer = None
        return self.reached >= min(iteration, self.stops[-1])

    def parameters_in_turn(self, iteration: int, deadline: float) -> Array | None:
        """Return the parameters at an iteration already reached, or None if the deadline came
        first."""
        if (kept := self._parameters.get(iteration)) is not None:
            return kept
        state = self._replay(iteration, deadline)
        return None if state is None else state.parameters

    def parameters_at(self, iteration: int) -> Array:
        kept = self._parameters.get(iteration) if iteration <= self.reached else None
        return self.state_at(iteration).parameters if kept is None else kept

    def state_at(self, iteration: int) -> State:
        """Return the exact state at any iteration, or at the run's end if that comes first."""
        found: list[State] = []

        def work(deadline: float) -> bool:
            if self.train_towards(iteration, deadline) and (
                state := self._replay(min(iteration, self.stops[-1]), deadline)
            ):
                found.append(state)
            return bool(found)

        checkpoint = self._checkpoint_before(iteration)
        if checkpoint.iteration == iteration <= self.reached:
            return checkpoint
        while not take_turns(work, 0):
            report(min(1, self.reached / max(1, iteration)))
        return found[0]

    def mind_at(self, iteration: int) -> Mind:
        state = self.state_at(iteration)
        return Mind.restored(self.recipe.settings_at(state.iteration), self.problem.encoding, state)

    def state_shared_with(self, recipe: Recipe) -> State | None:
        """Return the latest state at hand that the other run passes through too."""
        until = min(self.recipe.agrees_until(recipe), self.reached)
        return self._checkpoint_before(until) if until >= self.stops[0] else None

    def footprint(self) -> Footprint:
        one = self.first_state.parameters.nbytes
        states = len(self._checkpoints) + len(self._replayed)
        kept = one * (len(self._parameters) + states * len(self._checkpoints[-1].moments))
        trainers = sum(each is not None for each in (self._trainer, self._replayer))
        return self._fixed_footprint | {id(self): kept + trainers * self.problem.trainer_bytes}

    def shed(self) -> None:
        checkpoints = self._checkpoints
        if len(checkpoints) > 2 * LEAST_CHECKPOINTS:
            checkpoints = self._checkpoints = [*checkpoints[:-1:2], checkpoints[-1]]
        latest = dict(list(self._parameters.items())[-LEAST_STOPS_KEPT:])
        self._parameters = {state.iteration: state.parameters for state in checkpoints} | latest
        self._replayer = None

    def _take_over(self, earlier: Self) -> None:
        state = earlier.state_shared_with(self.recipe)
        if state is None:
            return
        # The earlier run's end and its changes are stops of its own.
        history = earlier.history[np.isin(earlier.history["iteration"], self.stops)]
        history = history[history["iteration"] <= state.iteration]
        if len(history) == bisect_right(self.stops, state.iteration):
            last, self._history = state.iteration, history
            self._checkpoints = [s for s in earlier._checkpoints if s.iteration <= last]
            self._parameters = {i: p for i, p in list(earlier._parameters.items()) if i <= last}

    def _replay(self, iteration: int, deadline: float) -> State | None:
        known = [self._checkpoint_before(iteration), *self._replayed]
        start = max((s for s in known if s.iteration <= iteration), key=lambda s: s.iteration)
        if start.iteration == iteration:
            return start
        replayer = self._replayer
        if replayer is None or replayer.iteration != start.iteration:
            replayer = self._replayer = self._trainer_from(start)
        is_there = replayer.train_to(iteration, deadline)
        self._replayed.append(state := replayer.trainer.state)
        return state if is_there else None

    def _checkpoint_before(self, iteration: int) -> State:
        checkpoints = self._checkpoints
        return checkpoints[bisect_right(checkpoints, iteration, key=lambda s: s.iteration) - 1]

    def _keep(self, state: State, place: int) -> Array:
        if place % self._checkpoint_gap == 0 or state.iteration == self.stops[-1]:
            self._checkpoints.append(state)
        self._parameters[state.iteration] = state.parameters
        if (old := place - LEAST_STOPS_KEPT) > 0 and old % self._parameter_gap:
            self._parameters.pop(self.stops[old], None)
        return state.parameters

    def _trainer_from(self, state: State) -> RecipeTrainer:
        return RecipeTrainer(self.problem, self.recipe, state)


def run_for(recipe: Recipe, earlier: Recipe | None = None) -> Run:
    """Return the run that all visitors with this recipe share.

    Only its owner knows own data's id.
    """
    return CACHE.get(recipe.id, lambda: Run(recipe, CACHE.peek(earlier.id) if earlier else None))
