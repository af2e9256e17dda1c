"""A still picture of a network's surface, from a frame of the kind that the stage plays."""

from typing import Any

import numpy as np

from playground.charts.frames import NOT_A_NUMBER, Painter
from playground.charts.style import (
    BLUE,
    ORANGE,
    SIGNED,
    Figure,
    axis,
    class_colour,
    class_shape,
    figure,
    plain,
)
from playground.engine.arrays import Array

MOST_POINTS = 400
NAN_COLOUR = "#3d4048"


def surface_figure(painter: Painter, frame: Array) -> Figure:
    """`frame` is one record from `Painter.paint`. Where the output is NaN, it is dark."""
    dataset = painter.problem.dataset
    names = [plain(dataset.column_names[column]) for column in painter.plane]
    height, width = painter.grid_shape
    across = np.linspace(*painter.ranges[0], width)
    rows = dataset.train.take(slice(MOST_POINTS))
    x = rows.columns[:, painter.plane[0]]
    layout = {"showlegend": False, "margin": {"l": 10, "r": 10, "t": 10, "b": 10}}
    if painter.is_curve:
        line = {"type": "scatter", "x": across, "y": frame["curve"], "line": {"color": BLUE}}
        up = axis(plain(dataset.target_name), range=painter.target_range)
        traces = [_points(x, rows.targets, color=ORANGE), line | {"name": "prediction"}]
        return figure(traces, xaxis=axis(names[0]), yaxis=up, **layout)

    # With one input the picture is a band, and the points lie along its middle.
    up_range = painter.ranges[1] if height > 1 else (-1.0, 1.0)
    y = rows.columns[:, painter.plane[1]] if height > 1 else np.zeros_like(x)
    shading, shades = painter.shading, frame["shades"].reshape(height, width)
    values = np.where(shades == NOT_A_NUMBER, np.nan, shading.low + shades * shading.step)
    wash = {
        "type": "heatmap",
        "x": across,
        "y": np.linspace(*up_range, height)[::-1] if height > 1 else up_range,
        "zsmooth": "fast",
        "opacity": 0.6,
        "showscale": False,
        "hoverinfo": "skip",
    }
    low, high = shading.centre - shading.reach, shading.centre + shading.reach
    classes, colours = len(dataset.classes), [class_colour(mark) for mark in dataset.marks]
    if classes > 2:
        # One scale holds every class: class k fades in between k and k + 1.
        sureness = np.clip((values - shading.centre) / shading.reach, 0.02, 0.98)
        scale = [
            [(index + end) / classes, colours[index] if end else SIGNED[1][1]]
            for index in range(classes)
            for end in (0, 1)
        ]
        z = frame["winners"].reshape(height, width) + sureness
        traces = [wash | {"z": z.round(2), "zmin": 0, "zmax": classes, "colorscale": scale}]
    else:
        scale = [[0, colours[0]], SIGNED[1], [1, colours[1]]] if classes == 2 else SIGNED
        traces = [wash | {"z": values, "zmin": low, "zmax": high, "colorscale": scale}]
    if np.isnan(values).any():
        holes = np.where(np.isnan(values), 1, np.nan)
        dark = {"colorscale": [[0, NAN_COLOUR], [1, NAN_COLOUR]], "opacity": 0.9}
        traces.append(wash | dark | {"z": holes})
    for label, mark in zip(dataset.classes, dataset.marks, strict=True):
        mine = rows.targets == label
        marker = {"color": class_colour(mark), "symbol": class_shape(mark)}
        traces.append(_points(x[mine], y[mine], len(x), **marker) | {"name": plain(label)})
    if not classes:
        traces.append(_points(x, y, color=rows.targets, colorscale=SIGNED, cmin=low, cmax=high))
    fitted = {"showgrid": False, "constrain": "domain"}
    up = axis(names[-1], range=up_range, visible=height > 1, **fitted)
    if height > 1:  # a plane is square, whatever its box and its two ranges
        up |= {"scaleanchor": "x", "scaleratio": float(np.ptp(across) / np.ptp(up_range))}
    return figure(
        traces, xaxis=axis(names[0], range=painter.ranges[0], **fitted), yaxis=up, **layout
    )


def _points(x: Array, y: Array, total: int = 0, **marker: Any) -> dict[str, Any]:
    size = 5 if (total or len(x)) > 20 else 13
    marker |= {"size": size, "line": {"width": 0.5, "color": "#30333a"}}
    return {"type": "scatter", "mode": "markers", "name": "data", "x": x, "y": y, "marker": marker}
