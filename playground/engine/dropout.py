"""Dropout: at each update, every row of the batch goes without a random few hidden units.

The units that are kept are scaled up to make up for the others. So on average the next layer gets
what it would from all of them, and prediction can use every unit just as it is.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Network

DROPOUT_STREAM = 8
# Each update draws from its own stretch of the seed's stream, this far on from the one before.
# It is the length of the stream ÷ the golden ratio, which keeps the stretches well apart.
STRETCH = 0x9E3779B97F4A7C15F39CC0605CEDC835
STREAM_LENGTH = 2**128


def kept_units(network: Network, seed: int, iteration: int, rows: int) -> list[Array]:
    """Return units × rows for each hidden layer, true for those kept in the update from
    `iteration`."""
    return [kept[0] for kept in next(upcoming_kept_units(network, [seed], iteration, rows))]


def upcoming_kept_units(
    network: Network, seeds: Sequence[int], start: int, rows: int
) -> Iterator[list[Array]]:
    """Yield `kept_units` at `start`, `start + 1`, …, each as seeds × units × rows.

    They depend on seed and iteration alone, so a run can be picked up anywhere. They are drawn row
    by row, so the first rows are the same however many follow.
    """
    edges = [0, *accumulate(network.sizes[1:-1])]
    distinct, places = np.unique(seeds, return_inverse=True)  # a sweep's runs share their seed
    streams = [np.random.PCG64([int(seed), DROPOUT_STREAM]) for seed in distinct]
    randoms = [np.random.Generator(s.advance(start * STRETCH % STREAM_LENGTH)) for s in streams]
    draws = np.empty((len(streams), rows, edges[-1]))
    while True:
        for stream, random, own_draws in zip(streams, randoms, draws, strict=True):
            random.random(out=own_draws)
            stream.advance(STRETCH - own_draws.size)
        kept = (draws >= network.settings.dropout).mT.take(places, axis=0)
        yield [kept[:, first:last] for first, last in pairwise(edges)]
