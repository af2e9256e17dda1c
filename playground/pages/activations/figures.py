"""Charts of the activators: their curves overlaid, and their gradients layer by layer."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np

from playground.charts.marks import band, upright_line
from playground.charts.style import BLUE, GREEN, GREY, ORANGE, PINK, Figure, axis, figure
from playground.engine.activators import ACTIVATORS
from playground.pages.activations.curves import (
    REACH,
    SUMS,
    flat_regions,
    result_and_slope,
)
from playground.pages.activations.depth import GradientsByDepth

# Several curves coincide for z > 0, so the dashes differ as well as the colours.
_COLOURS = (BLUE, ORANGE, GREEN, PINK, GREY)
_DASHES = ("solid", "solid", "solid", "dash", "dot", "dashdot", "longdash")
_LINES = {
    activator: {"color": colour, "dash": dash}
    for activator, colour, dash in zip(ACTIVATORS, cycle(_COLOURS), cycle(_DASHES))
}
# Every tenth is smooth enough, but the point just past 0 keeps ReLU's step upright.
_DRAWN = np.union1d(SUMS[::10], [0.01])


def curves_figure(highlighted: str, probe: float, slopes: bool) -> Figure:
    """Every activator's result, or its slope, with a dot on each at the probe."""
    traces, dots = [], []
    for activator in ACTIVATORS:
        *values, at_probe = result_and_slope(activator, np.append(_DRAWN, probe))[slopes].tolist()
        traces.append(_line(activator, highlighted) | {"x": _DRAWN.tolist(), "y": values})
        dots.append(at_probe)
    colours = [_LINES[activator]["color"] for activator in ACTIVATORS]
    traces.append(
        {"type": "scatter", "mode": "markers", "x": [probe] * len(dots), "y": dots}
        | {"marker": {"size": 11, "color": colours}, "showlegend": False, "hoverinfo": "skip"}
    )
    flat = f"{ACTIVATORS[highlighted].label} is flat"
    bands = [band(*region, flat, place="top center") for region in flat_regions(highlighted)]
    # The straight ones would squash the curved ones, so they leave the chart unless probed there.
    result_range = [min(-1.5, min(dots) - 0.4), max(2.5, max(dots) + 0.4)]
    return figure(
        traces,
        xaxis=axis("sum z", range=[-REACH, REACH]),
        yaxis=axis("slope", range=[-0.08, 1.2]) if slopes else axis("result a", range=result_range),
        shapes=[*bands, upright_line(probe)],
        hovermode="x unified",
    )


def depth_figure(gradients: Mapping[str, GradientsByDepth], highlighted: str) -> Figure:
    traces = [
        _line(activator, highlighted)
        | {"mode": "lines+markers", "x": list(range(1, len(sizes) + 1)), "y": sizes}
        for activator, (sizes,) in gradients.items()
    ]
    return figure(
        traces,
        xaxis=axis("hidden layer (the gradient travels right to left)", dtick=1),
        yaxis=axis("size of the gradient", type="log", exponentformat="e", dtick=1),
        hovermode="x unified",
    )


def _line(activator: str, highlighted: str) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": ACTIVATORS[activator].label,
        "line": _LINES[activator] | {"width": 5 if activator == highlighted else 2},
        "hovertemplate": "%{y:.4g}",
    }
