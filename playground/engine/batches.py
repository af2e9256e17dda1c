"""The rows for each update: all of them, or the next few in an order that is shuffled each pass."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from playground.engine.arrays import ROWS, Array

SHUFFLE_STREAM = 2
# Starting a shuffle costs a dozen updates, so a small table gets several passes' worth at once.
ROWS_PER_SHUFFLE = 2048
NUMBERS_PER_FETCH = 2**17


class Batch:
    """A batch holds the rows for one update.

    `load_next` refills the same `inputs` and `targets`.
    """

    def __init__(
        self,
        inputs: Array,
        targets: Array,
        size: int | None,
        stack: tuple[int, ...],
        seeds: Sequence[int],
        start: int,
    ) -> None:
        table = np.concatenate([inputs, targets], dtype=inputs.dtype)
        self._upcoming = None
        if size and size < table.shape[ROWS]:
            self._upcoming = mini_batches(table.T.copy(), size, seeds, start)
            table = np.empty((*stack, len(table), size), table.dtype)
        self._table = np.ascontiguousarray(table)
        self.inputs = self._table[..., : len(inputs), :]
        self.targets = self._table[..., len(inputs) :, :]

    def load_next(self) -> None:
        if self._upcoming:
            self._table[...] = next(self._upcoming)


def mini_batches(rows: Array, size: int, seeds: Sequence[int], start: int) -> Iterator[Array]:
    """Yield batches `start`, `start + 1`, … of `rows`, each as seeds × columns × size.

    A batch depends on its seed and number alone, so a run can be picked up at any iteration.
    """
    passes = math.ceil(ROWS_PER_SHUFFLE / len(rows))
    per_shuffle = passes * len(rows) // size
    per_fetch = max(1, NUMBERS_PER_FETCH // (len(seeds) * size * rows.shape[1]))
    ordered = np.broadcast_to(np.arange(len(rows)), (passes, len(rows)))
    first_shuffle, skip = divmod(start, per_shuffle)
    for shuffle in count(first_shuffle):
        shufflers = [np.random.default_rng([seed, SHUFFLE_STREAM, shuffle]) for seed in seeds]
        order = np.stack([random.permuted(ordered, axis=1).ravel() for random in shufflers])
        batches = order[:, : per_shuffle * size].reshape(len(seeds), -1, size).swapaxes(0, 1)
        for first in range(skip, per_shuffle, per_fetch):
            yield from rows.take(batches[first : first + per_fetch], axis=0).mT
        skip = 0
