"""Many runs at once. Those that differ only in seed and learning rate train as one stack."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.data.dataset import Dataset
from playground.data.settings import DataSettings
from playground.engine.arrays import ROWS, UNITS, Array
from playground.engine.dense import NetworkTrainer
from playground.engine.passes import work_out
from playground.engine.training import State
from playground.runs.problem import GOOD_SCORE, Problem
from playground.runs.setup import Setup

MOST_NETWORKS = 500
MOST_WORK = 100 * 10**9  # rows × parameters × iterations over all networks: about two minutes
WORK_PER_ITERATION = 1000  # what even the smallest network costs
WORK_PER_STACK = 10_000  # for each iteration, however few networks share it
MOST_DATA_BYTES = 100_000_000  # over all versions of the data, when a data setting is varied
# A stack is kept small enough for the processor's cache, and for an iteration to fit in a turn.
NUMBERS_PER_STACK, MEASURING_PER_STACK = 2**17, 30_000_000
CURVE_STOPS = 50
TABLE_TOLERANCE = 0.1


@dataclass
class Outcome:
    """Filled in as training goes."""

    setup: Setup
    losses: Array  # training loss at each of the group's stops; NaN until reached
    finished: bool = False
    diverged: bool = False
    solved: bool = False
    loss: float = np.nan  # on the test rows if there are any
    loss_name: str = ""
    refusal: str = ""  # why it is not trained


class RunGroup:
    """All the setups must have the same source of data.

    With `may_have_gaps`, a setup that cannot be trained is passed over, and its outcome says why.
    """

    def __init__(self, setups: Sequence[Setup], may_have_gaps: bool = False) -> None:
        if len(setups) > MOST_NETWORKS:
            raise ValueError(f"That is {len(setups):,} networks, and the most is {MOST_NETWORKS}.")
        ends = [setup.settings.iterations for setup in setups]
        self.stops = np.union1d(np.geomspace(1, max(ends), CURVE_STOPS).round().astype(int), ends)
        self.outcomes = [Outcome(setup, np.full(len(self.stops), np.nan)) for setup in setups]
        self._stacks = list(_stacks_of(self.outcomes))
        refusals = [outcome.refusal for outcome in self.outcomes if outcome.refusal]
        if refusals and not (may_have_gaps and self._stacks):
            raise ValueError(refusals[0])
        self.work = sum(p.settings.iterations * _cost(p, len(s)) for p, s in self._stacks)
        if self.work > MOST_WORK:
            raise ValueError(
                f"That is {self.work / 1e9:,.0f} billion steps of work (rows × weights × "
                f"iterations × networks), and the most is {MOST_WORK // 10**9}. Use fewer "
                "iterations, points or seeds."
            )
        self.has_test = any(problem.test.rows for problem, _ in self._stacks)
        self.progress, self.finished = 0.0, False
        self._bursts = self._train()

    @property
    def solved_means(self) -> str:
        if all(problem.dataset.is_table for problem, _ in self._stacks):
            return f"every answer within {TABLE_TOLERANCE}"
        part, problem = "test" if self.has_test else "training", self._stacks[0][0]
        return f"{part} {problem.score_name} of {problem.write_score(GOOD_SCORE)} or more"

    def advance(self, deadline: float) -> bool:
        """Train until finished (True) or the deadline. Call it in a turn."""
        for work in self._bursts:
            self.progress += work / self.work
            if time.perf_counter() > deadline:
                return False
        self.progress, self.finished = 1.0, True
        return True

    @np.errstate(over="ignore")
    def results(self) -> bytes:
        """Of a finished group."""
        rows = [(o.loss, o.diverged, o.solved, o.losses) for o in self.outcomes]
        return np.array(rows, self._result_type).tobytes()

    def finish_with(self, results: bytes) -> None:
        """Take an equal group's results instead of training. Raises ValueError if they misfit."""
        rows: list[Any] = np.frombuffer(results, self._result_type).tolist()
        for outcome, row in list(zip(self.outcomes, rows, strict=True)):
            outcome.loss, outcome.diverged, outcome.solved, outcome.losses[:] = row
            outcome.finished = not outcome.refusal
        self.progress, self.finished, self._bursts = 1.0, True, iter(())

    @property
    def _result_type(self) -> np.dtype[np.void]:
        return np.dtype(f"<f8, ?, ?, ({len(self.stops)},)<f4")

    def _train(self) -> Iterator[int]:
        for problem, outcomes in self._stacks:
            yield from self._train_stack(problem, outcomes)

    def _train_stack(self, problem: Problem, outcomes: list[Outcome]) -> Iterator[int]:
        network, burst = problem.network, problem.burst(len(outcomes))
        seeds = [outcome.setup.settings.seed for outcome in outcomes]
        rates = [outcome.setup.settings.learning_rate for outcome in outcomes]
        start = State.starting_at(
            network.settings.optimizer, np.array([network.starting_parameters(s) for s in seeds])
        )
        trainer, made = NetworkTrainer(network, start, *problem.train, seeds, rates), 0
        for index, stop in enumerate(self.stops[self.stops <= problem.settings.iterations]):
            while count := min(burst, stop - made):
                trainer.train(count)
                made += count
                yield count * _cost(problem, len(outcomes))
            measures = problem.measure(trainer.parameters)
            for outcome, loss in zip(outcomes, measures.train_loss, strict=True):
                outcome.losses[index] = loss
        losses = measures.test_loss if problem.test.rows else measures.train_loss
        solved = (measures.test_score if problem.test.rows else measures.train_score) >= GOOD_SCORE
        if problem.dataset.is_table:
            outputs = work_out(network, trainer.parameters, problem.train.inputs).outputs
            solved = np.abs(outputs - problem.train.targets).max((UNITS, ROWS)) < TABLE_TOLERANCE
        for index, outcome in enumerate(outcomes):
            outcome.diverged = bool(trainer.diverged_at[index])
            outcome.solved = bool(solved[index]) and not outcome.diverged
            outcome.loss = float(losses[index])
            outcome.finished = True


def _stacks_of(outcomes: list[Outcome]) -> Iterator[tuple[Problem, list[Outcome]]]:
    """Each outcome is either in a stack or given its refusal."""
    alike: dict[object, list[Outcome]] = {}
    for outcome in outcomes:
        shape = replace(outcome.setup.settings, seed=0, learning_rate=1)
        alike.setdefault((outcome.setup.data, shape), []).append(outcome)
    datasets: dict[DataSettings, Dataset] = {}
    for group in alike.values():
        try:
            problem = Problem(_dataset_for(group[0].setup, datasets), group[0].setup.settings)
        except ValueError as refusal:
            for outcome in group:
                outcome.refusal = str(refusal)
            continue
        for outcome in group:
            outcome.loss_name = problem.loss_name
        numbers = problem.batch_rows * sum(problem.network.sizes) + problem.network.size
        at_once = max(
            1, min(NUMBERS_PER_STACK // numbers, MEASURING_PER_STACK // problem.measuring_work)
        )
        for first in range(0, len(group), at_once):
            yield problem, group[first : first + at_once]


def _dataset_for(setup: Setup, built: dict[DataSettings, Dataset]) -> Dataset:
    if setup.data not in built:
        held = sum(each.train.columns.nbytes + each.test.columns.nbytes for each in built.values())
        if held > MOST_DATA_BYTES:
            raise ValueError("This data is too large to hold in so many versions at once.")
        built[setup.data] = setup.source.build(setup.data)
    return built[setup.data]


def _cost(problem: Problem, networks: int) -> int:
    """Of one iteration of a stack."""
    each = problem.batch_rows * problem.work_per_row + WORK_PER_ITERATION
    return networks * each + WORK_PER_STACK
