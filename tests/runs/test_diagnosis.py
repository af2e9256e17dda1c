from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest

from playground.data.catalogue import SOURCES
from playground.data.tables.examples import source_of
from playground.data.tables.reading import read_table
from playground.data.toys import TOYS
from playground.runs.changes import CHANGES, Change, Neuron
from playground.runs.diagnosis import trials
from playground.runs.diagnosis.diagnose import HEALTHY, KINDS, diagnose
from playground.runs.links import read_link
from playground.runs.recipe import Recipe
from playground.runs.run import Run
from playground.runs.setup import Setup
from playground.visit.bookmark import Bookmark
from tests.starts import run_from

FEW_NOISY_POINTS = {"noise": 0.4, "size": 40, "test_share": 0.5}
AILMENTS = [
    ("diverged", {"dataset": "sine", "optimizer": "sgd", "learning_rate": 1, "batch_size": 1}),
    (
        "diverged",
        {
            "dataset": "spiral3",
            "activator": "relu",
            "dtype": "float16",
            "softmax_method": "naive",
            "iterations": 1000,
            "size": 100,
        },
    ),
    ("diverged", {"dataset": "circle", "l2": 10}),
    ("oscillating", {"dataset": "spiral", "learning_rate": 10}),
    ("dead ReLUs", {"dataset": "circle", "activator": "relu", "learning_rate": 10}),
    ("saturated units", {"dataset": "circle", "method": "article"}),
    ("vanishing gradients", {"dataset": "circle", "activator": "sigmoid", "hidden_layers": 6}),
    ("identical units", {"dataset": "circle", "init": "zeros"}),
    ("crushed weights", {"dataset": "circle", "l2": 0.1}),
    ("crushed weights", {"dataset": "sine", "l2": 0.1, **FEW_NOISY_POINTS}),
    (
        "vanishing gradients",
        {"dataset": "circle", "activator": "sigmoid", "hidden_layers": 2, "learning_rate": 0.1},
    ),
    ("too small", {"dataset": "circle", "hidden_units": 2}),
    ("too much dropout", {"dataset": "circle", "dropout": 0.8}),
    ("oscillating", {"dataset": "circle", "dropout": 0.2, "learning_rate": 30}),
    ("too small", {"dataset": "circle", "dropout": 0.2, "hidden_units": 1}),
    ("too small", {"hidden_layers": 0}),
    ("too small", {"dataset": "circle", "activator": "linear"}),
    (
        "overfitting",
        {"dataset": "sine", "hidden_units": 32, "hidden_layers": 2, **FEW_NOISY_POINTS},
    ),
    ("still learning", {"dataset": "circle", "learning_rate": 0.001}),
    ("still learning", {"dataset": "circle", "iterations": 30}),
]


def finished(setup):
    run = Run(setup)
    return run, diagnose(run, run.state_at(run.planned_end).iteration)


def worst_loss(run):
    return np.fmax(run.history["train_loss"][-1], run.history["test_loss"][-1])


def worst_score(run):
    """Of the training and test points. A run that diverged or has no score is worst of all."""
    train, test = run.history[["train_score", "test_score"]][-1]
    return -np.inf if run.diverged_at or np.isnan(train) else np.fmin(train, test)


def press_until_done(setup):
    """Follow the buttons, each of which must help, and return the first diagnosis."""
    run, diagnosis = finished(setup)
    first, visited = diagnosis, [run.recipe]
    while setup := diagnosis.cure:
        assert setup not in visited
        visited.append(setup)
        before, (run, diagnosis) = run, finished(setup)
        gain = worst_score(run) - worst_score(before)
        assert gain > 0 or (gain >= -0.02 and worst_loss(run) < worst_loss(before))
    assert len(visited) <= 1 + 3
    assert diagnosis.kind == "done"
    assert worst_score(run) >= 0.9 or "as good as these data allow" in diagnosis.sentence
    return first


# Each way to break a run: the setting, values to draw from, and words that name the cause.
BREAKAGES = {
    "rate too high": ("learning_rate", [30, 100, 300], "steps are too long"),
    "rate too low": ("learning_rate", [1e-6, 1e-5], "steps are too short"),
    "zero weights": ("init", ["zeros"], "identical units"),
    "strong penalty": ("l2", [0.5, 1, 3], "penalty"),
    "too few units": ("hidden_units", [1], "too small"),
    "too few points": ("size", [12, 20, 30], "too few points"),
    "too few iterations": ("iterations", [1, 3, 5], "still learning"),
}
BROKEN = [
    (dataset, way)
    for dataset, source in SOURCES.items()
    for way in BREAKAGES
    if way != "too few points" or "test_share" in source.uses  # a truth table has just its four
]


def broken(dataset, way, seed):
    name, values, _ = BREAKAGES[way]
    random = np.random.default_rng([seed, BROKEN.index((dataset, way))])
    chosen = {name: values[random.integers(len(values))], "seed": int(random.integers(1000))}
    if name == "size" and name not in SOURCES[dataset].uses:
        chosen["test_share"] = 0.9
    return Setup.of({"dataset": dataset, **chosen})


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("dataset", "way"), BROKEN)
def test_every_set_broken_in_every_way_is_told_why_and_cured(dataset, way, seed):
    setup = broken(dataset, way, seed)
    first = press_until_done(setup)
    lone_unit_died = way == "too few units" and first.kind == "dead ReLUs"
    # Some sets survive some breakages, such as Blobs with one unit.
    if BREAKAGES[way][2] not in first.sentence.lower() and not lone_unit_died:
        assert first.kind in HEALTHY
        assert worst_score(finished(setup)[0]) >= (0.88 if first.kind == "done" else 0.95)


def changes_that_break(run, way, at):
    network = run.problem.network
    if way == "zero weights":
        return [Change(at, place, 0.0) for place in range(network.size)]
    if way == "too few units":
        units = range(2, network.settings.hidden_sizes[0] + 1)
        return [Change(at + unit, Neuron(1, unit), False) for unit in units]
    name, values, _ = BREAKAGES[way]
    return [Change(at, name, values[at % len(values)])]


BROKEN_PART_WAY = [
    (dataset, way)
    for dataset in SOURCES
    for way in list(BREAKAGES)[:5]  # a run cannot carry on through the others
    if way != "zero weights" or dataset not in ("digits", "letters")  # too many to set by hand
]


@pytest.mark.parametrize(("dataset", "way"), BROKEN_PART_WAY)
def test_every_set_broken_part_way_names_the_change_and_its_button_recovers(dataset, way):
    random = np.random.default_rng(BROKEN_PART_WAY.index((dataset, way)))
    healthy, _ = finished(Setup.of({"dataset": dataset}))
    # Short steps spoil nothing, so they must come before the run has learned.
    at = 1 if way == "rate too low" else int(random.uniform(0.1, 0.6) * healthy.planned_end)
    changes = changes_that_break(healthy, way, at)
    recipe = Recipe(healthy.setup, tuple(changes))
    run, first = finished(recipe)
    if worst_score(run) >= min(0.95, worst_score(healthy) - 0.02):  # it survived
        assert first.kind in HEALTHY or first.cure
        return
    words = "switched off" if way == "too few units" else BREAKAGES[way][2]
    if way == "zero weights" and healthy.setup.settings.optimizer != "sgd":
        words = "set to 0"  # the optimizer's memory soon makes the units differ again
    assert words in first.sentence.lower()
    assert "Changed during the run" in first.sentence
    assert first.undone
    assert worst_score(finished(first.cure)[0]) >= min(0.95, worst_score(healthy) - 0.02)
    assert "too small" not in {diagnose(run, stop).kind for stop in run.stops[::40] if stop > at}


@pytest.mark.parametrize(
    ("link", "kind", "words", "suggestion"),
    [
        (
            "dataset=sine&changes=218:learning_rate:30",
            "oscillating",
            "Learning rate 30 at iteration 218",
            "undo that change",
        ),
        ("changes=467:l2:1", "crushed weights", "at iteration 467", "undo that change"),
        (
            "dataset=iris&changes=100:l2:0.0001,300:learning_rate:30",
            "oscillating",
            "run: Learning rate 30 at iteration 300.",
            "undo that change",
        ),
        (
            "dataset=sine&changes=218:learning_rate:30,300:learning_rate:0.01",
            "harmful change",
            "Learning rate 30 at iteration 218",
            "undo those changes",
        ),
        (
            "iterations=500&dtype=float16&changes=5:w9:60000,5:w10:-60000",
            "diverged",
            "set too large by hand",
            "undo those changes",
        ),
        (
            "dataset=spiral&learning_rate=30&changes=500:learning_rate:0.1",
            "stuck",
            "it had Learning rate 30 until iteration 500",
            "from the start",
        ),
        ("dataset=digits&hidden_units=8", "too small", "a layer of only 8", "Hidden units"),
    ],
)
def test_the_sentence_names_what_broke_the_run(link, kind, words, suggestion):
    recipe = Bookmark.linked(read_link(dict(parse_qsl(link)), False)[0], None).recipe
    first = press_until_done(recipe)
    assert first.kind == kind
    assert words in first.sentence
    assert suggestion in first.suggestion


def diagnosis_of(changes, iteration, **chosen):
    run = Run(Recipe(Setup.of(chosen), CHANGES.read(changes)))
    return diagnose(run, run.state_at(iteration).iteration)


def test_among_several_changes_a_harmless_one_is_not_blamed():
    changes = "500:learning_rate:0.1,800:h1.2:off,900:l2:0.01"
    assert diagnosis_of(changes, 2639, dataset="spiral", learning_rate=30).kind != "neurons off"
    last = diagnosis_of(changes, 10**5, dataset="spiral", learning_rate=30)
    assert "it had Learning rate 30 until iteration 500" in last.sentence


def test_a_loss_from_part_way_is_given_with_its_iteration():
    sentence = diagnosis_of("218:learning_rate:30", 10**5, dataset="sine").sentence
    assert "which was 0.0161 at iteration 218" in sentence


def test_harm_that_lasts_is_named_before_the_end():
    diagnosis = diagnosis_of("800:h1.2:off,900:l2:0.01", 2639, dataset="spiral")
    assert "L2 regularisation 0.01 at iteration 900" in diagnosis.sentence
    assert diagnosis.cure


@pytest.mark.parametrize("dataset", SOURCES)
@pytest.mark.parametrize("way", ["rate too high", "zero weights"])
def test_a_button_offered_before_the_end_leads_to_a_good_run(dataset, way):
    setup = broken(dataset, way, 0)
    run, _ = finished(setup)
    offers = {diagnose(run, stop).cure for stop in run.stops[:-1:40]} - {None}
    assert offers or worst_score(run) >= 0.95  # some sets survive long steps
    for offer in offers:
        assert worst_score(finished(offer)[0]) >= 0.88


@pytest.mark.parametrize(
    ("chosen", "words", "cure"),
    [
        ({"dataset": "iris", "learning_rate": 10}, "steps are too long", "learning_rate"),
        ({"dataset": "letters", "learning_rate": 30}, "steps are too long", "learning_rate"),
        ({"dataset": "quadrants", "learning_rate": 30}, "steps are too long", "learning_rate"),
        (
            {"dataset": "circle", "learning_rate": 30, "iterations": 10},
            "steps are too long",
            "learning_rate",
        ),
        ({"dataset": "spiral", "size": 40}, "too few points", "size"),
        ({"dataset": "circle", "size": 40}, "too few points", "size"),
        ({"dataset": "spiral", "size": 60}, "too few points", "size"),
        ({"dataset": "moons", "l2": 0.01}, "penalty", "l2"),
        (
            {"dataset": "sine", "size": 10, "test_share": 0.9, "features": ("y2", "xy")},
            "r² means nothing",
            "size",
        ),
    ],
    ids=str,
)
def test_a_cause_is_not_mistaken_for_its_effects(chosen, words, cure):
    first = press_until_done(Setup.of(chosen))
    assert words in first.sentence.lower()
    assert cure in first.changes


@pytest.mark.parametrize("dropout", [0.3, 0.8])
@pytest.mark.parametrize("dataset", ["xor", "moons", "sine"])
def test_the_noise_of_dropout_is_never_blamed_on_the_rate_or_the_network(dataset, dropout):
    run, _ = finished(Setup.of({"dataset": dataset, "dropout": dropout}))
    kinds = {diagnose(run, stop).kind for stop in run.stops[::-20]}
    assert kinds <= {*HEALTHY, "too much dropout"}


def test_several_faults_at_once_are_cured_together():
    first = press_until_done(
        Setup.of({"dataset": "circle", "init": "zeros", "l2": 10, "biases": False, "l1": 1})
    )
    assert first.suggestion == "Try: this data set's usual network"


def test_a_network_that_was_given_its_weights_is_judged_by_them():
    run, _ = finished(Setup.of({"dataset": "circle"}))
    carried_on = run_from(run.setup, run.mind_at(run.planned_end))
    assert "the starting weights" in diagnose(run, 0).sentence
    assert "the weights as they now are" in diagnose(carried_on, run.planned_end).sentence
    assert diagnose(carried_on, run.planned_end + 5).kind == "done"


def test_a_run_that_was_saved_at_its_end_is_still_done():
    run, _ = finished(Setup.of({"dataset": "circle"}))
    start = replace(run_from(run.setup, run.mind_at(1000)).recipe.start, origin=0)
    assert diagnose(Run(Recipe(run.setup, start=start)), 1000).kind == "done"


def test_cures_are_tried_once_and_only_at_the_end(monkeypatch):
    made, trainer = [], trials.RecipeTrainer
    monkeypatch.setattr(
        trials, "RecipeTrainer", lambda *given: made.append(given) or trainer(*given)
    )
    run = Run(Setup.of({"dataset": "circle", "hidden_units": 2}))
    run.state_at(run.planned_end)
    assert diagnose(run, run.stops[-2]).kind == "too small"
    assert not made
    first = diagnose(run, run.planned_end)
    diagnose(run, 0)
    assert diagnose(run, run.planned_end) == first
    assert len(made) == 1


@pytest.mark.parametrize("way", BREAKAGES)
def test_a_run_too_costly_for_trials_is_still_cured(way, monkeypatch):
    monkeypatch.setattr(trials, "MOST_WORK", 0)
    monkeypatch.delattr(trials, "_Trial")
    first = press_until_done(broken("spiral", way, 0))
    assert BREAKAGES[way][2] in first.sentence.lower()


@pytest.mark.parametrize(("kind", "chosen"), AILMENTS, ids=lambda value: str(value)[:60])
def test_each_kind_is_found_and_its_suggestion_helps(kind, chosen):
    setup = Setup.of(chosen)
    run, diagnosis = finished(setup)
    assert diagnosis.kind == kind in KINDS
    cured, after = finished(setup.changed(**diagnosis.changes))
    assert after.kind != kind or kind in HEALTHY
    assert not cured.diverged_at
    assert run.diverged_at or worst_loss(cured) < 0.8 * worst_loss(run)


def test_overfitting_marks_the_best_test_iteration():
    run, diagnosis = finished(Setup.of(dict(AILMENTS)["overfitting"]))
    assert diagnosis.best_test_iteration == run.stops[run.history["test_loss"].argmin()]


def test_a_lucky_score_is_not_done_while_the_loss_is_thrown_above_its_start():
    lucky = []
    for seed in range(200):
        chosen = {"dataset": "circle", "learning_rate": 30, "iterations": 300, "seed": seed}
        run, diagnosis = finished(Setup.of(chosen))
        losses, score = run.history["train_loss"], run.history["train_score"][-1]
        if score >= 0.95 and losses[-1] > losses[0] and (losses[-60:] > 2 * losses[0]).mean() > 0.3:
            lucky.append(diagnosis.kind)
        if len(lucky) == 2:
            break
    assert lucky
    assert not set(lucky) & set(HEALTHY)


def test_noise_is_not_blamed_on_the_network():
    assert finished(Setup.of({"dataset": "moons", "noise": 0.7}))[1].kind == "done"


def test_a_table_with_nothing_to_learn_is_not_blamed_on_its_mild_penalty():
    rows = "".join(f"{'rgb'[n % 3]},{'uv'[n % 2]}\n" for n in range(90))
    source = source_of(read_table(f"colour,class\n{rows}".encode(), "table").examples())
    assert "may be noise" in finished(Setup.of({"dataset": "own"}, source))[1].sentence


def test_dead_relus_are_pointed_out_even_in_a_run_that_succeeds():
    sentences = [
        finished(
            Setup.of(
                {
                    "activator": "relu",
                    "hidden_units": 16,
                    "iterations": 500,
                    "standardize": False,
                    "seed": seed,
                }
            )
        )[1].sentence
        for seed in range(3)
    ]
    assert any(text.startswith("Done") and "ReLUs dead" in text for text in sentences)


@pytest.mark.parametrize("dataset", TOYS)
def test_starting_settings_learn_on_18_seeds_in_20_with_at_most_1_false_alarm(dataset):
    alarmed = done = learned = 0
    for seed in range(20):
        run, last = finished(Setup.of({"dataset": dataset, "seed": seed}))
        alarmed += any(diagnose(run, stop).kind not in HEALTHY for stop in run.stops[::20])
        done += last.kind == "done"
        measures = run.measures_at(run.reached)
        learned += (measures.test_score if run.problem.test.rows else measures.train_score) >= 0.95
    assert alarmed <= 1
    assert done >= 18
    assert learned >= 18
