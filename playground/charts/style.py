"""One colour language for every picture: blue is positive, orange is negative."""

from html import escape
from typing import Any

type Figure = dict[str, Any]

BLUE, ORANGE, GREEN, PINK, GREY = "#2b83d6", "#ee8a12", "#12a37c", "#cc6fae", "#8a8f98"
# After Okabe and Ito's colour-blind-safe set, shifted to show on both light and dark pages.
CLASS_COLOURS = (ORANGE, BLUE, GREEN, PINK, "#c9b400", "#5cc3e8", "#d1492e", GREY, "#8d6be0")
# Fewer shapes than colours, so that the pairs take a long time to repeat.
CLASS_SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "x")
TRAINING, TEST = GREEN, PINK
GRID = "rgba(138, 143, 152, 0.25)"
CLEAR = "rgba(0, 0, 0, 0)"
LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
SIGNED = [[0, ORANGE], [0.5, "rgba(138, 143, 152, 0.08)"], [1, BLUE]]


def class_colour(index: int) -> str:
    return CLASS_COLOURS[index % len(CLASS_COLOURS)]


def class_shape(index: int) -> str:
    return CLASS_SHAPES[index % len(CLASS_SHAPES)]


def plain(text: object) -> str:
    """Plotly reads tags in its labels, %{…} in its templates and $…$ as maths; this is none."""
    return escape(str(text), quote=False).replace("%", "&#37;").replace("$", "&#36;")


def axis(title: str, **options: Any) -> dict[str, Any]:
    if options.get("type") == "log":
        options = {"minorloglabels": "complete", "nticks": 6, **options}
    title_options = {"text": title, "standoff": 6}
    return {
        "title": title_options,
        "gridcolor": GRID,
        "zeroline": False,
        "automargin": True,
        **options,
    }


def figure(traces: list[dict[str, Any]], **layout: Any) -> Figure:
    common = {
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "legend": LEGEND,
    }
    return {"data": traces, "layout": common | layout}
