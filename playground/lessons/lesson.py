"""A lesson, once it has been read."""

from dataclasses import dataclass
from functools import cached_property

from playground.lessons.conditions import Condition
from playground.lessons.experiments import EXPERIMENTS, Experiment, Values

STEPS = ("predict", "run", "explain", "challenge")


@dataclass(frozen=True, eq=False)
class Bench:
    """The experiment as it is set up for a step."""

    chosen: Values
    controls: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Claim:
    label: str
    chosen: Values
    conditions: tuple[Condition, ...]


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    minutes: int
    kind: str  # of experiment
    prose: dict[str, str]  # Markdown for each of STEPS
    guesses: tuple[str, ...]
    right_guess: str
    bench: Bench
    claims: tuple[Claim, ...]
    challenge: Bench
    goal: tuple[Condition, ...]
    solution: Values

    @property
    def experiment(self) -> Experiment:
        return EXPERIMENTS[self.kind]

    @cached_property
    def outcomes(self) -> list[Values]:
        """Of really running each claim."""
        return [self.experiment.outcome(claim.chosen) for claim in self.claims]

    def is_solved(self, readings: Values) -> bool:
        return all(condition.holds(readings) for condition in self.goal)

    def faults(self) -> list[str]:
        """Whatever the lesson says that running its experiment does not bear out."""
        faults = [
            f"{claim.label}: expected {condition}, found {condition.reading(outcome)}"
            for claim, outcome in zip(self.claims, self.outcomes, strict=True)
            for condition in claim.conditions
            if not condition.holds(outcome)
        ]
        if self.is_solved(self.experiment.outcome(self.challenge.chosen)):
            faults.append("the challenge is solved without touching a control")
        if not self.is_solved(self.experiment.outcome(self.solution)):
            faults.append("the challenge's solution does not reach its goal")
        return faults
