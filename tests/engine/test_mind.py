import json
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from playground import Mind
from playground.engine.passes import work_out

XOR, ANSWERS = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
REFERENCE = json.loads((Path(__file__).parents[1] / "reference/mind-training.json").read_text())


@pytest.mark.parametrize("run", REFERENCE, ids=lambda run: run["name"])
def test_the_article_method_reproduces_the_javascript_library(run):
    settings = {name: run[name] for name in ("activator", "learning_rate", "hidden_units")}
    settings |= {"method": "article", "weights": run["initial_weights"]}
    start = Mind(**settings)
    hidden, output = work_out(
        start.network, start.state.parameters, np.array(run["inputs"]).T
    ).layers
    ours = (hidden.sum, hidden.result, output.sum, output.result)
    for values, expected in zip(ours, run["first_forward"].values(), strict=True):
        np.testing.assert_allclose(values.T, expected, rtol=0, atol=1e-9)
    for after in run["after"]:
        mind = Mind(iterations=after["iterations"], **settings).learn(run["inputs"], run["targets"])
        found = [*mind.weights, mind.predict(run["inputs"])]
        for values, expected in zip(found, [*after["weights"], after["predictions"]], strict=True):
            np.testing.assert_allclose(values, expected, rtol=0, atol=1e-9)


def test_the_documented_example():
    mind = Mind()
    assert mind.learn(XOR, ANSWERS) is mind
    assert mind.classes == [0, 1]
    assert mind.predict([1, 0]) == pytest.approx([0, 1], abs=0.01)
    assert mind.predict(XOR).shape == (4, 2)
    assert [matrix.shape for matrix in mind.weights] == [(2, 3), (3, 2)]
    assert mind.learn(XOR, ANSWERS).iteration == 20_000


@pytest.mark.parametrize(
    "labels",
    [
        ["no", "yes", "yes", "no"],
        [True, False, False, True],
        [1, "1", "1", 1],
        [(0, 1), (1, 0), (1, 0), (0, 1)],
        np.array([2.5, 7, 7, 2.5]),
        pd.Series(["b", "a", "a", "b"], index=[9, 8, 7, 6]),
    ],
    ids=repr,
)
def test_any_labels_come_back_as_they_were(labels):
    mind = Mind(task="classification", iterations=500).learn(pd.DataFrame(XOR), labels)
    assert [mind.classes[i] for i in mind.predict(XOR).argmax(axis=1)] == list(labels)


def test_regression_scales_itself_and_answers_in_the_targets_shape():
    x = np.linspace(1e6, 2e6, 50)[:, None]
    mind = Mind(task="regression", iterations=2000).learn(x, 5000 + x[:, 0] / 100)
    assert mind.predict([1.5e6]) == pytest.approx(20_000, rel=0.01)
    assert mind.predict(x).shape == (50,)
    two = Mind(task="regression", iterations=1).learn(x, np.hstack([x, -x]))
    assert two.predict(x).shape == (50, 2)


@pytest.mark.parametrize("constant", [0, 0.1, 7, 1e300])
def test_constant_inputs_give_the_class_shares(constant):
    mind = Mind(iterations=500).learn([[constant] * 2] * 150, [0] * 100 + [1] * 50)
    assert mind.predict([constant] * 2) == pytest.approx([2 / 3, 1 / 3], abs=0.01)


def test_steps_can_be_followed_and_stopped():
    mind = Mind()
    for progress in mind.steps(XOR, ANSWERS):
        if progress.loss < 0.05:
            break
    assert 0 < progress.iteration == mind.iteration < 1000
    assert mind.loss(XOR, ANSWERS) == pytest.approx(progress.loss)


def test_zero_weights_keep_the_hidden_units_identical():
    mind = Mind(init="zeros", activator="sigmoid", iterations=200).learn(XOR, [0, 0, 0, 1])
    assert mind.weights[0].any()
    np.testing.assert_allclose(mind.weights[0], mind.weights[0][:, :1].repeat(3, axis=1))


def test_shapes_biases_and_aliases():
    mind = Mind(hidden_units=[4, 2], biases=False, activator="htan", iterations=50)
    assert [m.shape for m in mind.learn(XOR, ANSWERS).weights] == [(2, 4), (4, 2), (2, 2)]
    assert not np.concatenate(mind.biases).any()
    assert mind.settings.activator == "tanh"


def test_long_predictions_equal_short_ones():
    mind, rows = Mind(iterations=50).learn(XOR, ANSWERS), np.random.default_rng(0).random((5000, 2))
    np.testing.assert_allclose(mind.predict(rows)[-3:], mind.predict(rows[-3:]), rtol=1e-12)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"activator": "swish"}, "activator must be one of tanh, sigmoid"),
        ({"activator": ["tanh"]}, "activator must be one of"),
        ({"learning_rate": 0}, "learning_rate must be a number from"),
        ({"learning_rate": float("nan")}, "learning_rate must be a number from"),
        ({"learning_rate": "0.7"}, "learning_rate must be a number from"),
        ({"iterations": 2.5}, "iterations must be a whole number"),
        ({"iterations": True}, "iterations must be a whole number"),
        ({"hidden_layers": 7}, "hidden_layers must be a whole number from 0 to 6"),
        ({"hidden_units": [3, 0]}, "hidden_units must be a whole number from 1"),
        ({"hidden_units": 1025}, "hidden_units must be a whole number from 1 to 1,024"),
        ({"hidden_units": [3, 3], "hidden_layers": 1}, "hidden_units lists 2 layers"),
        ({"batch_size": 0}, "batch_size must be a whole number"),
        ({"seed": -1}, "seed must be a whole number"),
        ({"biases": "no"}, "biases must be true or false"),
        ({"hiddenUnits": 3}, "hiddenUnits is not a setting"),
        ({"weights": [[[1, 2]], [[1], [2], [3]]]}, r"weights\[1\] must have 2 rows"),
        ({"weights": [[[1, 2]], [[1], [2]]], "hidden_units": 3}, "hidden_units and hidden_layers"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        Mind(**settings)


@pytest.mark.parametrize(
    ("inputs", "targets", "message"),
    [
        ([[0, 0], [0, 1], [1], [1, 1]], ANSWERS, "row 2 has 1 values and row 0 has 2"),
        ([[0, 0], [0, np.nan]], [0, 1], r"inputs\[1\]\[1\] is nan"),
        ([[0, 0], [0, "1"]], [0, 1], r"inputs\[1\]\[1\] is '1'"),
        ([[0, 0], [None, 1]], [0, 1], r"inputs\[1\]\[0\] is None"),
        ([], [], "inputs must be rows of numbers"),
        ([0, 1], [0, 1], "inputs must be a list of rows"),
        (XOR, [0, 1, 1], "each of the 4 rows of inputs, not 3"),
        (XOR, [0, 1, np.nan, 0], r"targets\[2\] is nan"),
        (XOR, [0, 1, pd.NA, 0], r"targets\[2\] is <NA>"),
        (XOR, [[0, 1]] * 4, "each row needs one label"),
        (XOR, [1] * 4, "2 to 1,000 different labels, not 1"),
        (XOR, "abab", "targets must be a list"),
    ],
)
def test_bad_data_is_named_and_leaves_the_mind_unused(inputs, targets, message):
    mind = Mind(iterations=1)
    with pytest.raises(ValueError, match=message):
        mind.learn(inputs, targets)
    assert mind.learn([[0], [1]], ["a", "b"]).classes == ["a", "b"]


def test_later_data_must_fit_the_network():
    with pytest.raises(ValueError, match="call learn"):
        Mind().predict([0, 1])
    mind = Mind(iterations=1).learn([[0, 0, 0], [1, 1, 1]], [0, 1])
    with pytest.raises(ValueError, match=r"3 values a row.*not 2"):
        mind.predict([0, 1])
    with pytest.raises(ValueError, match="among the classes first learned"):
        mind.learn([[0, 0, 0]], [2])


@pytest.mark.parametrize("task", ["classification", "regression"])
@pytest.mark.parametrize(
    ("inputs", "targets"),
    [
        (np.ma.masked_equal(XOR, 1), ANSWERS),
        (list(np.ma.masked_equal(XOR, 1)), ANSWERS),
        (XOR, np.ma.masked_equal(ANSWERS, 1)),
    ],
)
def test_masked_values_are_refused(inputs, targets, task):
    with pytest.raises(ValueError, match="no masked values"):
        Mind(task=task).learn(inputs, targets)


def test_a_masked_array_that_hides_nothing_is_an_array():
    assert Mind(iterations=2).learn(np.ma.masked_equal(XOR, 9), ANSWERS).iteration == 2


@pytest.mark.parametrize("change", [{"learning_rate": 0.1}, {"l2": 0.5}, {"batch_size": 2}])
def test_an_assigned_setting_counts_from_the_next_update(change):
    ((name, value),) = change.items()
    between, inside = Mind(iterations=3).learn(XOR, ANSWERS), Mind(iterations=6)
    settings = Mind(iterations=3, **change).settings
    right = Mind.restored(settings, between.encoding, between.state).learn(XOR, ANSWERS)
    setattr(between, name, value)
    between.learn(XOR, ANSWERS)
    for iteration, _ in inside.steps(XOR, ANSWERS):
        if iteration == 3:
            setattr(inside, name, value)
    for mind in (between, inside):
        assert getattr(mind, name) == value
        np.testing.assert_array_equal(mind.state.parameters, right.state.parameters)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [("activator", "relu", "activator is fixed"), ("learning_rate", -1, "learning_rate must be")],
)
def test_an_assignment_that_cannot_count_is_refused(name, value, cause):
    mind = Mind()
    with pytest.raises(ValueError, match=cause):
        setattr(mind, name, value)
    assert mind.settings == Mind().settings


def test_fractional_targets_need_a_task():
    halves = np.array([0, 0.5, 0.5, 1])
    with pytest.raises(ValueError, match=r'targets\[1\] is 0.5.*task="regression"'):
        Mind().learn(XOR, halves)
    assert Mind(task="classification", iterations=1).learn(XOR, halves).classes == [0, 0.5, 1]
    assert Mind(iterations=1).learn(XOR, 2 * halves).classes == [0, 1, 2]


def test_loss_and_gradients_need_about_as_little_memory_as_score():
    inputs = np.random.default_rng(0).normal(size=(40_000, 2))
    labels = inputs[:, 0] > 0
    mind = Mind(hidden_layers=2, hidden_units=64, iterations=1).learn(inputs[:50], labels[:50])

    def peak_of(method):
        tracemalloc.start()
        method(inputs, labels)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert max(peak_of(mind.loss), peak_of(mind.gradients)) < 2 * peak_of(mind.score)


@pytest.mark.parametrize("method", ["standard", "article"])
def test_many_rows_have_the_loss_and_gradients_of_one_pass(method):
    inputs = np.random.default_rng(0).normal(size=(5000, 2))
    labels, mind = (inputs[:, 0] > 0).astype(int), Mind(method=method)
    columns, wanted = mind.encode(inputs, labels)
    whole = work_out(mind.network, mind.state.parameters, columns, wanted)
    assert mind.loss(inputs, labels) == pytest.approx(whole.loss(wanted), rel=1e-12)
    first_layer = mind.network.weights(whole.gradient)[0]
    np.testing.assert_allclose(mind.gradients(inputs, labels).weights[0], first_layer)
