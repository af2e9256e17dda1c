"""`train`: from a link, keywords or a caller's data to the run that the Train page would show."""

import warnings
from dataclasses import replace
from os import PathLike
from pathlib import Path
from pkgutil import iter_modules
from typing import Any
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

from playground.data.built_in import refuse_unused
from playground.data.settings import DATA_SETTINGS
from playground.data.tables.examples import Examples, source_of
from playground.data.tables.in_memory import examples_in
from playground.engine.mind import ADJUSTABLE, Mind
from playground.engine.settings import SETTINGS
from playground.notebook.result import TrainedRun
from playground.runs.links import TRAIN_LINK, take_extras
from playground.runs.recipe import Past, Recipe, Start
from playground.runs.setup import OWN_DATA, PAGE_SETTINGS, Setup, with_changes
from playground.runs.tensorflow_playground import is_tensorflow_link, nearest_run

_PAGES = Path(__file__).parents[1] / "pages"
_OTHER_PAGES = {"lessons", *(page.name for page in iter_modules([str(_PAGES)]))} - {"train"}
_EXAMPLE = '"dataset=spiral&seed=3"'


def train(
    data: Any = "",
    targets: Any = None,
    *,
    task: str | None = None,
    start: Mind | None = None,
    **settings: Any,
) -> TrainedRun:
    """Train as the Train page does, with the same numbers.

    `data` is a link or the part after its "?", a result of `read_csv`, or inputs. With inputs,
    `targets` has their answers, or names a column. `settings` are those of a link, and win over
    it. `start` is a network to carry on from, for `iterations` more.
    """
    is_at_start = start is not None and settings.get("iterations") == 0
    settings |= {"iterations": 1} if is_at_start else {}
    given = {name: _checked(name, value) for name, value in settings.items()}
    examples = _examples(data, targets, task)
    linked = _read_link(data) if examples is None else {"dataset": OWN_DATA}
    if examples is not None and given.get("dataset", OWN_DATA) != OWN_DATA:
        raise ValueError("give either your own data or a dataset, and not both")
    chosen = with_changes(linked, given)
    changes, _, plane, panels, layer = take_extras(chosen)
    if examples is None and chosen.get("dataset") == OWN_DATA:
        raise ValueError("a link cannot carry your own data: use Copy as Python on the Train page")
    setup = Setup.of(chosen, None if examples is None else source_of(examples))
    refuse_unused(setup.source, given.keys() & DATA_SETTINGS)
    recipe = Recipe(setup, changes) if start is None else _from(start, setup, chosen, changes)
    if recipe.start and is_at_start:
        recipe = replace(recipe, start=replace(recipe.start, origin=recipe.first - 1))
    return TrainedRun(recipe, plane, panels, layer).resume()


def _checked(name: str, value: Any) -> Any:
    if name == "target":
        raise ValueError('the target comes second, as in train(frame, "species")')
    if name not in TRAIN_LINK or name == "iteration":  # which would be a slip for iterations
        raise ValueError(f"{name} is not a setting; the settings are {', '.join(PAGE_SETTINGS)}")
    row = TRAIN_LINK[name]
    if name == "changes" and not isinstance(value, str):
        raise ValueError(f"changes must be text, with {row.value_type.allowed}")
    return row.read(value) if isinstance(value, str) else row.check(value)


def _examples(data: Any, targets: Any, task: str | None) -> Examples | None:
    if isinstance(data, PathLike) or (isinstance(data, str) and targets is not None):
        raise ValueError("to train on a file, give playground.data.read_csv(path)")
    if not isinstance(data, str | Examples):
        return examples_in(data, targets, task)
    if targets is not None or task is not None:
        raise ValueError("targets and task go with your own arrays or data frame, and only those")
    return None if isinstance(data, str) else data


def _read_link(link: str) -> dict[str, Any]:
    """The page passes over a bad value with a notice. Here that would be a wrong result."""
    link = link.strip()
    if "#" in link and is_tensorflow_link(link):
        setup, notice = nearest_run(link)
        warnings.warn(notice, stacklevel=3)
        return setup.values
    parts = urlsplit(link if "?" in link or "://" in link else f"?{link}")
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    for viewing in ("present", "iteration"):
        query.pop(viewing, None)
    is_other_page = parts.path.rstrip("/").rpartition("/")[2] in _OTHER_PAGES
    if is_other_page or "=" in parts.fragment or (query and "=" not in link):
        raise ValueError(
            f"text must be a link of the Train page, such as {_EXAMPLE}; "
            "to train on a file, give playground.data.read_csv(path)"
        )
    return {name: _checked(name, text) for name, text in query.items()}


def _from(start: Mind, setup: Setup, chosen: dict[str, Any], changes: Any) -> Recipe:
    from playground.files.saved import Saved  # the exports are slow to import

    if not (isinstance(start, Mind) and start.built):
        raise ValueError("start must be a Mind that has seen data")
    own = {name: value for name, value in chosen.items() if name in SETTINGS}
    for name in own.keys() - ADJUSTABLE:
        if own[name] != getattr(start.settings, name):
            raise ValueError(f"{name} is fixed by start; only {', '.join(ADJUSTABLE)} can differ")
    setup = Saved(start).setup_on(setup)
    setup = replace(setup, settings=replace(setup.settings, **own))
    mind = Mind.restored(start.settings, start.encoding, start.state)  # the caller's may move on
    return Recipe(
        setup, changes, Start(uuid4().hex, mind.iteration, mind.iteration, lambda: (mind, Past()))
    )
