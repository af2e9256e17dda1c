"""Two networks alike in everything but their softmax, trained until the naive one overflows."""

import time
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from playground.data.dataset import Dataset
from playground.engine.arrays import UNITS, Array
from playground.engine.dense import NetworkTrainer
from playground.engine.settings import Settings
from playground.pages.softmax.data_sets import BLOBS, SPIRALS
from playground.pages.softmax.logits import Logits, as_held
from playground.runs.problem import Problem
from playground.server.turns import take_turns


@dataclass(frozen=True)
class TwinPlan:
    data_name: str
    dataset: Dataset
    settings: Settings  # its `iterations` is how long the naive twin is given to fail


TWIN_PLANS = {
    "float16": TwinPlan(
        "three spirals",
        SPIRALS,
        Settings(
            dtype="float16",
            activator="relu",
            hidden_units=24,
            optimizer="momentum",
            learning_rate=0.4,
            iterations=500,
        ),
    ),
    # float32's edge is eight times as far, so it takes depth and unscaled inputs to get there.
    "float32": TwinPlan(
        "three unscaled blobs",
        BLOBS,
        Settings(
            dtype="float32",
            activator="relu",
            hidden_layers=4,
            hidden_units=32,
            init="xavier",
            standardize=False,
            optimizer="adam",
            learning_rate=0.03,
            iterations=200,
        ),
    ),
}


class Twin:
    """One network, with a record of every iteration from 0 up to and including any that fails."""

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self.problem = Problem(dataset, settings)
        self.trainer = NetworkTrainer(
            self.problem.network, self.problem.start.state, *self.problem.train
        )
        self.parameters: list[Array] = []
        self.losses: list[float] = []
        self.largest_logits: list[float] = []
        self._record()

    @property
    def last(self) -> int:
        return len(self.losses) - 1

    @property
    def failed(self) -> bool:
        return bool(self.trainer.diverged_at)

    def step(self) -> None:
        self.trainer.train(1)
        self._record()

    def accuracy(self, iteration: int) -> float:
        return float(self.problem.measure(self.parameters[iteration][None]).train_score[0])

    def failing_row(self) -> tuple[int, Logits] | None:
        """The first training row whose probabilities are NaN, and its logits."""
        last_layer = self.trainer.workspace.last
        for row in np.flatnonzero(np.isnan(last_layer.result).any(UNITS)).tolist():
            return row, as_held(last_layer.sum[:, row])
        return None

    def _record(self) -> None:
        trainer = self.trainer
        # The trainer undoes a failing update, but its workspace still holds that update's pass.
        self.parameters.append((trainer.refused if self.failed else trainer.parameters).copy())
        self.losses.append(float(trainer.workspace.loss(trainer.batch.targets)))
        self.largest_logits.append(float(trainer.workspace.last.sum.max()))


class Twins:
    def __init__(self, dtype: str, seed: int) -> None:
        self.plan = plan = TWIN_PLANS[dtype]
        self.is_ready = False
        self.naive, self.max_trick = (
            Twin(plan.dataset, replace(plan.settings, seed=seed, softmax_method=method))
            for method in ("naive", "max_trick")
        )

    @property
    def by_method(self) -> dict[str, Twin]:
        return {"naive": self.naive, "max_trick": self.max_trick}

    def train_until(self, deadline: float) -> bool:
        """True once the survivor has gone twice as far as its twin, or neither has failed."""
        while not self._finished:
            if time.perf_counter() > deadline:
                return False
            for twin in self.by_method.values():
                if not twin.failed:
                    twin.step()
        return True

    @property
    def _finished(self) -> bool:
        end = 2 * self.naive.last if self.naive.failed else self.plan.settings.iterations
        return self.max_trick.failed or self.max_trick.last >= end


def trained_twins(dtype: str, seed: int) -> Twins:
    twins = _shared_twins(dtype, seed)
    if not twins.is_ready:
        twins.is_ready = take_turns(twins.train_until, float("inf"))
    return twins


@lru_cache(maxsize=16)
def _shared_twins(dtype: str, seed: int) -> Twins:
    return Twins(dtype, seed)
