"""The run that a visitor is working on. It follows them from page to page."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from playground.data.dataset import Source
from playground.runs.changes import TRAINING_SETTINGS, Neuron
from playground.runs.diagnosis.diagnose import diagnose
from playground.runs.links import read_link, read_values, write_link
from playground.runs.names import Names
from playground.runs.neurons import outgoing
from playground.runs.recipe import Recipe
from playground.runs.run import run_for
from playground.runs.setup import PAGE_SETTINGS, Setup, real_choices, with_changes
from playground.stage.playback import Playback
from playground.ui.kept import kept
from playground.ui.navigation import Link, current_navigation, follow_address
from playground.visit.bookmark import Bookmark, Bookmarks
from playground.visit.own_data import KeptSource, source_described

MOST_UNDOS = 20
NEW_LAYER_UNITS = 3


class Visit:
    def __init__(self, value: dict[str, Any] | None = None) -> None:
        value = value or {}
        moment = Bookmark.restored(value) if value else Bookmark(Recipe(Setup.of({})))
        self.playback = Playback(moment.recipe)
        self._look_as_in(moment)
        self.playback.hear(moment.iteration, playing=False)
        self.playback.cue = str(value.get("cue", self.playback.cue))  # an open player carries on
        # Unlike the recipe, this remembers choices that the present data set has no use for.
        self.chosen = read_values(value.get("chosen", {}), PAGE_SETTINGS)[0]
        spare = value.get("spare_own")
        self.own_data: Source | None = source_described(spare) if spare else None
        if moment.recipe.setup.is_private:
            self.own_data = moment.recipe.setup.source
        self.wants_to_carry_on: bool | None = value.get("carry_on")
        self.notices: list[str] = []
        self.dropped = ""  # the changes that the last action took out of the run, in words
        self._undos = kept("undos", Bookmarks.restored)

    def to_kept(self) -> dict[str, Any]:
        value = self.moment.to_kept() | {"chosen": write_link(self.chosen)}
        if isinstance(self.own_data, KeptSource) and not self.setup.is_private:
            value["spare_own"] = self.own_data.description
        return value | {"cue": self.playback.cue, "carry_on": self.wants_to_carry_on}

    @property
    def recipe(self) -> Recipe:
        return self.playback.recipe

    @property
    def setup(self) -> Setup:
        """Return what the controls show."""
        return self.playback.setup

    @property
    def moment(self) -> Bookmark:
        shown = self.playback
        return Bookmark(self.recipe, shown.iteration, shown.plane, shown.panels, shown.layer)

    @property
    def carries_on(self) -> bool:
        """Say whether a change to the training goes on from the frame on screen."""
        wish = self.wants_to_carry_on
        return not self.recipe.is_plain if wish is None else wish

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    def choose(self, **changes: Any) -> None:
        changes = {name: PAGE_SETTINGS[name].check(value) for name, value in changes.items()}
        # The run may have been changed part-way, and the controls show the frame on screen.
        shown = {n: v for n, v in self.chosen.items() if n not in TRAINING_SETTINGS}
        shown = shown | self.setup.chosen if self.recipe.changes else self.chosen
        chosen = real_choices(with_changes(shown, changes), changes, self.own_data)
        recipe = self.recipe.carried_on(self.playback.iteration, changes, self.carries_on)
        self._change_to(recipe or Recipe(Setup.of(chosen, self.own_data)))
        self.chosen = chosen

    def cure(self, iteration: int) -> None:
        """Do what the diagnosis of that iteration suggests."""
        run = self.playback.run
        iteration = run.state_at(max(iteration, run.stops[0])).iteration
        if cure := diagnose(run, iteration).cure:
            self._change_to(cure, play=True)

    def keep_going(self) -> None:
        self._change_to(self.recipe.longer(), play=True)

    def start_afresh(self) -> None:
        """Start the same settings again, from the next seed's weights."""
        self.choose(seed=self.setup.settings.seed + 1)

    def edit(self, values: Mapping[Any, Any]) -> None:
        """Give the parameters at these places new values, at the frame on screen."""
        recipe = self.recipe.changed_at(self.playback.iteration, values)
        network = run_for(recipe, self.recipe).problem.network
        for neuron in recipe.off_at(self.playback.iteration).keys() - values.keys():
            if any(values.get(place) for place in outgoing(network, neuron).tolist()):
                raise ValueError("That weight leaves a neuron that is off. Switch it on first.")
        self.wants_to_carry_on = self.wants_to_carry_on or None
        self._change_to(recipe)

    def switch(self, neuron: Neuron, is_on: bool) -> None:
        """Switch a neuron.

        When it is switched on again, it gets back the outgoing weights that it had.
        """
        values: dict[Any, Any] = {neuron: is_on}
        since = self.recipe.off_at(self.playback.iteration).get(neuron)
        if is_on == (since is None):
            return
        if since is not None:
            others = [c for c in self.recipe.changes if (c.iteration, c.target) != (since, neuron)]
            left_on = run_for(replace(self.recipe, changes=tuple(others)), self.recipe)
            places = outgoing(left_on.problem.network, neuron)
            values |= zip(
                places.tolist(), left_on.parameters_at(since)[places].tolist(), strict=True
            )
        self.edit(values)

    def resize(self, layer: int | None, by: int) -> None:
        """Add or take away a unit of that hidden layer, counted from 1, or else a last layer."""
        sizes = list(self.setup.settings.hidden_sizes)
        if layer is None:
            sizes = [*sizes, *(sizes[-1:] or [NEW_LAYER_UNITS])] if by > 0 else sizes[:-1]
        else:
            sizes = [units + by * (place == layer) for place, units in enumerate(sizes, 1)]
        units = {"hidden_units": tuple(sizes) if len({*sizes}) > 1 else sizes[0]} if sizes else {}
        self.choose(**units, hidden_layers=len(sizes))

    def use_starting_settings(self) -> None:
        self._change_to(Recipe(Setup.of({"dataset": self.setup.dataset}, self.own_data)))
        self.chosen = self.setup.chosen

    def open(self, recipe: Recipe, iteration: int = 0) -> None:
        """Put this run on the stage. If it is refused with a ValueError, nothing has changed."""
        run_for(recipe, self.recipe)
        if recipe.has_given_weights:
            self.wants_to_carry_on = self.wants_to_carry_on or None
        self._remember()
        self._show(recipe, iteration)

    def undo(self) -> None:
        if self._undos:
            self._return_to(self._undos.pop())

    def follow_address(self) -> None:
        follow_address(lambda: self.moment.link(), self._open_link)

    def _open_link(self, address: Link) -> None:
        known = [moment for moment in self._undos if moment.link() == address]
        if known and current_navigation().has_returned:
            self._remember()
            self._return_to(known[-1])
            return
        chosen, notices = read_link(address, self.own_data is not None)
        linked = Bookmark.linked(chosen, self.own_data)
        if linked.recipe != self.recipe:
            if self.moment != Bookmark(Recipe(Setup.of({}))):  # a new visitor has nothing to undo
                self._remember()
            self._show(linked.recipe, 0)
        if linked.iteration:
            self.playback.go_to(linked.iteration, play=False)
        self.chosen = real_choices(chosen, chosen, self.own_data) | self.setup.chosen
        self._look_as_in(linked)
        self.notices = notices

    def _change_to(self, recipe: Recipe, play: bool | None = None) -> None:
        if recipe == self.recipe:
            return
        iteration, before = self.playback.iteration, self.setup.values
        unused = {name: value for name, value in self.chosen.items() if name not in before}
        dropped = self._dropped_by(recipe)
        self._remember()
        self._show(recipe, min(iteration, recipe.agrees_until(self.recipe) + 1), play)
        self.chosen |= unused
        self.dropped = dropped

    def _dropped_by(self, recipe: Recipe) -> str:
        """Return a sentence on the changes that the new run lacks, other than those that it
        replaces."""
        remaining = {(change.iteration, change.target) for change in recipe.changes}
        lost = [c for c in self.recipe.changes if (c.iteration, c.target) not in remaining]
        if not lost:
            return ""
        try:
            return f"Dropped: {Names.of(self.playback.run.problem).changes(lost)}."
        except ValueError:  # the run was refused, so its weights have no names
            return "The changes to the last run were dropped."

    def _remember(self) -> None:
        undos = self._undos
        undos.append(self.moment)
        if len(undos) > MOST_UNDOS:  # runs that were never played go first
            unplayed = (m for m in undos[:-1] if m.recipe.is_plain and not m.iteration)
            undos.remove(next(unplayed, undos[0]))

    def _return_to(self, moment: Bookmark) -> None:
        self._show(moment.recipe, moment.iteration, play=False)
        self._look_as_in(moment)

    def _look_as_in(self, moment: Bookmark) -> None:
        shown = self.playback
        shown.plane, shown.panels, shown.layer = moment.plane, moment.panels, moment.layer

    def _show(self, recipe: Recipe, iteration: int, play: bool | None = None) -> None:
        self.playback.open(recipe, iteration, play=play)
        if recipe.setup.is_private:
            self.own_data = recipe.setup.source
        self.chosen, self.notices, self.dropped = self.setup.chosen, [], ""


def current_visit() -> Visit:
    return kept("visit", Visit)
