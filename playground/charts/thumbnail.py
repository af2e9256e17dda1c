"""Small pictures that need no script, for pages that show dozens."""

from base64 import b64encode
from collections.abc import Sequence
from io import BytesIO

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from playground.charts.detail import Detail
from playground.charts.frames import NOT_A_NUMBER, Painter
from playground.charts.style import BLUE, ORANGE, class_colour
from playground.engine.arrays import Array
from playground.runs.problem import Problem
from playground.runs.run import Run
from playground.server.cache import CACHE
from playground.server.turns import in_turn

SIDE = 320  # drawn at this size and then halved, which smooths its edges
MOST_POINTS, UNITS_ACROSS = 120, 3
FULLEST = 0.62


def run_picture(run: Run, iteration: int) -> str:
    """An address that holds the picture."""

    def draw() -> str:
        file, picture = BytesIO(), in_turn(_picture, run.problem, run.parameters_at(iteration))
        picture.reduce(2).save(file, "WEBP", quality=65)
        return f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"

    return CACHE.get(("thumbnail", run.id, iteration), draw)


def _picture(problem: Problem, parameters: Array) -> Image.Image:
    """The training points over what the network makes of them, or else what its units look for."""
    dataset = problem.dataset
    if side := dataset.picture_width:
        weights = problem.network.weights(parameters)[0].T[: UNITS_ACROSS**2]
        tiles = np.zeros((UNITS_ACROSS**2, side * side))
        tiles[: len(weights)] = weights / (np.abs(weights).max() or 1)
        sheet = np.hstack(list(np.hstack(list(tiles.reshape(UNITS_ACROSS, -1, side, side)))))
        return _tinted(sheet, sheet > 0, (ORANGE, BLUE), Image.Resampling.NEAREST)
    painter = Painter(problem, detail=Detail(48, 12, parts=frozenset({"surface"})))
    frame = painter.still(parameters)
    picture = Image.new("RGB", (SIDE, SIDE), "white") if painter.is_curve else _wash(painter, frame)
    pen, rows = ImageDraw.Draw(picture), dataset.train.take(slice(MOST_POINTS))
    across = np.interp(rows.columns[:, painter.plane[0]], painter.ranges[0], (0, SIDE))
    heights = rows.targets if painter.is_curve else rows.columns[:, painter.plane[-1]]
    up_range = painter.target_range if painter.is_curve else painter.ranges[-1]
    radius = 18 if dataset.is_table else 7
    for x, y, target in zip(
        across, np.interp(heights, up_range, (SIDE, 0)), rows.targets, strict=True
    ):
        if dataset.classes:
            colour = class_colour(dataset.marks[dataset.classes.index(target)])
        else:
            colour = ORANGE if painter.is_curve or target < painter.shading.centre else BLUE
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour, "#30333a")
    if painter.is_curve:
        ups = np.interp(np.nan_to_num(frame["curve"]), up_range, (SIDE, 0))
        pen.line(np.c_[np.linspace(0, SIDE, len(ups)), ups].ravel().tolist(), BLUE, 7, "curve")
    return picture


def _wash(painter: Painter, frame: Array) -> Image.Image:
    shading, shades = painter.shading, frame["shades"]
    strength = ((shading.low + shades * shading.step - shading.centre) / shading.reach).clip(-1, 1)
    strength[shades == NOT_A_NUMBER] = 0
    classes = frame["winners"] if frame["winners"].size else strength > 0
    shape = painter.grid_shape
    colours = [class_colour(mark) for mark in painter.problem.dataset.marks] or [ORANGE, BLUE]
    return _tinted(
        FULLEST * strength.reshape(shape),
        classes.reshape(shape),
        colours,
        Image.Resampling.BILINEAR,
    )


def _tinted(
    strength: Array, classes: Array, tints: Sequence[str], smoothing: Image.Resampling
) -> Image.Image:
    palette = np.array([ImageColor.getrgb(tint) for tint in tints])
    colours = 255 + (palette[classes.astype(int)] - 255) * np.abs(strength)[..., None]
    return Image.fromarray(colours.astype(np.uint8)).resize((SIDE, SIDE), smoothing)
