"""A bookmark is a run and the frame on screen, in the forms that a link and the browser keep."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from playground.data.dataset import Source
from playground.runs.links import read_link, take_extras, write_link
from playground.runs.recipe import Recipe
from playground.runs.setup import Setup
from playground.visit.own_data import (
    KeptSource,
    describe_start,
    source_described,
    start_described,
)


@dataclass(frozen=True)
class Bookmark:
    recipe: Recipe
    iteration: int = 0
    plane: tuple[int, int] | None = None
    panels: tuple[str, ...] = ()
    layer: int | None = None

    @classmethod
    def linked(cls, chosen: dict[str, Any], own: Source | None) -> Self:
        """Make one from `read_link`'s values. This leaves only the settings in `chosen`."""
        changes, iteration, plane, panels, layer = take_extras(chosen)
        return cls(Recipe(Setup.of(chosen, own), changes), iteration, plane, panels, layer)

    @classmethod
    def restored(cls, value: dict[str, Any]) -> Self:
        own = source_described(value["own"]) if "own" in value else None
        moment = cls.linked(read_link(value["link"], own is not None)[0], own)
        start = start_described(value["start"]) if "start" in value else None
        recipe = replace(moment.recipe, start=start)
        return replace(moment, recipe=recipe, iteration=int(value["iteration"]))

    def link(self, settings: dict[str, Any] | None = None) -> dict[str, str]:
        """Return the link, with `settings` written out, or else those that differ from the data
        set's."""
        values = dict(self.recipe.setup.chosen if settings is None else settings)
        if self.recipe.changes:
            values["changes"] = self.recipe.changes
        if self.plane:
            values["slice"] = tuple(column + 1 for column in self.plane)
        if self.panels:
            values["panels"] = self.panels
        if self.layer:
            values["layer"] = self.layer
        return write_link(values)

    def to_kept(self) -> dict[str, Any]:
        value: dict[str, Any] = {"link": self.link(), "iteration": self.iteration}
        if isinstance(source := self.recipe.setup.source, KeptSource):
            value["own"] = source.description
        if self.recipe.start:
            value["start"] = describe_start(self.recipe.start)
        return value


class Bookmarks(list[Bookmark]):
    @classmethod
    def restored(cls, values: list[Any] | None) -> Self:
        """One that this version cannot read is left out, and spoils no other."""
        moments = cls()
        for value in values or ():
            with suppress(ValueError):
                moments.append(Bookmark.restored(value))
        return moments

    def to_kept(self) -> list[Any]:
        return [moment.to_kept() for moment in self]
