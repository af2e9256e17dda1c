"""One page to take home or hand in: a student's predictions, solutions and links to their runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any
from urllib.parse import urljoin

from playground.charts.markup import text
from playground.lessons.lesson import Lesson
from playground.runs.links import read_values

_STYLE = """
body { max-width: 52em; margin: 1em auto; padding: 0 1em; font: 11pt/1.35 sans-serif }
table { width: 100%; border-collapse: collapse } tr { break-inside: avoid }
th, td { padding: 0.35em 0.5em; border: 1px solid #999; text-align: left; vertical-align: top }
small { display: block } [contenteditable] { display: inline-block; min-width: 18em;
border-bottom: 1px solid }
"""


@dataclass(frozen=True)
class Record:
    """What a student has done in one lesson."""

    lesson: Lesson
    guess: str | None
    solved: dict[str, Any] | None  # as in views/progress.py
    run: dict[str, str] | None = None  # the link of what they played in Run

    @property
    def is_begun(self) -> bool:
        return bool(self.guess or self.solved) or self.run is not None


def score_line(records: Sequence[Record]) -> str:
    guessed = [record for record in records if record.guess]
    right = sum(record.guess == record.lesson.right_guess for record in guessed)
    solved = sum(bool(record.solved) for record in records)
    return (
        f"{solved} of {len(records)} challenges solved, and {right} of {len(guessed)} "
        "predictions right"
    )


def record_tables(records: Sequence[Record], page_address: str) -> str:
    """Return a table for each course that has been begun. Links lead to `page_address`'s site."""
    courses = [list(each) for _, each in groupby(records, lambda record: record.lesson.course)]
    begun = [course for course in courses if any(record.is_begun for record in course)]
    return "".join(
        f"<h2>{text(course[0].lesson.course)}</h2><p>{score_line(course)}.</p>"
        '<table class="record"><tr>'
        "<th>Lesson</th><th>My prediction</th><th>My solution</th></tr>"
        f"{''.join(_row(record, page_address) for record in course)}</table>"
        for course in begun or courses
    )


def hand_in(records: Sequence[Record], page_address: str) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" '
        'content="width=device-width, initial-scale=1"><title>My neural network lessons</title>'
        f"<style>{_STYLE}</style><h1>My neural network lessons</h1><p>Name (type it, then print): "
        '<span contenteditable role="textbox" aria-label="Name"></span></p>'
        f"<p>Downloaded on {date.today():%Y-%m-%d}.</p>"
        f"{record_tables(records, page_address)}</html>"
    )


def _row(record: Record, page_address: str) -> str:
    lesson, guess = record.lesson, record.guess
    question = lesson.prose["predict"].rpartition("\n\n")[2].replace("*", "")
    verdict = "✓ Right" if guess == lesson.right_guess else f"The answer: {lesson.right_guess}"
    prediction = f"{text(guess)}<small>{text(verdict)}</small>" if guess else "None made"
    goal = "; ".join(map(str, lesson.goal))
    run = "" if record.run is None else f"<small>{_link(lesson, record.run, page_address)}</small>"
    return (
        f"<tr><th>{text(lesson.title)}{run}</th><td><small>{text(question)}</small>{prediction}</td>"
        f"<td><small>Goal: {text(goal)}</small>{_solution(record, page_address)}</td></tr>"
    )


def _solution(record: Record, page_address: str) -> str:
    if not (solved := record.solved):
        return "Not solved yet"
    experiment = record.lesson.experiment
    chosen = read_values(solved["link"], experiment.settings)[0]
    values, rows = experiment.values(chosen), experiment.settings
    settings = ", ".join(
        f"{rows[name].label.partition(':')[0]} {rows[name].write(values[name])}"
        for name in record.lesson.challenge.controls
        if name in values
    )
    when = f", at iteration {solved['iteration']:,}" if solved["iteration"] else ""
    helped = " Solved after seeing the solution." if solved["helped"] else ""
    link = _link(record.lesson, solved["link"], page_address, solved["iteration"])
    return f"✓ {text(settings)}{when}.{helped} {link}"


def _link(
    lesson: Lesson, link: dict[str, str], page_address: str, iteration: int | None = None
) -> str:
    address = lesson.experiment.address(read_values(link, lesson.experiment.settings)[0], iteration)
    return f'<a href="{text(urljoin(page_address, "./" + address))}">Open my run</a>'
