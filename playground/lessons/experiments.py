"""The three experiments that a lesson can run: their settings, and what can be read off them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from playground.engine.rules import Choice, Number, Setting
from playground.engine.settings import SETTINGS
from playground.experiment.diagnosis import KINDS, diagnose
from playground.experiment.numerals import rounded
from playground.experiment.overflow.comparison import compare
from playground.experiment.overflow.settings import QUESTION_SETTINGS
from playground.experiment.overflow.verdicts import Failure
from playground.experiment.run import Run, run_for
from playground.experiment.setup import PAGE_SETTINGS, Setup
from playground.experiment.worksheet.update import Subject, Update

Values = dict[str, Any]


@dataclass(frozen=True)
class Figure(Number):
    """A measured number, which is written for reading rather than for a link."""

    low: float = float("-inf")
    high: float = float("inf")
    is_share: bool = False

    def to_text(self, value: Any) -> str:
        if self.is_share:
            return f"{100 * value:.1f}".removesuffix(".0") + "%"
        return f"{value:,.0f}" if value % 1 == 0 and abs(value) < 1e9 else rounded(value, 4)


@dataclass(frozen=True, eq=False)
class Experiment:
    settings: Mapping[str, Setting]
    measures: Mapping[str, Setting]
    outcome: Callable[[Values], Values]  # from the chosen settings to every setting and measure


def _measures(**rows: tuple[str, Figure | Choice]) -> dict[str, Setting]:
    return {name: Setting(name, None, label, rule, "") for name, (label, rule) in rows.items()}


def train_readings(run: Run, iteration: int) -> Values:
    _, loss, test_loss, score, test_score, _ = run.history_rows(
        [iteration], run.parameters_at(iteration)[None]
    )[0].tolist()
    kind = "accuracy" if run.problem.dataset.classes else "r2"
    return run.setup.values | {
        "iteration": iteration,
        "loss": loss,
        "test_loss": test_loss,
        kind: score,
        f"test_{kind}": test_score,
        "diagnosis": diagnose(run, iteration).kind.lower(),
    }


def _train_outcome(chosen: Values) -> Values:
    run = run_for(Setup.of(chosen))
    return train_readings(run, run.state_at(run.planned_end).iteration)


def by_hand_update(chosen: Values) -> Update:
    return Update(Subject.by_hand_example(**chosen), row=0)


def _backprop_outcome(chosen: Values) -> Values:
    update = by_hand_update(chosen)
    outputs = {"output": update.before.outputs.item(), "new_output": update.after.outputs.item()}
    return vars(update.subject.network.settings) | outputs


def _softmax_outcome(chosen: Values) -> Values:
    values = {name: row.default for name, row in QUESTION_SETTINGS.items()} | chosen
    question, naive, max_trick = compare(**values)
    top = float(max(question.exact))
    return values | {"naive": naive.failure, "max_trick": max_trick.failure, "top_probability": top}


_FAILURES = Choice(tuple(Failure))
EXPERIMENTS = {
    "train": Experiment(
        PAGE_SETTINGS,
        _measures(
            iteration=("Iteration", Figure()),
            loss=("Loss", Figure()),
            test_loss=("Test loss", Figure()),
            accuracy=("Accuracy", Figure(0, 1, is_share=True)),
            test_accuracy=("Test accuracy", Figure(0, 1, is_share=True)),
            r2=("R²", Figure()),
            test_r2=("Test R²", Figure()),
            diagnosis=("Diagnosis", Choice(tuple(kind.lower() for kind in KINDS))),
        ),
        _train_outcome,
    ),
    "backprop": Experiment(
        {"learning_rate": replace(SETTINGS["learning_rate"], default=1.0)},
        _measures(output=("Output", Figure()), new_output=("Output after the update", Figure())),
        _backprop_outcome,
    ),
    "softmax": Experiment(
        QUESTION_SETTINGS,
        _measures(
            naive=("Naive failure", _FAILURES),
            max_trick=("Max trick failure", _FAILURES),
            top_probability=("Largest probability", Figure(0, 1, is_share=True)),
        ),
        _softmax_outcome,
    ),
}
