"""Read a lesson file: TOML settings between two lines of +++, then Markdown under four headings."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from playground.engine.value_types import Choice, Setting, Whole
from playground.lessons.conditions import Condition
from playground.lessons.experiments import EXPERIMENTS, Experiment, Values
from playground.lessons.lesson import (
    BLANK,
    OTHER_COURSE,
    STEPS,
    Claim,
    Lesson,
    StepStart,
    changes_between,
)
from playground.runs.setup import Setup, with_changes

MOST_BYTES = 100_000
_WORKSHEET_STEP = Setting("step", None, "Step", Whole(1, 99), "")
_PARTS = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)\n[ \t]*\+\+\+[ \t]*\n(.*)", re.DOTALL)
_HEADING = re.compile(rf"^[ \t]*#+[ \t]*({'|'.join(STEPS)})[ \t:#]*$", re.MULTILINE | re.IGNORECASE)
_GUESS = re.compile(r"^[ \t]*[-*+][ \t]+\[([ xX]?)\][ \t]+(.+?)[ \t]*$", re.MULTILINE)
_KINDS = {
    bool: "true or false",
    str: "text in quotes",
    int: "a whole number",
    list: "a list",
    dict: "a [section]",
}


class LessonError(ValueError):
    """The message names the cause."""


def read_lesson(content: bytes) -> Lesson:
    if len(content) > MOST_BYTES:
        raise LessonError(f"it is longer than {MOST_BYTES:,} bytes")
    try:
        text = "\n".join(content.decode("utf-8-sig").splitlines())
    except UnicodeDecodeError:
        raise LessonError("it is not saved as UTF-8") from None
    if not (parts := _PARTS.fullmatch(text)):
        raise LessonError("it must start with its settings, between two lines of +++")
    try:
        # The blank line stands in for the +++, so that TOML's line numbers are the file's.
        return _lesson(_Fields(tomllib.loads("\n" + parts[1])), _sections(parts[2]))
    except (ValueError, RecursionError) as refusal:
        raise LessonError(str(refusal)) from None


class _Fields:
    def __init__(self, values: Any) -> None:
        if not isinstance(values, dict):
            raise ValueError("each claim must be a [[claims]] section")
        self.left = dict(values)

    def take(self, name: str, kind: type, default: Any = None) -> Any:
        value = self.left.pop(name, default)
        if value is None:
            raise ValueError(f"{name} is missing")
        if type(value) is not kind:
            raise ValueError(f"{name} must be {_KINDS[kind]}")
        return value

    def texts(self, name: str, default: Iterable[str] | None = None) -> tuple[str, ...]:
        return tuple(map(str, self.take(name, list, None if default is None else list(default))))

    def finish(self) -> None:
        for name in self.left:
            raise ValueError(f"{name} is not a field of a lesson, or is in the wrong section")


def _sections(text: str) -> dict[str, str]:
    _, *pieces = _HEADING.split(text)
    if tuple(heading.lower() for heading in pieces[::2]) != STEPS:
        headings = ", ".join(f"# {step.capitalize()}" for step in STEPS)
        raise ValueError(f"its text needs these headings, once each and in order: {headings}")
    return dict(zip(STEPS, (piece.strip() for piece in pieces[1::2]), strict=True))


def _lesson(fields: _Fields, prose: dict[str, str]) -> Lesson:
    guesses = _GUESS.findall(prose["predict"])
    right = [guess for mark, guess in guesses if mark.strip()]
    if len(guesses) < 2 or len(right) != 1:
        raise ValueError("Predict needs a list of guesses like '- [ ] No', with one marked [x]")
    kind = fields.take("experiment", str, "train")
    if kind not in EXPERIMENTS:
        raise ValueError(f"experiment must be one of {', '.join(EXPERIMENTS)}")
    experiment, task = EXPERIMENTS[kind], _Fields(fields.take("challenge", dict))
    start = _start(fields, experiment, StepStart({}, ()))
    goal = _conditions(task, "goal", experiment)
    watched = frozenset({"diagnosis", *(condition.row.name for condition in goal)})
    challenge = replace(_start(task, experiment, start), is_challenge=True, watched=watched)
    solution = _settings(task.take("solution", str), experiment)
    starting = experiment.values(challenge.chosen)
    for name in solution.keys() - challenge.controls:
        if solution[name] != starting.get(name):  # a pasted link also has what did not change
            raise ValueError(f"the solution changes {name}, which is not among the controls")
    claims = [_Fields(claim) for claim in fields.take("claims", list)]
    explain = _Fields(fields.take("explain", dict, {}))
    explained = replace(start, panels=_panels(explain, experiment, start.panels))
    solved = with_changes(challenge.chosen, solution)
    changed = changes_between(experiment, challenge.chosen, solved)
    labels = " and ".join(f"**{experiment.settings[name].label}**" for name in changed)
    lesson = Lesson(
        title := fields.take("title", str),
        fields.take("minutes", int),
        kind,
        prose | {"predict": _GUESS.sub("", prose["predict"]).strip()},
        tuple(dict.fromkeys(guess for _, guess in guesses)),
        right[0],
        start,
        tuple(_claim(claim, experiment, explained) for claim in claims),
        challenge,
        goal,
        solved,
        explained.panels,
        fields.take("teaser", str, title),
        task.take("hint", str, f"Try changing {labels}."),
        fields.take("course", str, "").strip() or OTHER_COURSE,
        fields.take("own_seed", bool, False),
    )
    if lesson.own_seed:
        _require_settings(["seed"], experiment)
    for each in (fields, task, explain, *claims):
        each.finish()
    if kind == "train":  # settings may each be allowed and still not go together
        for chosen in (start.chosen, challenge.chosen, *(c.chosen for c in lesson.claims)):
            Setup.of(chosen)
    return lesson


def _start(fields: _Fields, experiment: Experiment, basis: StepStart) -> StepStart:
    controls = tuple(dict.fromkeys(fields.texts("controls", basis.controls)))
    _require_settings(controls, experiment)
    start = _variation(fields, experiment, basis)
    options = {**basis.options, **_options(_Fields(fields.take("options", dict, {})), experiment)}
    for name in options.keys() & controls:
        if (value := experiment.values(start.chosen).get(name)) not in options[name]:
            raise ValueError(f"{name} starts as {value}, which is not among its options")
    return replace(start, controls=controls, options=options)


def _variation(fields: _Fields, experiment: Experiment, basis: StepStart) -> StepStart:
    """`basis` with the section's own settings and panels."""
    link = fields.take("settings", str, "")
    query, panels, step = _query(link), basis.panels, basis.worksheet_step
    if "panels" in query and experiment.panels:
        panels = experiment.panels.read(query["panels"])
    return replace(
        basis,
        chosen=with_changes(basis.chosen, _settings(link, experiment)),
        panels=_panels(fields, experiment, panels),
        worksheet_step=_WORKSHEET_STEP.read(query["step"]) if "step" in query else step,
    )


def _panels(fields: _Fields, experiment: Experiment, usual: tuple[str, ...]) -> tuple[str, ...]:
    if not (panels := fields.texts("panels", usual)):
        return ()
    if not experiment.panels:
        raise ValueError("this experiment has no panels to choose among")
    return tuple(experiment.panels.check(panels))


def _options(fields: _Fields, experiment: Experiment) -> dict[str, tuple[str, ...]]:
    _require_settings(names := list(fields.left), experiment)
    for name in names:
        if not isinstance(experiment.settings[name].value_type, Choice):
            raise ValueError(f"{name} is not chosen from a list, so it takes no options")
    return {
        name: tuple(dict.fromkeys(map(experiment.settings[name].read, fields.texts(name))))
        for name in names
    }


def _claim(fields: _Fields, experiment: Experiment, basis: StepStart) -> Claim:
    start, conditions = (
        _variation(fields, experiment, basis),
        _conditions(fields, "expect", experiment),
    )
    says = fields.take("says", str, "").strip() or _plain_sentence(conditions)
    for name in BLANK.findall(says):
        if name not in experiment.readable:
            raise ValueError(
                f"{{{name}}} cannot be filled in; these can: {', '.join(experiment.readable)}"
            )
    return Claim(fields.take("label", str), start, conditions, says)


def _plain_sentence(conditions: Iterable[Condition]) -> str:
    return " ".join(dict.fromkeys(f"{c.row.label} is {{{c.row.name}}}." for c in conditions))


def _conditions(fields: _Fields, name: str, experiment: Experiment) -> tuple[Condition, ...]:
    if not (texts := fields.texts(name)):
        raise ValueError(f"{name} needs at least one condition")
    return tuple(Condition.read(text, experiment.readable) for text in texts)


def _query(link: str) -> dict[str, str]:
    """From a whole link, or just the part after its question mark."""
    written = urlsplit(link.strip()).query if "?" in link or "://" in link else link
    return dict(parse_qsl(written, keep_blank_values=True))


def _settings(link: str, experiment: Experiment) -> Values:
    query = {name: text for name, text in _query(link).items() if name not in experiment.viewing}
    _require_settings(query, experiment)
    return {name: experiment.settings[name].read(text) for name, text in query.items()}


def _require_settings(names: Iterable[str], experiment: Experiment) -> None:
    for name in names:
        if name not in experiment.settings:
            raise ValueError(
                f"{name} is not a setting of this experiment; these are: "
                f"{', '.join(experiment.settings)}"
            )
