"""How much of a gradient gets back to each layer of a real, untrained network."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playground.engine.arrays import ROWS, UNITS
from playground.engine.passes import work_out
from playground.engine.settings import Settings
from playground.pages.softmax.data_sets import SPIRALS
from playground.runs.problem import Problem
from playground.server.turns import in_turn

NETWORKS = 9  # one network's luck would blur the pattern, so the median of several is taken
HIDDEN_UNITS = 32


class GradientsByDepth(NamedTuple):
    sizes: list[float]  # root mean square of ∂loss/∂sum in each hidden layer, the first one first

    @property
    def share_kept(self) -> float:
        """Of the gradient at the last hidden layer, by the time it reaches the first."""
        return self.sizes[0] / self.sizes[-1]

    @property
    def factor_per_layer(self) -> float:
        return float(self.share_kept ** (1 / (len(self.sizes) - 1)))


@lru_cache(maxsize=128)
def gradients_of(activator: str, hidden_layers: int, init: str) -> GradientsByDepth:
    settings = Settings(
        activator=activator, hidden_layers=hidden_layers, hidden_units=HIDDEN_UNITS, init=init
    )
    problem = Problem(SPIRALS, settings)
    sizes = [in_turn(_measure, problem, seed) for seed in range(NETWORKS)]
    return GradientsByDepth(np.median(sizes, axis=0).tolist())


def _measure(problem: Problem, seed: int) -> list[float]:
    workspace = work_out(problem.network, problem.network.starting_parameters(seed), *problem.train)
    return [np.sqrt(np.square(layer.delta).mean((UNITS, ROWS))) for layer in workspace.hidden]
