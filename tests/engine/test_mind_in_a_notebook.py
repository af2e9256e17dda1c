import io
import itertools
import sys

import numpy as np
import pandas as pd
import pytest

from playground import DivergenceWarning, Mind, progress
from playground.engine.training import State

ROWS = np.random.default_rng(0).normal(3, 5, size=(30, 2))
LABELS = np.array(["a", "b", "c"])[np.arange(30) % 3]
BITS = (ROWS[:, :1] > 3).astype(int)


def test_accuracy_of_labels_in_a_frame():
    frame = pd.DataFrame(ROWS, columns=["x", "y"])
    mind = Mind(iterations=50).learn(frame, LABELS)
    right = np.array(mind.classes)[mind.predict(frame).argmax(1)] == LABELS
    assert 0 < mind.score(frame[["y", "x"]], pd.Series(LABELS)) == right.mean() < 1


@pytest.mark.parametrize("standardize", [True, False])
def test_r_squared_is_the_mean_of_each_targets(standardize):
    targets = ROWS**2 * [0.01, 0.1] + [0, 7]
    mind = Mind(task="regression", iterations=50, learning_rate=0.01, standardize=standardize)
    errors = mind.learn(ROWS, targets).predict(ROWS) - targets
    each = 1 - (errors**2).mean(0) / targets.var(0)
    assert mind.score(ROWS, targets) == pytest.approx(each.mean())
    assert np.isnan(mind.score(ROWS, np.ones_like(targets)))


def test_the_articles_accuracy_needs_classes():
    mind = Mind(method="article", activator="sigmoid", iterations=3).learn(ROWS, BITS)
    assert mind.score(ROWS, BITS) == ((mind.predict(ROWS) > 0.5) == BITS).mean()
    with pytest.raises(ValueError, match="task='regression'"):
        mind.score(ROWS, BITS * 0.4)


@pytest.mark.parametrize(
    ("settings", "targets"),
    [
        ({"l2": 1, "dropout": 0.5, "batch_size": 2, "hidden_units": [3, 2]}, LABELS),
        ({"task": "regression"}, ROWS**2),
        ({"method": "article"}, BITS),
    ],
)
def test_gradients_are_the_slopes_of_the_loss(settings, targets):
    mind = Mind(**settings)
    weights, biases = mind.gradients(ROWS, targets)
    assert mind.iteration == 0
    assert [g.shape for g in weights + biases] == [p.shape for p in mind.weights + mind.biases]

    def loss(nudge):
        state = State.starting_at(mind.network.settings.optimizer, mind.state.parameters + nudge)
        return Mind.restored(mind.settings, mind.encoding, state).loss(ROWS, targets)

    measured = np.array([(loss(n) - loss(-n)) / 2e-6 for n in 1e-6 * np.eye(mind.network.size)])
    wanted = mind.network.weights(measured) + mind.network.biases(measured)
    for found, slopes in zip(weights + biases, wanted, strict=True):
        np.testing.assert_allclose(found, slopes, atol=1e-6)


def test_repr():
    mind = Mind(hidden_units=[4, 2], iterations=1200)
    settings = "activator='tanh', learning_rate=0.7, iterations=1200>"
    assert repr(mind) == f"<Mind ? → 4 → 2 → ?, untrained: {settings}"
    mind.learn(ROWS, LABELS)
    assert repr(mind) == f"<Mind 2 → 4 → 2 → 3, at iteration 1,200: {settings}"
    with pytest.warns(DivergenceWarning):
        mind = Mind(task="regression", learning_rate=1000).learn(ROWS, ROWS)
    assert f"diverged at {mind.diverged_at}:" in repr(mind)


def test_an_interrupt_at_any_line_leaves_a_state_to_carry_on_from():
    settings = {"optimizer": "adam", "batch_size": 7, "dropout": 0.2, "iterations": 4}
    whole, reached = Mind(**settings).learn(ROWS, LABELS).state, set()

    def interrupt(frame, event, argument):
        if frame.f_code.co_name not in ("train", "loop", "adam", "_train_and_report"):
            return None
        if event == "line" and next(lines) == stop:
            raise KeyboardInterrupt
        return interrupt

    for stop in itertools.count():  # noqa: B007
        mind, lines, before = Mind(**settings), itertools.count(), sys.gettrace()
        sys.settrace(interrupt)
        try:
            mind.learn(ROWS, LABELS)
            break
        except KeyboardInterrupt:
            reached.add(mind.iteration)
        finally:
            sys.settrace(before)
        if mind.iteration < 4:
            mind.iterations = 4 - mind.iteration
            mind.learn(ROWS, LABELS)
        np.testing.assert_array_equal(mind.state.parameters, whole.parameters)
        np.testing.assert_array_equal(mind.state.moments, whole.moments)
    assert reached == {0, 1, 2, 3, 4}


@pytest.mark.parametrize(
    ("is_terminal", "quiet", "is_shown"), [(True, 0, True), (False, 0, False), (True, 1e9, False)]
)
def test_only_slow_learning_in_a_terminal_shows_a_line(monkeypatch, is_terminal, quiet, is_shown):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress, "QUIET_SECONDS", quiet)
    shares = []
    with progress.listening(shares.append):
        Mind(iterations=4).learn(ROWS, LABELS)
    assert shares[:2] == [0, 0.25]
    assert not stream.getvalue()

    Mind(iterations=4).learn(ROWS, LABELS)
    text = stream.getvalue()
    assert bool(text) == text.startswith("\rLearning: 0% after") == ("done in" in text) == is_shown
    assert text.count("\n") == is_shown
