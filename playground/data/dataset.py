"""A data set as the pages use it: named columns, split into training and test rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from uuid import uuid4

import numpy as np

from playground.data.settings import FEATURES, DataSettings, Feature
from playground.data.tables.column import Column
from playground.engine.arrays import Array

SPLIT_STREAM = 3
MOST_TABLE_ROWS = 8
PENS = ("A", "B", "C", "D")  # the classes of a drawing


@dataclass(frozen=True, eq=False)
class Rows:
    columns: Array  # rows × columns, unscaled numbers
    targets: Array  # a label or a number for each row

    def __len__(self) -> int:
        return len(self.targets)

    def take(self, indices: Array | slice) -> Rows:
        return Rows(self.columns[indices], self.targets[indices])


@dataclass(frozen=True, eq=False)
class Origin:
    """The table behind a data set, as its owner knows it."""

    columns: tuple[Column, ...]  # all of them, whether used or not
    rows: Array  # the place in those of each training row, then of each test row
    inputs: tuple[tuple[str, tuple[str, ...]], ...]  # each one's name, and its categories if any
    giveaways: tuple[str, ...] = ()  # a note on each input that restates the target


@dataclass(frozen=True, eq=False)
class Dataset:
    column_names: tuple[str, ...]
    target_name: str
    task: str
    train: Rows
    test: Rows
    features: tuple[str, ...] = ()  # extra inputs, made from the first two columns
    plane: tuple[int, int] = (0, 1)  # the two columns that show the data best
    picture_width: int = 0  # set if the columns are the pixels of a picture, row by row
    origin: Origin | None = None  # set if the rows come from a table
    scaled_alike: bool = False  # standardising gives all of the columns one mean and one spread

    @cached_property
    def classes(self) -> tuple[Any, ...]:
        return () if self.task == "regression" else tuple(np.unique(self.train.targets).tolist())

    @cached_property
    def marks(self) -> tuple[int, ...]:
        """Which colour and shape each class has. A pen keeps its own, whichever others are used."""
        if all(label in PENS for label in self.classes):
            return tuple(PENS.index(label) for label in self.classes)
        return tuple(range(len(self.classes)))

    @property
    def is_table(self) -> bool:
        """So few rows, and none held out, that they can all be listed."""
        return not self.test and len(self.train) <= MOST_TABLE_ROWS and len(self.column_names) <= 2

    @property
    def input_names(self) -> tuple[str, ...]:
        return (*self.column_names, *(feature.label for feature in self._features))

    def inputs(self, columns: Array) -> Array:
        """What the network is fed for these rows: their columns, then the extra features."""
        extras = [feature.of(columns[:, 0], columns[:, -1]) for feature in self._features]
        return np.column_stack([columns, *extras]) if extras else columns

    def held_categories(self, plane: tuple[int, ...]) -> dict[str, int]:
        """For each text input, the column of its commonest category that is not on the plane."""
        return {
            name: max(others, key=lambda column: self._totals[column])
            for name, columns in self._category_columns.items()
            if (others := [column for column in columns if column not in plane])
        }

    def rows_on(self, plane: tuple[int, ...], points: Array) -> Array:
        """Rows that could exist, one for each point of the plane.

        Other numbers are at their medians. A text input has exactly one category: the one on an
        axis where that is over a half, and otherwise the one that is held.
        """
        rows = np.tile(self._medians, (len(points), 1))
        for columns in self._category_columns.values():
            rows[:, columns] = 0
        rows[:, list(self.held_categories(plane).values())] = 0.5
        rows[:, plane[: points.shape[1]]] = points[:, : len(plane)]
        for columns in self._category_columns.values():
            rows[:, columns] = np.eye(len(columns))[rows[:, columns].argmax(axis=1)]
        return rows

    @cached_property
    def _medians(self) -> Array:
        return np.asarray(np.median(self.train.columns[:2000], axis=0))

    @cached_property
    def _totals(self) -> Array:
        return np.asarray(self.train.columns.sum(axis=0))

    @cached_property
    def _category_columns(self) -> dict[str, range]:
        found, start = {}, 0
        for name, labels in self.origin.inputs if self.origin else ():
            if labels:
                found[name] = range(start, start + len(labels))
            start += len(labels) or 1
        return found

    @property
    def _features(self) -> list[Feature]:
        has_y = len(self.column_names) > 1
        return [FEATURES[name] for name in self.features if has_y or not FEATURES[name].needs_y]


@dataclass(frozen=True, eq=False)
class Source:
    """Something the visitor can pick as the data set."""

    title: str
    task: str
    build: Callable[[DataSettings], Dataset]
    uses: tuple[str, ...]  # the data settings that `build` heeds
    starting: Mapping[str, Any] = field(default_factory=dict)  # for untouched controls
    id: str = field(default_factory=lambda: uuid4().hex)
    is_pictures: bool = False

    def data_settings(self, chosen: Mapping[str, Any]) -> DataSettings:
        values = {**self.starting, **chosen}
        return DataSettings(**{name: values[name] for name in self.uses if name in values})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Source) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)


def split_indices(targets: Array, task: str, settings: DataSettings) -> tuple[Array, Array]:
    """Training and test row numbers. Each class, or each range of a number, gets its fair share.

    Every class keeps at least one training row. Both parts come shuffled, so the first rows of
    either are a fair sample of it.
    """
    random = np.random.default_rng([settings.data_seed, SPLIT_STREAM])
    shuffled = random.permutation(len(targets))
    ranks = np.unique(targets, return_inverse=True)[1]
    by_target = shuffled[np.argsort(ranks[shuffled], kind="stable")]
    # Walking along the sorted rows, a row is held out each time the running share ticks over.
    test_rows = round(settings.test_share * len(targets))
    running = (np.arange(len(targets) + 1) * test_rows + len(targets) // 2) // len(targets)
    held_out = np.zeros(len(targets), bool)
    held_out[by_target] = np.diff(running) > 0
    groups = ranks if task == "classification" else np.zeros_like(ranks)
    untrained = np.setdiff1d(groups, groups[~held_out])
    held_out[[np.argmax(groups == group) for group in untrained]] = False
    return shuffled[~held_out[shuffled]], shuffled[held_out[shuffled]]


def split(rows: Rows, task: str, settings: DataSettings) -> tuple[Rows, Rows]:
    train, test = split_indices(rows.targets, task, settings)
    return rows.take(train), rows.take(test)
