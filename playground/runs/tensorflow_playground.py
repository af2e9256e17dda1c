"""The nearest run to a link from TensorFlow Playground, which keeps its settings after the #."""

from collections.abc import Callable
from contextlib import suppress
from math import sqrt
from typing import Any
from urllib.parse import parse_qsl
from zlib import crc32

from playground.engine.value_types import Choice, Number, Setting, Whole
from playground.runs.setup import MOST_ITERATIONS, PAGE_SETTINGS, Setup

DATASETS = {"circle": "circle", "xor": "quadrants", "gauss": "blobs", "spiral": "spiral"}
FEATURES = {"xSquared": "x2", "ySquared": "y2", "xTimesY": "xy", "sinX": "sin_x", "sinY": "sin_y"}
SWITCHES = {"x": True, "y": True, "initZero": False} | dict.fromkeys(FEATURES, False)
FIELDS = {
    name: Setting(name, default, name, value_type, "")
    for name, default, value_type in (
        ("activation", "tanh", Choice(("relu", "tanh", "sigmoid", "linear"))),
        ("batchSize", 10, PAGE_SETTINGS["batch_size"].value_type),
        ("dataset", "circle", Choice(tuple(DATASETS))),
        ("learningRate", 0.03, PAGE_SETTINGS["learning_rate"].value_type),
        ("networkShape", (4, 2), PAGE_SETTINGS["hidden_units"].value_type),
        ("noise", 0, Number(0, 50)),
        ("percTrainData", 50, Whole(10, 100)),
        ("problem", "classification", Choice(("classification", "regression"))),
        ("regDataset", "reg-plane", Choice(("reg-plane", "reg-gauss"))),
        ("regularization", "none", Choice(("none", "l1", "l2"))),
        ("regularizationRate", 0, PAGE_SETTINGS["l2"].value_type),
    )
}
# On these its noise moves no point. It gives each the label of a place within ±5 × share, so
# moving our points as far puts about as many on the wrong side.
FLIPS_LABELS = ("circle", "quadrants")
# Our noise that is nearest to its noise, taken as a share from 0 to 0.5.
NOISES: dict[str, Callable[[float], float]] = {
    **dict.fromkeys(FLIPS_LABELS, lambda share: 2.5 * share / sqrt(3)),
    "spiral": lambda share: 0.5 * share / sqrt(3),  # it moves points evenly within ±share
    "blobs": lambda share: sqrt(max(0, 7 * share - 0.5)) / 2,  # its variance is 0.5 + 7 × share
    "surface": lambda share: 0.75 * share,  # that share of the target's own spread
}
EPOCHS, SLOW_EPOCHS = 300, 2000  # it trains until it is stopped, and a run here has an end


def is_tensorflow_link(link: str) -> bool:
    return not _fields_in(link).keys().isdisjoint({*FIELDS, *SWITCHES})


def nearest_run(link: str) -> tuple[Setup, str]:
    """Return the nearest run to a link or its part after the #, and words on what has no equal."""
    if not is_tensorflow_link(link):
        raise ValueError(
            "This holds no settings from TensorFlow Playground. Its links have a part such as "
            "#activation=tanh&networkShape=4,2."
        )
    given = _fields_in(link)
    theirs, refusals = _read(given)
    setup = Setup.of(_translated(theirs))
    opening = (
        "This is the nearest run to your TensorFlow Playground link. The points, the starting "
        "weights and the loss are this playground's own, so the numbers differ. An iteration here "
        "is one batch, not an epoch."
    )
    return setup, " ".join([opening, *_without_equal(theirs, given, setup), *refusals])


def _fields_in(link: str) -> dict[str, str]:
    return dict(parse_qsl(link.strip().rpartition("#")[2], keep_blank_values=True))


def _read(given: dict[str, str]) -> tuple[dict[str, Any], list[str]]:
    """Return every field, with its default there for one that is missing."""
    theirs: dict[str, Any] = {"seed": given.get("seed", ""), **SWITCHES}
    refusals = []
    theirs |= {name: given[name] != "false" for name in SWITCHES if given.get(name)}
    for name, row in FIELDS.items():
        try:
            theirs[name] = row.read(given[name]) if given.get(name) else row.default
        except ValueError as refusal:
            theirs[name] = _nearest_allowed(row, given[name])
            refusals.append(f"Its {refusal}; {row.write(theirs[name])} is used.")
    if given.get("networkShape") == "":
        theirs["networkShape"] = ()
    return theirs, refusals


def _nearest_allowed(row: Setting, text: str) -> Any:
    """Return the end of the range for a number beyond it, and the default for any other bad
    value."""
    if isinstance(limits := row.value_type, Number | Whole):
        with suppress(ValueError):
            return row.check(min(max(float(text), limits.low), limits.high))
    return row.default


def _translated(theirs: dict[str, Any]) -> dict[str, Any]:
    is_regression = theirs["problem"] == "regression"
    dataset = "surface" if is_regression else DATASETS[theirs["dataset"]]
    size = 1200 if is_regression else 500
    batches = max(1, size * theirs["percTrainData"] // 100 // (theirs["batchSize"] or size))
    epochs = SLOW_EPOCHS if dataset == "spiral" or theirs["activation"] == "sigmoid" else EPOCHS
    shape = theirs["networkShape"]
    sizes = (shape,) if isinstance(shape, int) else shape
    seed = crc32(theirs["seed"].encode()) % 100_000
    chosen = {
        "dataset": dataset,
        "size": size,
        "noise": round(NOISES[dataset](theirs["noise"] / 100), 2),
        "test_share": (100 - theirs["percTrainData"]) / 100,
        "features": tuple(ours for name, ours in FEATURES.items() if theirs[name]),
        "data_seed": seed,
        "seed": seed,
        "hidden_layers": len(sizes),
        "activator": theirs["activation"],
        "init": "zeros" if theirs["initZero"] else "auto",
        "standardize": False,  # its inputs reach ±5 as ours do, and are fed in as they are
        "optimizer": "sgd",
        "learning_rate": theirs["learningRate"],
        "batch_size": theirs["batchSize"],
        "iterations": min(epochs * batches, MOST_ITERATIONS),
    }
    if sizes:
        chosen["hidden_units"] = shape
    if theirs["regularization"] != "none":
        chosen[theirs["regularization"]] = theirs["regularizationRate"]
    return chosen


def _without_equal(theirs: dict[str, Any], given: dict[str, str], setup: Setup) -> list[str]:
    switched_on = {name for name, text in given.items() if text == "true"}
    remarks = {
        f"“{setup.source.title}” stands in for its {theirs['regDataset']}.": (
            theirs["problem"] == "regression"
        ),
        "Its noise flips labels, while ours moves about as many points across the border.": (
            theirs["noise"] > 0 and setup.dataset in FLIPS_LABELS
        ),
        "The inputs x and y cannot be switched off.": not (theirs["x"] and theirs["y"]),
        "The output is shaded, not discretized.": "discretize" in switched_on,
        "The controls that it hides are shown.": any(n.endswith("_hide") for n in switched_on),
    }
    return [remark for remark, applies in remarks.items() if applies]
