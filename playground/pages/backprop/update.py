"""One update of one network, with all of the engine's working kept."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from playground.engine.arrays import ROWS, Array
from playground.engine.dense import NetworkTrainer
from playground.engine.dropout import kept_units
from playground.engine.mind import Mind
from playground.engine.network import Network
from playground.engine.passes import work_out
from playground.engine.training import State
from playground.runs.changes import Neuron
from playground.runs.names import Names
from playground.runs.neurons import learning_mask, outgoing
from playground.runs.problem import Encoded
from playground.runs.run import Run

NUDGE = 1e-6


@dataclass(frozen=True, eq=False)
class Subject:
    """A network to work on, with its training rows."""

    network: Network
    state: State
    rows: Encoded
    names: Names
    off: tuple[Neuron, ...] = ()  # the neurons that are switched off

    @classmethod
    def by_hand_example(cls, learning_rate: float = 1) -> Self:
        """The XOR pass from Part One of Steven Miller's article, with its row first."""
        weights = [[[0.8, 0.4, 0.3], [0.2, 0.9, 0.5]], [[0.3], [0.5], [0.9]]]
        mind = Mind(
            method="article", activator="sigmoid", learning_rate=learning_rate, weights=weights
        )
        rows = Encoded(*mind.encode([[1, 1], [1, 0], [0, 1], [0, 0]], [0, 1, 1, 0]))
        return cls(mind.network, mind.state, rows, Names(mind.network, ("x", "y"), ("out",)))

    @classmethod
    def of_run(cls, run: Run, iteration: int) -> Self:
        problem, state = run.problem, run.state_at(iteration)
        settings = run.recipe.settings_at(state.iteration)
        network = Network(settings, problem.encoding.inputs, problem.encoding.outputs)
        off = tuple(run.recipe.off_at(state.iteration))
        return cls(network, state, problem.train, Names.of(problem), off)

    def with_parameter(self, index: int, value: float) -> Self:
        parameters = self.state.parameters.copy()
        with np.errstate(over="ignore"):
            parameters[index] = value
        if not np.isfinite(parameters[index]):
            raise ValueError(f"{value:g} is too large for {parameters.dtype}")
        return replace(self, state=replace(self.state, parameters=parameters))

    def place_of(self, layer: int, source: int, unit: int) -> int:
        """Where a weight or bias is among the parameters."""
        return int(self.network.matrices(np.arange(self.network.size))[layer][source, unit])

    def is_held_at_zero(self, place: int) -> bool:
        return any(place in outgoing(self.network, neuron) for neuron in self.off)

    @property
    def learning(self) -> Array:
        """For each parameter, whether an update may change it."""
        return learning_mask(self.network, self.off)

    @property
    def batch_rows(self) -> int:
        return min(self.network.settings.batch_size or self.rows.rows, self.rows.rows)


class Update:
    """The next update, from one training row or (`row=None`) from the batch training would use."""

    def __init__(self, subject: Subject, row: int | None) -> None:
        network, state, rows = subject.network, subject.state, subject.rows
        if row is not None:
            rows = Encoded(rows.inputs[:, [row]], rows.targets[:, [row]])
        trainer = NetworkTrainer(network, state, *rows, learning=subject.learning)
        self.subject = subject
        self.batch = Encoded(trainer.batch.inputs[:-1].copy(), trainer.batch.targets.copy())
        # Every pass here goes without the same units, since the gradient is that network's.
        settings = network.settings
        kept = kept_units(network, settings.seed, state.iteration, self.rows)
        self.kept = kept if settings.drops_units else []
        self.before = work_out(network, state.parameters, *self.batch, kept=self.kept)
        self.gradient = trainer.gradient.copy()  # unlike the worksheet's, with L1 and L2 in it
        trainer.train(1)
        self.diverges = bool(trainer.diverged_at)
        self.next = replace(subject, state=trainer.state)
        self.parameters = trainer.refused if self.diverges else trainer.parameters
        self.after = work_out(network, self.parameters, self.batch.inputs, kept=self.kept)

    @property
    def rows(self) -> int:
        return int(self.batch.inputs.shape[ROWS])

    @np.errstate(all="ignore")
    def measured_slopes(self, place: int) -> tuple[float, float]:
        """The loss's slope just below and just above a parameter, found by nudging it."""
        parameters = self.subject.state.parameters.astype(np.float64)
        nudge = NUDGE * max(1, abs(parameters[place]))
        nudged = np.tile(parameters, (3, 1))
        nudged[:, place] += [-nudge, 0, nudge]
        passes = work_out(self.subject.network, nudged, self.batch.inputs, kept=self.kept)
        below, above = np.diff(passes.loss(self.batch.targets)) / nudge
        return float(below), float(above)
