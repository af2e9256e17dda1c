"""A line of the benchmark's output."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Result:
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self) -> str:
        aim, short = "", False
        if self.at_most is not None:
            aim, short = f"at most {self.at_most:g}", self.value > self.at_most
        if self.at_least is not None:
            aim, short = f"at least {self.at_least:g}", self.value < self.at_least
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        figure = f"{value} {self.unit}".strip()
        return f"| {self.what} | {figure} | {aim}{' (**short**)' if short else ''} |"


def median_ms(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return float(np.median(times))
