"""Cures are tried before they are offered: the changed run is trained out of sight."""

import math
from dataclasses import dataclass
from typing import Self
from weakref import WeakKeyDictionary

from playground.engine.network import Network
from playground.engine.training import State
from playground.runs.problem import GOOD_SCORE, MOST_WORK_PER_ITERATION, precision_cost
from playground.runs.recipe import Recipe
from playground.runs.recipe_trainer import RecipeTrainer
from playground.runs.run import Run
from playground.server.turns import take_turns

# Work is counted, not timed, so that a run gets the same advice on every machine.
MOST_WORK = 3 * 10**9  # rows × parameters × iterations over a run's trials: a second or two
WORK_PER_LAYER, WORK_PER_CELL = 10_000, 100  # for each iteration; to prepare the data
CLEAR_GAIN, CLEAR_FALL = 0.02, 0.2  # in score; as a share of the loss


@dataclass(frozen=True)
class Standing:
    """A standing is how well a run does, by the worse of its training and test figures."""

    score: float
    loss: float

    @classmethod
    def of(cls, loss: float, test_loss: float, score: float, test_score: float) -> Self:
        if not math.isfinite(loss + score):
            return cls(-math.inf, math.inf)
        # With no test figure it is NaN, which `min` and `max` pass over when it comes second.
        return cls(min(score, test_score), max(loss, test_loss))

    @property
    def is_good(self) -> bool:
        return self.score >= GOOD_SCORE

    def beats(self, other: Self) -> bool:
        """Say whether this is clearly better.

        No chain of such steps can return to where it began.
        """
        if self.is_good and other.is_good:
            keeps_score = self.score >= other.score - CLEAR_GAIN
            return keeps_score and self.loss < (1 - CLEAR_FALL) * other.loss
        return self.is_good or self.score > other.score + CLEAR_GAIN


FAILED = Standing(-math.inf, math.inf)


class _Trial:
    def __init__(self, recipe: Recipe, state: State | None) -> None:
        self.recipe, self._state = recipe, state
        self.result: Standing | None = None
        self._trainer: RecipeTrainer | None = None

    def advance(self, deadline: float) -> bool:
        """Train until there is a result (True) or the deadline passes. Call it in a turn."""
        if self.result:
            return True
        trainer = self._trainer = self._trainer or self._begin()
        if trainer.train_to(self.recipe.end, deadline):
            figures = trainer.problem.measure(trainer.trainer.parameters[None])
            self.result = (
                FAILED if trainer.diverged_at else Standing.of(*(f.item() for f in figures))
            )
            self._trainer = self._state = None
        return self.result is not None

    def _begin(self) -> RecipeTrainer:
        return RecipeTrainer(self.recipe.problem(), self.recipe, self._state)


_trials: WeakKeyDictionary[Run, dict[Recipe, _Trial]] = WeakKeyDictionary()


class Trials:
    """Trials share one budget of work. Each is made once, however many visitors share the run."""

    def __init__(self, run: Run) -> None:
        self.run, self._work_left = run, MOST_WORK
        self.results: dict[Recipe, Standing] = {}

    def result_of(self, recipe: Recipe) -> Standing | None:
        """Return how the recipe ends, or None if the budget does not stretch to it."""
        if recipe not in self.results:
            work = self._work_for(recipe)
            if work is None:
                return FAILED
            if work > self._work_left:
                return None
            self._work_left -= work
            new = _Trial(recipe, self.run.state_shared_with(recipe))
            trial = _trials.setdefault(self.run, {}).setdefault(recipe, new)
            while not trial.result:
                take_turns(trial.advance, math.inf)
            self.results[recipe] = trial.result
        return self.results[recipe]

    def _work_for(self, recipe: Recipe) -> int | None:
        """Return a generous estimate of the recipe's work, or None if it is too heavy for the
        pages."""
        setup = recipe.setup_at(recipe.end)
        problem, settings, data = self.run.problem, setup.settings, setup.data
        rows = problem.train.rows + problem.test.rows
        if "size" in setup.source.uses:
            rows = data.size
        if "test_share" in setup.source.uses:
            rows = math.ceil(rows * (1 - data.test_share))
        inputs, outputs = problem.encoding.inputs, len(problem.dataset.classes) or 1
        step = min(settings.batch_size or rows, rows) * Network(settings, inputs, outputs).size
        step *= precision_cost(settings)
        if step > MOST_WORK_PER_ITERATION:
            return None
        step += WORK_PER_LAYER * (settings.hidden_layers + 1)
        return (recipe.end - recipe.first) * step + WORK_PER_CELL * rows * inputs
