import numpy as np
import pytest

from playground.experiment.setup import Setup
from playground.lessons.catalogue import COURSE, FOLDER_VARIABLE, find_lessons
from playground.lessons.reading import LessonError, read_lesson

LESSONS = {path.name: read_lesson(path.read_bytes()) for path in sorted(COURSE.glob("*.md"))}
XOR = (COURSE / "02-xor.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", LESSONS)
def test_each_claim_holds_and_each_challenge_takes_solving(name):
    assert LESSONS[name].claims
    assert LESSONS[name].faults() == []


@pytest.mark.parametrize("name", [name for name in LESSONS if LESSONS[name].kind == "train"])
def test_no_claim_rests_on_how_one_processor_rounds(name):
    lesson = LESSONS[name]
    cases = [(claim.chosen, claim.conditions) for claim in lesson.claims]
    for chosen, conditions in [*cases, (lesson.solution, lesson.goal)]:
        rate = Setup.of(chosen).network.learning_rate
        for nudge in range(1, 3):
            nudged = chosen | {"learning_rate": rate * (1 - nudge * 1e-13)}
            outcome = lesson.experiment.outcome(nudged)
            assert all(condition.holds(outcome) for condition in conditions), nudged


def test_the_course_takes_an_hour():
    assert sum(lesson.minutes for lesson in LESSONS.values()) == 60


def test_a_false_claim_and_a_wrong_solution_are_found():
    text = XOR.replace("loss < 0.01", "loss > 0.5").replace('"hidden_units=2"', '"hidden_units=1"')
    claim, solution = read_lesson(text.encode()).faults()
    assert claim.startswith("A tanh hidden layer: expected Loss over 0.5, found 0.000")
    assert solution == "the challenge's solution does not reach its goal"


@pytest.mark.parametrize(
    "saved",
    [
        XOR.replace("\n", "\r\n").encode("utf-8-sig"),
        ("\n" + XOR.replace("\n", "  \n").replace("# Run", "## RUN:")).encode(),
        XOR.replace('"dataset=xor', '"http://localhost:8501/?dataset=xor').encode(),
    ],
    ids=["Windows", "untidy", "a whole link"],
)
def test_a_lesson_as_people_save_it_reads_the_same(saved):
    lesson, clean = read_lesson(saved), LESSONS["02-xor.md"]
    assert (lesson.guesses, lesson.bench.chosen) == (clean.guesses, clean.bench.chosen)
    assert lesson.prose["run"].split() == clean.prose["run"].split()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("+++", "---", "two lines of"),
        ("minutes = 6", "minutes = six", "line 3"),
        ("minutes = 6", 'minutes = "6"', "minutes must be a whole number"),
        ("minutes = 6", "minutes = 6\ncontrol = []", "control is not a field"),
        ("title =", "name =", "title is missing"),
        ("iterations=2000", "iterations=many", "iterations must be a whole number"),
        ("iterations=2000", "speed=2", "speed is not a setting"),
        ("dataset=xor", "dataset=own", "no data has been drawn"),
        ("loss < 0.01", "luck < 0.01", "luck cannot be checked"),
        ("loss < 0.01", "activator < relu", "takes only = or !="),
        ('solution = "hidden_units', 'solution = "seed', "seed, which is not among the controls"),
        ("[x]", "[ ]", "one marked"),
        ("# Explain", "# Why", "needs these headings"),
    ],
)
def test_a_broken_lesson_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(LessonError, match=cause):
        read_lesson(XOR.replace(old, new).encode())


def test_any_slip_gives_a_lesson_or_a_clear_refusal():
    random, outcomes = np.random.default_rng(0), set()
    for _ in range(500):
        content = bytearray(XOR.encode())
        content[random.integers(700)] = random.choice(list(b'"=[]\n,0-x#\xff'))
        try:
            outcomes.add(bool(read_lesson(bytes(content)).goal))
        except LessonError:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_a_teachers_folder_adds_lessons_and_a_broken_one_spoils_no_other(tmp_path, monkeypatch):
    (tmp_path / "11-Mine.md").write_text(XOR, encoding="utf-8")
    (tmp_path / "draft.md").write_text("Notes")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    lessons, (refusal,) = find_lessons()
    assert (len(lessons), list(lessons)[-1]) == (len(LESSONS) + 1, "mine")
    assert refusal.startswith("The lesson draft.md was left out: it must start with its settings")
