import numpy as np
import pytest

from playground.data.dataset import split_indices
from playground.data.settings import DataSettings
from playground.data.toys import TOYS
from playground.engine.dense import NetworkTrainer
from playground.runs.problem import Problem
from playground.runs.setup import Setup


@pytest.mark.parametrize("name", TOYS)
def test_starting_settings_learn_each_set_on_18_of_20_draws_of_its_points(name):
    """The usual points are tried with 20 seeds in the diagnosis's test of healthy runs."""
    scores = []
    for seed in range(20):
        setup = Setup.of({"dataset": name, "seed": seed, "data_seed": seed})
        problem = Problem(setup.source.build(setup.data), setup.settings)
        trainer = NetworkTrainer(problem.network, problem.start.state, *problem.train)
        trainer.train(setup.settings.iterations)
        measures = problem.measure(trainer.state.parameters[None])
        scores += [measures.test_score if problem.test.rows else measures.train_score]
    assert (np.array(scores) >= 0.95).sum() >= 18


def test_each_setting_changes_one_thing():
    def build(**settings):
        return TOYS["moons"].build(DataSettings(**settings))

    usual = build(noise=0)
    assert (len(usual.train), len(usual.test)) == (210, 90)
    nudges = build(noise=0.1).train.columns - usual.train.columns
    assert nudges.std() == pytest.approx(0.2, rel=0.15)
    assert not np.array_equal(build(noise=0, data_seed=1).train.columns, usual.train.columns)


def test_extra_features_are_made_from_x_and_y():
    settings = DataSettings(features=("sin_y", "x2", "xy"))
    circle, sine = TOYS["circle"].build(settings), TOYS["sine"].build(settings)
    assert circle.input_names == ("x", "y", "x²", "xy", "sin y")
    assert circle.inputs(np.array([[2.0, 3.0]])).tolist() == [[2, 3, 4, 6, np.sin(3)]]
    assert sine.input_names == ("x", "x²")


@pytest.mark.parametrize("share", [0, 0.3, 0.9])
def test_the_split_is_stratified_and_keeps_every_class_in_training(share):
    labels = np.repeat(["a", "b", "c", "d"], [100, 1, 40, 2])
    train, test = split_indices(labels, "classification", DataSettings(test_share=share))
    assert sorted([*train, *test]) == list(range(143))
    assert set(labels[train]) == set("abcd")
    assert abs((labels[test] == "a").sum() - 100 * share) <= 1
