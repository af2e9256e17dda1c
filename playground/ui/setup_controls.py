"""The controls for a Setup, on the Train page and in lessons."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from playground.data.catalogue import SOURCES
from playground.data.dataset import Source
from playground.data.settings import FEATURES
from playground.experiment.setup import OWN_DATA, PAGE_SETTINGS, Setup
from playground.ui.binding import bind
from playground.ui.controls import control

_PENALTIES = (0.0, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)
STOPS: dict[str, tuple[Any, ...]] = {
    "learning_rate": (
        1e-4,
        3e-4,
        0.001,
        0.003,
        0.01,
        0.03,
        0.1,
        0.3,
        0.5,
        0.7,
        1.0,
        3.0,
        10.0,
        30.0,
    ),
    "iterations": (10, 30, 100, 300, 1000, 2000, 3000, 5000, 10_000, 30_000, 100_000),
    "hidden_units": (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64),
    "batch_size": (1, 2, 5, 10, 20, 32, 64, 128, 256, None),
    "l1": _PENALTIES,
    "l2": _PENALTIES,
    "noise": (0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0),
    "size": (10, 20, 40, 60, 100, 200, 300, 400, 500, 1000, 2000),
    "test_share": (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9),
}
LABELS: dict[str, dict[Any, str]] = {
    "activator": {"relu": "ReLU", "leaky_relu": "leaky ReLU"},
    "features": {name: feature.label for name, feature in FEATURES.items()},
    "softmax_method": {"max_trick": "max trick"},
}


def setup_controls(
    names: Iterable[str], setup: Setup, choose: Callable[..., None], own: Source | None = None
) -> None:
    """The named controls, leaving out any that have no say in this setup."""
    values = setup.values
    for name in (name for name in names if name in values):
        options, labels = STOPS.get(name, ()), LABELS.get(name)
        if name == "dataset":
            sources = SOURCES | ({OWN_DATA: own} if own else {})
            options, labels = tuple(sources), {key: s.title for key, s in sources.items()}
        elif name == "features" and setup.dataset == "sine":
            options = tuple(key for key, feature in FEATURES.items() if not feature.needs_y)
        control(PAGE_SETTINGS[name], values[name], choose, options=options, labels=labels)


def units_per_layer(setup: Setup, choose: Callable[..., None]) -> None:
    row = PAGE_SETTINGS["hidden_units"]
    sizes = setup.network.hidden_sizes

    def read(text: str) -> Any:
        units = row.read(",".join(text.replace(",", " ").split()))
        return (units,) if isinstance(units, int) else units

    def change(units: tuple[int, ...]) -> None:
        choose(hidden_units=units if units[1:] else units[0], hidden_layers=len(units))

    help = "One number for each hidden layer, such as 8, 4, 2."
    binding = bind("units_per_layer", sizes, change, read)
    st.text_input("Units in each layer", row.write(sizes), help=help, **binding)
