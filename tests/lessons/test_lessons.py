import re
import runpy
from itertools import groupby
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from playground import Mind
from playground.data.catalogue import SOURCES
from playground.lessons.catalogue import COURSE, FOLDER_VARIABLE, find_lessons
from playground.lessons.experiments import train_readings
from playground.lessons.reading import LessonError, read_lesson
from playground.lessons.setups import setup_of
from playground.pages.backprop.page import TABLE as BACKPROP_LINK
from playground.pages.descent.settings import DESCENT_SETTINGS
from playground.pages.softmax.settings import SOFTMAX_SETTINGS
from playground.pages.softmax.verdicts import Failure
from playground.runs.links import TRAIN_LINK, read_values
from playground.runs.run import Run
from playground.runs.setup import Setup
from tests.starts import run_from


def text_of(name):
    (path,) = COURSE.glob(f"[0-9][0-9]-{name}.md")
    return path.read_text(encoding="utf-8")


LESSONS = find_lessons()[0]
XOR = text_of("xor")
WITHOUT_COURSE = re.sub("course = .*", "", XOR)
RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("name", LESSONS)
def test_each_claim_holds_and_each_challenge_takes_solving(name):
    assert LESSONS[name].claims
    assert LESSONS[name].faults() == []


@pytest.mark.parametrize("name", [name for name in LESSONS if LESSONS[name].kind == "train"])
def test_no_claim_rests_on_how_one_processor_rounds(name):
    lesson = LESSONS[name]
    cases = [(claim.chosen, claim.conditions) for claim in lesson.claims]
    for chosen, conditions in [*cases, (lesson.solution, lesson.goal)]:
        rate = Setup.of(chosen).settings.learning_rate
        for nudge in range(1, 3):
            nudged = chosen | {"learning_rate": rate * (1 - nudge * 1e-13)}
            outcome = lesson.experiment.outcome(nudged)
            assert all(condition.holds(outcome) for condition in conditions), nudged


def test_each_course_takes_an_hour():
    courses = groupby(LESSONS.values(), lambda lesson: lesson.course)
    minutes = [(course, sum(each.minutes for each in lessons)) for course, lessons in courses]
    assert minutes == [("A first hour", 60), ("A second hour", 60)]


def test_released_links_still_name_lessons():
    released = "one-neuron xor backpropagation learning-rate hidden-units seed overfitting"
    assert {*released.split(), "vanishing-gradients", "softmax", "max-trick"} <= LESSONS.keys()


def test_a_file_in_the_released_format_holds_and_comes_last(monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(RELEASED))
    name, lesson = find_lessons()[0].popitem()
    assert (name, lesson.course, lesson.faults()) == ("momentum", "More lessons", [])
    assert lesson.sentences[1] == "Accuracy is 100%."
    assert lesson.hint == "Try changing **Learning rate**."
    assert lesson.solution_in_words == "Learning rate: 1"


def test_a_teachers_lesson_can_join_a_course(tmp_path, monkeypatch):
    (tmp_path / "mine.md").write_text(XOR, encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    names = list(find_lessons()[0])
    assert names[names.index("handwriting") + 1] == "mine"


def test_a_sentence_is_filled_in_from_the_run():
    loss = finished("seed", seed=3).measures_at(1000)[0]
    assert LESSONS["seed"].sentences[1] == f"The same network sticks at a loss of {loss:.4f}."


def test_a_claim_without_a_sentence_is_put_in_plain_words():
    lesson = read_lesson(re.sub("says = .*", "", text_of("max-trick")).encode())
    assert lesson.sentences[0] == (
        "The naive softmax is broken by an exponential that overflows. The max trick is right."
    )
    for measure in ("naive", "max_trick"):
        assert lesson.experiment.measures[measure].value_type.options == tuple(Failure)


def test_a_blank_that_the_run_cannot_fill_is_found():
    assert changed("xor", "stays at {loss}", "stays at {r2}").faults() == [
        "No hidden layer: its run has no r2 to put in its sentence"
    ]


def test_a_solution_that_no_button_gives_is_found():
    (fault,) = changed("starting-weights", ', "he"]', "]").faults()
    assert fault == "the solution needs init=he, which is not an option"


@pytest.mark.parametrize("name", LESSONS)
def test_an_address_gives_its_page_the_same_settings(name):
    lesson = LESSONS[name]
    address = urlsplit(lesson.experiment.address(lesson.solution))
    table = {
        "": TRAIN_LINK,
        "backprop": BACKPROP_LINK,
        "softmax": SOFTMAX_SETTINGS,
        "descent": DESCENT_SETTINGS,
    }[address.path]
    view = {"view": "training"} if lesson.kind == "twins" else {}
    assert read_values(dict(parse_qsl(address.query)), table) == (lesson.solution | view, [])


@pytest.mark.parametrize("dataset", ["blobs", "moons", "circle"])
def test_one_neuron_is_one_neuron(dataset):
    assert dataset in LESSONS["one-neuron"].start.options["dataset"]
    assert list(finished("one-neuron", dataset=dataset).problem.network.sizes) == [2, 1]


@pytest.mark.parametrize(
    ("name", "result"), [("backpropagation", "0.77"), ("softmax", "0.84"), ("xor", "loss")]
)
def test_a_set_up_shows_no_result(name, result):
    assert result not in setup_of(LESSONS[name])


@pytest.mark.parametrize("dataset", SOURCES)
def test_any_data_set_has_a_set_up(dataset):
    html = setup_of(changed("hidden-units", "dataset=circle", f"dataset={dataset}"))
    assert html.count("<figure>") == 2
    assert "nan" not in html


@pytest.mark.parametrize(("name", "reading"), [("optimizers", "momentum"), ("twins", "naive")])
def test_a_timeline_is_read_at_the_frame_on_screen(name, reading):
    experiment, chosen = LESSONS[name].experiment, LESSONS[name].start.chosen
    end = experiment.outcome(chosen)
    steps = end[f"{reading}_steps"]
    assert experiment.readings(chosen, steps)[reading] == end[reading]
    assert experiment.readings(chosen, steps - 1)[reading] != end[reading]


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
        XOR.replace('"dataset=xor', '"localhost:8501/?present=true&view=draw&dataset=xor').encode(),
        XOR.replace("iterations=2000", "iterations=2000#top").replace('"data', '"/?data').encode(),
    ],
    ids=["Windows", "untidy", "a whole link", "presenting", "an anchor"],
)
def test_a_lesson_as_people_save_it_reads_the_same(saved):
    lesson, clean = read_lesson(saved), LESSONS["xor"]
    assert (lesson.guesses, lesson.start.chosen) == (clean.guesses, clean.start.chosen)
    assert lesson.prose["run"].split() == clean.prose["run"].split()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("+++", "---", "two lines of"),
        ("minutes = 7", "minutes = six", "line 5"),
        ("minutes = 7", 'minutes = "6"', "minutes must be a whole number"),
        ("minutes = 7", "minutes = 7\ncontrol = []", "control is not a field"),
        ("title =", "name =", "title is missing"),
        ("iterations=2000", "iterations=many", "iterations must be a whole number"),
        ("iterations=2000", "speed=2", "speed is not a setting"),
        ("dataset=xor", "dataset=own", "no data has been drawn"),
        ("loss < 0.01", "luck < 0.01", "luck cannot be checked"),
        ("loss < 0.01", "activator < relu", "takes only = or !="),
        ('solution = "hidden_units', 'solution = "seed', "seed, which is not among the controls"),
        ("{loss}", "{luck}", "{luck} cannot be filled in"),
        ('"tanh", "linear"', '"linear"', "starts as tanh, which is not among its options"),
        ("{ activator =", "{ seed =", "seed is not chosen from a list"),
        ('"network"]', '"netwrok"]', "panels must be"),
        ("minutes = 7", 'minutes = 7\nown_seed = "yes"', "own_seed must be true or false"),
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
        content[random.integers(1200)] = random.choice(list(b'"=[]\n,0-x#\xff'))
        try:
            outcomes.add(bool(read_lesson(bytes(content)).goal))
        except LessonError:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_a_teachers_folder_adds_lessons_and_a_broken_one_spoils_no_other(tmp_path, monkeypatch):
    (tmp_path / "11-Mine.md").write_text(WITHOUT_COURSE, encoding="utf-8")
    (tmp_path / "draft.md").write_text("Notes")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    lessons, (refusal,) = find_lessons()
    assert (len(lessons), list(lessons)[-1]) == (len(LESSONS) + 1, "mine")
    assert refusal.startswith("The lesson draft.md was left out: it must start with its settings")


@pytest.mark.parametrize(
    ("file", "name"),
    [("21-contents.md", "contents"), ("x.MD", "x"), ("v1.2.markdown", "v1.2"), ("21-.md", "21-")],
)
def test_any_markdown_file_is_a_lesson(tmp_path, monkeypatch, file, name):
    for each in (file, f"._{file}", "picture.png"):
        (tmp_path / each).write_text(WITHOUT_COURSE, encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    lessons, refusals = find_lessons()
    assert (list(lessons)[len(LESSONS) :], refusals) == ([name], [])


def test_a_lesson_that_notepad_renamed_is_named(tmp_path, monkeypatch):
    (tmp_path / "mine.md.txt").write_text(XOR, encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    (refusal,) = find_lessons()[1]
    assert "mine.md.txt was left out: its name must end in .md" in refusal


def changed(file, old, new):
    text = text_of(file)
    assert old in text
    return read_lesson(text.replace(old, new).encode())


def test_an_address_of_the_softmax_page_can_be_pasted():
    address = "http://localhost:8501/softmax?logits=3%2C5%2C2&view=training&twins=float32&seed=2"
    lesson = changed("softmax", "logits=3,5,2", address)
    assert lesson.start.chosen == LESSONS["softmax"].start.chosen


def test_a_solution_may_repeat_what_it_leaves_alone():
    lesson = changed("xor", '"hidden_units=2"', '"/?dataset=xor&seed=0&hidden_units=2"')
    assert lesson.faults() == []


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("backpropagation", "learning_rate=10", "learning_rate=12"),
        ("seed", "hidden_units=16", "hidden_units=17"),
        ("max-trick", "shift=11", "shift=10.9"),
    ],
)
def test_a_solution_that_no_slider_gives_is_found(file, old, new):
    assert (
        f"the solution needs {new}, which is not a stop of its slider"
        in changed(file, old, new).faults()
    )


def test_a_goal_that_scrubbing_alone_meets_is_found():
    lesson = changed("overfitting", '"test_loss < 0.22", "iteration >= 1500"', '"test_r2 > 0.5"')
    (fault,) = lesson.faults()
    assert fault.startswith("the challenge is solved without touching a control, at iteration")


def finished(file, **changes):
    run = Run(Setup.of(LESSONS[file].start.chosen | changes))
    run.state_at(run.planned_end)
    return run


@pytest.mark.parametrize("dataset", ["blobs", "moons", "circle"])
def test_one_neurons_loss_goes_down_until_it_settles(dataset):
    _, measures = finished("one-neuron", dataset=dataset).history_until(300)
    changes = np.diff(measures.train_loss)
    assert changes[0] < 0
    assert changes.max() < 1e-12


def test_the_seed_changes_only_the_starting_weights_unless_there_are_batches():
    def end(**changes):
        start = finished("seed", iterations=1).mind_at(0)
        setup = Setup.of(LESSONS["seed"].start.chosen | changes)
        mind = Mind.restored(setup.settings, start.encoding, start.state)
        return run_from(setup, mind).state_at(20).parameters.tolist()

    assert end(seed=2) == end(seed=3)
    assert end(seed=2, batch_size=2) != end(seed=3, batch_size=2)


def test_an_overfitted_networks_test_loss_falls_and_then_rises():
    losses = finished("overfitting").history_until(1500)[1].test_loss
    assert 2 * losses.min() < min(losses[0], losses[-1])


@pytest.mark.parametrize(
    ("files", "folder", "status", "words"),
    [
        ({"mine.md": XOR}, ".", 0, "The one lesson holds."),
        ({"mine.md": XOR.replace("loss < 0.01", "loss > 0.5")}, ".", 1, "mine: A tanh hidden"),
        ({"mine.md": "Notes"}, ".", 1, "mine.md was left out"),
        ({}, ".", 1, "has no lessons"),
        ({}, "missing", 2, "is not a folder"),
    ],
    ids=["true", "false", "unreadable", "empty", "missing"],
)
def test_the_check_reads_the_folder_it_is_given(
    tmp_path, monkeypatch, capsys, files, folder, status, words
):
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    monkeypatch.setattr("sys.argv", ["lessons", str(tmp_path / folder)])
    with pytest.raises(SystemExit) as ending:
        runpy.run_module("playground.lessons")
    assert ending.value.code == status
    assert words in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("optimizers", "sgd_crossings = 0", "sgd_zigzag = shrinking", "found not there"),
        ("hidden-units", "border = open", "border = closed", "border is closed, found open"),
        ("starting-weights", "edges >= 3", "edges = 6", "edge is 6, found 4"),
        ("regularisation", "turns = 0", "border = none", "found –"),
    ],
)
def test_a_false_claim_about_a_picture_is_found(file, old, new, fault):
    assert changed(file, old, new).faults()[0].endswith(fault)


def test_a_goal_about_a_picture_is_read_from_the_frame_on_screen():
    lesson = changed("one-neuron", 'goal = ["accuracy >= 0.98"]', 'goal = ["border = closed"]')
    run = finished("one-neuron", **lesson.solution)
    assert lesson.is_solved(train_readings(run, run.reached, lesson.challenge.watched))
    assert lesson.faults() == []
