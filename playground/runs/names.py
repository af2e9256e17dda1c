"""What to call a network's layers, units and weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Self

import numpy as np

from playground.engine.network import Network
from playground.engine.settings import SETTINGS
from playground.runs.changes import Change, Neuron
from playground.runs.problem import Problem

MOST_CHANGES_NAMED = 3


@dataclass(frozen=True)
class Names:
    network: Network
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]

    @classmethod
    def of(cls, problem: Problem) -> Self:
        return cls(problem.network, problem.dataset.input_names, tuple(problem.output_labels))

    def layer(self, layer: int) -> str:
        return "output" if layer == self.network.settings.hidden_layers else f"hidden {layer + 1}"

    def unit(self, column: int, unit: int) -> str:
        """Name a unit.

        Column 0 holds the inputs, and one past a column's last unit is its bias input.
        """
        sizes = self.network.sizes
        if unit == sizes[column]:
            return "bias"
        if column == 0:
            return self.inputs[unit]
        if column == len(sizes) - 1:
            return self.outputs[unit]
        return f"h{column}.{unit + 1}" if len(sizes) > 3 else f"h{unit + 1}"

    def link(self, layer: int, source: int, unit: int) -> str:
        return f"{self.unit(layer, source)} → {self.unit(layer + 1, unit)}"

    def parameter(self, place: int) -> str:
        for layer, places in enumerate(self.network.matrices(np.arange(self.network.size))):
            for source, unit in np.argwhere(places == place).tolist():
                return self.link(layer, source, unit)
        return f"w{place}"

    def change(self, change: Change) -> str:
        if isinstance(change.target, int):
            return f"{self.parameter(change.target)}, set to {change.value:.4g}"
        if isinstance(change.target, Neuron):
            name = self.unit(change.target.layer, change.target.unit - 1)
            return f"{name} {'on' if change.value else 'off'}"
        row = SETTINGS[change.target]
        return f"{row.label} {row.write(change.value)}"

    def changes(self, changes: Sequence[Change]) -> str:
        """Return a list that fits in a sentence, such as "Learning rate 30 at iteration 218"."""
        named = changes[:MOST_CHANGES_NAMED]
        parts = [
            f"{'; '.join(map(self.change, made))} at iteration {iteration:,}"
            for iteration, made in groupby(named, lambda change: change.iteration)
        ]
        if more := len(changes) - len(named):
            parts.append(f"and {more} more")
        return "; ".join(parts)

    def sources(self, layer: int) -> range:
        """Return what feeds a layer: the column before it, and the bias if there is one."""
        return range(self.network.sizes[layer] + self.network.settings.biases)
