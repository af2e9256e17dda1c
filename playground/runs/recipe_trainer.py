"""Trains through a recipe, making each of its changes on the way."""

import time
from dataclasses import replace

import numpy as np

from playground.engine.dense import NetworkTrainer
from playground.engine.network import Network
from playground.engine.optimizers import adam_counts
from playground.engine.settings import Settings
from playground.engine.training import State
from playground.runs.neurons import learning_mask, outgoing
from playground.runs.problem import Problem
from playground.runs.recipe import Recipe


class RecipeTrainer:
    """It trains from the beginning, or from a `state` in which that iteration's changes are
    made."""

    def __init__(self, problem: Problem, recipe: Recipe, state: State | None = None) -> None:
        self.problem, self.recipe = problem, recipe
        self._begin(state or self._changed(problem.start.state, problem.settings))

    @property
    def iteration(self) -> int:
        return self.trainer.iteration

    @property
    def diverged_at(self) -> int:
        return int(self.trainer.diverged_at)

    def train_to(self, iteration: int, deadline: float) -> bool:
        """Train, and return True on arriving or diverging, or False if the deadline comes first."""
        while self.iteration < iteration and not self.diverged_at:
            changes = (c.iteration for c in self.recipe.changes if c.iteration > self.iteration)
            next_change = next(changes, iteration + 1)
            self.trainer.train(min(self._burst, min(iteration, next_change) - self.iteration))
            if self.iteration == next_change:
                self._begin(self._changed(self.trainer.state, self.trainer.network.settings))
            if time.perf_counter() > deadline:
                break
        return self.iteration >= iteration or bool(self.diverged_at)

    def _begin(self, state: State) -> None:
        self.trainer = self._trainer_at(state)
        self._burst = self.problem.burst(settings=self.trainer.network.settings)

    def _trainer_at(self, state: State) -> NetworkTrainer:
        network, off = self._network_at(state.iteration), self.recipe.off_at(state.iteration)
        learning = learning_mask(network, off) if off else None
        return NetworkTrainer(network, state, *self.problem.train, learning=learning)

    def _network_at(self, iteration: int) -> Network:
        encoding = self.problem.encoding
        return Network(self.recipe.settings_at(iteration), encoding.inputs, encoding.outputs)

    @np.errstate(all="ignore")
    def _changed(self, state: State, before: Settings) -> State:
        parameters, network = state.parameters.copy(), self._network_at(state.iteration)
        for change in self.recipe.changes:
            if change.iteration == state.iteration and isinstance(change.target, int):
                parameters[change.target] = change.value
        for neuron in self.recipe.off_at(state.iteration):
            parameters[outgoing(network, neuron)] = 0
        if network.settings.optimizer == before.optimizer:
            return replace(state, parameters=parameters)
        state = replace(
            State.starting_at(network.settings.optimizer, parameters), iteration=state.iteration
        )
        if network.settings.optimizer != "adam":
            return state
        # Adam takes its sums to cover every iteration so far. Left at 0, they would make its
        # first steps several times too long, so it is told that the gradient has always been this.
        gradient = self._trainer_at(state).gradient
        count, root_count = adam_counts(state.iteration)
        return replace(state, moments=np.array([count * gradient, (root_count * gradient) ** 2]))
