"""What can be measured about one frame of a run. diagnosis.py draws the conclusions."""

from functools import cached_property

import numpy as np

from playground.engine.arrays import ROWS, Array
from playground.engine.passes import Layer, work_out
from playground.experiment.run import Run

ROWS_EXAMINED = 1000
FLAT_SLOPE_SHARE = 0.05  # of an activator's steepest slope


def size_of(values: Array) -> float:
    """The root mean square."""
    return float(np.sqrt(np.square(values, dtype=np.float64).mean()))


class Evidence:
    def __init__(self, run: Run, iteration: int) -> None:
        self.run, self.problem, self.settings = run, run.problem, run.setup.network
        self.iteration = iteration
        self.done = iteration - run.stops[0]  # updates made in this run
        self.parameters = run.parameters_at(iteration)
        now = run.history_rows([iteration], self.parameters[None])[0]
        self.loss, self.test_loss, self.score, self.test_score = map(float, now[1:5])
        self.stops, self.past = run.history_until(iteration)
        self.first_loss = float(self.past.train_loss[0])

    @cached_property
    def layers(self) -> list[Layer]:
        sample = self.problem.train.first(ROWS_EXAMINED)
        return work_out(self.problem.network, self.parameters, *sample).layers

    @property
    def hidden(self) -> list[Layer]:
        return self.layers[:-1]

    def losses_between(self, start: float, end: float) -> Array:
        """Training losses between two shares of the run so far."""
        done = self.stops - self.stops[0]
        within = (done >= start * self.done) & (done <= end * self.done)
        return self.past.train_loss[within] if within.any() else self.past.train_loss[-1:]

    @cached_property
    def recent_fall(self) -> float:
        """The share by which the loss fell over the second half of the run so far."""
        before = np.median(self.losses_between(0.4, 0.6))
        return float(1 - np.median(self.losses_between(0.85, 1)) / before) if before else 0.0

    @property
    def learned_nothing(self) -> bool:
        """Hardly better than giving every row the same answer."""
        targets = self.problem.train.first(ROWS_EXAMINED).targets
        same = np.broadcast_to(targets.mean(ROWS, keepdims=True), targets.shape)
        return self.score < float(self.problem.score(same, targets)) + 0.15

    @cached_property
    def swings(self) -> tuple[float, float, float]:
        """Over the last third: the share of stops at which the loss rose, and its usual range."""
        losses = self.losses_between(2 / 3, 1)
        low, high = np.percentile(losses, [10, 90])
        return float((np.diff(losses) > 0).sum() / len(losses)), float(low), float(high)

    @property
    def dead_units(self) -> list[int]:
        """For each hidden layer, the ReLUs that give 0 on every row."""
        if self.settings.activator != "relu":
            return []
        return [int((layer.result.max(ROWS) == 0).sum()) for layer in self.hidden]

    @property
    def flat_share(self) -> float:
        """The share of hidden results that lie on a flat end of tanh or sigmoid."""
        if self.settings.activator not in ("tanh", "sigmoid") or not self.hidden:
            return 0.0
        activator = self.problem.network.activator
        steepest = activator.slope(activator.function(np.zeros(1)))
        slopes = np.concatenate([layer.slope for layer in self.hidden])
        return float((slopes < FLAT_SLOPE_SHARE * steepest).mean())

    @property
    def delta_reaching_first_layer(self) -> float:
        """As a share of the output's."""
        return size_of(self.layers[0].delta) / (size_of(self.layers[-1].delta) or 1)

    @property
    def units_are_identical(self) -> bool:
        wide = [layer.matrix for layer in self.hidden if layer.matrix.shape[1] > 1]
        return bool(wide) and all(np.allclose(m, m[:, :1], rtol=1e-6, atol=0) for m in wide)

    @cached_property
    def weights(self) -> tuple[Array, Array]:
        """All the weights, at the start and now."""
        network = self.problem.network
        start, now = (
            np.concatenate([matrix.ravel() for matrix in network.weights(parameters)])
            for parameters in (self.problem.start.state.parameters, self.parameters)
        )
        return start, now

    @property
    def distance_moved(self) -> float:
        """How far the weights are from where they started, as a share of their size."""
        start, now = self.weights
        return size_of(now - start) / (size_of(start) or size_of(now) or 1)
