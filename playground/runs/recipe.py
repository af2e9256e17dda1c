"""All that it takes to make a run again. One recipe gives one run, bit for bit."""

import hashlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from playground.engine.arrays import Array
from playground.engine.mind import Mind
from playground.engine.settings import Settings
from playground.runs.changes import CHANGES, MOST_CHANGES, TRAINING_SETTINGS, Change, Neuron
from playground.runs.history import HISTORY
from playground.runs.neurons import neurons_off
from playground.runs.problem import Problem
from playground.runs.setup import MOST_ITERATIONS, Setup
from playground.server.cache import CACHE

COPIES_WHILE_STARTING = 4  # of the data: the run's own, and three as a trainer lays it out


@dataclass(frozen=True, eq=False)
class Past:
    """The past says how a network got to where it was saved."""

    history: Array = field(default_factory=lambda: np.empty(0, HISTORY))
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True)
class Start:
    """A start is a network to carry on from.

    It is loaded only when needed, so a recipe stays small.
    """

    id: str
    iteration: int
    origin: int  # the iteration that the Iterations setting counts from
    load: Callable[[], tuple[Mind, Past]] = field(compare=False)


@dataclass(frozen=True)
class Recipe:
    setup: Setup  # as the run begins
    changes: tuple[Change, ...] = ()
    start: Start | None = None  # None starts from the seed

    @cached_property
    def id(self) -> str:
        """Return a digest of the recipe, which is the same in every process."""
        setup = self.setup
        values = setup.values
        if not isinstance(own := setup.settings.activator, str):
            values["activator"] = own.id
        parts = (values, setup.is_private and setup.source.id, self.changes)
        start = self.start and (self.start.id, self.start.origin)
        return hashlib.sha256(repr((parts, start)).encode()).hexdigest()[:32]

    @property
    def first(self) -> int:
        return self.start.iteration if self.start else 0

    @property
    def origin(self) -> int:
        return self.start.origin if self.start else 0

    @property
    def end(self) -> int:
        return max(self.first, self.origin + self.setup.settings.iterations)

    @property
    def is_plain(self) -> bool:
        """Say whether the settings alone tell everything about the run."""
        return not self.changes and not self.start

    @property
    def has_given_weights(self) -> bool:
        return bool(self.start) or any(change.is_edit for change in self.changes)

    def settings_at(self, iteration: int) -> Settings:
        made = [c for c in self.changes if c.iteration <= iteration and not c.is_edit]
        values = {str(change.target): change.value for change in made}
        return replace(self.setup.settings, **values) if made else self.setup.settings

    def off_at(self, iteration: int) -> dict[Neuron, int]:
        return neurons_off(self.changes, iteration)

    def setup_at(self, iteration: int) -> Setup:
        """Return the setup with the settings that are in force at that iteration."""
        return replace(self.setup, settings=self.settings_at(iteration))

    def problem(self) -> Problem:
        """Prepare the data.

        This raises ValueError if the recipe asks too much of it or its network.
        """
        start = self.start.load()[0] if self.start else None
        dataset = self.setup.source.build(self.setup.data)
        CACHE.make_room(COPIES_WHILE_STARTING * dataset.train.columns.nbytes)
        problem = Problem(dataset, self.setup.settings, start)
        problem.check_changes(self.changes)
        for iteration in {change.iteration for change in self.changes if not change.is_edit}:
            problem.check_work(self.settings_at(iteration))
        return problem

    def lasting(self, iterations: int) -> Self:
        """Return the same run, made longer or shorter."""
        settings = replace(self.setup.settings, iterations=min(iterations, MOST_ITERATIONS))
        recipe = replace(self, setup=replace(self.setup, settings=settings))
        return replace(recipe, changes=tuple(c for c in self.changes if c.iteration <= recipe.end))

    def longer(self) -> Self:
        return self.lasting(2 * max(self.end - self.origin, 1))

    def without(self, changes: Collection[Change]) -> Self:
        return replace(self, changes=tuple(c for c in self.changes if c not in changes))

    def changed_at(self, iteration: int, values: Mapping[Any, Any]) -> Self:
        """Return the same run up to `iteration`, carrying on with these settings or parameters.

        Later changes are dropped, because they were made to a network that will now differ.
        """
        made = [c for c in self.changes if c.iteration <= iteration]
        made = [c for c in made if c.iteration < iteration or c.target not in values]
        in_force = vars(replace(self, changes=tuple(made)).settings_at(iteration))
        new = [
            Change(iteration, target, value)
            for target, value in values.items()
            if target not in in_force or value != in_force[target]
        ]
        if len(made) + len(new) > MOST_CHANGES:
            raise ValueError(
                f"A run can have {MOST_CHANGES} changes. For more, save the network and open it."
            )
        recipe = replace(self, changes=CHANGES.check([*made, *new]))
        return recipe.longer() if iteration >= recipe.end else recipe

    def carried_on(
        self, iteration: int, settings: Mapping[str, Any], may_change: bool
    ) -> Self | None:
        """Return the same run with these settings, or None if they call for a new one."""
        training = {name: value for name, value in settings.items() if name != "iterations"}
        if training and not (may_change and training.keys() <= {*TRAINING_SETTINGS}):
            return None
        if training and self.is_plain and iteration == 0:  # nothing has happened yet
            return None
        recipe = self.lasting(settings["iterations"]) if "iterations" in settings else self
        return recipe.changed_at(min(iteration, recipe.end), training) if training else recipe

    def last_change_to(self, name: str, iteration: int) -> Change | None:
        """Return the change that gave a setting its value at that iteration, if one did."""
        made = [c for c in self.changes if c.target == name and c.iteration <= iteration]
        return made[-1] if made else None

    def corrected(self, iteration: int, settings: Mapping[str, Any]) -> Recipe:
        """Return the run as it would have gone with these settings in place of those at
        `iteration`.

        Each applies from where the value that it replaces did, so it does not inherit the harm.
        """
        if not settings.keys() <= {*TRAINING_SETTINGS, "iterations"}:
            return Recipe(self.setup_at(iteration).changed(**settings))
        recipe: Recipe = self
        for name in (name for name in TRAINING_SETTINGS if name in settings):
            replaced = recipe.last_change_to(name, iteration)
            since = replaced.iteration if replaced else recipe.first
            recipe = recipe.without(
                [c for c in recipe.changes if c.target == name and c.iteration >= since]
            )
            if not replaced and not recipe.start:
                recipe = replace(recipe, setup=recipe.setup.changed(**{name: settings[name]}))
            elif settings[name] != getattr(recipe.settings_at(since), name):
                changes = [*recipe.changes, Change(since, name, settings[name])]
                recipe = replace(recipe, changes=CHANGES.check(changes))
        return recipe.lasting(settings["iterations"]) if "iterations" in settings else recipe

    def agrees_until(self, other: Recipe) -> int:
        """Return the last iteration at which both runs have the same state, or −1."""
        if (self.lasting(1).setup, self.start) != (other.lasting(1).setup, other.start):
            return -1
        differing = {*self.changes} ^ {*other.changes}
        return min(self.end, other.end, *(change.iteration - 1 for change in differing))
