import numpy as np
import pytest

from playground import Mind
from playground.engine.activators import ACTIVATORS
from playground.engine.dense import NetworkTrainer
from playground.engine.passes import work_out
from playground.engine.training import State

KINDS = [{"task": "classification"}, {"task": "regression"}, {"method": "article"}]


def prepared(**settings):
    random = np.random.default_rng(1)
    mind = Mind(hidden_units=3, **settings)
    targets = np.arange(7) % 3 if mind.settings.uses_softmax else random.random((7, 2))
    inputs, targets = mind.encode(random.normal(size=(7, 2)), targets)
    return mind.network, random.normal(size=mind.network.size), inputs, targets


def measured_gradient(loss, parameters):
    nudges = 1e-6 * np.eye(len(parameters))
    return np.array([loss(parameters + d) - loss(parameters - d) for d in nudges]) / 2e-6


@pytest.mark.parametrize("layers", range(7))
@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("activator", ACTIVATORS)
def test_gradients_match_finite_differences(activator, kind, layers):
    network, parameters, inputs, targets = prepared(
        activator=activator, hidden_layers=layers, **kind
    )
    measured = measured_gradient(lambda p: work_out(network, p, inputs).loss(targets), parameters)
    gradient = work_out(network, parameters, inputs, targets).gradient
    np.testing.assert_allclose(gradient, measured, atol=1e-6 * max(1, np.abs(measured).max()))


def test_penalties_pull_on_weights_and_not_on_biases():
    network, parameters, inputs, targets = prepared(l1=0.02, l2=0.3)

    def loss(p):
        weights = np.concatenate([matrix.ravel() for matrix in network.weights(p)])
        penalty = 0.02 * np.abs(weights).sum() + 0.3 / 2 * np.square(weights).sum()
        return work_out(network, p, inputs).loss(targets) + penalty

    trainer = NetworkTrainer(
        network, State.starting_at(network.settings.optimizer, parameters), inputs, targets
    )
    np.testing.assert_allclose(trainer.gradient, measured_gradient(loss, parameters), atol=1e-7)
