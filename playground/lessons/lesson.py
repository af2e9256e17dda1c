"""A lesson, once it has been read."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from playground.lessons.conditions import Condition, in_words, reading_of
from playground.lessons.experiments import EXPERIMENTS, Experiment, Training, Values

STEPS = ("predict", "run", "explain", "challenge")
OTHER_COURSE = "More lessons"
BLANK = re.compile(r"\{(\w+)\}")  # in a claim's sentence, for a measure or a setting


@dataclass(frozen=True, eq=False)
class StepStart:
    """The experiment as it is set up for a step."""

    chosen: Values
    controls: tuple[str, ...]
    panels: tuple[str, ...] = ()
    options: Mapping[str, tuple[str, ...]] = field(
        default_factory=dict
    )  # all that a control offers
    worksheet_step: int | None = None
    is_challenge: bool = False
    watched: frozenset[str] = frozenset()  # the readings that are needed of the frame on screen


@dataclass(frozen=True, eq=False)
class Claim:
    label: str
    start: StepStart
    conditions: tuple[Condition, ...]
    says: str  # with blanks

    @property
    def chosen(self) -> Values:
        return self.start.chosen


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    minutes: int
    kind: str  # of experiment
    prose: dict[str, str]  # Markdown for each of STEPS
    guesses: tuple[str, ...]
    right_guess: str
    start: StepStart
    claims: tuple[Claim, ...]
    challenge: StepStart
    goal: tuple[Condition, ...]
    solution: Values
    explain_panels: tuple[str, ...]
    teaser: str  # the heading of Predict, where the title may give the answer away
    hint: str
    course: str = OTHER_COURSE
    own_seed: bool = False  # in a room, everyone starts from a different seed

    @property
    def experiment(self) -> Experiment:
        return EXPERIMENTS[self.kind]

    @cached_property
    def outcomes(self) -> list[Values]:
        """Of really running each claim."""
        return [self.experiment.outcome(claim.chosen) for claim in self.claims]

    @cached_property
    def sentences(self) -> list[str]:
        """What each claim says, with its blanks filled in from its outcome."""
        rows = self.experiment.readable

        def filled(says: str, outcome: Values) -> str:
            return BLANK.sub(lambda blank: reading_of(rows[blank[1]], outcome), says)

        return [filled(c.says, o) for c, o in zip(self.claims, self.outcomes, strict=True)]

    @cached_property
    def solution_in_words(self) -> str:
        rows = self.experiment.settings
        changes = changes_between(self.experiment, self.challenge.chosen, self.solution)
        return ", ".join(f"{rows[n].label}: {in_words(rows[n], v)}" for n, v in changes.items())

    def is_solved(self, readings: Values) -> bool:
        return all(condition.holds(readings) for condition in self.goal)

    def is_unlucky(self, chosen: Values) -> bool:
        """Whether settings that fail the challenge would solve it from the seed that Run has."""
        experiment = self.experiment
        if not isinstance(experiment, Training):
            return False
        seed = experiment.values(self.start.chosen)["seed"]
        if seed == experiment.values(chosen)["seed"]:
            return False
        needed = {condition.row.name for condition in self.goal}
        return self.is_solved(experiment.ending(chosen | {"seed": seed}, needed))

    def faults(self) -> list[str]:
        """Whatever the lesson says that running its experiment does not bear out."""
        faults = [
            f"{claim.label}: expected {condition}, found {condition.reading(outcome)}"
            for claim, outcome in zip(self.claims, self.outcomes, strict=True)
            for condition in claim.conditions
            if not condition.holds(outcome)
        ]
        faults += [
            f"{claim.label}: its run has no {name} to put in its sentence"
            for claim, outcome in zip(self.claims, self.outcomes, strict=True)
            for name in BLANK.findall(claim.says)
            if name not in outcome
        ]
        return [*faults, *self._challenge_faults()]

    def _challenge_faults(self) -> Iterator[str]:
        experiment, start = self.experiment, self.challenge.chosen
        needed = {condition.row.name for condition in self.goal}
        if met := next(filter(self.is_solved, experiment.moments(start, needed)), None):
            when = f", at iteration {met['iteration']:,}" if "iteration" in met else ""
            yield f"the challenge is solved without touching a control{when}"
        starting, wanted = experiment.values(start), experiment.values(self.solution)
        for name, stops in experiment.stops(self.solution).items():
            is_set = name in self.challenge.controls and name in wanted.keys() & self.solution
            if is_set and wanted[name] not in (*stops, starting.get(name)):
                value = experiment.settings[name].write(wanted[name])
                yield f"the solution needs {name}={value}, which is not a stop of its slider"
        for name, options in self.challenge.options.items():
            if name in self.challenge.controls and wanted.get(name) not in options:
                yield f"the solution needs {name}={wanted.get(name)}, which is not an option"
        if not self.is_solved(experiment.outcome(self.solution)):
            yield "the challenge's solution does not reach its goal"


def changes_between(experiment: Experiment, before: Values, after: Values) -> Values:
    starting = experiment.values(before)
    return {name: value for name, value in after.items() if value != starting.get(name)}
