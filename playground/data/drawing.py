"""Points that a visitor draws on a plane."""

from collections import deque
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from playground.data.dataset import PENS, Dataset
from playground.data.tables.column import Column
from playground.data.tables.examples import Examples
from playground.engine.arrays import Array
from playground.engine.checking import as_numbers

EDGE = 6.0  # the plane runs from −EDGE to EDGE, a little beyond the toy sets
ERASER_RADIUS = 0.7
MOST_POINTS = 2000
MOST_UNDOS, MOST_UNDO_POINTS = 100, 10 * MOST_POINTS


class Drawing:
    """`points` has a row of x, y and pen for each point. A change makes a new array."""

    def __init__(self, points: Array) -> None:
        self.points = points
        self._earlier: deque[Array] = deque(maxlen=MOST_UNDOS)

    @classmethod
    def of(cls, rows: Sequence[Sequence[float]]) -> Self:
        points = as_numbers("points", rows[:MOST_POINTS]) if rows else np.empty((0, 3))
        if points.shape[1:] != (3,) or not np.isin(points[:, 2], range(len(PENS))).all():
            raise ValueError("a point is an x, a y and a pen")
        return cls(points)

    @classmethod
    def restored(cls, versions: list[Any] | None) -> Self:
        first, *later = map(cls.of, versions or [[]])
        for version in later:
            first.change_to(version.points)
        return first

    def to_kept(self) -> list[Any]:
        """The points, after those that one Undo would bring back."""
        return [points.tolist() for points in [*self._earlier, self.points][-2:]]

    def stroke(self, path: Sequence[Sequence[float]], pen: int | None) -> None:
        """Add a point at each place, up to MOST_POINTS in all. With no pen, erase around each."""
        places = as_numbers("path", path[:MOST_POINTS]).reshape(-1, 2).clip(-EDGE, EDGE).round(2)
        if pen is None:
            distances = np.linalg.norm(self.points[:, None, :2] - places, axis=-1)
            self.change_to(self.points[(distances > ERASER_RADIUS).all(axis=1)])
        elif pen in range(len(PENS)):
            new = np.column_stack([places, np.full(len(places), pen)])
            self.change_to(np.concatenate([self.points, new])[:MOST_POINTS])

    def change_to(self, points: Array) -> None:
        if not np.array_equal(points, self.points):
            self._earlier.append(self.points)
            self.points = points
            while sum(map(len, self._earlier)) > MOST_UNDO_POINTS:
                self._earlier.popleft()

    def undo(self) -> None:
        if self._earlier:
            self.points = self._earlier.pop()

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def pens_used(self) -> list[int]:
        return sorted(set(self.points[:, 2].astype(int).tolist()))

    def examples(self) -> Examples:
        x, y, pens = self.points.T
        columns, target = (
            (Column("x", x), Column("y", y)),
            Column("class", pens, PENS, kind="category"),
        )
        return Examples("Your drawing", columns, target, "classification", drawn=True)


def points_drawn_in(examples: Examples) -> Array | None:
    """The reverse of `Drawing.examples`, or None if no drawing gives these."""
    if not examples.drawn or len(examples.columns) != 2 or examples.target.categories != PENS:
        return None
    points = np.column_stack([column.values for column in (*examples.columns, examples.target)])
    return points if len(points) <= MOST_POINTS and (abs(points) <= EDGE).all() else None


def points_of(toy: Dataset) -> Array:
    """A toy set of classes on a plane, as points to draw on."""
    parts = [np.column_stack([rows.columns, rows.targets]) for rows in (toy.train, toy.test)]
    return np.asarray(np.concatenate(parts).clip(-EDGE, EDGE).round(2))
