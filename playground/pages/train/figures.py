"""The Inspect panel's charts of mistakes and of the next step."""

import numpy as np

from playground.charts.number_text import rounded
from playground.charts.style import BLUE, GREY, ORANGE, TEST, TRAINING, Figure, axis, figure, plain
from playground.engine.arrays import Array
from playground.runs.next_step import FURTHEST, NextStep


def residual_figure(parts: dict[str, tuple[Array, Array]], target: str) -> Figure:
    """`parts` gives the predictions and the targets of the training rows and of the test rows."""
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": predicted,
            "y": actual - predicted,
            "marker": {"color": colour, "symbol": symbol, "size": 6},
        }
        for (name, (predicted, actual)), colour, symbol in zip(
            parts.items(), (TRAINING, TEST), ("circle", "circle-open"), strict=False
        )
    ]
    up = axis("true − predicted") | {"zeroline": True, "zerolinecolor": "#8a8f98"}
    return figure(traces, xaxis=axis(f"predicted {plain(target)}"), yaxis=up)


def step_figure(step: NextStep) -> Figure:
    losses = np.where(np.isfinite(step.losses), step.losses, np.nan)
    line = {"x": step.distances, "y": losses, "line": {"color": TRAINING}, "showlegend": False}
    marks = [
        ("now", 0, {"color": BLUE, "symbol": "circle", "size": 11}),
        ("after the step", 1, {"color": ORANGE, "symbol": "diamond", "size": 11}),
        ("the bottom", step.bottom, {"color": GREY, "symbol": "circle-open", "size": 16}),
    ]
    traces = [{"type": "scatter", "mode": "lines", "name": "loss"} | line] + [
        {"type": "scatter", "mode": "markers", "name": name, "marker": marker}
        | {"x": [distance], "y": [step.loss_at(distance)]}
        for name, distance, marker in marks
        if distance is not None and np.isfinite(step.loss_at(distance))
    ]
    up = axis("training loss" + (" + penalty" if step.has_penalty else ""), exponentformat="e")
    return figure(traces, xaxis=axis("distance, in steps of this size"), yaxis=up, showlegend=True)


def step_sentence(step: NextStep) -> str:
    away = f"about {rounded(float(f'{step.bottom:.2g}'))}" if step.bottom else f"over {FURTHEST:,}"
    bottom = f"which is at {away} times its length"
    return {
        "overflows": "The step **overflows**: its numbers are too large to hold.",
        "still": "The step **goes nowhere**: it is zero, or too small to change the loss.",
        "uphill": "The step **goes uphill** from the start. Momentum, a batch that is unlike the "
        "other rows, or a far too large rate can do that.",
        "short": f"The step lands **short of the bottom**, {bottom}.",
        "bottom": "The step lands **at the bottom**, or very near it.",
        "over": f"The step goes **over the bottom**, {bottom}, but lands lower than it began.",
        "higher": f"The step goes **over the bottom**, {bottom}, and lands higher than it began.",
    }[step.landing]
