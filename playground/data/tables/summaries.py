"""Know the totals, means and the like in a table by their arithmetic, in any language."""

import numpy as np

from playground.data.tables.numerals import Numerals
from playground.engine.arrays import Array

MOST_SUMMARIES, COLUMNS_CHECKED, FEWEST_ROWS = 8, 8, 3
# How seldom rows of data would fit so well by luck: if their labels stand out too, and if not.
LUCK_IF_APART, LUCK = 0.2, 0.001


def subtotal_rows(grid: Array, numerals: Numerals, numeric: Array, mark: str) -> Array:
    """Where a column runs group, label, group, label, and each label's row sums up its group."""
    for labels in grid.T:
        starts = np.flatnonzero(np.diff(labels, prepend=-1))
        rows, sizes = starts[1::2], np.diff(starts)[::2]
        is_bare = numerals.is_number[labels[rows]] & (numerals.units[labels[rows]] == 0)
        if len(rows) < 2 or np.median(sizes) < 2 or is_bare.any():  # "4 Total" is a label, 4 is not
            continue
        numbers = numerals.read(grid[:, np.flatnonzero(numeric)[:COLUMNS_CHECKED]], mark)
        sums, written = np.add.reduceat(np.nan_to_num(numbers), starts)[:-1:2], numbers[rows]
        fits = np.isclose(written, sums, rtol=0.002).all(axis=0) & ((sums != 0).sum(axis=0) > 1)
        if fits.any() and not np.isin(labels[rows], labels[starts[::2]]).any():
            return rows
    return np.array([], int)


def summary_rows(grid: Array, numerals: Numerals, numeric: Array, mark: str) -> int:
    """How many of the last rows sum up the rows above them."""
    checked = np.flatnonzero(numeric & numerals.is_number[grid[-1]])[:COLUMNS_CHECKED]
    numbers = numerals.read(grid[:, checked].T, mark)
    repeats = np.array([len(set(cells)) <= len(cells) / 2 for cells in grid[:40].T.tolist()])
    found = []
    for count in range(1, 1 + min(MOST_SUMMARIES, len(grid) - FEWEST_ROWS) * bool(len(checked))):
        first = grid[-count]
        is_new = (grid[:-count] != first).all(axis=0) & ~numerals.is_number[first]
        is_new &= (first == 0) | ((grid[-count:] == first).sum(axis=0) == 1)
        apart = (is_new & np.where(numeric, numerals.is_word[first], repeats | (first == 0))).any()
        cells = [_luck(n[:-count], n[-count:], apart, is_new.any()) for n in numbers]
        luck = _luck_of_rows(np.array(cells))
        found += [(luck, count)] if luck < (LUCK_IF_APART if apart else LUCK) else []
    return min(found, default=(1, 0))[1]


def _luck_of_rows(cells: Array) -> float:
    """Each row is one statistic throughout, though beside totals there may be means and ratios."""
    fits, misfits = np.isfinite(cells).any(axis=1).sum(axis=0), np.isinf(cells).all(axis=1)
    has_total = (cells == 0).any(axis=(0, 1)) & (fits >= misfits.sum(axis=0))
    rows = np.where(has_total, 0, np.nanprod(np.where(cells == 0, 1, cells), axis=0))
    if not fits.all() or np.isinf(rows).all(axis=0).any():
        return np.inf
    by_statistic = dict(zip(rows.argmin(axis=0), rows.min(axis=0), strict=True))  # each counts once
    return float(np.prod([*by_statistic.values()]))


def _luck(column: Array, values: Array, apart: bool, labelled: bool) -> Array:
    """statistics × values: the chance of lying so near by luck, or infinity if it is not near."""
    data = column[~np.isnan(column)]
    if len(data) < FEWEST_ROWS or not (spread := data.std()):
        return np.full((9, len(values)), np.nan)
    decimals = np.array([values.round(places) != values for places in range(8)], int).sum(axis=0)
    slack = np.maximum(0.6 * 10.0**-decimals, 1e-4 * spread)
    is_finer = (decimals > 0) & (not (data % 1).any())  # a fraction under whole numbers
    step = 0 if labelled else np.gcd.reduce(data.clip(-1e18, 1e18).astype(int))  # round numbers
    chance = np.minimum(1, 4 * np.maximum(slack, step) / spread) / np.where(is_finer, 100, 1)
    moments = [data.sum(), data.mean(), spread, data.std(ddof=1), data.var(ddof=1)]
    ranks = [data.min(), data.max(), np.median(data), len(data)]
    # An ordinary row often equals one of the ranks, so they count only under a label that is apart.
    luck = np.where(np.c_[[True] * len(moments) + [apart] * len(ranks)], chance, 1)
    luck[abs(values - np.c_[moments + ranks]) > slack] = np.inf
    is_total = abs(values - data.sum()) <= slack * np.sqrt(len(data))  # each row may be rounded
    leap = 2 if labelled else 5  # a series may double, or run 1, 2, 3, 4, 10
    luck[0, is_total & (abs(values) > leap * (abs(data).max() + slack))] = 0
    return np.asarray(np.where(np.isnan(values), np.nan, luck))
