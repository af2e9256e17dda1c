"""Both methods' working, next to each other, each with its verdict."""

import math
from collections.abc import Sequence

import numpy as np

from playground.charts.markup import TableCell, table, text
from playground.charts.number_text import in_full, rounded
from playground.pages.softmax.comparison import Comparison, Side
from playground.pages.softmax.figures import METHOD_COLOURS
from playground.pages.softmax.verdicts import Failure
from playground.pages.softmax.working import Question

GREEN, AMBER, RED = "#12a37c", "#d9a400", "#d1492e"
TITLES = {"naive": "Naive", "max_trick": "Max trick"}
FORMULAS = {"naive": "exp(x) ÷ sum", "max_trick": "exp(x − max) ÷ sum"}


def side_by_side(comparison: Comparison, methods: Sequence[str] = ()) -> str:
    """As HTML. No `methods` is both."""
    sides = "".join(
        f"<div><p><b>{TITLES[method]}:</b> {FORMULAS[method]}</p>"
        f"{_working(method, side, comparison.question)}{_verdict(side)}</div>"
        for method, side in comparison.sides.items()
        if method in (methods or TITLES)
    )
    return f'<div class="softmax-sides">{sides}</div>'


def _working(method: str, side: Side, question: Question) -> str:
    working = side.working
    headers = {"logits": "logit x", "shifted": "x − max", "exponentials": "exp"}
    headers |= {"probabilities": "probability", "exact": "exact", "logs": "log probability"}
    if method == "naive":
        del headers["shifted"]
    if side.failure != Failure.LOG_OF_ZERO:
        del headers["logs"]

    def cell(step: str, place: int) -> TableCell:
        if step == "exact":
            return TableCell(rounded(question.exact[place]))
        value = getattr(working, step)[place]
        text = in_full(value) if step in ("logits", "shifted") else rounded(value)
        mark = "the first value to go wrong" if side.verdict.cell == (step, place) else ""
        bar = float(np.nan_to_num(value)) if step in ("probabilities", "total") else None
        return TableCell(text, mark, bar, METHOD_COLOURS[method])

    rows: list[list[TableCell | str]] = [
        [str(place + 1), *(cell(step, place) for step in headers)]
        for place in range(len(working.logits))
    ]
    sums: dict[str, TableCell | str] = {
        "exponentials": cell("sum", 0),
        "probabilities": cell("total", 0),
    }
    sums["exact"] = rounded(sum(question.exact))
    footer = ["sum", *(sums.get(step, "") for step in headers)]
    return table(f"{TITLES[method]} softmax", ["class", *headers.values()], rows, "numbers", footer)


def _verdict(side: Side) -> str:
    if side.failure == Failure.NONE:
        tone, word = GREEN, "Right"
    elif side.verdict.probabilities_are_right:
        tone, word = AMBER, "Right so far"
    else:
        tone, word = RED, "Broken" if math.isnan(side.error) else "Silently wrong"
    error = "" if math.isnan(side.error) else f" (largest error {rounded(side.error, 2)})"
    words = f"<b>{word}</b>{error}. {text(side.verdict.sentence)}"
    marks = f'class="softmax-verdict" data-failure="{side.failure}" style="--tone: {tone}"'
    return f"<p {marks}>{words}</p>"
