"""A visitor's copy of a network, kept as where it came from and what was done to it."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np

from playground.engine.mind import Mind
from playground.pages.backprop.update import Subject, Update
from playground.runs.changes import Change
from playground.runs.recipe import Past, Recipe
from playground.runs.run import run_for
from playground.server.cache import CACHE
from playground.server.turns import in_turn
from playground.visit.bookmark import Bookmark
from playground.visit.own_data import start_from
from playground.visit.visit import Visit

MOST_OPERATIONS = 1000


class Edit(NamedTuple):
    place: int
    value: float

    def done_to(self, subject: Subject) -> Subject:
        has_place = self.place < subject.network.size
        return subject.with_parameter(self.place, self.value) if has_place else subject


class Apply(NamedTuple):
    row: int | None  # None learns from the whole batch

    def done_to(self, subject: Subject) -> Subject:
        row = None if self.row is None else min(self.row, subject.rows.rows - 1)
        update = in_turn(Update, subject, row)
        return subject if update.diverges else update.next


def _operation(kept: list[Any]) -> Edit | Apply:
    match kept:
        case [int(place), int(value) | float(value)] if place >= 0:
            return Edit(place, float(value))
        case [int() | None as row] if (row or 0) >= 0:
            return Apply(row)
    raise ValueError("an operation is an edit or an update")


class WorkingCopy:
    """Only `subject` and `hand_to` need the run, so the rest is safe in a widget's callback."""

    def __init__(self, value: dict[str, Any] | None = None) -> None:
        value = value or {}
        # None is the by-hand example.
        self.origin = Bookmark.restored(value["origin"]) if value.get("origin") else None
        self._last_seen = value.get("last_seen")  # what the Train page had on screen
        self.operations = tuple(map(_operation, value.get("operations", ())))
        # A typed weight arrives with the click that took the focus from it, in either order. So a
        # button only leaves its request here, to be carried out once every callback has run.
        self.request: Literal["apply", "start over", "train"] | None = None
        self.example_settings: dict[str, Any] = {}  # from the link

    def to_kept(self) -> dict[str, Any]:
        return {
            "origin": self.origin and self.origin.to_kept(),
            "last_seen": self._last_seen,
            "operations": [list(operation) for operation in self.operations],
        }

    def follow(self, visit: Visit, came_back: bool) -> None:
        """Copy the Train page's network if that has moved on, unless Back led to work here."""
        if _on_screen(visit) != self._last_seen and not (came_back and self.operations):
            self.origin, self.operations = Bookmark(visit.recipe, visit.playback.iteration), ()
        self._last_seen = _on_screen(visit)

    def edit(self, place: int, value: float) -> None:
        dtype = self.origin.recipe.setup.settings.dtype if self.origin else "float64"
        if not abs(value) <= float(np.finfo(dtype).max):
            raise ValueError(f"{value:g} is too large for {dtype}")
        self._add(Edit(place, value))

    def carry_out_request(self, row: int | None) -> None:
        request, self.request = self.request, None
        if request == "start over":
            self.operations = ()
        elif request == "apply":
            self._add(Apply(row))

    @property
    def subject(self) -> Subject:
        origin, operations = self.origin, self.operations
        source = (
            (origin.recipe.id, origin.iteration) if origin else (*self.example_settings.items(),)
        )
        name = ("working copy", source)

        def replay() -> Subject:
            subject: Subject | None = CACHE.peek((name, operations[:-1]))
            left = operations[-1:] if subject else operations
            if subject is None and origin:
                subject = Subject.of_run(run_for(origin.recipe), origin.iteration)
            subject = subject or Subject.by_hand_example(**self.example_settings)
            for operation in left:
                subject = operation.done_to(subject)
            return subject

        return CACHE.get((name, operations), replay)

    def hand_to(self, visit: Visit) -> None:
        """Put this network on the Train page's stage."""
        if self.origin is None:
            return
        recipe, iteration = self.origin.recipe, self.origin.iteration
        edits = [operation for operation in self.operations if isinstance(operation, Edit)]
        if len(edits) < len(self.operations):
            visit.open(self._carrying_on(self.origin))
        else:
            if _on_screen(visit) != [recipe.id, iteration]:
                visit.open(recipe, iteration)
            if edits:
                visit.edit({edit.place: edit.value for edit in edits})
        self._last_seen = _on_screen(visit)

    def _carrying_on(self, origin: Bookmark) -> Recipe:
        """Updates made by hand are no part of the origin's run, so a new one starts after them."""
        run, subject = run_for(origin.recipe), self.subject
        run.state_at(origin.iteration)  # it may have left the cache, and its curve with it
        settings = subject.network.settings
        mind = Mind.restored(settings, run.problem.encoding, subject.state)
        curve = run.past_at(min(origin.iteration + 1, mind.iteration)).history
        past = Past(curve, run.past_at(origin.iteration).changes)
        start = start_from(mind, past, origin.recipe.origin)
        still_off = tuple(Change(mind.iteration, neuron, False) for neuron in subject.off)
        recipe = Recipe(replace(origin.recipe.setup, settings=settings), still_off, start)
        return recipe.longer() if recipe.first == recipe.end else recipe

    def _add(self, operation: Edit | Apply) -> None:
        if len(self.operations) >= MOST_OPERATIONS:
            raise ValueError(
                f"A worksheet takes {MOST_OPERATIONS:,} edits and updates. Start over for more."
            )
        self.operations += (operation,)


def _on_screen(visit: Visit) -> list[str | int]:
    return [visit.recipe.id, visit.playback.iteration]
