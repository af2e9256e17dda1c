"""All that the stage shows of a run that does not move: its points, labels and layout."""

from itertools import groupby
from typing import Any

import numpy as np

from playground.charts import hidden_space
from playground.charts.frames import NEURON_ZERO, NOT_A_NUMBER, Painter
from playground.charts.hidden_space import LayerView
from playground.charts.mistakes import INK_LEVELS
from playground.charts.style import BLUE, GREY, ORANGE, TEST, TRAINING, class_colour, class_shape
from playground.data.dataset import Dataset, Rows
from playground.data.pictures import framing_of
from playground.data.tables.wording import listed, quoted
from playground.engine.arrays import Array
from playground.engine.network import Network
from playground.engine.settings import MOST_HIDDEN_LAYERS
from playground.runs.changes import Neuron
from playground.runs.names import Names
from playground.runs.problem import MOST_MEASURED_ROWS, Measures, Problem
from playground.runs.run import Run
from playground.runs.setup import MOST_HIDDEN_UNITS
from playground.stage import sketch
from playground.stage.frame_cache import FrameCache
from playground.stage.playback import Curve

MOST_POINTS = 1500
MEASURES = {name: place for place, name in enumerate(Measures._fields)}


def scene_of(
    frame_cache: FrameCache, previous: Curve | None = None, layer: int | None = None
) -> dict[str, Any]:
    run, painter, problem = frame_cache.run, frame_cache.painter, frame_cache.run.problem
    dataset, network = problem.dataset, problem.network
    return {
        "id": frame_cache.id,
        "stops": run.stops,
        "plannedEnd": run.planned_end,
        "canGoOn": run.recipe.longer().end > run.planned_end,
        "epochs": _epochs(run),
        **picture_of(painter),
        "network": {
            "sizes": network.sizes,
            "layers": _layers(network),
            "columns": _columns(network),
            "pictured": painter.pictured,
            "switches": _switches(run),
            "dropouts": _history_of_setting(run, "dropout"),
            "most": {"units": MOST_HIDDEN_UNITS, "layers": MOST_HIDDEN_LAYERS},
            "biases": problem.settings.biases,
            "inputs": dataset.input_names,
            "outputs": problem.output_labels,
        },
        "loss": _loss_chart(run, previous),
        "hidden": _hidden_space(painter) | {"chosen": layer},
        "layerColours": [class_colour(layer + 1) for layer in range(len(network.sizes) - 1)],
        "pad": {"side": sketch.PAD_SIDE, "mostPoints": sketch.MOST_POINTS, "fullInk": INK_LEVELS},
    }


def picture_of(painter: Painter) -> dict[str, Any]:
    """Return the part of a scene that a surface needs."""
    problem, dataset = painter.problem, painter.problem.dataset
    return {
        "codes": {"notANumber": NOT_A_NUMBER, "neuronZero": NEURON_ZERO},
        "colours": {"positive": BLUE, "negative": ORANGE, "rule": GREY},
        "colourKey": "blue is positive, orange negative",
        "measures": MEASURES,
        "classes": [
            {"name": str(name), "colour": class_colour(mark), "shape": class_shape(mark)}
            for name, mark in zip(dataset.classes, dataset.marks, strict=True)
        ],
        "target": dataset.target_name,
        "probabilities": problem.settings.uses_softmax,
        "lossHint": _loss_hint(problem),
        "scoreName": problem.score_name,
        "hasTest": bool(dataset.test),
        "note": _note(painter),
        "surface": {
            "isCurve": painter.is_curve,
            "isTable": painter.is_table,
            "pictureWidth": dataset.picture_width,
            "shading": vars(painter.shading),
            "axes": _axes(painter),
            "train": _points(dataset, dataset.train, painter),
            "test": _points(dataset, dataset.test, painter),
        },
    }


def _hidden_space(painter: Painter) -> dict[str, Any]:
    dataset = painter.problem.dataset
    views = [LayerView(painter.problem, layer) for layer in painter.hidden_layers]
    return {
        "values": _values(dataset, dataset.train.take(slice(hidden_space.MOST_POINTS))).tolist(),
        "lines": painter.grid_line_count,
        "places": hidden_space.PLACES,
        "layers": [
            {
                "layer": view.layer,
                "axes": view.axis_names,
                "isExact": view.is_exact,
                "hasBorders": view.has_borders,
                "caption": view.caption,
                "note": view.note,
            }
            for view in views
        ],
    }


def _values(dataset: Dataset, rows: Rows) -> Array:
    """Return each row's class number, or its target."""
    return np.searchsorted(dataset.classes, rows.targets) if dataset.classes else rows.targets


def _loss_hint(problem: Problem) -> str:
    hint = f"How wrong the answers are: the mean {problem.loss_name} per row"
    if problem.settings.uses_softmax:
        return f"{hint}, which is −ln of the probability given to the right answer"
    return hint


def _history_of_setting(run: Run, name: str) -> list[tuple[int, Any]]:
    """Return each value that it has, with the iteration from which it does."""
    changes = [(c.iteration, c.value) for c in run.recipe.changes if c.target == name]
    return [(0, getattr(run.problem.settings, name)), *changes]


def _epochs(run: Run) -> list[dict[str, float]]:
    rows, spans = run.problem.train.rows, [{"from": 0, "done": 0.0, "batches": 1}]
    for iteration, size in _history_of_setting(run, "batch_size"):
        last = spans[-1]
        done = last["done"] + (iteration - last["from"]) / last["batches"]
        spans.append({"from": iteration, "done": done, "batches": rows / min(size or rows, rows)})
    return spans[1:] if any(span["batches"] > 1 for span in spans) else []


def _layers(network: Network) -> list[dict[str, int]]:
    """Return where each layer's weights and biases start among a frame's parameters."""
    return [
        {
            "index": index,
            "start": int(places[0, 0]),
            "biases": int(places[-1, 0]),
            "inputs": network.sizes[index],
            "units": network.sizes[index + 1],
        }
        for index, places in enumerate(network.matrices(np.arange(network.size)))
    ]


def _columns(network: Network) -> list[dict[str, str]]:
    """Return each column's name in three lengths, and what comes before a unit's own name or
    number."""
    hidden = [
        (f"hidden {n}", f"h{n}", f"h{n}", f"layer {n}, unit")
        for n in range(1, len(network.sizes) - 1)
    ]
    if len(hidden) == 1:
        hidden = [("hidden", "hidden", "hidden", "hidden unit")]
    last = "outputs" if network.sizes[-1] > 1 else "output"
    columns = [("inputs", "inputs", "in", "input"), *hidden, (last, last, "out", "output")]
    return [
        dict(zip(("name", "short", "shortest", "unit"), names, strict=True)) for names in columns
    ]


def _loss_chart(run: Run, previous: Curve | None) -> dict[str, Any]:
    training = {"name": "training", "colour": TRAINING, "width": 2.5, "measure": "train_loss"}
    test = {"name": "test", "colour": TEST, "width": 2.5, "dashed": True, "measure": "test_loss"}
    past = run.past.history[["iteration", "train_loss", "test_loss"]].tolist()
    chart: dict[str, Any] = {
        "curves": [training, test] if run.problem.test.rows else [training],
        "past": [[int(iteration), *map(_short, losses)] for iteration, *losses in past],
        "marks": _marks(run),
    }
    if previous:
        points = zip(previous.iterations.tolist(), previous.losses.tolist(), strict=True)
        rows = [[iteration, _short(loss)] for iteration, loss in points]
        chart["previous"] = {"name": "previous run", "colour": GREY, "width": 1.5, "rows": rows}
    return chart


def _switches(run: Run) -> list[dict[str, Any]]:
    return [
        {"iteration": c.iteration, "column": n.layer, "unit": n.unit - 1, "isOn": c.value}
        for c in run.recipe.changes
        if isinstance(n := c.target, Neuron)
    ]


def _short(loss: float) -> float:
    return float(f"{loss:.4g}") if loss < 1e300 else 1e300


def _marks(run: Run) -> list[dict[str, Any]]:
    changes, names = [*run.past.changes, *run.recipe.changes], Names.of(run.problem)
    return [
        {"iteration": iteration, "texts": [names.change(change) for change in made]}
        for iteration, made in groupby(changes, lambda change: change.iteration)
    ]


def _axes(painter: Painter) -> list[dict[str, Any]]:
    dataset = painter.problem.dataset
    names = [dataset.column_names[column] for column in painter.plane]
    ranges = list(painter.ranges)
    if painter.is_curve:
        names.append(dataset.target_name)
        ranges.append(painter.target_range)
    return [{"name": name, "range": span} for name, span in zip(names, ranges, strict=True)]


def _points(dataset: Dataset, rows: Rows, painter: Painter) -> list[list[float]]:
    """Return each point's place on the plane, then its class number or target."""
    shown = rows.take(slice(_points_shown(dataset, rows)))
    points = np.column_stack([shown.columns[:, painter.plane], _values(dataset, shown)]).tolist()
    return [[float(f"{x:.6g}") if abs(x) < 1000 else x for x in point] for point in points]


def _points_shown(dataset: Dataset, rows: Rows) -> int:
    total = len(dataset.train) + len(dataset.test)
    return 0 if dataset.picture_width else len(rows) * min(total, MOST_POINTS) // total


def _slice_note(dataset: Dataset, plane: tuple[int, ...]) -> str:
    held = [quoted(dataset.column_names[c]) for c in dataset.held_categories(plane).values()]
    if not held:
        return "A slice: every other input is held at its median."
    return f"A slice: where no axis says otherwise, {listed(held)}, and numbers are their medians."


def _note(painter: Painter) -> str:
    dataset = painter.problem.dataset
    total = len(dataset.train) + len(dataset.test)
    if dataset.picture_width:
        framing = framing_of(dataset)
        up, down = ("blue", "orange") if framing.ink > framing.paper else ("orange", "blue")
        return f"A picture for each unit. Ink on {up} raises its sum, and ink on {down} lowers it."
    notes = list(dataset.origin.giveaways) if dataset.origin else []
    if len(dataset.column_names) > 2:
        notes.append(_slice_note(dataset, painter.plane))
    if total > MOST_POINTS:
        shown = sum(_points_shown(dataset, rows) for rows in (dataset.train, dataset.test))
        notes.append(f"{shown:,} of {total:,} points are drawn.")
    if max(len(dataset.train), len(dataset.test)) > MOST_MEASURED_ROWS:
        notes.append(f"Figures use up to {MOST_MEASURED_ROWS:,} random rows of each part.")
    return " ".join(notes)
