"""A data set made ready for one kind of network, and how well parameters do on it."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from playground.data.dataset import Dataset, Rows
from playground.engine.arrays import ROWS, UNITS, Array
from playground.engine.encoding import Scaling
from playground.engine.mind import Mind
from playground.engine.network import Network
from playground.engine.passes import work_out
from playground.engine.scores import accuracy, r_squared
from playground.engine.settings import Settings
from playground.engine.training import State
from playground.runs.changes import Change, Neuron
from playground.runs.neurons import has_neuron

GOOD_SCORE = 0.95
MOST_MEASURED_ROWS = 2000  # of training and of test rows; beyond that, a fixed random sample
MOST_WORK_PER_ITERATION = 50_000_000  # rows in a batch × parameters: about 10 ms
WORK_PER_BURST = 4_000_000  # rows × parameters × iterations between looks at the clock
FLOAT16_COST = 30  # NumPy has no fast routines for it
NUMBERS_PER_PASS = 2**18
NEIGHBOURS, NEIGHBOUR_ROWS = 5, 600


class Encoded(NamedTuple):
    inputs: Array  # inputs × rows
    targets: Array  # outputs × rows

    def first(self, rows: int) -> Encoded:
        return Encoded(self.inputs[:, :rows], self.targets[:, :rows])

    @property
    def rows(self) -> int:
        return int(self.inputs.shape[ROWS])


class Measures(NamedTuple):
    """Losses are per row. A score is accuracy or R². Test figures are NaN with no test rows."""

    train_loss: Array
    test_loss: Array
    train_score: Array
    test_score: Array


def precision_cost(settings: Settings) -> int:
    return FLOAT16_COST if settings.dtype == "float16" else 1


class _EncodedData:
    """Runs that see the data the same way share this, since a large table fills 100 MB."""

    def __init__(self, dataset: Dataset, mind: Mind) -> None:
        self.dataset = dataset
        if dataset.scaled_alike and mind.settings.standardize and not mind.built:
            self._encode(dataset.train, mind)  # which fixes the rest of the encoding
            encoding = replace(
                mind.encoding, input_scaling=Scaling.shared_by(dataset.train.columns)
            )
            mind = Mind.restored(mind.settings, encoding, mind.state)
        self.train = self._encode(dataset.train, mind)
        self.test = self._encode(dataset.test, mind) if dataset.test else self.train.first(0)
        self.encoding = mind.encoding

    def _encode(self, rows: Rows, mind: Mind) -> Encoded:
        targets, classes = rows.targets, self.dataset.classes
        if classes and not mind.settings.uses_softmax:
            # The article knows only numbers: one 0-or-1 output for two classes, else one each.
            targets = np.equal.outer(targets, classes).astype(np.float64)
            targets = targets[:, 1:] if len(classes) == 2 else targets
        return Encoded(*mind.encode(self.dataset.inputs(rows.columns), targets))


_encoded: WeakValueDictionary[Hashable, _EncodedData] = WeakValueDictionary()


class Problem:
    def __init__(self, dataset: Dataset, settings: Settings, start: Mind | None = None) -> None:
        self.dataset, self.settings = dataset, settings
        key = (dataset, start.encoding if start else (settings.method, settings.standardize))
        data = _encoded.get(key) or _EncodedData(dataset, start or Mind(**vars(settings)))
        self._data = _encoded[key] = data
        self.train, self.test, self.encoding = data.train, data.test, data.encoding
        self.network = network = Network(settings, self.encoding.inputs, self.encoding.outputs)
        from_seed = State.starting_at(
            network.settings.optimizer, network.starting_parameters(settings.seed)
        )
        self.start = Mind.restored(settings, self.encoding, start.state if start else from_seed)
        self.batch_rows = self.rows_in_batch(settings)
        self.work_per_row = network.size * precision_cost(settings)
        self.check_work(settings)

    def rows_in_batch(self, settings: Settings) -> int:
        return min(settings.batch_size or self.train.rows, self.train.rows)

    def check_work(self, settings: Settings) -> None:
        rows, most = self.rows_in_batch(settings), MOST_WORK_PER_ITERATION // self.work_per_row
        if rows > most:
            slow = f" in float16, which costs {FLOAT16_COST} times as much"
            raise ValueError(
                f"Batches of {rows:,} rows are too much for a network of {self.network.size:,} "
                f"weights{slow * (precision_cost(settings) > 1)}: choose a batch size of at most "
                f"{most:,}, or a smaller network."
            )

    def check_changes(self, changes: Sequence[Change]) -> None:
        network, largest = self.network, float(np.finfo(self.settings.dtype).max)
        for neuron in (c.target for c in changes if isinstance(c.target, Neuron)):
            if not has_neuron(network, neuron):
                name = f"h{neuron.layer}.{neuron.unit}"
                raise ValueError(f"This run switches {name}, which this network does not have.")
        for place, value in ((c.target, c.value) for c in changes if isinstance(c.target, int)):
            if place >= network.size or not (self.settings.biases or network.is_weight[place]):
                raise ValueError(f"This run changes w{place}, which this network does not have.")
            if abs(value) > largest:
                raise ValueError(f"{value:g} is too large for {self.settings.dtype}.")

    def burst(self, networks: int = 1, settings: Settings | None = None) -> int:
        """Return how many iterations take about a millisecond."""
        work = networks * self.rows_in_batch(settings or self.settings) * self.work_per_row
        return max(1, WORK_PER_BURST // (work + 40_000))

    @property
    def trainer_bytes(self) -> int:
        """Return the bytes of a trainer's copy of the data and of its working."""
        working = 4 * (self.batch_rows * sum(self.network.sizes) + 2 * self.network.size)
        return 8 * (self.train.inputs.size + self.train.targets.size + working)

    def encode_columns(self, columns: Array) -> Array:
        return self.encoding.encode_inputs(self.dataset.inputs(columns))

    @property
    def output_names(self) -> list[str]:
        one_each = self.encoding.outputs == len(self.dataset.classes)
        return (
            [str(name) for name in self.dataset.classes] if one_each else [self.dataset.target_name]
        )

    @property
    def output_labels(self) -> list[str]:
        """Return a label for each output, since a bare 0 or 1 says too little beside a neuron."""
        target = self.dataset.target_name
        return [f"{target} is {name}" if name.isdigit() else name for name in self.output_names]

    @property
    def loss_name(self) -> str:
        if self.settings.uses_softmax:
            return "cross-entropy"
        scaled = self.settings.scales_targets
        return "½ scaled error²" if scaled else "½ error²"

    @property
    def score_name(self) -> str:
        return "accuracy" if self.dataset.classes else "R²"

    def write_score(self, score: float) -> str:
        if not np.isfinite(score):
            return "undefined"
        if not self.dataset.classes:
            return f"{score:.3g}".replace("-", "−")
        return f"{100 * score:.1f}".removesuffix(".0") + "%"

    @property
    def measuring_work(self) -> int:
        rows = (min(data.rows, MOST_MEASURED_ROWS) for data in (self.train, self.test))
        return sum(rows) * self.work_per_row

    @cached_property
    def neighbours_score(self) -> float:
        """Return the score of answering each training row from its nearest others.

        It needs no training, so it tells a network that is stuck from data that is just noisy.
        It is NaN if there are too few rows to ask.
        """
        inputs, targets = self.train.first(NEIGHBOUR_ROWS)
        if self.dataset.is_table or self.train.rows <= NEIGHBOURS:
            return np.nan
        with np.errstate(all="ignore"):
            distances = (
                np.square(inputs).sum(UNITS) - 2 * inputs.T @ inputs
            )  # plus a constant a row
            np.fill_diagonal(distances, np.inf)
            nearest = np.argpartition(distances, NEIGHBOURS)[:, :NEIGHBOURS]
            return float(self.score(targets[:, nearest].mean(-1), targets))

    def measure(self, parameters: Array) -> Measures:
        """Return one figure of each kind for every row of `parameters`."""
        train_loss, train_score = self._measure(parameters, self.train)
        test_loss, test_score = self._measure(parameters, self.test)
        return Measures(train_loss, test_loss, train_score, test_score)

    @np.errstate(all="ignore")
    def _measure(self, parameters: Array, data: Encoded) -> Array:
        figures = np.full((2, len(parameters)), np.nan)
        if not data.rows:
            return figures
        sample = data.first(MOST_MEASURED_ROWS)
        at_once = max(1, NUMBERS_PER_PASS // (sample.rows * sum(self.network.sizes[1:])))
        for first in range(0, len(parameters), at_once):
            part = slice(first, first + at_once)
            workspace = work_out(self.network, parameters[part], sample.inputs)
            losses = workspace.row_losses(sample.targets).mean(ROWS, np.float64)
            figures[:, part] = losses, self.score(workspace.outputs, sample.targets)
        return figures

    def score(self, outputs: Array, targets: Array) -> Array:
        return (accuracy if self.dataset.classes else r_squared)(outputs, targets)
