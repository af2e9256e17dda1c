"""Input columns and a target, and how they become the numbers that a network is fed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import isqrt
from typing import Any

import numpy as np

from playground.data.dataset import Dataset, Origin, Rows, Source, split_indices
from playground.data.settings import DataSettings
from playground.data.tables.column import Column
from playground.data.tables.limits import LONGEST_LABEL, MOST_CLASSES, TableError, check_size
from playground.data.tables.plane import telling_plane
from playground.data.tables.wording import counted, listed, quoted, shortened
from playground.engine.arrays import Array

# Each input's name, and its labels if it has any.
type Categories = tuple[tuple[str, tuple[str, ...]], ...]
SPLIT_SETTINGS = ("test_share", "data_seed")
SMALL_TABLE = {
    "optimizer": "adam",
    "learning_rate": 0.01,
    "hidden_units": 8,
    "iterations": 1000,
    "l2": 0.001,
}
PICTURES = {
    "activator": "relu",
    "optimizer": "adam",
    "learning_rate": 0.005,
    "hidden_units": 32,
    "batch_size": 64,
    "iterations": 1500,
    "l2": 0.001,  # fades the random starting weights, so that what is left looks like strokes
    "dtype": "float32",  # a third quicker, with the same scores
}
MOST_CELLS_IN_ONE_BATCH = 10_000
FEWEST_TO_TELL = 12  # rows; in fewer, an input may match the target by chance
SMALLEST_SIDE = 4  # of a picture


@dataclass(frozen=True, eq=False)
class Examples:
    title: str
    columns: tuple[Column, ...]
    target: Column  # with no value missing
    task: str
    reading_notes: tuple[str, ...] = ()
    drawn: bool = False
    origin: tuple[tuple[Column, ...], Array] | None = None  # a file's columns, and the rows kept
    pictures: bool = False  # the inputs are the pixels of a square, row by row

    def __post_init__(self) -> None:
        name, distinct = quoted(self.target.name), self.target.distinct
        if self.task not in ("classification", "regression"):
            raise TableError(f"task must be classification or regression, not {self.task!r}")
        if distinct < 2:
            raise TableError(f"{name} is the same in every row, so there is nothing to learn.")
        if self.task == "regression" and self.target.categories:
            raise TableError(f"{name} holds text, so its task must be classification.")
        if self.task == "classification" and distinct > MOST_CLASSES:
            cure = "Choose another target." if self.target.categories else "Choose regression."
            raise TableError(
                f"{name} has {distinct:,} different values, and the limit is {MOST_CLASSES} "
                f"classes. {cure}"
            )
        if any(len(label) > LONGEST_LABEL for label in self.target.categories):
            raise TableError(f"{name} has a label of over {LONGEST_LABEL} characters. Shorten it.")
        if self.pictures and (objection := objection_to_pictures(self.columns)):
            raise TableError(objection)
        check_size(len(self), self._width, "With an input for each category, this table")

    def __len__(self) -> int:
        return len(self.target.values)

    @property
    def picture_width(self) -> int:
        return isqrt(len(self.columns)) if self.pictures else 0

    @cached_property
    def inputs(self) -> Array:
        """rows × features, unscaled. Nothing is held out here, so all rows decide the filling."""
        return self._encoded(slice(None), slice(None))

    @property
    def input_names(self) -> tuple[str, ...]:
        return _names_of(self._categories(slice(None)))

    @cached_property
    def targets(self) -> Array:
        values = self.target.values
        if self.target.categories:
            return np.asarray(np.array(self.target.categories)[values.astype(int)])
        return values.astype(int) if self.task != "regression" and self.target.is_whole else values

    @cached_property
    def notes(self) -> list[str]:
        """Each decision that was made about the table, with its count."""
        notes = [*self.giveaways, *self.reading_notes]
        if side := self.picture_width:
            first, last = (quoted(self.columns[place].name) for place in (0, -1))
            notes.append(
                f"Read each row as a picture of {side} × {side} pixels, line by line from {first} "
                f"at the top left to {last} at the bottom right."
            )
        if texts := [column for column in self.columns if column.categories]:
            each = [f"{quoted(c.name)} ({counted(c.distinct, 'value')})" for c in texts]
            notes.append(
                f"Gave each category its own input, 1 in its rows, else 0: {listed(each)}."
            )
        for is_text, filling in ((False, "median"), (True, "commonest value")):
            gappy = [c for c in self.columns if c.missing and bool(c.categories) == is_text]
            if gappy:
                total = counted(sum(column.missing for column in gappy), "missing value")
                each = [f"{column.missing:,} in {quoted(column.name)}" for column in gappy]
                notes.append(f"Filled {total} with the column's {filling}: {listed(each)}.")
        if self.task == "classification":
            labels, counts = np.unique(self.targets, return_counts=True)
            if lone := [quoted(label) for label in labels[counts == 1]]:
                notes.append(
                    f"Found {counted(len(lone), 'label')} in only one row, which cannot be both "
                    f"learned and tested: {listed(lone)}."
                )
        return notes

    @cached_property
    def giveaways(self) -> tuple[str, ...]:
        may_tell = len(self.columns) > 1 and not (self.drawn or self.pictures)
        names = [quoted(c.name) for c in self.columns if may_tell and _restates(c, self.target)]
        note = f"gives the answer away: it restates {quoted(self.target.name)}. Leave it out"
        return tuple(f"{name} {note} to see what the other inputs can tell." for name in names[:3])

    def split(self, settings: DataSettings) -> Dataset:
        """Training and test rows, filled and encoded by what the training rows alone hold."""
        train, test = split_indices(self.target.values, self.task, settings)
        learned, held = (Rows(self._encoded(r, train), self.targets[r]) for r in (train, test))
        categories = self._categories(train)
        names = _names_of(categories)
        needs_plane = len(names) > 2 and not (self.drawn or self.pictures)
        plane = telling_plane(learned, self.task) if needs_plane else (0, 1)
        columns, kept = self.origin or ((*self.columns, self.target), np.arange(len(self)))
        origin = Origin(columns, kept[np.concatenate([train, test])], categories, self.giveaways)
        parts = learned, held, settings.features, plane, self.picture_width, origin
        return Dataset(names, self.target.name, self.task, *parts, scaled_alike=self.pictures)

    @property
    def starting(self) -> dict[str, Any]:
        """Settings that suit a table of this size."""
        starting: dict[str, Any] = dict(SMALL_TABLE)
        if len(self) * self._width > MOST_CELLS_IN_ONE_BATCH:
            starting |= {"batch_size": 128, "hidden_units": 16, "iterations": 3000, "l2": 1e-4}
        if self.pictures:
            starting = dict(PICTURES)
        if len(self) < 10:  # a truth table has no row to spare
            starting["test_share"] = 0.0
        return starting

    @property
    def _width(self) -> int:
        return sum(len(column.categories) or 1 for column in self.columns)

    def _categories(self, known: Array | slice) -> Categories:
        return tuple((c.name, tuple(_categories_in(c, known).values())) for c in self.columns)

    def _encoded(self, rows: Array | slice, known: Array | slice) -> Array:
        features = []
        for column in self.columns:
            values = column.values[rows]
            if column.missing:
                values = np.where(np.isnan(values), _filling(column.take(known)), values)
            if column.categories:  # one that the known rows lack gets a 0 in every column
                features += [values == place for place in _categories_in(column, known)]
            else:
                features.append(values)
        return np.array(features, np.float64).T


def objection_to_pictures(columns: Sequence[Column]) -> str:
    """Why these inputs cannot be the pixels of a square picture, or nothing if they can."""
    if others := [quoted(column.name) for column in columns if column.kind != "number"]:
        return f"Pictures need every input to be a number. Leave out {listed(others)}."
    side = max(isqrt(len(columns)), SMALLEST_SIDE)
    if side * side == len(columns):
        return ""
    return (
        f"Pictures need a square number of inputs, such as {side**2} ({side} × {side}) or "
        f"{(side + 1) ** 2} ({side + 1} × {side + 1}), and this table has {len(columns):,}."
    )


def _restates(column: Column, target: Column) -> bool:
    """Whether it is the target under other labels, or in other units."""
    known = ~np.isnan(column.values)
    given, answers = column.values[known], target.values[known]
    if len(given) < max(FEWEST_TO_TELL, len(known) / 2) or not (given.std() and answers.std()):
        return False
    if column.distinct == target.distinct <= len(given) / 4:
        return len(np.unique(given + 1j * answers)) == column.distinct  # counts the pairs
    is_measured = not (column.categories or target.categories)
    return bool(is_measured and abs(np.corrcoef(given, answers)[0, 1]) > 0.9999)


def _names_of(categories: Categories) -> tuple[str, ...]:
    return tuple(
        f"{name} = {shortened(label, LONGEST_LABEL)}" if labels else name
        for name, labels in categories
        for label in labels or [""]
    )


def _categories_in(column: Column, rows: Array | slice) -> dict[int, str]:
    if not column.categories:
        return {}
    places = np.flatnonzero(np.bincount(column.take(rows).present.astype(int))).tolist() or [0]
    return {place: column.categories[place] for place in places}


def _filling(column: Column) -> float:
    if column.categories:
        return float(np.bincount(column.present.astype(int), minlength=1).argmax())
    return float(np.median(column.present)) if len(column.present) else 0.0


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnSource(Source):
    """A visitor's data."""

    examples: Callable[[], Examples]


DRAWING = {
    "optimizer": "adam",
    "learning_rate": 0.03,
    "hidden_layers": 2,
    "hidden_units": 8,
    "iterations": 1000,
    "test_share": 0.2,
}


def source_of(examples: Examples) -> OwnSource:
    uses = (*SPLIT_SETTINGS, "features") if examples.drawn else SPLIT_SETTINGS
    starting = DRAWING if examples.drawn else examples.starting
    build = lru_cache(maxsize=1)(examples.split)
    return OwnSource(
        examples.title,
        examples.task,
        build,
        uses,
        starting,
        is_pictures=bool(examples.picture_width),
        examples=lambda: examples,
    )
