"""The experiments that a lesson can run: their settings, and what can be read off them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any
from urllib.parse import urlencode

from playground.charts.number_text import rounded
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.settings import SETTINGS
from playground.engine.value_types import Choice, Number, Setting
from playground.lessons.shapes import STAGE_SHAPES, swings_of, zigzag
from playground.pages.backprop.update import Subject, Update
from playground.pages.descent.race import Racer, race_of
from playground.pages.descent.settings import DESCENT_SETTINGS, ITERATIONS, rate_stops
from playground.pages.softmax.comparison import compare
from playground.pages.softmax.ranges import slider_stops
from playground.pages.softmax.settings import QUESTION_SETTINGS, SOFTMAX_SETTINGS
from playground.pages.softmax.twins import trained_twins
from playground.pages.softmax.verdicts import Failure
from playground.pages.softmax.working import Question
from playground.runs.diagnosis.diagnose import KINDS, diagnose
from playground.runs.links import PANELS, InOrder, write_link
from playground.runs.recipe import Recipe
from playground.runs.run import Run, run_for
from playground.runs.setup import PAGE_SETTINGS, Setup
from playground.server.turns import in_turn

type Values = dict[str, Any]


@dataclass(frozen=True)
class Measured(Number):
    """A measured number, which is written for reading rather than for a link."""

    low: float = float("-inf")
    high: float = float("inf")
    is_share: bool = False

    def to_text(self, value: Any) -> str:
        if self.is_share:
            return f"{100 * value:.1f}".removesuffix(".0") + "%"
        return f"{value:,.0f}" if value % 1 == 0 and abs(value) < 1e9 else rounded(value, 4)


def _measures(**rows: tuple[str, Measured | Mapping[str, str]]) -> dict[str, Setting]:
    """One that is not a number has words for each of its values, which can follow "is"."""
    return {
        name: Setting(name, None, label, kind, "")
        if isinstance(kind, Measured)
        else Setting(name, None, label, Choice(tuple(kind)), "", option_labels=kind)
        for name, (label, kind) in rows.items()
    }


class Experiment(ABC):
    page: str  # the path of the page that has all of its controls
    page_view: Mapping[str, str] = MappingProxyType({})  # what leads to it on that page
    settings: Mapping[str, Setting]
    measures: Mapping[str, Setting]
    panels: Setting | None = None  # the parts that a step can choose among
    # Names in the address of its page that say only how the page is being looked at.
    viewing: Collection[str] = ("present", "view", "panels")

    @property
    def readable(self) -> dict[str, Setting]:
        return {**self.measures, **self.settings}

    def values(self, chosen: Values) -> Values:
        """Every setting, from the chosen ones."""
        return {name: row.default for name, row in self.settings.items()} | chosen

    def address(self, chosen: Values, iteration: int | None = None) -> str:
        """The relative link that opens these settings on its own page."""
        # A bare link would mean "as I left it".
        link = write_link(chosen or self.values({}), self.settings)
        if iteration:
            link["iteration"] = str(iteration)
        return f"{self.page}?{urlencode({**self.page_view, **link})}"

    def stops(self, chosen: Values) -> Mapping[str, Sequence[Any]]:
        """What each slider offers. The other controls can give any value."""
        return {name: row.stops for name, row in self.settings.items() if row.stops}

    @abstractmethod
    def outcome(self, chosen: Values) -> Values:
        """Every setting and measure, at the end."""

    def moments(self, chosen: Values, needed: Collection[str]) -> Iterator[Values]:
        """At least the `needed` readings, at each point that can be shown without a control."""
        yield self.outcome(chosen)


def train_readings(run: Run, iteration: int, needed: Collection[str]) -> Values:
    """The diagnosis and the shapes take longer, so they are left out unless they are `needed`."""
    loss, test_loss, score, test_score = map(float, run.measures_at(iteration))
    kind = "accuracy" if run.problem.dataset.classes else "r2"
    readings = run.recipe.setup_at(iteration).values | {
        "iteration": iteration,
        "loss": loss,
        "test_loss": test_loss,
        kind: score,
        f"test_{kind}": test_score,
    }
    if "diagnosis" in needed:
        readings["diagnosis"] = diagnose(run, iteration).kind.lower()
    for name in STAGE_SHAPES.keys() & needed:
        shape = in_turn(STAGE_SHAPES[name], run.problem, run.parameters_at(iteration))
        if shape is not None:
            readings[name] = shape
    return readings


_BORDERS = {"none": "not there", "straight": "straight", "open": "open", "closed": "closed"}


class Training(Experiment):
    page, panels = "", PANELS
    settings = PAGE_SETTINGS
    measures = _measures(
        iteration=("Iteration", Measured()),
        loss=("Loss", Measured()),
        test_loss=("Test loss", Measured()),
        accuracy=("Accuracy", Measured(0, 1, is_share=True)),
        test_accuracy=("Test accuracy", Measured(0, 1, is_share=True)),
        r2=("R²", Measured()),
        test_r2=("Test R²", Measured()),
        diagnosis=("Diagnosis", {kind.lower(): f"“{kind}”" for kind in KINDS}),
        border=("The border", _BORDERS),
        turns=("Turns in the curve", Measured()),
        edges=("Units with an edge", Measured()),
        blank_units=("Blank units", Measured()),
        error_reaching=("First layer's gradient ÷ the last's", Measured()),
    )

    def values(self, chosen: Values) -> Values:
        return Setup.of(chosen).values

    def outcome(self, chosen: Values) -> Values:
        return self.ending(chosen, self.measures)

    def moments(self, chosen: Values, needed: Collection[str]) -> Iterator[Values]:
        run = self._finished(chosen)
        return (train_readings(run, stop, needed) for stop in run.stops)

    def ending(self, chosen: Values, needed: Collection[str]) -> Values:
        """A quicker `outcome`, with at least the `needed` readings."""
        run = self._finished(chosen)
        return train_readings(run, run.reached, needed)

    def _finished(self, chosen: Values) -> Run:
        run = run_for(Recipe(Setup.of(chosen)))
        run.state_at(run.planned_end)
        return run


def by_hand_update(chosen: Values) -> Update:
    return Update(Subject.by_hand_example(**chosen), row=0)


class Backprop(Experiment):
    page = "backprop"
    settings = MappingProxyType({"learning_rate": replace(SETTINGS["learning_rate"], default=1.0)})
    measures = _measures(
        output=("Output", Measured()), new_output=("Output after the update", Measured())
    )
    viewing = (*Experiment.viewing, "step", "neuron")

    def outcome(self, chosen: Values) -> Values:
        update = by_hand_update(chosen)
        before, after = update.before.outputs.item(), update.after.outputs.item()
        return self.values(chosen) | {"output": before, "new_output": after}


_FAILURES: dict[str, str] = {
    Failure.NONE: "right",
    Failure.EXP_OVERFLOW: "broken by an exponential that overflows",
    Failure.SUM_OVERFLOW: "broken by a sum that overflows",
    Failure.UNDERFLOW: "broken by exponentials that round to 0",
    Failure.SUBNORMAL: "spoiled by exponentials too small to keep their digits",
    Failure.LOG_OF_ZERO: "left with the logarithm of 0",
    Failure.INFINITE_INPUT: "given an infinite logit",
    Failure.INPUT_OVERFLOW: "given a logit too large to hold",
    Failure.INPUT_ROUNDED: "given logits that have lost digits",
    Failure.SUBTRACTION_OVERFLOW: "left with a difference that overflows",
}


class Softmax(Experiment):
    panels = replace(PANELS, value_type=InOrder(("naive", "max_trick")))
    page = "softmax"
    settings = QUESTION_SETTINGS
    measures = _measures(
        naive=("The naive softmax", _FAILURES),
        max_trick=("The max trick", _FAILURES),
        top_probability=("Largest probability", Measured(0, 1, is_share=True)),
    )
    viewing = (*Experiment.viewing, *SOFTMAX_SETTINGS.keys() - QUESTION_SETTINGS.keys())

    def stops(self, chosen: Values) -> Mapping[str, Sequence[Any]]:
        return slider_stops(Question(**self.values(chosen)))

    def outcome(self, chosen: Values) -> Values:
        values = self.values(chosen)
        question, naive, max_trick = compare(**values)
        failures = {"naive": naive.failure, "max_trick": max_trick.failure}
        return values | failures | {"top_probability": float(max(question.exact))}


class PlayedExperiment(Experiment):
    """One that is worked out whole, and has the frame on screen among its settings."""

    viewing: Collection[str] = (*Experiment.viewing, "iteration")

    @abstractmethod
    def last(self, chosen: Values) -> int: ...

    @abstractmethod
    def readings(self, chosen: Values, iteration: int) -> Values: ...

    def outcome(self, chosen: Values) -> Values:
        return self.readings(chosen, self.last(chosen))

    def moments(self, chosen: Values, needed: Collection[str]) -> Iterator[Values]:
        return (self.readings(chosen, iteration) for iteration in range(self.last(chosen) + 1))


_FATES = {"moving": "still on its way", "settled": "settled", "blown_up": "blown up"}
_ZIGZAGS = {"none": "not there", "shrinking": "dying away", "growing": "growing"}


def _fate(racer: Racer, iteration: int) -> tuple[str, int]:
    """Return what has become of the racer by then, and after how many steps."""
    for fate, steps in (("blown_up", racer.blew_up_at), ("settled", racer.steps_to_settle)):
        if steps is not None and steps <= iteration:
            return fate, steps
    return "moving", iteration


class DescentExperiment(PlayedExperiment):
    page, settings = "descent", DESCENT_SETTINGS
    measures = _measures(
        critical_rate=("Critical rate", Measured()),
        **{name: (f"The {name} racer", _FATES) for name in OPTIMIZERS},
        **{f"{name}_steps": (f"Step count of {name}", Measured()) for name in OPTIMIZERS},
        **{f"{name}_crossings": (f"Valley crossings of {name}", Measured()) for name in OPTIMIZERS},
        **{f"{name}_zigzag": (f"The zigzag of {name}", _ZIGZAGS) for name in OPTIMIZERS},
    )

    def stops(self, chosen: Values) -> Mapping[str, Sequence[Any]]:
        return {"learning_rate": rate_stops(race_of(chosen).landscape)}

    def last(self, chosen: Values) -> int:
        return ITERATIONS

    def readings(self, chosen: Values, iteration: int) -> Values:
        race, readings = race_of(chosen), self.values(chosen) | {"iteration": iteration}
        for name, racer in race.racers.items():
            readings[name], readings[f"{name}_steps"] = _fate(racer, iteration)
            if race.landscape.is_bowl:  # elsewhere no one direction is across the valley
                swings = swings_of(race.landscape, racer.points[: iteration + 1])
                readings[f"{name}_crossings"] = max(0, len(swings) - 1)
                readings[f"{name}_zigzag"] = zigzag(swings)
        return readings | ({"critical_rate": race.critical_rate} if race.critical_rate else {})


_LIVES = {"alive": "alive", "dead": "dead"}


class TwinsExperiment(PlayedExperiment):
    page, page_view = "softmax", MappingProxyType({"view": "training"})
    settings = MappingProxyType({n: SOFTMAX_SETTINGS[n] for n in ("twins", "seed", "iteration")})
    measures = _measures(
        naive=("The naive twin", _LIVES),
        max_trick=("The max trick's twin", _LIVES),
        naive_steps=("The naive twin's lifetime", Measured()),
        largest_logit=("The naive twin's largest logit", Measured()),
        accuracy=("Accuracy with the max trick", Measured(0, 1, is_share=True)),
    )
    viewing = (*PlayedExperiment.viewing, *QUESTION_SETTINGS)

    def last(self, chosen: Values) -> int:
        values = self.values(chosen)
        return trained_twins(values["twins"], values["seed"]).max_trick.last

    def readings(self, chosen: Values, iteration: int) -> Values:
        values = self.values(chosen)
        twins = trained_twins(values["twins"], values["seed"])
        for name, twin in twins.by_method.items():
            values[name] = "dead" if twin.failed and iteration >= twin.last else "alive"
        age = min(iteration, twins.naive.last)
        return values | {
            "iteration": iteration,
            "naive_steps": age,
            "largest_logit": twins.naive.largest_logits[age],
            "accuracy": twins.max_trick.accuracy(min(iteration, twins.max_trick.last)),
        }


EXPERIMENTS = {
    "train": Training(),
    "backprop": Backprop(),
    "softmax": Softmax(),
    "descent": DescentExperiment(),
    "twins": TwinsExperiment(),
}
