"""Every setting of a network: its name, default, range and help, in one table."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from playground.engine.activators import ACTIVATORS, Activator
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.own_activators import checked
from playground.engine.softmax import SOFTMAX_METHODS
from playground.engine.value_types import (
    Choice,
    Number,
    Switch,
    Whole,
    WholeOrAll,
    WholePerLayer,
    check_fields,
    setting,
    table_of,
)

MOST_HIDDEN_LAYERS = 6
PENALTY_STOPS = (0.0, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)
SEEDS = Whole(0, 2**32 - 1)
PRECISIONS = ("float16", "float32", "float64")
NUMPY_PRECISIONS = {
    form: name for name in PRECISIONS for form in (getattr(np, name), np.dtype(name))
}
ARTICLE_DEFAULTS = {"biases": False, "init": "normal", "standardize": False, "optimizer": "sgd"}


class ActivatorChoice(Choice):
    """The choice is a name or an `Activator`.

    Links and files hold only text, and so only a name.
    """

    def clean(self, value: Any) -> Any:
        if isinstance(value, Activator):
            return next((name for name, row in ACTIVATORS.items() if row is value), value)
        return super().clean(value)

    def hint(self, refused: Any) -> str:
        return (
            "; a function needs its slope: Activator(function, slope)" if callable(refused) else ""
        )


@dataclass(frozen=True, kw_only=True)
class Settings:
    activator: str | Activator = setting(  # noqa: RUF009
        "tanh",
        "Activator",
        ActivatorChoice(tuple(ACTIVATORS), aliases={"htan": "tanh"}),
        "The bend each hidden unit applies to its sum; without one, only straight lines are drawn.",
        option_labels={name: activator.label for name, activator in ACTIVATORS.items()},
    )
    learning_rate: float = setting(
        0.7,
        "Learning rate",
        Number(1e-9, 1000),
        "How far each update moves the weights: too small crawls, too large overshoots.",
        stops=(1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5, 0.7, 1.0, 3.0, 10.0, 30.0),
    )
    iterations: int = setting(
        10_000,
        "Iterations",
        Whole(1, 10**9),
        "How many times the weights are updated.",
        stops=(10, 30, 100, 300, 1000, 2000, 3000, 5000, 10_000, 30_000, 100_000),
    )
    hidden_units: int | tuple[int, ...] = setting(
        3,
        "Hidden units",
        WholePerLayer(1, 1024, MOST_HIDDEN_LAYERS),
        "Neurons in each hidden layer; more of them can draw more intricate shapes.",
        stops=(1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64),
    )
    hidden_layers: int = setting(
        1,
        "Hidden layers",
        Whole(0, MOST_HIDDEN_LAYERS),
        "Layers between the inputs and the outputs; each builds on the shapes of the one before.",
    )
    seed: int = setting(
        0,
        "Seed",
        SEEDS,
        "Picks the starting weights, batches and dropout; the same seed gives the same run.",
        group="Training",
    )
    task: str = setting(
        "classification",
        "Task",
        Choice(("classification", "regression")),
        "Whether the network names a class or predicts a number.",
    )
    method: str = setting(
        "standard",
        "Method",
        Choice(("standard", "article")),
        "Standard is today's practice; article is Steven Miller's Mind, with no biases or scaling, "
        "the activator on the output too, and squared error summed over the rows.",
        group="Training",
    )
    optimizer: str = setting(
        "sgd",
        "Optimizer",
        Choice(tuple(OPTIMIZERS)),
        "How a gradient becomes a step: as it is (sgd), with a running start (momentum), "
        "or sized for each weight (adam, which wants a much smaller learning rate).",
        group="Training",
    )
    batch_size: int | None = setting(
        None,
        "Batch size",
        WholeOrAll(1, 10**9),
        "Rows looked at for each update; fewer is quicker but noisier.",
        stops=(1, 2, 5, 10, 20, 32, 64, 128, 256, None),
        group="Training",
    )
    l1: float = setting(
        0.0,
        "L1 regularisation",
        Number(0, 10),
        "A steady pull on every weight towards zero, which removes the ones that help least.",
        stops=PENALTY_STOPS,
        group="Training",
    )
    l2: float = setting(
        0.0,
        "L2 regularisation",
        Number(0, 10),
        "A pull towards zero that grows with the weight, which smooths the picture.",
        stops=PENALTY_STOPS,
        group="Training",
    )
    dropout: float = setting(
        0.0,
        "Dropout",
        Number(0, 0.95),
        "The share of hidden units that each row goes without, picked anew at every update, so "
        "that no unit can lean on another. Predictions use them all.",
        stops=(0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8),
        group="Training",
    )
    init: str = setting(
        "auto",
        "Starting weights",
        Choice(("auto", "xavier", "he", "normal", "zeros")),
        "How widely the first weights are scattered; auto suits the activator, and zeros shows "
        "why they must differ.",
        group="Network",
    )
    biases: bool = setting(
        True,
        "Biases",
        Switch(),
        "A bias lets a neuron move its boundary away from the origin.",
        group="Network",
    )
    standardize: bool = setting(
        True,
        "Standardise",
        Switch(),
        "Shift and scale each input, and a numeric target, to mean 0 and spread 1.",
        group="Network",
    )
    dtype: str = setting(
        "float64",
        "Precision",
        Choice(PRECISIONS, aliases=NUMPY_PRECISIONS),
        "The kind of number that all of the network's arithmetic is done in.",
        group="Network",
    )
    softmax_method: str = setting(
        "max_trick",
        "Softmax",
        Choice(tuple(SOFTMAX_METHODS)),
        "The max trick cannot overflow; the naive formula does once the network is sure enough.",
        group="Network",
        option_labels={"max_trick": "max trick"},
    )

    def __post_init__(self) -> None:
        check_fields(self, SETTINGS)
        if len(self.hidden_sizes) != self.hidden_layers:
            raise ValueError(
                f"hidden_units lists {len(self.hidden_sizes)} layers but hidden_layers is "
                f"{self.hidden_layers}; give one number, or one for each layer"
            )
        if isinstance(self.hidden_units, tuple) and len(set(self.hidden_units)) < 2:
            # The same shape has one spelling, so that equal settings compare equal.
            units = (*self.hidden_units, SETTINGS["hidden_units"].default)[0]
            object.__setattr__(self, "hidden_units", units)

    @classmethod
    def of(cls, **given: Any) -> Self:
        """Return settings from the values given, with the defaults that those values imply."""
        for name in given.keys() - SETTINGS.keys():
            raise ValueError(f"{name} is not a setting; the settings are {', '.join(SETTINGS)}")
        given = {name: SETTINGS[name].check(value) for name, value in given.items()}
        return cls(**implied_by(given) | given)

    @property
    def activator_in_use(self) -> Activator:
        given = self.activator
        return checked(given) if isinstance(given, Activator) else ACTIVATORS[given]

    @property
    def hidden_sizes(self) -> tuple[int, ...]:
        if isinstance(self.hidden_units, tuple):
            return self.hidden_units
        return (self.hidden_units,) * self.hidden_layers

    @property
    def follows_article(self) -> bool:
        """Say whether the method is the article's.

        Use the properties below for what that changes.
        """
        return self.method == "article"

    @property
    def activates_output(self) -> bool:
        """Say whether the last layer applies the activator, as the hidden layers do."""
        return self.follows_article

    @property
    def sums_row_losses(self) -> bool:
        """Say whether a batch's loss is the sum of its rows' losses, and not their mean."""
        return self.follows_article

    @property
    def drops_units(self) -> bool:
        return self.dropout > 0 and self.hidden_layers > 0

    @property
    def dropout_scale(self) -> float:
        """Return what the units that are kept are multiplied by."""
        return 1 / (1 - self.dropout)

    @property
    def uses_softmax(self) -> bool:
        return self.task == "classification" and not self.activates_output

    @property
    def uses_naive_softmax(self) -> bool:
        return self.uses_softmax and self.softmax_method == "naive"

    @property
    def scales_targets(self) -> bool:
        """Say whether targets are standardised.

        Only a plain sum, with no activator, can reach them all.
        """
        return self.standardize and not (self.uses_softmax or self.activates_output)


SETTINGS = table_of(Settings)


def implied_by(given: dict[str, Any]) -> dict[str, Any]:
    """Return the defaults that depend on another setting."""
    implied = dict(ARTICLE_DEFAULTS) if given.get("method") == "article" else {}
    if isinstance(given.get("hidden_units"), tuple):
        implied["hidden_layers"] = len(given["hidden_units"])
    return implied
