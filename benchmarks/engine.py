"""Mind.learn beside scikit-learn's MLP, with the same shape, batch and number of updates."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.report import Result, median_ms
from playground import Mind
from playground.engine.arrays import Array

RATE = 0.01


class Case(NamedTuple):
    rows: int
    inputs: int
    classes: int
    hidden: tuple[int, ...]
    activator: str
    optimizer: str
    batch: int
    updates: int

    def __str__(self) -> str:
        shape = "-".join(map(str, (self.inputs, *self.hidden, self.classes)))
        batch = "full batch" if self.batch == self.rows else f"batch {self.batch}"
        return f"{self.rows:,} rows, {shape} {self.activator}, {self.optimizer}, {batch}"


CASES = [
    Case(4, 2, 2, (3,), "tanh", "sgd", 4, 3000),
    Case(50, 2, 2, (4,), "sigmoid", "momentum", 50, 3000),
    Case(200, 2, 2, (8,), "tanh", "sgd", 200, 2000),
    Case(150, 4, 3, (8,), "relu", "adam", 150, 2000),
    Case(200, 2, 2, (8, 8), "tanh", "sgd", 10, 4000),
    Case(500, 2, 3, (16,), "relu", "adam", 10, 4000),
    Case(500, 2, 2, (16,), "relu", "sgd", 500, 1000),
    Case(500, 2, 2, (16,), "tanh", "sgd", 500, 1000),
    Case(500, 2, 2, (16, 16), "tanh", "adam", 500, 1000),
    Case(2000, 10, 3, (32,), "tanh", "adam", 2000, 200),
    Case(5000, 10, 2, (32, 32), "relu", "sgd", 5000, 60),
    Case(5000, 20, 5, (64, 64), "relu", "adam", 5000, 40),
    Case(5000, 20, 5, (64,), "relu", "adam", 200, 1000),
]


def results() -> Iterator[Result]:
    for case in CASES:
        # By default it shuffles even a full batch, which is needless work that we do not do.
        is_full = case.batch == case.rows
        learners: list[Callable[..., object]] = [_ours, partial(_theirs, shuffle=not is_full)]
        if is_full:
            learners.append(partial(_theirs, shuffle=True))
        runs = [partial(learn, case, *_data(case)) for learn in learners]
        times = [[median_ms(run, 1) for run in runs] for _ in range(5)]
        ours, theirs, *by_default = np.median(times, axis=0)
        unit = "×" + "".join(f" ({each / ours:.1f}× with its shuffle on)" for each in by_default)
        what = f"{case}: {1000 * ours / case.updates:,.0f} µs an update"
        yield Result(what, theirs / ours, unit, at_least=5 if case.rows <= 500 else 2)
    small = Case(2000, 5, 3, (16,), "tanh", "sgd", 2000, 200)
    for what, large in (
        ("rows", small._replace(rows=20_000, batch=20_000)),
        ("iterations", small._replace(updates=2000)),
    ):
        before, after = (median_ms(partial(_ours, case, *_data(case))) for case in (small, large))
        yield Result(f"Ten times the {what}", after / before, "× the time", at_most=11)
    mind, rows = _ours(small, *_data(small)), _data(small._replace(rows=100_000))[0]
    yield Result("Predict one row", 1000 * median_ms(lambda: mind.predict(rows[0]), 99), "µs")
    yield Result("Predict 100,000 rows", median_ms(lambda: mind.predict(rows)), "ms")


def _data(case: Case) -> tuple[Array, Array]:
    labels = np.arange(case.rows) % case.classes
    return np.random.default_rng(0).normal(labels[:, None], size=(case.rows, case.inputs)), labels


def _ours(case: Case, inputs: Array, labels: Array) -> Mind:
    mind = Mind(
        hidden_units=case.hidden,
        activator=case.activator,
        optimizer=case.optimizer,
        batch_size=case.batch,
        iterations=case.updates,
        learning_rate=RATE,
    )
    return mind.learn(inputs, labels)


def _theirs(case: Case, inputs: Array, labels: Array, shuffle: bool) -> None:
    epochs = case.updates * case.batch // case.rows
    model = MLPClassifier(
        case.hidden,
        case.activator.replace("sigmoid", "logistic"),
        solver="adam" if case.optimizer == "adam" else "sgd",
        momentum=0.9 if case.optimizer == "momentum" else 0,
        nesterovs_momentum=False,
        alpha=0,
        batch_size=case.batch,
        learning_rate_init=RATE,
        max_iter=epochs,
        n_iter_no_change=epochs,
        shuffle=shuffle,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(inputs, labels)
    assert model.n_iter_ == epochs
