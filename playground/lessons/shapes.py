"""What an eye would read off the pictures, so that a claim about one can be checked."""

from collections.abc import Callable
from typing import Any

import numpy as np

from playground.charts.detail import Detail
from playground.charts.frames import NEURON_ZERO, Painter
from playground.engine.arrays import Array
from playground.pages.descent.landscapes import REACH, Landscape
from playground.runs.gradient_sizes import gradient_sizes
from playground.runs.problem import Problem

FAINT = 0.05  # of a colour's full strength, or of a chart's height; less than this goes unseen
VISIBLE_SWING = REACH / 100  # about two pixels of the map
LEAST_CROSSINGS = 3  # fewer are an overshoot, and not yet a zigzag
DETAIL = Detail(48, 12, parts=frozenset({"surface", "neurons"}))


def border(problem: Problem, parameters: Array) -> str | None:
    """The shape of the line between the classes on the decision surface."""
    dataset = problem.dataset
    if not dataset.classes or dataset.picture_width or len(dataset.column_names) < 2:
        return None
    painter = Painter(problem, detail=DETAIL)
    frame, shading = painter.still(parameters), painter.shading
    strength = (shading.low + frame["shades"] * shading.step - shading.centre) / shading.reach
    winners = frame["winners"] if frame["winners"].size else strength > 0
    grid = winners.reshape(painter.grid_shape)
    corners = grid[:-1, :-1]
    places = np.argwhere((corners != grid[1:, :-1]) | (corners != grid[:-1, 1:]))
    if not len(places) or np.abs(strength).max() < FAINT:
        return "none"
    rim = np.concatenate([grid[0], grid[-1], grid[:, 0], grid[:, -1]])
    if (rim == rim[0]).all():
        return "closed"
    centred = places - places.mean(axis=0)
    sideways = np.linalg.eigh(centred.T @ centred).eigenvectors[:, 0]
    return "straight" if np.abs(centred @ sideways).max() <= 1 else "open"


def turns(problem: Problem, parameters: Array) -> int | None:
    """The peaks and troughs of a fitted curve."""
    painter = Painter(problem, detail=DETAIL)
    if not painter.is_curve:
        return None
    curve = painter.still(parameters)["curve"].tolist()
    least_move = FAINT * np.ptp(painter.target_range)
    directions, lowest, highest = [""], curve[0], curve[0]
    for height in curve:
        lowest, highest = min(lowest, height), max(highest, height)
        for direction, move in (("up", height - lowest), ("down", highest - height)):
            if move > least_move and direction != directions[-1]:
                directions.append(direction)
                lowest = highest = height
                break
    return max(0, len(directions) - 2)


def edges(problem: Problem, parameters: Array) -> int | None:
    """The units of the first hidden layer whose small pictures change clearly from side to side."""
    if problem.dataset.picture_width or not problem.settings.hidden_layers:
        return None
    painter = Painter(problem, detail=DETAIL)
    inputs, units = painter.pictured[:2]
    pictures = painter.still(parameters)["neurons"][inputs : inputs + units]
    return int((np.ptp(pictures, axis=(1, 2)) > NEURON_ZERO / 2).sum())


def blank_units(problem: Problem, parameters: Array) -> int:
    """The units of the first layer whose weights are all too small to show."""
    largest = np.abs(problem.network.weights(parameters)[0]).max(axis=0)
    return int((largest <= FAINT * largest.max()).sum())


def error_reaching(problem: Problem, parameters: Array) -> float | None:
    """The first layer's gradient over the last one's, as the Gradients panel has them."""
    sizes = gradient_sizes(problem, parameters)
    return sizes[0] / sizes[-1] if sizes[-1] else None


# Each gives None for a run that has no such picture.
STAGE_SHAPES: dict[str, Callable[[Problem, Array], Any]] = {
    shape.__name__: shape for shape in (border, turns, edges, blank_units, error_reaching)
}


def swings_of(landscape: Landscape, points: Array) -> list[float]:
    """How far a path goes up each side of a valley in turn."""
    across = (points - landscape.bottoms[0]) @ landscape.steepest_direction
    across = across[np.abs(across) > VISIBLE_SWING]
    sides = np.split(across, np.flatnonzero(np.diff(np.sign(across))) + 1)
    return [float(np.abs(side).max()) for side in sides if len(side)]


def zigzag(swings: list[float]) -> str:
    if len(swings) <= LEAST_CROSSINGS:
        return "none"
    return "shrinking" if swings[-1] < swings[0] else "growing"
