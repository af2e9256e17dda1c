"""What can be measured about one frame of a run. suspects.py draws the conclusions."""

from functools import cached_property

import numpy as np

from playground.engine.arrays import ROWS, Array
from playground.engine.passes import work_out
from playground.engine.workspace import Layer
from playground.runs.diagnosis.trials import FAILED, Standing
from playground.runs.problem import GOOD_SCORE
from playground.runs.run import Run
from playground.runs.setup import Setup

ROWS_EXAMINED = 1000
FLAT_SLOPE_SHARE = 0.05  # of an activator's steepest slope
# Healthy runs cross plateaus too, so a run is stuck only once it has had this long.
PATIENCE_ITERATIONS, PATIENCE_SHARE = 300, 0.3
STUCK_FALL = 0.03
BARELY_BEGUN = 20  # updates
WELL_ABOVE = 1.5  # times the loss of an untrained network
FAIR_SCORE = 0.8
SCORES_APART = 0.07  # less than this between training and test points may be chance
USUAL_RATES = {"sgd": 0.3, "momentum": 0.05, "adam": 0.01}


def size_of(values: Array) -> float:
    """Return the root mean square."""
    return float(np.sqrt(np.square(values, dtype=np.float64).mean()))


def tidy(value: float) -> float:
    return float(f"{value:.1g}")


class Evidence:
    def __init__(self, run: Run, iteration: int) -> None:
        self.run, self.problem, self.settings = run, run.problem, run.recipe.settings_at(iteration)
        self.activator = run.problem.network.activator
        self.iteration = iteration
        # What happened before the last change says little about the run as it now is.
        self.changes = tuple(c for c in run.recipe.changes if c.iteration <= iteration)
        self.since = max([run.stops[0], *(change.iteration for change in self.changes)])
        self.done = iteration - self.since
        self.is_from_seed = not self.changes and not run.recipe.start
        self.parameters = run.parameters_at(iteration)
        now = run.measures_at(iteration)
        self.loss, self.test_loss, self.score, self.test_score = map(float, now)
        self.stops, self.past = run.history_until(iteration, self.since)
        self.first_loss = float(self.past.train_loss[0])
        self.is_end = iteration >= run.stops[-1]
        self.scores_are_apart = self.score - self.test_score > SCORES_APART
        self.scores_are_far_apart = self.score > FAIR_SCORE > self.test_score + 2 * SCORES_APART

    @cached_property
    def usual(self) -> Setup:
        """Return how this data set starts."""
        return Setup.of({"dataset": self.run.setup.dataset}, self.run.setup.source)

    @property
    def next_seed(self) -> int:
        return (self.settings.seed + 1) % 2**32

    @property
    def usual_rate(self) -> float:
        optimizer, usual = self.settings.optimizer, self.usual.settings
        if self.settings.sums_row_losses:  # steps then grow with the number of rows
            return tidy(
                USUAL_RATES[optimizer] * min(1, 4 / self.problem.rows_in_batch(self.settings))
            )
        return usual.learning_rate if optimizer == usual.optimizer else USUAL_RATES[optimizer]

    @property
    def is_fast(self) -> bool:
        return self.settings.learning_rate > 3 * self.usual_rate

    @property
    def is_slow(self) -> bool:
        return self.settings.learning_rate < self.usual_rate / 5

    @property
    def is_smaller_than_usual(self) -> bool:
        now, usual = self.settings.hidden_sizes, self.usual.settings.hidden_sizes
        return len(now) < len(usual) or min(now, default=0) < min(usual, default=0)

    @property
    def has_few_points(self) -> bool:
        """Say whether there are under half of the training points that this data set starts
        with."""
        now, usual = (s.data.size * (1 - s.data.test_share) for s in (self.run.setup, self.usual))
        return now < usual / 2

    def result_before(self, iteration: int) -> Standing:
        """Return how the run stood at its last stop before that iteration."""
        stops, past = self.run.history_until(iteration - 1)
        return Standing.of(*(float(figures[-1]) for figures in past)) if len(stops) else FAILED

    @property
    def result(self) -> Standing:
        if self.is_end and self.run.diverged_at:
            return FAILED
        return Standing.of(self.loss, self.test_loss, self.score, self.test_score)

    @property
    def once_scored_well(self) -> bool:
        """Say whether this network has already shown that it can fit the training points."""
        scores = self.run.history_until(self.iteration)[1].train_score
        return not self.is_from_seed and self.score < GOOD_SCORE <= np.nan_to_num(scores).max()

    @property
    def was_just_edited(self) -> bool:
        return any(isinstance(c.target, int) and c.iteration == self.since for c in self.changes)

    @cached_property
    def untrained_loss(self) -> float:
        """Return an untrained network's loss. A run from given weights may begin far below it."""
        if self.is_from_seed:
            return self.first_loss
        untrained = self.problem.network.starting_parameters(self.settings.seed)
        return float(self.problem.measure(untrained[None]).train_loss[0])

    @property
    def loss_is_small(self) -> bool:
        return self.loss < 0.05 * self.untrained_loss

    @property
    def scores_well(self) -> bool:
        return self.score >= GOOD_SCORE and not self.scores_are_apart

    def is_stuck(self, fall: float = STUCK_FALL) -> bool:
        patience = max(PATIENCE_ITERATIONS, PATIENCE_SHARE * (self.run.planned_end - self.since))
        return self.done >= patience and self.recent_fall < fall

    @property
    def is_thrown_back(self) -> bool:
        """Say whether long steps keep taking the loss to well above an untrained network's."""
        high = max(self.swings[2], self.loss)
        return self.is_fast and high > WELL_ABOVE * max(self.untrained_loss, self.first_loss)

    @cached_property
    def best_test(self) -> tuple[int, float] | None:
        """Return the iteration and size of the lowest test loss, if overfitting has since
        raised it."""
        losses = self.past.test_loss
        if not np.isfinite(losses).any():
            return None
        best = int(np.nanargmin(losses))
        # Judged over the last stretch as well as now, so that one spike is not enough.
        lately = min(self.test_loss, np.median(losses[-15:]))
        worse = lately > 1.3 * losses[best] + 0.05 * losses[0]
        apart = self.scores_are_apart and self.loss < 0.85 * self.past.train_loss[best]
        return (int(self.stops[best]), float(losses[best])) if worse and apart else None

    @cached_property
    def layers(self) -> list[Layer]:
        sample = self.problem.train.first(ROWS_EXAMINED)
        return work_out(self.problem.network, self.parameters, *sample).layers

    @property
    def hidden(self) -> list[Layer]:
        return self.layers[:-1]

    def losses_between(self, start: float, end: float, *, tested: bool = False) -> Array:
        """Return losses between two shares of the run so far: on the test rows if `tested` and
        any."""
        losses = self.past.test_loss if tested and self.problem.test.rows else self.past.train_loss
        done = self.stops - self.stops[0]
        until = done <= end * self.done
        within = until & (done >= start * self.done)
        return np.asarray(losses[within] if within.any() else losses[until][-1:])

    @cached_property
    def recent_fall(self) -> float:
        """Return the share by which the loss fell over the second half of the run so far."""
        before = np.median(self.losses_between(0.4, 0.6))
        return float(1 - np.median(self.losses_between(0.85, 1)) / before) if before else 0.0

    @property
    def is_improving(self) -> bool:
        """Say whether the test loss was still falling just now.

        A run that has barely begun counts.
        """
        before, now = (np.median(self.losses_between(s, s + 0.1, tested=True)) for s in (0.8, 0.9))
        return self.done < BARELY_BEGUN or (bool(now < 0.99 * before) and not self.is_stuck())

    @property
    def matches_neighbours(self) -> bool:
        return self.score >= self.problem.neighbours_score - 0.02

    @property
    def is_underfitted(self) -> bool:
        """Say whether the run is stuck below what the training points are known to allow."""
        return self.is_stuck() and self.score < GOOD_SCORE and not self.matches_neighbours

    @property
    def is_held_back(self) -> bool:
        return self.is_underfitted or (self.is_stuck() and self.learned_nothing)

    @property
    def learned_nothing(self) -> bool:
        """Say whether the network is hardly better than giving every row the same answer."""
        targets = self.problem.train.first(ROWS_EXAMINED).targets
        same = np.broadcast_to(targets.mean(ROWS, keepdims=True), targets.shape)
        return self.score < float(self.problem.score(same, targets)) + 0.15

    @cached_property
    def swings(self) -> tuple[float, float, float]:
        """Return how often the loss rose over the last third of the run, and its usual range
        there."""
        losses = self.losses_between(2 / 3, 1)
        low, high = np.percentile(losses, [10, 90])
        return float((np.diff(losses) > 0).sum() / len(losses)), float(low), float(high)

    @property
    def is_bouncing(self) -> bool:
        rises, low, high = self.swings
        return rises > 0.2 and high > 1.1 * low

    @property
    def dead_units(self) -> list[int]:
        """Return how many ReLUs in each hidden layer give 0 on every row."""
        if not self.activator.can_die:
            return []
        return [int((layer.result.max(ROWS) == 0).sum()) for layer in self.hidden]

    @property
    def flat_share(self) -> float:
        """Return the share of hidden results that lie on a flat end of the activator."""
        if not (self.activator.saturates and self.hidden):
            return 0.0
        slope, zero = self.activator.slope, np.zeros(1)
        steepest = slope(zero, self.activator.function(zero))
        slopes = np.concatenate([slope(layer.sum, layer.result) for layer in self.hidden])
        return float((slopes < FLAT_SLOPE_SHARE * steepest).mean())

    @property
    def delta_reaching_first_layer(self) -> float:
        """Return the size of the first layer's delta, as a share of the output's."""
        return size_of(self.layers[0].delta) / (size_of(self.layers[-1].delta) or 1)

    @property
    def units_are_identical(self) -> bool:
        wide = [layer.matrix for layer in self.hidden if layer.matrix.shape[1] > 1]
        return bool(wide) and all(np.allclose(m, m[:, :1], rtol=1e-6, atol=0) for m in wide)

    @cached_property
    def weights(self) -> tuple[Array, Array]:
        """Return all the weights, at the start and now."""
        network = self.problem.network
        start, now = (
            np.concatenate([matrix.ravel() for matrix in network.weights(parameters)])
            for parameters in (self.run.parameters_at(self.since), self.parameters)
        )
        return start, now

    @property
    def distance_moved(self) -> float:
        """Return how far the weights are from where they started, as a share of their size."""
        start, now = self.weights
        return size_of(now - start) / (size_of(start) or size_of(now) or 1)

    @property
    def scores(self) -> str:
        """Return the training and test scores in words."""
        problem, write = self.problem, self.problem.write_score
        if np.isnan(self.score) and not np.ptp(problem.train.targets):
            return f"{problem.score_name} means nothing, as every training target is the same"
        tested = f" on training points and {write(self.test_score)} on test points"
        return f"{problem.score_name} is {write(self.score)}{tested if problem.test.rows else ''}"

    @property
    def earlier_loss(self) -> str:
        """Return the loss at the start, or at the last change if there has been one, in words."""
        when = f" at iteration {self.since:,}" if self.since else ""
        return f"{self.first_loss:.3g}{when}"

    @property
    def dead_note(self) -> str:
        dead, units = sum(self.dead_units), sum(self.settings.hidden_sizes)
        return f" ({dead} of {units} ReLUs dead)" if dead else ""
