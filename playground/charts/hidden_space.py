"""The data, and a grid of the input plane, as a hidden layer sees them."""

from dataclasses import dataclass

import numpy as np

from playground.engine.activators import Activator
from playground.engine.arrays import Array
from playground.engine.passes import work_out
from playground.runs.problem import Problem

MOST_POINTS = 300
MOST_BORDERED_CLASSES = 12
GRID_LINES = 11  # each way
MARGIN = 0.06
PLACES = 2**16 - 1  # across the picture
MOVING_STEP = 64  # fewer places pack much smaller


@dataclass(frozen=True)
class LayerView:
    """How one layer is drawn. Layer 0 is the inputs."""

    problem: Problem
    layer: int

    @property
    def units(self) -> int:
        return self.problem.network.sizes[self.layer]

    @property
    def is_exact(self) -> bool:
        return self.units <= 2

    @property
    def is_last(self) -> bool:
        return self.layer == len(self.problem.network.sizes) - 2

    @property
    def has_borders(self) -> bool:
        """Three classes' sums differ in two directions, which is all that a picture has."""
        network, classes = self.problem.network, len(self.problem.dataset.classes)
        if network.settings.activates_output and not isinstance(network.settings.activator, str):
            return False  # with a caller's own activator, a larger sum may give a smaller output
        ties_at_zero = network.settings.activates_output and network.activator.can_die
        most = 2 if ties_at_zero else MOST_BORDERED_CLASSES if self.is_exact else 3
        return self.is_last and 2 <= classes <= most

    @property
    def axis_names(self) -> list[str]:
        dataset = self.problem.dataset
        if self.is_exact and self.layer:
            return [f"unit {unit + 1}" for unit in range(self.units)]
        if self.is_exact:
            scaled = ", standardised" if self.problem.settings.standardize else ""
            return [name + scaled for name in dataset.input_names]
        if not self.has_borders:
            return ["a mix of the units", "another mix"]
        if len(dataset.classes) == 2:
            return ["the mix of units that the output reads", "another mix"]
        return ["a mix of units that the output reads", "the other mix that it reads"]

    @property
    def caption(self) -> str:
        if self.is_exact:
            return "exact"
        return f"a projection of {self.units} {'units' if self.layer else 'inputs'}"

    @property
    def note(self) -> str:
        if not self.problem.dataset.classes:
            return f"Blue is a high {self.problem.dataset.target_name}, and orange a low one."
        if self.has_borders:
            is_one = len(self.problem.dataset.classes) == 2
            borders = "a straight border" if is_one else "straight borders"
            return f"Here the output can draw only {borders}."
        if self.is_last:
            return "The output's borders are flat, but no projection shows them all."
        return "The output's borders are straight only in the last hidden layer."


class HiddenSpace:
    def __init__(self, problem: Problem, grid: Array, guides: Array, layers: list[int]) -> None:
        """`grid` is encoded inputs. `guides` has two numbers for each point, such as its inputs,
        for a projection's axes to follow."""
        self.problem, self.views = problem, [LayerView(problem, layer) for layer in layers]
        self._guides = guides - guides.mean(axis=1, keepdims=True)
        self._inputs = np.column_stack([problem.train.first(MOST_POINTS).inputs, grid])
        self._classes = min(len(problem.dataset.classes), MOST_BORDERED_CLASSES)

    @property
    def fields(self) -> list[tuple[str, str, tuple[int, ...]]]:
        count = len(self.views)
        return [
            ("hidden_ranges", "f4", (count, 2, 2)),
            # A class's score at shares (x, y) of the way across and up is x·a + y·b + c.
            ("hidden_scores", "f4", (count, self._classes, 3)),
            ("hidden_places", "u2", (count, self._inputs.shape[1], 2)),
        ]

    def paint(self, frames: Array, parameters: Array, is_sharp: bool) -> None:
        step = 1 if is_sharp else MOVING_STEP
        for index, one in enumerate(parameters):
            layers = work_out(self.problem.network, one, self._inputs).layers
            for place, view in enumerate(self.views):
                values = layers[view.layer].inputs[:-1].astype(np.float64)
                scores = self._scores(layers[-1].matrix) if view.has_borders else None
                axes = self._axes(values, scores)
                ranges = self._ranges(view, seen := axes @ values)
                low, span = ranges[:, 0], ranges[:, 1] - ranges[:, 0]
                shares = np.nan_to_num((seen.T - low) / span).clip(0, 1)
                frames["hidden_ranges"][index, place] = ranges
                frames["hidden_places"][index, place] = np.rint(shares * (PLACES // step)) * step
                if scores is not None:
                    slopes = scores[:-1].T @ axes.T
                    lines = np.column_stack([slopes * span, slopes @ low + scores[-1]])
                    frames["hidden_scores"][index, place] = lines / (np.abs(lines).max() or 1)

    def _scores(self, matrix: Array) -> Array:
        """(units + 1) × classes: weights and a bias by which each class's sum leads the first's."""
        network, scores = self.problem.network, matrix.astype(np.float64)
        scores[-1] *= network.bias_input
        if scores.shape[1] > 1:
            return np.asarray(scores - scores[:, :1])
        scores[-1] -= _sum_that_gives_half(network.activator)
        return np.column_stack([np.zeros(len(scores)), scores])

    def _axes(self, values: Array, scores: Array | None) -> Array:
        """2 × units: directions of length 1, at right angles."""
        if len(values) <= 2:
            return np.eye(2, len(values))
        # A spare axis is the one along which the points spread with a guide. The direction of
        # their widest spread would flip whenever two directions were nearly as wide.
        wanted = [*(() if scores is None else scores[:-1, 1:].T)]
        wanted += [*self._guides[len(wanted) :] @ values[:, : self._guides.shape[1]].T]
        axes = np.zeros((2, len(values)))
        for axis, direction in enumerate(wanted):
            axes[axis] = _apart_from(axes, direction)
        return axes

    def _ranges(self, view: LayerView, seen: Array) -> Array:
        """Each axis's two ends."""
        activator = self.problem.network.activator
        ends = np.column_stack([seen.min(axis=1), seen.max(axis=1)])
        if view.is_exact and view.layer and activator.saturates:
            ends[: view.units] = activator.function(np.array([-50.0, 50.0]))
        span = np.diff(ends)
        return np.asarray(ends + np.where(span > 1e-9, MARGIN * span, 1) * [-1, 1])


def _apart_from(axes: Array, direction: Array) -> Array:
    """What is left at right angles to `axes`, at length 1. If nothing is, zeros."""
    rest = direction - (axes @ direction) @ axes
    length = np.linalg.norm(rest)
    return np.asarray(rest / length if length > 1e-9 * np.linalg.norm(direction) else 0 * rest)


def _sum_that_gives_half(activator: Activator) -> float:
    """A single output names the second class above ½."""
    sums = np.linspace(-2, 2, 4001)
    return float(np.interp(0.5, activator.function(sums), sums))
