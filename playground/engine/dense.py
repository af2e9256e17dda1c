"""The fully connected network as a model for the training loop, and its trainer."""

from collections.abc import Sequence

import numpy as np

from playground.engine.arrays import ROWS, Array
from playground.engine.batches import Batch
from playground.engine.dropout import upcoming_kept_units
from playground.engine.model import Model
from playground.engine.network import Network
from playground.engine.passes import backward, forward, work_out
from playground.engine.training import State, Trainer
from playground.engine.workspace import Workspace, with_bias_input

MOST_BYTES_KEPT = 30_000_000  # the allocator takes no notice of a block over 32 MB


class DenseModel(Model):
    """This is a network in training. Its `workspace` holds both passes on the last batch."""

    def __init__(
        self, network: Network, state: State, inputs: Array, targets: Array, seeds: Sequence[int]
    ) -> None:
        super().__init__(state.parameters)
        settings, stack = network.settings, state.parameters.shape[:-1]
        inputs = with_bias_input(network, inputs, state.parameters.dtype)
        self.network = network
        self.batch = Batch(inputs, targets, settings.batch_size, stack, seeds, state.iteration)
        rows = self.batch.inputs.shape[ROWS]
        self.workspace = Workspace(
            network, self.parameters, rows, self.gradient, settings.drops_units
        )
        self._kept_units = upcoming_kept_units(network, seeds, state.iteration, rows)
        # Each update frees its arrays and asks for the same again. Linux hands them back to the
        # system in between, which can double the time, unless a larger block has once been freed.
        results = len(seeds) * rows * sum(network.sizes[1:])
        np.empty(min(32 * (self.gradient.size + results), MOST_BYTES_KEPT), np.uint8)

    def find_gradient(self) -> None:
        network, workspace, settings = self.network, self.workspace, self.network.settings
        self.batch.load_next()
        if workspace.drops_units:
            workspace.keep_only(next(self._kept_units))
        forward(network, workspace, self.batch.inputs)
        gradient = backward(network, workspace, self.batch.targets)
        # L2 and L1 are penalties on large weights, which pull each one towards 0.
        if settings.l2:  # the slope of l2 × weight² ÷ 2
            gradient += settings.l2 * network.is_weight * self.parameters
        if settings.l1:  # the slope of l1 × |weight|
            gradient += settings.l1 * network.is_weight * np.sign(self.parameters)

    def batch_loss(self) -> Array:
        """Return the loss with every unit in use, and without the penalties."""
        workspace = self.workspace
        if workspace.drops_units:
            workspace = work_out(self.network, self.parameters, self.batch.inputs[..., :-1, :])
        return workspace.loss(self.batch.targets)


class NetworkTrainer(Trainer):
    """It trains one network, or a stack of them with a seed and a learning rate each."""

    @np.errstate(all="ignore")
    def __init__(
        self,
        network: Network,
        state: State,
        inputs: Array,
        targets: Array,
        seeds: Sequence[int] = (),
        rates: Sequence[float] = (),
        learning: Array | None = None,
    ) -> None:
        """`learning` says which parameters are to change, if not all of them are."""
        settings = network.settings
        model = DenseModel(network, state, inputs, targets, seeds or [settings.seed])
        rate = np.array(
            np.c_[list(rates)] if rates else settings.learning_rate, state.parameters.dtype
        )
        self.network, self.workspace, self.batch = network, model.workspace, model.batch
        super().__init__(
            model, settings.optimizer, rate if learning is None else rate * learning, state
        )
