import pytest

from playground.data.tables.examples import source_of
from playground.data.tables.reading import read_table
from playground.data.toys import TOYS
from playground.experiment.diagnosis import HEALTHY, KINDS, diagnose
from playground.experiment.run import Run
from playground.experiment.setup import Setup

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


@pytest.mark.parametrize(("kind", "chosen"), AILMENTS, ids=lambda value: str(value)[:60])
def test_each_kind_is_found_and_its_suggestion_helps(kind, chosen):
    setup = Setup.of(chosen)
    run, diagnosis = finished(setup)
    assert diagnosis.kind == kind in KINDS
    cured, after = finished(setup.changed(**diagnosis.changes))
    assert after.kind != kind or kind in HEALTHY
    assert not cured.diverged_at
    column = 2 if kind == "overfitting" else 1
    assert cured.history[-1, column] < 0.8 * run.history[-1, column]


def test_overfitting_marks_the_best_test_iteration():
    run, diagnosis = finished(Setup.of(dict(AILMENTS)["overfitting"]))
    assert diagnosis.best_test_iteration == run.history[run.history[:, 2].argmin(), 0]


def test_a_lucky_score_is_not_done_while_the_loss_is_thrown_above_its_start():
    lucky = []
    for seed in range(200):
        chosen = {"dataset": "circle", "learning_rate": 30, "iterations": 300, "seed": seed}
        run, diagnosis = finished(Setup.of(chosen))
        losses, score = run.history[:, 1], run.history[-1, 3]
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
def test_healthy_runs_raise_a_false_alarm_on_at_most_1_seed_in_20(dataset):
    alarmed = done = 0
    for seed in range(20):
        run, last = finished(Setup.of({"dataset": dataset, "seed": seed}))
        alarmed += any(diagnose(run, stop).kind not in HEALTHY for stop in run.stops[::20])
        done += last.kind == "done"
    assert alarmed <= 1
    assert done >= 18
