from dataclasses import replace

import numpy as np
import pytest

from playground import Mind
from playground.engine.activators import ACTIVATORS
from playground.engine.dense import NetworkTrainer
from playground.engine.dropout import kept_units
from playground.engine.network import Network
from playground.engine.passes import work_out
from playground.engine.settings import Settings
from playground.engine.training import State

INPUTS = np.random.default_rng(0).normal(size=(30, 2))
LABELS = (INPUTS.prod(axis=1) > 0).astype(int)


def prepared(**settings):
    mind = Mind(**{"hidden_units": (5, 4), "dropout": 0.4, "learning_rate": 0.1} | settings)
    data = mind.encode(INPUTS, LABELS)
    return mind.network, mind.state, data


@pytest.mark.parametrize("method", ["standard", "article"])
@pytest.mark.parametrize("activator", ACTIVATORS)
def test_the_trainers_gradient_matches_finite_differences_with_the_mask_held(activator, method):
    network, state, (inputs, targets) = prepared(activator=activator, method=method, seed=3)
    parameters = np.random.default_rng(1).normal(size=network.size)
    trainer = NetworkTrainer(
        network, replace(state, iteration=7, parameters=parameters), inputs, targets
    )
    kept, nudges = kept_units(network, 3, 7, 30), 1e-6 * np.eye(network.size)
    up, down = (work_out(network, parameters + n, inputs, kept=kept) for n in (nudges, -nudges))
    slopes = (up.loss(targets) - down.loss(targets)) / 2e-6
    np.testing.assert_allclose(trainer.gradient, slopes, rtol=1e-5, atol=1e-5)
    assert not np.allclose(slopes, work_out(network, parameters, inputs, targets).gradient)


def test_kept_units_are_scaled_and_dropped_ones_pass_on_nothing():
    network, state, (inputs, _) = prepared(hidden_units=5, dropout=0.75)
    (kept,), (first, last) = kept_units(network, 0, 0, 30), network.weights(state.parameters)
    sums = work_out(network, state.parameters, inputs, kept=[kept]).last.sum
    np.testing.assert_allclose(sums, last.T @ np.where(kept, 4 * np.tanh(first.T @ inputs), 0))


def test_masks_are_fair_and_independent_and_the_first_row_stands_alone():
    network = Network(Settings.of(hidden_units=(3, 2), dropout=0.3), 2, 2)
    masks = np.array([np.concatenate(kept_units(network, 5, i, 4)) for i in range(3000)])
    np.testing.assert_allclose(masks.mean(axis=0), 0.7, atol=0.04)
    with_the_next = np.c_[masks[:-1].reshape(-1, 20), masks[1:].reshape(-1, 20)]
    np.testing.assert_allclose(np.corrcoef(with_the_next.T), np.eye(40), atol=0.09)
    assert (np.concatenate(kept_units(network, 5, 99, 1)) == masks[99, :, :1]).all()
    assert (np.concatenate(kept_units(network, 6, 99, 4)) != masks[99]).any()


@pytest.mark.parametrize("batch_size", [None, 7])
def test_a_run_resumes_exactly_and_is_the_same_in_a_stack(batch_size):
    def trained(state, iterations, seeds):
        trainer = NetworkTrainer(network, state, *data, seeds)
        trainer.train(iterations)
        return trainer.state

    network, _, data = prepared(batch_size=batch_size, optimizer="adam")
    seeds = [9, 2, 9, 4]
    starts = np.array([network.starting_parameters(seed) for seed in seeds])
    stack = trained(State.starting_at(network.settings.optimizer, starts), 40, seeds)
    for seed, parameters, in_stack in zip(seeds, starts, stack.parameters, strict=True):
        start = State.starting_at(network.settings.optimizer, parameters)
        alone = trained(start, 40, [seed]).parameters
        assert (trained(trained(start, 13, [seed]), 27, [seed]).parameters == alone).all()
        np.testing.assert_allclose(in_stack, alone, atol=1e-10)


def test_predictions_and_reported_losses_use_every_unit():
    mind = Mind(hidden_units=8, dropout=0.5, iterations=20)
    *_, progress = mind.steps(INPUTS, LABELS)
    predictions = mind.predict(INPUTS)
    mind.dropout = 0
    assert (mind.predict(INPUTS) == predictions).all()
    assert progress.loss == pytest.approx(mind.loss(INPUTS, LABELS))


def test_without_hidden_units_there_is_nothing_to_drop():
    minds = [Mind(hidden_layers=0, iterations=9, dropout=d).learn(INPUTS, LABELS) for d in (0, 0.5)]
    assert (minds[0].state.parameters == minds[1].state.parameters).all()
