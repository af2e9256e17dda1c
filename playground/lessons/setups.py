"""What a Predict step shows: the data and the network before anything is run, as HTML."""

from collections.abc import Callable
from functools import lru_cache

from playground.charts.markup import table, text
from playground.charts.number_text import in_full
from playground.lessons import drawings
from playground.lessons.drawings import SIDE
from playground.lessons.experiments import Values, by_hand_update
from playground.lessons.lesson import Lesson
from playground.pages.backprop.diagram import diagram
from playground.pages.backprop.steps import Worksheet
from playground.pages.descent.landscapes import REACH
from playground.pages.descent.race import race_of
from playground.pages.softmax.twins import TWIN_PLANS
from playground.pages.softmax.working import Question
from playground.runs.problem import Problem
from playground.runs.recipe import Recipe
from playground.runs.run import run_for
from playground.runs.setup import Setup

MOST_POINTS, PICTURES_ACROSS = 400, 5


@lru_cache(maxsize=256)
def setup_of(lesson: Lesson) -> str:
    figures = _FIGURES[lesson.kind](lesson.experiment.values(lesson.start.chosen))
    return f'<div class="setup" data-testid="setup">{figures}</div>'


def _training(chosen: Values) -> str:
    return _problem(run_for(Recipe(Setup.of(chosen))).problem)


def _twins(chosen: Values) -> str:
    plan = TWIN_PLANS[chosen["twins"]]
    return _problem(Problem(plan.dataset, plan.settings))


def _backprop(chosen: Values) -> str:
    return _figure(diagram(Worksheet(by_hand_update(chosen))), "The network and its weights")


def _softmax(chosen: Values) -> str:
    rows = [(place, in_full(logit)) for place, logit in enumerate(Question(**chosen).logits, 1)]
    return _figure(table("Logits", ("class", "logit"), rows, "numbers"), "A score for each class")


def _descent(chosen: Values) -> str:
    race = race_of(chosen)
    x, y = _on_map(*race.start)
    drawing = drawings.landscape(race.landscape, every=2) + (
        f'<circle cx="{x:.0f}" cy="{y:.0f}" r="7"/><text x="{x + 12:.0f}" y="{y + 5:.0f}" '
        'text-anchor="start">start</text>'
    )
    for x, y in (_on_map(*bottom) for bottom in race.landscape.bottoms):
        drawing += f'<text x="{x:.0f}" y="{y:.0f}" dominant-baseline="central">+</text>'
    # The blue fades into the page, so low ground is pale in one theme and dark in the other.
    caption = f"The loss of {race.landscape.formula}. It is lowest at +, and bluer is higher."
    return _figure(_svg(drawing, "A map of the loss"), caption)


def _on_map(across: float, up: float) -> tuple[float, float]:
    return SIDE / 2 * (1 + across / REACH), SIDE / 2 * (1 - up / REACH)


_FIGURES: dict[str, Callable[[Values], str]] = {
    "train": _training,
    "backprop": _backprop,
    "softmax": _softmax,
    "descent": _descent,
    "twins": _twins,
}


def _problem(problem: Problem) -> str:
    dataset, sizes = problem.dataset, problem.network.sizes
    caption = f"{len(dataset.train):,} examples to learn from"
    if dataset.test:
        hollow = "" if dataset.picture_width else " (hollow)"
        caption += f", and {len(dataset.test):,} kept back as a test{hollow}"
    if dataset.is_table:
        rows = zip(dataset.train.columns, dataset.train.targets, strict=True)
        cells = [[*(f"{value:g}" for value in row), target] for row, target in rows]
        data = table("The examples", (*dataset.column_names, dataset.target_name), cells, "numbers")
    else:
        data = _svg(drawings.data(dataset, MOST_POINTS, PICTURES_ACROSS), "The data")
    counts = [_counted(sizes[0], "input"), *(f"{size} hidden" for size in sizes[1:-1])]
    if len(sizes) > 3 and len(set(sizes[1:-1])) == 1:
        counts[1:] = [f"{len(sizes) - 2} hidden layers of {sizes[1]}"]
    shape = " → ".join([*counts, _counted(sizes[-1], "output neuron")])
    return _figure(data, caption) + _figure(_svg(drawings.network(sizes), "The network"), shape)


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def _svg(drawing: str, name: str) -> str:
    return (
        f'<svg viewBox="0 0 {SIDE} {SIDE}" role="img" aria-label="{name}" fill="currentColor" '
        f'font-size="18" text-anchor="middle">{drawing}</svg>'
    )


def _figure(picture: str, caption: str) -> str:
    return f"<figure>{picture}<figcaption>{text(caption)}</figcaption></figure>"
