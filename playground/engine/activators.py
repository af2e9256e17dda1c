"""Each activator beside its slope. To add one, write the two functions and a row of ACTIVATORS.

An activator turns a unit's sum `z` into its result `a`. A slope is given both, and uses whichever
is handier. Working from `a` is quick, and unlike the textbook formulas it cannot overflow.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from uuid import UUID, uuid4

import numpy as np

from playground.engine.arrays import Array, largest_exponent

LEAK = 0.01


def tanh(z: Array) -> Array:
    return np.tanh(z)


def tanh_slope(z: Array, a: Array) -> Array:
    return 1.0 - a * a


def sigmoid(z: Array) -> Array:
    # The same as 1 ÷ (1 + exp(−z)), with top and bottom multiplied by exp(z).
    # The cap stops exp from overflowing. The result has rounded to 1 long before it.
    exponential = np.exp(z.clip(-np.inf, largest_exponent(z.dtype)))
    return exponential / (exponential + 1.0)


def sigmoid_slope(z: Array, a: Array) -> Array:
    return a * (1.0 - a)


def relu(z: Array) -> Array:
    return z.clip(0.0, np.inf)  # max(z, 0), and twice as quick as np.maximum


def relu_slope(z: Array, a: Array) -> Array:
    return z > 0.0  # True counts as 1, and False as 0


def leaky_relu(z: Array) -> Array:
    return np.maximum(z, LEAK * z)


def leaky_relu_slope(z: Array, a: Array) -> Array:
    # 1 if z > 0, else LEAK: True and False become 1 and 0, and clip raises each 0 to LEAK.
    return (z > 0.0).astype(z.dtype).clip(LEAK, 1.0)


def linear(z: Array) -> Array:
    return z


def linear_slope(z: Array, a: Array) -> Array:
    return np.ones_like(z)


@dataclass(frozen=True, eq=False, repr=False)
class Activator:
    """An activator is a function of z with its slope at z, such as `Activator(np.sin, np.cos)`.

    The rows of ACTIVATORS also give their slope `a`, and fill in what the pages and exports need.
    """

    function: Callable[[Array], Array]
    slope: Callable[..., Array]
    _: KW_ONLY
    label: str = ""
    formula: str = ""
    slope_formula: str = ""
    # For the worksheet, which says "sum" for z and "result" for a.
    definition: str = ""
    worked_slope: str = ""  # a factor to put the numbers into; without it, the slope is stated
    # For the exports.
    numpy_code: str = ""
    onnx_operator: str = ""  # without one, there is no ONNX export
    onnx_attributes: Mapping[str, float] = field(default_factory=dict)
    # What init="auto" means.
    starting_weights: str = "xavier"
    # What the diagnosis looks out for.
    saturates: bool = False  # it is steepest at 0, and flat at both ends
    can_die: bool = False  # a unit whose result is 0 gets no gradient
    shrinks_gradient: bool = False  # its slope is well under 1 everywhere
    is_straight: bool = False
    # Two functions can have the same name, and their runs must not be taken for each other.
    id: UUID = field(default_factory=uuid4, init=False)

    def __post_init__(self) -> None:
        for role, given in {"function": self.function, "slope": self.slope}.items():
            if not callable(given):
                raise ValueError(
                    f"an activator's {role} must be a function of z, as in "
                    f"Activator(np.sin, np.cos), not {given!r:.40}"
                )

    def __repr__(self) -> str:
        return f"Activator({name_of(self.function)}, {name_of(self.slope)})"


def name_of(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)


ACTIVATORS = {
    "tanh": Activator(
        tanh,
        tanh_slope,
        label="tanh",
        formula="tanh(z)",
        slope_formula="1 − a²",
        definition="tanh(sum) = (exp(2 × sum) − 1) ÷ (exp(2 × sum) + 1).",
        worked_slope="(1 − result²)",
        numpy_code="np.tanh(z)",
        onnx_operator="Tanh",
        saturates=True,
    ),
    "sigmoid": Activator(
        sigmoid,
        sigmoid_slope,
        label="sigmoid",
        formula="1 ÷ (1 + exp(−z))",
        slope_formula="a × (1 − a)",
        definition="sigmoid(sum) = 1 ÷ (1 + exp(−sum)).",
        worked_slope="result × (1 − result)",
        numpy_code="np.exp(-np.logaddexp(0, -z))  # 1 / (1 + exp(-z)), but it cannot overflow",
        onnx_operator="Sigmoid",
        saturates=True,
        shrinks_gradient=True,
    ),
    "relu": Activator(
        relu,
        relu_slope,
        label="ReLU",
        formula="max(z, 0)",
        slope_formula="1 if z > 0, else 0",
        definition="relu(sum) is the sum if that is above 0, with slope 1. Otherwise it is 0, "
        "with slope 0.",
        numpy_code="np.maximum(z, 0)",
        onnx_operator="Relu",
        starting_weights="he",  # a wider spread, to make up for the half that ReLU drops
        can_die=True,
    ),
    "leaky_relu": Activator(
        leaky_relu,
        leaky_relu_slope,
        label="leaky ReLU",
        formula=f"max(z, {LEAK} z)",
        slope_formula=f"1 if z > 0, else {LEAK}",
        definition="leaky_relu(sum) is the sum if that is above 0, with slope 1. Otherwise it is "
        f"{LEAK} × sum, with slope {LEAK}.",
        numpy_code=f"np.maximum(z, {LEAK} * z)",
        onnx_operator="LeakyRelu",
        onnx_attributes={"alpha": LEAK},
        starting_weights="he",
    ),
    "linear": Activator(
        linear,
        linear_slope,
        label="linear",
        formula="z",
        slope_formula="1",
        definition="linear(sum) is the sum, with slope 1.",
        numpy_code="z",
        onnx_operator="Identity",
        is_straight=True,
    ),
}
