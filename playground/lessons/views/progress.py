"""What the browser keeps of a visitor's way through the lessons."""

from dataclasses import replace
from zlib import crc32

from playground.lessons.lesson import Lesson, StepStart
from playground.lessons.views.experiments import EXPERIMENT_VIEWS, ExperimentView
from playground.runs.links import write_link
from playground.ui.kept import Entry, kept, shared


def guess_in(name: str) -> Entry:
    return shared(f"guess:{name}")


def answer_seen_in(name: str) -> Entry:
    """It is None until Explain has been opened, and then the guess as it stood, or ""."""
    return shared(f"answer_seen:{name}")


def prediction_in(name: str) -> str | None:
    """Return the guess that counts, which is the last one made before the answer was seen."""
    frozen = answer_seen_in(name).value
    return (guess_in(name).value if frozen is None else frozen) or None


def run_in(name: str) -> Entry:
    """It holds the link of what was last played in Run."""
    return shared(f"run:{name}")


def solved_in(name: str) -> Entry:
    """It holds the `link`, `iteration` and `helped` (by the solution) of the solving run."""
    return shared(f"solved:{name}")


def helped_in(name: str) -> Entry:
    """It says whether the challenge's solution has been shown."""
    return shared(f"helped:{name}")


def start_of(lesson: Lesson, step: str, own_seed: int | None) -> StepStart:
    if step == "challenge":
        return lesson.challenge
    if lesson.own_seed and own_seed is not None:
        return replace(lesson.start, chosen=lesson.start.chosen | {"seed": own_seed})
    return lesson.start


def view_of(name: str, lesson: Lesson, start: StepStart) -> ExperimentView:
    """The visitor's own experiment from this start, as they left it."""
    # With the settings in its name, an experiment starts afresh when its file is rewritten.
    link = write_link(start.chosen, lesson.experiment.settings)
    digest = crc32(repr((lesson.kind, start.is_challenge, link, start.controls)).encode())
    view_type = EXPERIMENT_VIEWS[lesson.kind]
    return kept(
        f"experiment:{name}:{digest}",
        lambda state: view_type(lesson.experiment, start, state or {}),
    )
