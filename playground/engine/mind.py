"""Mind: a network that you hand rows to, and ask for predictions."""

import time
import warnings
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import ROWS, Array
from playground.engine.checking import as_labels, as_numbers, refuse_measurements
from playground.engine.columns import column_names, in_order
from playground.engine.dense import NetworkTrainer
from playground.engine.encoding import Encoding, Scaling
from playground.engine.network import Network
from playground.engine.passes import work_out
from playground.engine.scores import accuracy, names_classes, r_squared
from playground.engine.settings import MOST_HIDDEN_LAYERS, SETTINGS, Settings
from playground.engine.training import State
from playground.progress import report, shown

SECONDS_PER_REPORT = 0.05
ROWS_PER_PASS = 2048  # keeps a long prediction's working inside the processor's cache
# The other settings have shaped the weights, the scaling or the optimizer's memory.
ADJUSTABLE = ("learning_rate", "iterations", "batch_size", "l1", "l2", "dropout", "softmax_method")
ALWAYS_SHOWN = ("activator", "learning_rate")


class DivergenceWarning(UserWarning):
    """Training stopped early because the next update would have overflowed."""


class Progress(NamedTuple):
    iteration: int
    loss: float  # of the weights as they now are, on the next batch


class Gradients(NamedTuple):
    """These say how the loss changes with each number in `Mind.weights` and `Mind.biases`."""

    weights: list[Array]
    biases: list[Array]


class Mind:
    """A Mind is a feed-forward network. `Settings` lists its keywords, defaults and ranges.

    `weights` gives matrices to start from, one inputs × units matrix per layer. Each setting
    is also an attribute, and the `ADJUSTABLE` ones can be assigned at any time.
    """

    # Set by the first rows the network is given, which decide its numbers of inputs and outputs.
    encoding: Encoding
    network: Network
    state: State

    def __init__(self, *, weights: Sequence[ArrayLike] | None = None, **settings: Any) -> None:
        self._given_weights = [] if weights is None else _as_weights(weights)
        self._settings = _settings_for(self._given_weights, settings)
        self._task_is_given = "task" in settings
        self.diverged_at: int | None = None
        if self._given_weights and self.settings.activates_output:
            inputs, outputs = len(self._given_weights[0]), self._given_weights[-1].shape[1]
            if not self.settings.standardize:  # nothing is left to learn from the data
                self._build(Encoding(Scaling.none((inputs,)), Scaling.none((outputs,))))

    @classmethod
    def restored(cls, settings: Settings, encoding: Encoding, state: State) -> Self:
        """Return a network that stands exactly where another one did."""
        mind = cls()
        mind._settings, mind.encoding, mind.state = settings, encoding, state
        mind.network = Network(settings, encoding.inputs, encoding.outputs)
        return mind

    def learn(self, inputs: ArrayLike, targets: Any) -> Self:
        """Make `iterations` weight updates, carrying on from any made before."""
        trainer = self._trainer(inputs, targets)
        try:
            with shown("Learning"):
                _train_and_report(trainer, self.settings.iterations)
        finally:  # an interrupted run keeps what it has learned
            self._catch_up(trainer)
        return self

    def steps(self, inputs: ArrayLike, targets: Any) -> Iterator[Progress]:
        """Learn, but pause after each update. Leave the loop to stop early."""
        trainer = self._trainer(inputs, targets)
        for _ in range(self.settings.iterations):
            if trainer.network is not self.network:  # a setting was assigned inside the loop
                trainer = self._trainer(inputs, targets)
            trainer.train(1)
            self._catch_up(trainer)
            if self.diverged:
                return
            yield Progress(trainer.iteration, float(trainer.model.batch_loss()))

    @np.errstate(all="ignore")
    def predict(self, inputs: ArrayLike) -> Array:
        """Return class probabilities in the order of `classes`, or numbers shaped like the
        targets."""
        self._require_built()
        rows = self._rows(inputs)
        columns = self.encoding.encode_inputs(np.atleast_2d(rows))
        predictions = self.encoding.decode(self._outputs(columns))
        if self.classes:
            predictions = predictions.astype(self.settings.dtype, copy=False)
        return predictions if rows.ndim == 2 else predictions[0]

    def loss(self, inputs: ArrayLike, targets: Any) -> float:
        """Return the loss that training lowers, without dropout or any L1 or L2 penalty."""
        self._require_built()
        columns, wanted = self.encode(inputs, targets)
        network, parameters = self.network, self.state.parameters
        return sum(
            share * float(work_out(network, parameters, part).loss(part_wanted))
            for part, part_wanted, share in self._shared_out(columns, wanted)
        )

    @np.errstate(all="ignore")
    def score(self, inputs: ArrayLike, targets: Any) -> float:
        """Return the share of rows given the right class, or R² if the task is regression."""
        self._require_built()
        columns, wanted = self.encode(inputs, targets)
        if self.settings.task == "regression":
            return float(r_squared(self._outputs(columns), wanted))
        if not names_classes(wanted):
            raise ValueError(
                "targets must name classes to have an accuracy: each a 0 or a 1, or a row of 0s "
                "with one 1. For R², make the Mind with task='regression'"
            )
        return float(accuracy(self._outputs(columns), wanted))

    @np.errstate(all="ignore")
    def gradients(self, inputs: ArrayLike, targets: Any) -> Gradients:
        """Return the gradients of `loss` at the present weights.

        Like those, they are in scaled units.
        """
        columns, wanted = self.encode(inputs, targets)
        network, parameters = self.network, self.state.parameters
        total = np.zeros(network.size)
        for part, part_wanted, share in self._shared_out(columns, wanted):
            total += share * work_out(network, parameters, part, part_wanted).gradient.astype(float)
        gradient = total.astype(parameters.dtype)
        return Gradients(network.weights(gradient), network.biases(gradient))

    def encode(self, inputs: ArrayLike, targets: Any) -> tuple[Array, Array]:
        """Return the data as the network sees it.

        The first call fixes the scaling and the classes.
        """
        rows = self._rows(inputs)
        if rows.ndim != 2:
            raise ValueError("inputs must be a list of rows, such as [[0, 1], [1, 0]]")
        encoding = self.encoding if self.built else self._first_encoding(inputs, rows, targets)
        columns, wanted = encoding.encode_inputs(rows), encoding.encode_targets(targets)
        if wanted.shape[ROWS] != len(rows):
            raise ValueError(
                f"targets must have one entry for each of the {len(rows)} rows of inputs, "
                f"not {wanted.shape[ROWS]}"
            )
        if not self.built:
            self._build(encoding)
        return columns, wanted

    @property
    def settings(self) -> Settings:
        return self._settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        for name in SETTINGS.keys() - ADJUSTABLE:
            if getattr(settings, name) != getattr(self._settings, name):
                raise ValueError(
                    f"{name} is fixed once a Mind is made, so make a new one; only "
                    f"{', '.join(ADJUSTABLE)} can be changed"
                )
        self._settings = settings
        if self.built:
            self.network = Network(settings, self.encoding.inputs, self.encoding.outputs)

    @property
    def built(self) -> bool:
        return hasattr(self, "state")

    @property
    def weights(self) -> list[Array]:
        """Return a copy of each layer's inputs × units matrix."""
        if not self.built:
            return [matrix.copy() for matrix in self._given_weights]
        return self.network.weights(self.state.parameters.copy())

    @property
    def biases(self) -> list[Array]:
        return self.network.biases(self.state.parameters.copy()) if self.built else []

    @property
    def classes(self) -> list[Hashable]:
        return list(self.encoding.classes) if self.built else []

    @property
    def iteration(self) -> int:
        return self.state.iteration if self.built else 0

    @property
    def diverged(self) -> bool:
        return self.diverged_at is not None

    def __repr__(self) -> str:
        settings = self.settings
        sizes = self.network.sizes if self.built else ("?", *settings.hidden_sizes, "?")
        usual = vars(Settings.of(method=settings.method)) | {"method": SETTINGS["method"].default}
        named = [
            f"{name}={value!r}"
            for name, value in vars(settings).items()
            if name in ALWAYS_SHOWN or (value != usual[name] and not name.startswith("hidden_"))
        ]
        progress = f"at iteration {self.iteration:,}" if self.iteration else "untrained"
        if self.diverged:
            progress += f", diverged at {self.diverged_at:,}"
        return f"<Mind {' → '.join(map(str, sizes))}, {progress}: {', '.join(named)}>"

    def _outputs(self, columns: Array) -> Array:
        parts = _in_parts(columns)
        outputs = [work_out(self.network, self.state.parameters, part).outputs for part in parts]
        return np.concatenate(outputs, ROWS)

    def _shared_out(self, columns: Array, wanted: Array) -> Iterator[tuple[Array, Array, float]]:
        """Return the rows in parts, each with how much its loss counts towards the whole."""
        for part, part_wanted in zip(_in_parts(columns), _in_parts(wanted), strict=True):
            share = part.shape[ROWS] / columns.shape[ROWS]
            yield part, part_wanted, 1 if self.settings.sums_row_losses else share

    def _rows(self, inputs: ArrayLike) -> Array:
        names = self.encoding.input_names if self.built else ()
        return as_numbers("inputs", in_order("inputs", inputs, names))

    def _first_encoding(self, inputs: ArrayLike, rows: Array, targets: Any) -> Encoding:
        if self.settings.uses_softmax and not self._task_is_given:
            refuse_measurements(as_labels(targets))
        return Encoding.fitted_to(self.settings, rows, targets, column_names(inputs))

    def _build(self, encoding: Encoding) -> None:
        network = Network(self.settings, encoding.inputs, encoding.outputs)
        parameters = network.starting_parameters(self.settings.seed)
        for weights, given in zip(network.weights(parameters), self._given_weights, strict=False):
            if given.shape != weights.shape:
                raise ValueError(
                    f"weights must fit this data's {encoding.inputs} inputs and {encoding.outputs} "
                    f"outputs: a matrix of shape {weights.shape} is needed, not {given.shape}"
                )
            weights[...] = given
        self.encoding, self.network = encoding, network
        self.state = State.starting_at(network.settings.optimizer, parameters)

    def _require_built(self) -> None:
        if not self.built:
            raise ValueError("this Mind has seen no data yet: call learn(inputs, targets) first")

    def _trainer(self, inputs: ArrayLike, targets: Any) -> NetworkTrainer:
        columns, wanted = self.encode(inputs, targets)
        return NetworkTrainer(self.network, self.state, columns, wanted)

    def _catch_up(self, trainer: NetworkTrainer) -> None:
        self.state = trainer.state
        self.diverged_at = int(trainer.diverged_at) or None
        if self.diverged:
            naive = self.settings.uses_naive_softmax
            cure = "softmax_method='max_trick'" if naive else "a lower learning_rate"
            warnings.warn(
                f"training diverged: iteration {self.diverged_at:,} overflowed, so the network "
                f"keeps its last finite weights. Try {cure}.",
                DivergenceWarning,
                stacklevel=3,
            )


def _in_parts(columns: Array) -> list[Array]:
    return np.split(columns, range(ROWS_PER_PASS, columns.shape[ROWS], ROWS_PER_PASS), ROWS)


def _train_and_report(trainer: NetworkTrainer, iterations: int) -> None:
    """Train in bursts, which grow until reporting progress between them costs nothing."""
    done, burst = 0, 1
    while done < iterations and not trainer.diverged_at:
        report(done / iterations)
        began = time.perf_counter()
        trainer.train(min(burst, iterations - done))
        done += burst
        if time.perf_counter() - began < SECONDS_PER_REPORT:
            burst *= 2


def _setting_attribute(name: str) -> property:
    def assign(mind: Mind, value: Any) -> None:
        mind.settings = replace(mind.settings, **{name: value})

    return property(lambda mind: getattr(mind.settings, name), assign, doc=SETTINGS[name].help)


for _name in SETTINGS.keys() - vars(Mind).keys():  # `biases` already means the values
    setattr(Mind, _name, _setting_attribute(_name))


def _as_weights(weights: Sequence[ArrayLike]) -> list[Array]:
    wanted = f"a list of 1 to {MOST_HIDDEN_LAYERS + 1} inputs × units matrices, one for each layer"
    if not isinstance(weights, list | tuple) or not 1 <= len(weights) <= MOST_HIDDEN_LAYERS + 1:
        raise ValueError(f"weights must be {wanted}")
    matrices = [as_numbers(f"weights[{i}]", matrix).copy() for i, matrix in enumerate(weights)]
    for index, matrix in enumerate(matrices):
        if matrix.ndim != 2:
            raise ValueError(f"weights must be {wanted}, but weights[{index}] is a flat list")
        if index and len(matrix) != (units := matrices[index - 1].shape[1]):
            raise ValueError(
                f"weights[{index}] must have {units} rows, one for each unit of the layer before, "
                f"not {len(matrix)}"
            )
    return matrices


def _settings_for(weights: list[Array], given: dict[str, Any]) -> Settings:
    if not weights:
        return Settings.of(**given)
    sizes = tuple(matrix.shape[1] for matrix in weights[:-1])
    settings = Settings.of(**{"hidden_units": sizes, "hidden_layers": len(sizes)} | given)
    if settings.hidden_sizes != sizes:
        raise ValueError(
            f"weights have hidden layers of {list(sizes)} units, but hidden_units and "
            f"hidden_layers ask for {list(settings.hidden_sizes)}"
        )
    return settings
