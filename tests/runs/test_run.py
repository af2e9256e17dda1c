import gc
import weakref

import numpy as np
import pytest

from playground import Mind
from playground.data.drawing import Drawing
from playground.data.tables.examples import source_of
from playground.runs import run as run_module
from playground.runs.recipe import Recipe
from playground.runs.run import Run, run_for
from playground.runs.setup import Setup
from playground.server.cache import CACHE
from playground.stage.frame_cache import frame_cache_of
from playground.stage.playback import Playback


def learned(run, iterations):
    train = run.problem.dataset.train
    mind = Mind(**vars(run.setup.settings) | {"iterations": iterations})
    return mind.learn(run.problem.dataset.inputs(train.columns), train.targets)


def frame_at(run, iteration):
    frame_cache = frame_cache_of(run)
    while (
        frame := np.frombuffer(frame_cache.frames([iteration])[0], frame_cache.painter.frame_type)[
            0
        ]
    )["iteration"] != iteration:
        pass
    return frame_cache.painter, frame


@pytest.mark.parametrize("iterations", [1, 7, 600, 601, 100_000])
def test_stops_rise_from_zero_to_the_end_dwelling_early(iterations):
    stops = Run(Setup.of({"iterations": iterations})).stops
    assert (stops[0], stops[1], stops[-1]) == (0, 1, iterations)
    assert len(stops) < 1100
    assert np.diff(stops).min() > 0
    assert (np.diff(stops[:-1]) % 2 == 1).all()


def test_any_iteration_equals_mind_learn_bit_for_bit(monkeypatch):
    monkeypatch.setattr(run_module, "MOST_MOMENTS_KEPT", 2000)
    run = Run(Setup.of({"dataset": "sine", "batch_size": 16}))
    for iteration in (1500, 777, 778, 1, 1499):
        state, expected = run.state_at(iteration), learned(run, iteration).state
        assert state.parameters.tobytes() == expected.parameters.tobytes()
        assert state.moments.tobytes() == expected.moments.tobytes()


def test_a_large_networks_history_is_bounded():
    largest = {"hidden_layers": 6, "hidden_units": 64, "iterations": 2000, "optimizer": "adam"}
    run = Run(Setup.of(largest | {"learning_rate": 0.001}))
    run.state_at(2000)
    assert len(run.stops) * run.first_state.parameters.nbytes > 50e6
    assert sum(run.footprint().values()) < 45e6


def test_a_diverging_run_ends_at_its_last_finite_weights():
    run = Run(Setup.of({"dataset": "sine", "optimizer": "sgd", "learning_rate": 10}))
    assert run.state_at(1500).iteration == run.diverged_at - 1 == run.stops[-1] == run.reached
    assert np.isfinite(run.history["train_loss"]).all()


@pytest.mark.parametrize("dataset", ["circle", "spiral3", "surface", "sine"])
def test_a_frame_shows_what_the_network_predicts(dataset):
    run = Run(Setup.of({"dataset": dataset, "features": ["x2"]}))
    painter, frame = frame_at(run, 403)
    mind, data = learned(run, 403), run.problem.dataset
    top_left = [painter.ranges[0][0], *(high for _, high in painter.ranges[1:])]
    prediction = mind.predict(data.inputs(np.array([top_left])))[0]
    if dataset == "sine":
        assert frame["curve"][0] == pytest.approx(prediction, abs=1e-4)
    else:
        expected = {"circle": lambda p: p[1], "spiral3": max, "surface": float}[dataset](prediction)
        shading = painter.shading
        shown = shading.low + frame["shades"][0] * shading.step
        assert shown == pytest.approx(expected, abs=0.51 * shading.step)
    test_inputs = data.inputs(data.test.columns)
    assert frame["measures"][1] == pytest.approx(mind.loss(test_inputs, data.test.targets))
    answers, targets = mind.predict(test_inputs), data.test.targets
    if data.classes:
        score = (answers.argmax(axis=1) == targets).mean()
    else:
        score = 1 - np.square(answers - targets).mean() / targets.var()
    assert frame["measures"][3] == pytest.approx(score)


def test_a_run_is_shared_and_freed_once_the_cache_drops_it():
    recipe = Recipe(Setup.of({"seed": 12345}))
    gc.disable()
    try:
        first, second = Playback(recipe), Playback(recipe)
        assert first.frame_cache is second.frame_cache
        frames, run = first.frame_cache.frames([5]), weakref.ref(first.run)
        CACHE.drop_idle(0)
        run_module.take_turns(lambda deadline: True, 1)  # the worker lets go of its last job
        assert run() is None
        assert second.frame_cache.frames([5]) == frames
    finally:
        gc.enable()


def test_equal_data_of_two_visitors_is_not_shared():
    examples = Drawing(np.array([[0, 0, 0], [1, 1, 1.0]])).examples()
    mine, theirs = (Recipe(Setup.of({"dataset": "own"}, source_of(examples))) for _ in range(2))
    assert run_for(mine) is not run_for(theirs)
