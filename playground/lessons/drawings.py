"""Data, networks and landscapes as the insides of a square SVG."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from playground.charts.style import BLUE, GREY, TRAINING, class_colour
from playground.data.dataset import Dataset, Rows
from playground.data.pictures import ink_of
from playground.engine.arrays import Array
from playground.pages.descent.landscapes import Landscape
from playground.pages.descent.timeline import map_of

SIDE, MARGIN = 400, 28
MOST_UNITS, INK_LEVELS = 8, 4


def data(dataset: Dataset, most_points: int, pictures_across: int) -> str:
    if dataset.picture_width:
        return _pictures(dataset, pictures_across)
    return _points(dataset, most_points)


def _points(dataset: Dataset, most: int) -> str:
    def places(rows: Rows) -> Array:
        if len(dataset.column_names) == 1 and not dataset.classes:
            return np.column_stack([rows.columns, rows.targets])
        return rows.columns[:, dataset.plane]

    parts = [rows.take(slice(most)) for rows in (dataset.train, dataset.test)]
    every = np.vstack([places(rows) for rows in parts])
    drawing = f'<rect width="{SIDE}" height="{SIDE}" fill="none" stroke="{GREY}"/>'
    for rows, is_filled in zip(parts, (True, False), strict=True):
        shares = (places(rows) - every.min(0)) / np.ptp(every, axis=0)
        spots = MARGIN + shares * (SIDE - 2 * MARGIN)
        kinds = (
            np.searchsorted(dataset.classes, rows.targets)
            if dataset.classes
            else np.zeros(len(rows), int)
        )
        for kind in np.unique(kinds).tolist():
            # Every other class is square, so that colour is not the only difference.
            mark = "m-3.5-3.5h7v7h-7z" if kind % 2 else "m-4 0a4 4 0 1 0 0-.1z"
            path = "".join(f"M{x:.0f} {SIDE - y:.0f}{mark}" for x, y in spots[kinds == kind])
            colour = class_colour(kind) if dataset.classes else TRAINING
            fill = colour if is_filled else "none"
            drawing += f'<path d="{path}" fill="{fill}" stroke="{colour}" stroke-width="1.5"/>'
    return drawing


def _pictures(dataset: Dataset, across: int) -> str:
    ink = ink_of(dataset, dataset.train.columns[: across**2])
    padded = np.zeros((across**2, ink.shape[1]))
    padded[: len(ink)] = ink
    tiles = padded.reshape(across, across, -1, dataset.picture_width)
    sheet = np.hstack(list(np.hstack(list(np.pad(tiles, ((0, 0), (0, 0), (1, 1), (1, 1)))))))
    return _shades(np.rint(sheet * INK_LEVELS).astype(int), 'opacity="0.4"')


def _shades(levels: Array, style: str) -> str:
    """A grid of whole numbers, with one coat of paint for each level."""
    coats = []
    for level in range(1, int(levels.max()) + 1):
        rows, edges = np.nonzero(np.diff(np.pad(levels >= level, ((0, 0), (1, 1)))))
        runs = zip(rows[::2], edges[::2], edges[1::2], strict=True)
        path = "".join(f"M{left} {row}H{right}v1H{left}" for row, left, right in runs)
        coats.append(f'<path d="{path}" {style}/>')
    return f'<g transform="scale({SIDE / max(levels.shape):.4f})">{"".join(coats)}</g>'


def network(sizes: Sequence[int]) -> str:
    shown = [min(size, MOST_UNITS) for size in sizes]
    gap = min(110, (SIDE - 2 * MARGIN) / max(shown))
    radius = min(24, 0.3 * gap)
    columns = [
        [(round(x), round(SIDE / 2 + gap * (unit - (count - 1) / 2))) for unit in range(count)]
        for x, count in zip(
            np.linspace(2 * MARGIN, SIDE - 2 * MARGIN, len(sizes)), shown, strict=True
        )
    ]
    edges = "".join(
        f"M{x} {y}L{to_x} {to_y}"
        for before, after in pairwise(columns)
        for x, y in before
        for to_x, to_y in after
    )
    drawing = f'<path d="{edges}" stroke="{GREY}" stroke-width="{radius / 16:.1f}"/>'
    for place, (column, size) in enumerate(zip(columns, sizes, strict=True)):
        reach, colour = (radius, TRAINING) if place else (radius / 2, GREY)  # an input is no neuron
        drawing += "".join(
            f'<circle cx="{x}" cy="{y}" r="{reach:.0f}" fill="{colour}"/>' for x, y in column
        )
        if size > len(column):
            drawing += f'<text x="{column[0][0]}" y="{SIDE - 8}">+{size - len(column):,}</text>'
    return drawing


def landscape(landscape: Landscape, every: int) -> str:
    bands = np.array([list(row.encode()) for row in map_of(landscape)])[::every, ::every]
    return _shades(bands - bands.min(), f'fill="{BLUE}" opacity="0.07"')
