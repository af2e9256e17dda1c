"""Networks with only two parameters, so that their whole loss can be drawn."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.engine.arrays import Array
from playground.engine.mind import Mind
from playground.engine.network import Network
from playground.engine.passes import work_out
from playground.engine.settings import Settings

REACH = 4.0  # each map shows both parameters from −REACH to REACH
ROWS, NOISE = 24, 0.3
NUDGE, NEWTON_STEPS = 1e-5, 10


@dataclass(frozen=True, eq=False)
class Landscape:
    """A point is its two parameters. Leading axes are a stack of points."""

    title: str
    story: str
    formula: str
    names: tuple[str, str]
    settings: Settings
    x: Array
    y: Array
    near_bottoms: tuple[tuple[float, float], ...] = ((0, 0),)

    @cached_property
    def network(self) -> Network:
        return Network(self.settings, 1, 1)

    @cached_property
    def data(self) -> tuple[Array, Array]:
        """The inputs and targets as the network sees them."""
        inputs, targets = Mind(**vars(self.settings)).encode(self.x[:, None], self.y)
        return inputs, targets

    @cached_property
    def places(self) -> Array:
        """Of the two among the network's parameters, which has room for unused biases too."""
        return np.flatnonzero(self.network.is_weight + self.settings.biases)

    @property
    def is_bowl(self) -> bool:
        """A line's squared error is curved the same everywhere."""
        return not self.settings.hidden_layers

    def parameters(self, points: Array) -> Array:
        parameters = np.zeros((*points.shape[:-1], self.network.size))
        parameters[..., self.places] = points
        return parameters

    def loss(self, points: Array) -> Array:
        inputs, targets = self.data
        return work_out(self.network, self.parameters(points), inputs).loss(targets)

    def gradient(self, points: Array) -> Array:
        workspace = work_out(self.network, self.parameters(points), *self.data)
        return workspace.gradient[..., self.places]

    def predict(self, points: Array, inputs: Array) -> Array:
        return work_out(self.network, self.parameters(points), inputs[None]).outputs[..., 0, :]

    def hessian(self, point: Array) -> Array:
        """How the gradient changes with each parameter."""
        nudges = NUDGE * np.eye(2)
        change = self.gradient(point + nudges) - self.gradient(point - nudges)
        return np.asarray(change / (2 * NUDGE))

    @cached_property
    def bottoms(self) -> Array:
        """The lowest points, by Newton's method."""
        points = np.array(self.near_bottoms, float)
        for point in points:
            for _ in range(NEWTON_STEPS):
                point -= np.linalg.solve(self.hessian(point), self.gradient(point))
        return points

    @cached_property
    def lowest(self) -> float:
        return float(self.loss(self.bottoms).min())

    @cached_property
    def highest(self) -> float:
        """On the map, where it is in a corner."""
        return float(self.loss(REACH * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])).max())

    @cached_property
    def curvatures(self) -> Array:
        """At the bottom: the gentlest, then the steepest."""
        return np.linalg.eigvalsh(self.hessian(self.bottoms[0]))

    @cached_property
    def steepest_direction(self) -> Array:
        """At the bottom. In a valley it points across."""
        return np.linalg.eigh(self.hessian(self.bottoms[0])).eigenvectors[:, -1]

    @property
    def critical_rate(self) -> float | None:
        """A plain step multiplies the distance from a bowl's bottom by 1 − rate × curvature.
        Above this rate that is beyond −1, so the distance grows."""
        return float(2 / self.curvatures[-1]) if self.is_bowl else None


_LINE_X = 6 * (np.arange(ROWS) + 0.5) / ROWS
_LINE_Y = 1 - _LINE_X / 2 + np.random.default_rng(0).normal(0, NOISE, ROWS)
_CURVE_X = np.linspace(-2, 2, ROWS)

LANDSCAPES = {
    "valley": Landscape(
        "Narrow valley",
        "x runs from 0 to 6, so w moves the line far more than b does. A rate that is safe across "
        "the valley crawls along it.",
        "y = w·x + b",
        ("w", "b"),
        Settings(task="regression", hidden_layers=0, standardize=False),
        _LINE_X,
        _LINE_Y,
    ),
    "bowl": Landscape(
        "Standardised: a bowl",
        "The same points, standardised. Now w and b matter equally, and downhill points straight "
        "at the bottom.",
        "y = w·x + b",
        ("w", "b"),
        Settings(task="regression", hidden_layers=0, standardize=True),
        _LINE_X,
        _LINE_Y,
    ),
    "saddle": Landscape(
        "Saddle",
        "Flipping the signs of both w and v gives the same curve, so there are two valleys. "
        "Between them, at (0, 0), the ground is level but not lowest.",
        "y = v·tanh(w·x)",
        ("w", "v"),
        Settings(task="regression", hidden_units=1, biases=False, standardize=False),
        _CURVE_X,
        1.5 * np.tanh(1.2 * _CURVE_X),
        near_bottoms=((1.1, 1.5), (-1.1, -1.5)),
    ),
}
