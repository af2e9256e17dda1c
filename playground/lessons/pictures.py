"""A small picture for each lesson: what it starts with, which gives no answer away."""

from functools import lru_cache
from urllib.parse import quote

from playground.charts.style import class_colour
from playground.lessons import drawings
from playground.lessons.drawings import SIDE
from playground.lessons.experiments import Values, by_hand_update
from playground.lessons.lesson import Lesson
from playground.pages.descent.landscapes import LANDSCAPES
from playground.pages.softmax.twins import TWIN_PLANS
from playground.pages.softmax.working import Question
from playground.runs.problem import Problem
from playground.runs.recipe import Recipe
from playground.runs.setup import Setup

MOST_POINTS, PICTURES_ACROSS = 40, 2
# What would be too small to see is left out, and the rest is drawn bolder.
_STYLE = "text{display:none}path[fill]{stroke-width:9}path[opacity]{stroke-width:0}"
_STYLE += ".few path[fill]{stroke-width:40}"


@lru_cache(maxsize=256)
def picture_of(lesson: Lesson) -> str:
    """An address, of a picture that is twice as wide as it is tall."""
    try:
        parts = _parts(lesson.kind, lesson.experiment.values(lesson.start.chosen))
    except ValueError:  # a teacher's run that is refused must not take the contents with it
        parts = []
    inside = "".join(
        f'<g transform="translate({SIDE * (place + 1 - len(parts) / 2):g})">{part}</g>'
        for place, part in enumerate(parts)
    )
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * SIDE} {SIDE}">'
    whole = f"{svg}<style>{_STYLE}</style>{inside}</svg>".replace('"', "'")
    return "data:image/svg+xml," + quote(whole, safe=" '=/:,()")


def _parts(kind: str, values: Values) -> list[str]:
    match kind:
        case "descent":
            return [drawings.landscape(LANDSCAPES[values["landscape"]], every=8)]
        case "backprop":
            return [drawings.network(by_hand_update(values).subject.network.sizes)]
        case "softmax":
            return [_bars(list(map(float, Question(**values).exact)))]
        case "twins":
            problem = Problem((plan := TWIN_PLANS[values["twins"]]).dataset, plan.settings)
        case _:
            problem = Recipe(Setup.of(values)).problem()
    data = drawings.data(problem.dataset, MOST_POINTS, PICTURES_ACROSS)
    bold = ' class="few"' if problem.dataset.is_table else ""
    return [f"<g{bold}>{data}</g>", drawings.network(problem.network.sizes)]


def _bars(shares: list[float]) -> str:
    pitch = SIDE / len(shares)
    return "".join(
        f'<rect x="{pitch * place:.0f}" y="{SIDE * (1 - share):.0f}" width="{0.8 * pitch:.0f}" '
        f'height="{SIDE}" fill="{class_colour(place)}"/>'
        for place, share in enumerate(shares)
    )
