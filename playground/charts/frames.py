"""Frames: finished pictures of a network, so that the browser has only to colour them in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.charts.detail import HIDDEN_PARTS, Detail
from playground.charts.hidden_space import GRID_LINES, MOST_POINTS, HiddenSpace
from playground.charts.mistakes import Mistakes
from playground.engine.arrays import ROWS, UNITS, Array
from playground.engine.dropout import kept_units
from playground.engine.network import Network
from playground.engine.passes import work_out
from playground.engine.scores import class_of
from playground.engine.settings import Settings
from playground.engine.workspace import Workspace
from playground.runs.gradient_sizes import gradient_sizes
from playground.runs.history import history_of, measures_in
from playground.runs.problem import Measures, Problem

MOST_UNITS_PICTURED = 64  # in one layer; only inputs and classes can be more
CURVE_POINTS = 151
NOT_A_NUMBER = 255  # in a picture of bytes
NEURON_ZERO = 127
SCORE_BYTES = 32
MOVING_NEURON_STEP = 4  # fewer shades pack much smaller
MOST_EXACT_PARAMETERS = 500  # more have no room for their numbers, so a moving frame rounds them


@dataclass(frozen=True)
class Shading:
    """A surface's byte stands for `low + byte × step`. Colour is full at `centre ± reach`."""

    low: float
    step: float
    centre: float
    reach: float

    def bytes_for(self, values: Array) -> Array:
        levels = np.clip(np.rint((values - self.low) / self.step), 0, NOT_A_NUMBER - 1)
        return np.asarray(np.where(np.isnan(levels), NOT_A_NUMBER, levels))


def padded_range(values: Array, share: float) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    margin = share * (high - low) if high > low else max(1.0, abs(high))
    return low - margin, high + margin


class Painter:
    """Paints a problem on the plane of two of its columns, with the rest held at usual values."""

    def __init__(
        self,
        problem: Problem,
        plane: tuple[int, int] | None = None,
        detail: Detail | None = None,
        settings_at: Callable[[int], Settings] | None = None,
    ) -> None:
        self.problem = problem
        self._settings_at = settings_at or (lambda iteration: problem.settings)
        self.detail = detail = detail or Detail.moving(problem.network)
        dataset, network = problem.dataset, problem.network
        fits = plane and max(plane) < len(dataset.column_names)
        self.plane = (plane if plane and fits else dataset.plane)[: len(dataset.column_names)]
        self.is_curve = len(self.plane) == 1 and not dataset.classes
        self.is_table = dataset.is_table
        self.shading = self._shading()

        # Each neuron's picture is every `gap`-th point of the surface, both edges included.
        steps = detail.steps if "surface" in detail.parts else detail.neuron_steps
        side, self._gap = steps + 1, steps // detail.neuron_steps
        self.grid_shape = (side, side) if len(self.plane) == 2 else (1, CURVE_POINTS)
        self._gap = self._gap if len(self.plane) == 2 else 6
        if dataset.picture_width:  # no plane is worth showing, so one example stands in for it
            self.grid_shape, self._gap = (2, 2), 1
        self.neuron_shape = tuple((length - 1) // self._gap + 1 for length in self.grid_shape)
        self.ranges = self._ranges()
        self._grid = problem.encode_columns(self._grid_columns())
        self.grid_bytes = self._grid.nbytes
        self.pictured = [min(size, MOST_UNITS_PICTURED) for size in network.sizes]
        if dataset.picture_width:
            self.pictured[0] = network.sizes[0]
        self._extras: list[HiddenSpace | Mistakes] = []
        if layers := [n for n in self.hidden_layers if HIDDEN_PARTS[n] in detail.parts]:
            self._extras.append(HiddenSpace(problem, self._grid_lines(), self._guides(), layers))
        if "mistakes" in detail.parts and dataset.picture_width:
            self._extras.append(Mistakes(problem))

        outputs, pixels, neurons = network.sizes[-1], self._grid.shape[ROWS], sum(self.pictured)
        pixels *= "surface" in detail.parts
        neurons *= "neurons" in detail.parts
        self.rounds_parameters = network.size > MOST_EXACT_PARAMETERS and not detail.is_sharp
        self.frame_type = np.dtype(
            [
                ("iteration", "f8"),
                ("measures", "f8", len(Measures._fields)),
                ("weight_reach", "f8"),
                ("parameters", "f4", network.size * ("parameters" in detail.parts)),
                ("rounding", "f4", (len(network.sizes) - 1) * self.rounds_parameters),
                ("neuron_ranges", "f4", (neurons * detail.is_sharp, 2)),
                ("table", "f4", (len(dataset.train) * self.is_table, outputs)),
                ("curve", "f4", pixels * self.is_curve),
                ("gradients", "f4", (len(network.sizes) - 1) * ("gradients" in detail.parts)),
                *(field for extra in self._extras for field in extra.fields),
                ("dropped", "u1", sum(self.pictured[1:-1]) * ("neurons" in detail.parts)),
                ("score_text", "u1", SCORE_BYTES),  # UTF-8, padded with spaces
                ("shades", "u1", pixels * (not self.is_curve)),
                ("winners", "u1", pixels * (len(dataset.classes) > 2)),
                ("neurons", "u1", (neurons, *self.neuron_shape)),
            ],
            align=True,
        )

    @property
    def layout(self) -> dict[str, Any]:
        """What a player must know to read a frame, besides its fields."""
        return {
            "shape": self.grid_shape,
            "neuronShape": self.neuron_shape,
            "parts": sorted(self.detail.parts),
            "isSharp": self.detail.is_sharp,
        }

    @property
    def hidden_layers(self) -> range:
        """Those that the hidden space can show. Without any, it shows layer 0, the inputs."""
        count = len(self.problem.network.sizes) - 2
        return range(min(1, count), count + 1)

    @property
    def grid_line_count(self) -> int:
        if self.problem.dataset.picture_width:
            return 0
        return 2 * GRID_LINES if len(self.plane) == 2 else 1

    @property
    def target_range(self) -> tuple[float, float]:
        dataset = self.problem.dataset
        return padded_range(np.concatenate([dataset.train.targets, dataset.test.targets]), 0.12)

    @np.errstate(all="ignore")
    def paint(self, parameters: Array, history: Array) -> Array:
        """A frame for each row of `parameters`, given its row of a run's history."""
        frames = np.zeros(len(parameters), self.frame_type)
        frames["iteration"] = history["iteration"]
        frames["measures"] = np.column_stack(measures_in(history))
        frames["weight_reach"] = _round_up(history["largest_parameter"])
        if "parameters" in self.detail.parts:
            self._paint_parameters(frames, parameters)
        scores = history[["train_score", "test_score"]].tolist()
        texts = b"".join(self._score_text(*pair) for pair in scores)
        frames["score_text"] = np.frombuffer(texts, np.uint8).reshape(-1, SCORE_BYTES)
        if self.detail.parts & {"surface", "neurons"}:
            workspace = self._work_out_grid(parameters)
            if "surface" in self.detail.parts:
                self._paint_surface(frames, workspace.outputs)
            if "neurons" in self.detail.parts:
                self._paint_neurons(frames, workspace)
                self._paint_dropped(frames)
        if "gradients" in self.detail.parts:
            frames["gradients"] = [gradient_sizes(self.problem, one) for one in parameters]
        for extra in self._extras:
            extra.paint(frames, parameters, self.detail.is_sharp)
        if self.is_table:
            outputs = work_out(self.problem.network, parameters, self.problem.train.inputs).outputs
            frames["table"] = self.problem.encoding.target_scaling.undo(outputs.mT)
        return frames

    def still(self, parameters: Array) -> Array:
        """One frame, of parameters that belong to no run."""
        history = history_of(self.problem, [0], parameters[None])
        frame: Array = self.paint(parameters[None], history)[0]
        return frame

    def columns_at(self, point: Sequence[float]) -> Array:
        """One row: that point of the plane, with every other input at a usual value."""
        return self.problem.dataset.rows_on(self.plane, np.array([point]))

    def _score_text(self, train_score: float, test_score: float) -> bytes:
        text = self.problem.write_score(train_score)
        if self.problem.dataset.test:
            text += f", test {self.problem.write_score(test_score)}"
        return text.encode().ljust(SCORE_BYTES)

    def _work_out_grid(self, parameters: Array) -> Workspace:
        network = self.problem.network
        # float32 is twice as quick and ample for pixels, unless it could overflow where the
        # network's own precision would not.
        safe = network.settings.softmax_method != "naive" and np.abs(parameters).max() < 1000
        if safe and parameters.dtype == np.float64:
            parameters = parameters.astype(np.float32)
        return work_out(network, parameters, self._grid)

    def _paint_parameters(self, frames: Array, parameters: Array) -> None:
        """Rounded weights seldom change from one frame to the next, and so pack small."""
        if not self.rounds_parameters:
            frames["parameters"] = parameters
            return
        rounded = parameters.astype(np.float32)
        for layer, matrix in enumerate(self.problem.network.matrices(rounded)):
            largest = np.abs(matrix).max((-2, -1), keepdims=True, initial=1e-30)
            step = 2 ** np.ceil(np.log2(largest)) / self.detail.weight_levels
            matrix[...] = np.rint(matrix / step) * step + 0.0  # −0 becomes 0
            frames["rounding"][:, layer] = step.ravel() / 2
        frames["parameters"] = rounded

    def _paint_surface(self, frames: Array, outputs: Array) -> None:
        if len(self.problem.dataset.classes) > 2:
            frames["winners"] = class_of(outputs)
            values = outputs.max(UNITS)
        elif self.problem.dataset.classes:
            values = outputs[..., -1, :]
        else:
            values = self.problem.encoding.target_scaling.undo(outputs[..., 0, :])
        if self.is_curve:
            frames["curve"] = values
        else:
            frames["shades"] = self.shading.bytes_for(values)

    def _paint_neurons(self, frames: Array, workspace: Workspace) -> None:
        inputs = np.broadcast_to(self._grid, (len(frames), *self._grid.shape))
        layers = [inputs, *(layer.result for layer in workspace.layers)]
        pictures = np.concatenate(
            [
                values[:, :count].reshape(len(frames), count, *self.grid_shape)[
                    ..., :: self._gap, :: self._gap
                ]
                for values, count in zip(layers, self.pictured, strict=True)
            ],
            axis=1,
            dtype=workspace.outputs.dtype,
        )
        low, high = pictures.min((-2, -1)), pictures.max((-2, -1))
        if self.detail.is_sharp:
            frames["neuron_ranges"] = np.stack([low, high], axis=-1)
        # Results beyond ±1 are scaled to fit; smaller ones are left faint.
        step = 1 if self.detail.is_sharp else MOVING_NEURON_STEP
        scale = NEURON_ZERO // step / np.maximum(1, np.maximum(-low, high))
        levels = np.rint(pictures * scale[..., None, None]) * step + NEURON_ZERO
        frames["neurons"] = np.where(np.isnan(levels), NOT_A_NUMBER, levels)

    def _paint_dropped(self, frames: Array) -> None:
        """The units that the next update leaves out for its first row."""
        sizes = self.problem.network.sizes
        for index, iteration in enumerate(frames["iteration"].astype(int).tolist()):
            if (settings := self._settings_at(iteration)).drops_units:
                network = Network(settings, sizes[0], sizes[-1])
                kept = kept_units(network, settings.seed, iteration, rows=1)
                frames["dropped"][index] = ~np.concatenate(kept)[:, 0]

    def _grid_lines(self) -> Array:
        """Encoded inputs along lines that cross the plane, one line after another."""
        along = np.linspace(0, 1, 2 * self.detail.steps // 3 + 1)
        lines = np.stack(np.meshgrid(along, np.linspace(0, 1, GRID_LINES)), axis=-1)
        shares = np.concatenate([lines, lines[..., ::-1]])[: self.grid_line_count].reshape(-1, 2)
        low, high = np.transpose(self.ranges)
        points = low + shares[:, : len(self.plane)] * (high - low)
        return self.problem.encode_columns(self.problem.dataset.rows_on(self.plane, points))

    def _guides(self) -> Array:
        columns = self.problem.dataset.train.columns[:MOST_POINTS]
        if self.problem.dataset.picture_width:  # the ink in the left half, and in the top half
            pictures = columns.reshape(len(columns), -1, half := self.problem.dataset.picture_width)
            halves = pictures[:, :, : half // 2], pictures[:, : half // 2]
            return np.array([each.sum((1, 2)) for each in halves])
        if len(self.plane) == 1:
            return np.array([columns[:, 0], self.problem.train.targets[-1, :MOST_POINTS]])
        return columns[:, list(self.plane)].T

    def _shading(self) -> Shading:
        if classes := len(self.problem.dataset.classes):
            # Colour starts from the chance of a blind guess, and is full at 1.
            chance = 1 / max(classes, 2)
            low = 0 if self.problem.settings.uses_softmax else -1.02
            return Shading(low, step=0.01, centre=chance, reach=1 - chance)
        low, high = padded_range(self.problem.dataset.train.targets, 0)
        centre = 0.0 if low < 0 < high else (low + high) / 2
        reach = max(high - centre, centre - low)
        return Shading(centre - 1.27 * reach, reach / 100, centre, reach)

    def _ranges(self) -> list[tuple[float, float]]:
        dataset = self.problem.dataset
        parts = (dataset.train.columns, dataset.test.columns)
        return [
            padded_range(
                np.concatenate([p[:, column] for p in parts]), 0.25 if self.is_table else 0.06
            )
            for column in self.plane
        ]

    def _grid_columns(self) -> Array:
        """The surface's points, in reading order: the top row first."""
        height, width = self.grid_shape
        rows = self.problem.dataset.train.columns
        if self.problem.dataset.picture_width:
            return np.asarray(np.tile(rows[0], (height * width, 1)))
        axes = [np.linspace(*self.ranges[0], width)]
        if len(self.plane) == 2:
            axes.append(np.linspace(*self.ranges[1], height)[::-1])
        points = np.stack(np.meshgrid(*axes), axis=-1).reshape(height * width, -1)
        return self.problem.dataset.rows_on(self.plane, points)


def _round_up(values: Array) -> Array:
    """To 1, 2, 5, 10, 20, …, so that a colour scale seldom has to change."""
    decade = 10 ** np.floor(np.log10(np.maximum(values, 1)))
    steps = np.array([1, 2, 5, 10, 10])
    rounded: Array = decade * steps[np.searchsorted(steps[:-1], values / decade)]
    return rounded
