"""The runs that a visitor has pinned. Each is kept by itself, so that any tab can add one."""

import time

from playground.runs.recipe import Recipe
from playground.server.work_format import SHARED
from playground.ui.kept import Entry
from playground.ui.session import current_tab
from playground.visit.bookmark import Bookmark

MOST_PINS = 6
_NAME = f"{SHARED}pin:"


def pins() -> list[Bookmark]:
    """Return them in the order that they were pinned. Two tabs may have pinned the same run."""
    return list({pin.recipe: pin for pin in _by_name().values()}.values())


def pin(moment: Bookmark) -> None:
    if len(pins()) < MOST_PINS:
        Entry(f"{_NAME}{time.time_ns()}").set(moment.to_kept())


def unpin(recipe: Recipe) -> None:
    for name, moment in _by_name().items():
        if moment.recipe == recipe:
            Entry(name).set(None)


def _by_name() -> dict[str, Bookmark]:
    work = current_tab().work
    return {
        name: pin for name in work.names(_NAME) if (pin := work.restored(name, Bookmark.restored))
    }
