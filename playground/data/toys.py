"""The toy data sets. Each shape is a function from a random stream and a size to clean points."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from playground.data.dataset import Dataset, Rows, Source, split
from playground.data.settings import DATA_SETTINGS, DataSettings
from playground.engine.arrays import Array

REACH = 5.0  # points lie within about ±5, so sin x has room to wave
POINT_STREAM, NOISE_STREAM = 4, 5


def quadrants(random: Generator, size: int) -> Rows:
    corner = np.arange(size) % 4
    signs = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])[corner]
    return Rows(signs * random.uniform(0.7, REACH, (size, 2)), corner % 2)


def blobs(random: Generator, size: int) -> Rows:
    labels = np.arange(size) % 2
    centres = np.array([[-2.2, -1.8], [2.2, 1.8]])
    return Rows(centres[labels] + random.normal(size=(size, 2)), labels)


def circle(random: Generator, size: int) -> Rows:
    inside = np.arange(size) % 2
    radius = np.where(inside, 2.2 * np.sqrt(random.random(size)), random.uniform(3.5, REACH, size))
    return Rows(_polar(radius, random.uniform(0, 2 * np.pi, size)), inside)


def moons(random: Generator, size: int) -> Rows:
    labels = np.arange(size) % 2
    upper = _polar(random.normal(3, 0.2, size), random.uniform(0, np.pi, size)) - [1.5, 0.7]
    return Rows(np.where(labels[:, None], -upper, upper), labels)


def spiral(random: Generator, size: int, arms: int = 2, turns: float = 1.5) -> Rows:
    labels = np.arange(size) % arms
    along = (np.arange(size) + random.random(size)) / size  # evenly spread, so no arm has holes
    angle = 2 * np.pi * (turns * along + labels / arms)
    return Rows(_polar(0.8 + (REACH - 0.8) * along, angle), labels)


def three_spirals(random: Generator, size: int) -> Rows:
    return spiral(random, size, arms=3, turns=0.9)


def sine(random: Generator, size: int) -> Rows:
    x = random.uniform(-REACH, REACH, size)
    return Rows(x[:, None], np.sin(x))


def hills(random: Generator, size: int) -> Rows:
    points = random.uniform(-REACH, REACH, (size, 2))
    return Rows(points, 1.5 * np.sin(points[:, 0] / 2) * np.cos(points[:, 1] / 2))


def _polar(radius: Array, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _scattered(
    title: str, task: str, shape: Callable[[Generator, int], Rows], **starting: Any
) -> Source:
    def build(settings: DataSettings) -> Dataset:
        clean = shape(np.random.default_rng([settings.data_seed, POINT_STREAM]), settings.size)
        jitter = np.random.default_rng([settings.data_seed, NOISE_STREAM]).normal
        names = ("x", "y")[: clean.columns.shape[1]]
        if task == "regression":
            rows = Rows(clean.columns, jitter(clean.targets, settings.noise))
            target = "yz"[len(names) - 1]
        else:
            rows, target = Rows(jitter(clean.columns, 2 * settings.noise), clean.targets), "class"
        return Dataset(names, target, task, *split(rows, task, settings), settings.features)

    return Source(title, task, build, tuple(DATA_SETTINGS), starting)


def _truth_table(name: str, answers: list[int], **starting: Any) -> Source:
    def build(settings: DataSettings) -> Dataset:
        rows = Rows(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array(answers))
        no_rows = rows.take(slice(0))
        return Dataset(("x", "y"), name, "classification", rows, no_rows, settings.features)

    return Source(f"{name} table", "classification", build, ("features",), starting)


_CLASSES, _NUMBER = "classification", "regression"
_SHORT = {"iterations": 1000}
_SPIRAL = {"hidden_layers": 2, "hidden_units": 8, "learning_rate": 0.5, "size": 400}
_ADAM = {"optimizer": "adam", "learning_rate": 0.03, "iterations": 1500}

TOYS = {
    "xor": _truth_table("XOR", [0, 1, 1, 0]),
    "and": _truth_table("AND", [0, 0, 0, 1], **_SHORT),
    "quadrants": _scattered("XOR quadrants", _CLASSES, quadrants, hidden_units=8, **_SHORT),
    "blobs": _scattered("Blobs", _CLASSES, blobs, learning_rate=0.1, **_SHORT),
    "circle": _scattered("Circle", _CLASSES, circle, hidden_units=6, **_SHORT),
    "moons": _scattered("Moons", _CLASSES, moons, hidden_units=6, iterations=2000),
    "spiral": _scattered("Spiral", _CLASSES, spiral, iterations=3000, noise=0.05, **_SPIRAL),
    "spiral3": _scattered(
        "Three-class spiral", _CLASSES, three_spirals, iterations=2000, **_SPIRAL
    ),
    "sine": _scattered("Sine curve", _NUMBER, sine, hidden_units=8, **_ADAM),
    "surface": _scattered(
        "Hill and valley", _NUMBER, hills, hidden_units=6, hidden_layers=2, **_ADAM
    ),
}
