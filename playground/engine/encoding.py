"""Between a caller's rows and labels, and the scaled columns that a network works on."""

import contextlib
import reprlib
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from playground.engine.arrays import Array
from playground.engine.checking import as_labels, as_numbers
from playground.engine.columns import ColumnNames, column_names, in_order
from playground.engine.settings import Settings

MOST_CLASSES = 1000


@dataclass(frozen=True, eq=False)
class Scaling:
    mean: Array
    spread: Array

    @classmethod
    def none(cls, shape: tuple[int, ...]) -> Self:
        return cls(np.zeros(shape), np.ones(shape))

    @classmethod
    def fitted_to(cls, rows: Array) -> Self:
        # Measuring in units of the largest value keeps the squares from overflowing.
        largest = np.abs(rows).max(axis=0)
        unit = np.where(largest > 0, largest, 1)
        shrunk = rows / unit
        spread = shrunk.std(axis=0) * unit
        # A column that varies by rounding error alone is a constant, and is not blown up.
        return cls(shrunk.mean(axis=0) * unit, np.where(spread > 1e-14 * unit, spread, unit))

    @classmethod
    def shared_by(cls, rows: Array) -> Self:
        """Return one scaling for all columns.

        By itself, a pixel that is seldom inked would be blown up.
        """
        one = cls.fitted_to(rows.reshape(-1))
        return cls(np.full(rows.shape[1], one.mean), np.full(rows.shape[1], one.spread))

    def apply(self, rows: Array) -> Array:
        scaled: Array = (rows - self.mean) / self.spread
        return scaled

    def undo(self, rows: Array) -> Array:
        unscaled: Array = rows * self.spread + self.mean
        return unscaled


@dataclass(frozen=True, eq=False)
class Encoding:
    """An encoding turns data into a network's numbers. It is fitted once, to the first rows."""

    input_scaling: Scaling
    target_scaling: Scaling  # shaped like one row's target; it leaves probabilities as they are
    classes: tuple[Hashable, ...] = ()
    input_names: ColumnNames = ()  # if the rows came in a data frame
    target_names: ColumnNames = ()  # likewise, if there are several targets

    @classmethod
    def fitted_to(
        cls, settings: Settings, inputs: Array, targets: Any, input_names: ColumnNames
    ) -> Self:
        def scaling(rows: Array, wanted: bool) -> Scaling:
            return Scaling.fitted_to(rows) if wanted else Scaling.none(rows.shape[1:])

        input_scaling = scaling(inputs, settings.standardize)
        if settings.uses_softmax:
            classes = _classes_of(as_labels(targets))
            return cls(input_scaling, Scaling.none((len(classes),)), classes, input_names)
        numbers = as_numbers("targets", targets)
        target_scaling = scaling(numbers, settings.scales_targets)
        target_names = column_names(targets) if target_scaling.mean.size > 1 else ()
        return cls(input_scaling, target_scaling, (), input_names, target_names)

    @property
    def inputs(self) -> int:
        return self.input_scaling.mean.size

    @property
    def outputs(self) -> int:
        return self.target_scaling.mean.size

    def encode_inputs(self, rows: Array) -> Array:
        """Return the scaled inputs, as inputs × rows."""
        if rows.shape[1] != self.inputs:
            raise ValueError(
                f"inputs must have {self.inputs} values a row, as the network does, "
                f"not {rows.shape[1]}"
            )
        return self.input_scaling.apply(rows).T

    def encode_targets(self, targets: Any) -> Array:
        """Return the targets as outputs × rows.

        A label becomes 1 for its class and 0 for the others.
        """
        if self.classes:
            place = {label: index for index, label in enumerate(self.classes)}
            try:
                indices = [place[label] for label in as_labels(targets)]
            except KeyError as unknown:
                raise ValueError(
                    f"targets must be among the classes first learned, "
                    f"{reprlib.repr(list(self.classes))}, not {unknown}"
                ) from None
            return np.equal.outer(np.arange(self.outputs), indices).astype(np.float64)
        numbers = as_numbers("targets", in_order("targets", targets, self.target_names))
        numbers = numbers.reshape(len(numbers), -1)
        if numbers.shape[1] != self.outputs:
            raise ValueError(
                f"targets must have {self.outputs} values a row, as the network does, "
                f"not {numbers.shape[1]}"
            )
        return self.target_scaling.apply(numbers).T

    def decode(self, outputs: Array) -> Array:
        """Turn outputs × rows into a row of probabilities, or a target, for each row."""
        return self.target_scaling.undo(outputs.T.reshape(-1, *self.target_scaling.mean.shape))


def _classes_of(labels: list[Any]) -> tuple[Hashable, ...]:
    classes = list(dict.fromkeys(labels))
    if not 2 <= len(classes) <= MOST_CLASSES:
        raise ValueError(
            f"targets must hold 2 to {MOST_CLASSES:,} different labels, not {len(classes):,}; "
            "to predict a number use task='regression'"
        )
    with contextlib.suppress(TypeError):  # labels of mixed types stay in order of appearance
        classes = sorted(classes)
    return tuple(classes)
