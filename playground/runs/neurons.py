"""A neuron that is switched off has outgoing weights of 0, and none of its weights learn."""

from collections.abc import Iterable

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Network
from playground.runs.changes import Change, Neuron


def neurons_off(changes: Iterable[Change], iteration: int) -> dict[Neuron, int]:
    """Return the neurons that are off, each with the iteration at which it was switched off."""
    last = {c.target: c for c in changes if c.iteration <= iteration}
    return {n: c.iteration for n, c in last.items() if isinstance(n, Neuron) and not c.value}


def has_neuron(network: Network, neuron: Neuron) -> bool:
    hidden = network.settings.hidden_sizes
    return 1 <= neuron.layer <= len(hidden) and 1 <= neuron.unit <= hidden[neuron.layer - 1]


def outgoing(network: Network, neuron: Neuron) -> Array:
    """Return the places of a neuron's outgoing weights among the parameters."""
    return np.asarray(network.matrices(np.arange(network.size))[neuron.layer][neuron.unit - 1])


def learning_mask(network: Network, off: Iterable[Neuron]) -> Array:
    mask = np.ones(network.size, bool)
    for neuron in off:
        matrices = network.matrices(mask)
        matrices[neuron.layer - 1][:, neuron.unit - 1] = False
        matrices[neuron.layer][neuron.unit - 1] = False
    return mask
