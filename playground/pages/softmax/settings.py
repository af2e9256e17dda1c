"""Everything that the Softmax page keeps in its link."""

from dataclasses import fields, replace

from playground.engine.settings import SETTINGS
from playground.engine.value_types import Choice, Number, Setting, Whole
from playground.pages.softmax.cases import ARTICLE_LOGITS
from playground.pages.softmax.logits import MOST_LOGITS, LogitRow
from playground.pages.softmax.ranges import MOST_SCALE, MOST_SHIFT
from playground.pages.softmax.twins import TWIN_PLANS
from playground.pages.softmax.working import Question

VIEWS = {
    "error": "Error against shift",
    "training": "Overflow in real training",
    "limits": "Where the max trick is not enough",
    "code": "The code",
}
ADJUSTMENTS = ("shift", "scale", "temperature")
PRECISION = replace(
    SETTINGS["dtype"],
    default="float32",
    help="The kind of number that the arithmetic is done in; more bits reach further.",
)
_ROWS = (
    Setting(
        "logits",
        ARTICLE_LOGITS,
        "Logits",
        LogitRow(),
        f"A network's raw scores, one for each class: up to {MOST_LOGITS} numbers, with commas, "
        "spaces or semicolons between them. 1e3, inf and -inf are fine.",
    ),
    PRECISION,
    Setting(
        "shift",
        0.0,
        "Shift: add to every logit",
        Number(-MOST_SHIFT, MOST_SHIFT),
        "Only the gaps between logits matter, so in exact arithmetic this changes nothing.",
    ),
    Setting(
        "scale",
        1.0,
        "Scale",
        Number(1 / MOST_SCALE, MOST_SCALE),
        "Multiplies every logit, as training does when a network grows surer.",
    ),
    Setting(
        "temperature",
        1.0,
        "Temperature",
        Number(1 / MOST_SCALE, MOST_SCALE),
        "Divides every logit: low makes the winner take all, high evens the classes out.",
    ),
    Setting("view", "error", "Look further", Choice(tuple(VIEWS)), "What is shown below."),
    Setting(
        "twins",
        "float16",
        "The twins' precision",
        Choice(tuple(TWIN_PLANS)),
        "Both twins do all of their arithmetic in this; each precision has its own data.",
    ),
    replace(SETTINGS["seed"], help="Picks the starting weights, which both twins share."),
    Setting(
        "iteration",
        0,
        "Iteration",
        Whole(0, 2 * max(plan.settings.iterations for plan in TWIN_PLANS.values())),
        "Where the twins' timeline stands.",
    ),
)
SOFTMAX_SETTINGS = {row.name: row for row in _ROWS}
QUESTION_SETTINGS = {row.name: SOFTMAX_SETTINGS[row.name] for row in fields(Question)}
