import numpy as np
import pytest

from playground.engine.model import Model
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.training import State, Trainer

BOTTOM = np.array([1.0, -2.0])


class Bowl(Model):
    def find_gradient(self):
        self.gradient[...] = self.parameters - BOTTOM

    def batch_loss(self):
        return np.square(self.parameters - BOTTOM).sum() / 2


def trained(optimizer, rate, iterations):
    state = State.starting_at(optimizer, np.zeros(2))
    trainer = Trainer(Bowl(state.parameters), optimizer, np.array(rate), state)
    trainer.train(iterations)
    return trainer


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_trains_a_model_that_is_no_network(optimizer):
    assert trained(optimizer, 0.1, 500).model.batch_loss() < 1e-12


def test_its_overflow_is_undone_too():
    trainer = trained("sgd", 1e6, 500)
    assert trainer.diverged_at == trainer.iteration + 1
    assert np.isfinite(trainer.parameters).all()


def test_adam_takes_the_steps_of_its_paper():
    theta, m, v = np.zeros((3, 2))
    for t in range(1, 31):
        g = theta - BOTTOM
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
        theta = theta - 0.1 * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
    np.testing.assert_allclose(trained("adam", 0.1, 30).parameters, theta, rtol=1e-12)
