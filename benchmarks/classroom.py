"""A class on one process: python -m benchmarks.classroom --viewers 30 --seconds 15

Each viewer plays its own seed, and picks a new one whenever its run ends. One more visitor changes
the seed four times a second. The last line printed is JSON.
"""

import argparse
import asyncio
import json
import time
from collections.abc import Iterator
from itertools import count

import numpy as np
import psutil

from benchmarks.client import Visitor
from benchmarks.harness import Server, serve
from benchmarks.report import Result

ARRIVAL_SECONDS = 4
CLICK_GAP_SECONDS = 0.25


async def classroom(
    server: Server, viewers: int, seconds: float, dataset: str = "spiral", lesson: str = ""
) -> dict[str, float]:
    seeds = count(1)
    link = f"{server.url}/?dataset={dataset}&seed="
    lesson_link = lesson and f"{server.url}/lessons?lesson={lesson}&step=run"
    clicker = Visitor(f"{link}0")
    room = [Visitor(lesson_link or f"{link}{next(seeds)}") for _ in range(viewers)]

    async def watch(viewer: Visitor, delay: float) -> None:
        await asyncio.sleep(delay)
        await viewer.arrive()
        while True:
            await viewer.play()
            if lesson:  # as a visitor who came back to it would, it fetches every frame again
                viewer.ready = 0
            else:
                await viewer.change_seed(next(seeds))

    async def click() -> None:
        while True:
            await clicker.change_seed(next(seeds))
            await asyncio.sleep(CLICK_GAP_SECONDS)

    await clicker.arrive()
    process = psutil.Process(server.pid)
    async with asyncio.TaskGroup() as group:
        delays = np.linspace(0, ARRIVAL_SECONDS, viewers, endpoint=False)
        tasks = [
            group.create_task(work) for work in (click(), *map(watch, room, delays, strict=True))
        ]
        await asyncio.sleep(ARRIVAL_SECONDS + 1)
        start, memory = time.perf_counter(), 0
        process.cpu_percent()
        received = sum(viewer.bytes for viewer in room)
        while (end := time.perf_counter()) < start + seconds:
            memory = max(memory, process.memory_info().rss)
            await asyncio.sleep(0.25)
        cpu, received = process.cpu_percent(), sum(viewer.bytes for viewer in room) - received
        for task in tasks:
            task.cancel()
    for visitor in (clicker, *room):
        visitor.vanish()

    shown = [[start, *(t for t in viewer.frame_times if start < t < end), end] for viewer in room]
    rates = [(len(times) - 2) / (end - start) for times in shown]
    clicks = [took for each in (clicker, *room) for when, took in each.clicks if when > start]
    figures = {
        "viewers": viewers,
        "fps_min": min(rates),
        "fps_median": np.median(rates),
        "gap_max_ms": 1000 * max(np.diff(times).max() for times in shown),
        "click_p95_ms": 1000 * np.percentile(clicks, 95),
        "clicks": len(clicks),
        "kbit_per_viewer_second": 8 * received / 1000 / viewers / (end - start),
        "cpu_percent": cpu,
        "rss_mb": memory / 2**20,
    }
    return {name: round(float(value), 1) for name, value in figures.items()}


def results_of(what: str, figures: dict[str, float]) -> Iterator[Result]:
    yield Result(f"{what}: slowest viewer", figures["fps_min"], "frames/s", at_least=28)
    yield Result(f"{what}: longest gap", figures["gap_max_ms"], "ms", at_most=250)
    yield Result(f"{what}: click, p95", figures["click_p95_ms"], "ms", at_most=150)
    yield Result(f"{what}: for each", figures["kbit_per_viewer_second"], "kbit/s", at_most=1000)
    yield Result(f"{what}: memory", figures["rss_mb"], "MB", at_most=600)


def results() -> Iterator[Result]:
    for what, viewers, lesson in (
        ("30 viewers, each on its own seed of Spiral", 30, ""),
        ("100 viewers of one lesson", 100, "hidden-units"),
    ):
        with serve() as server:
            figures = asyncio.run(classroom(server, viewers, 15, lesson=lesson))
        yield from results_of(what, figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--viewers", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--dataset", default="spiral")
    parser.add_argument("--lesson", default="", help="put everyone on this lesson's link")
    with serve() as running:
        print(json.dumps(asyncio.run(classroom(running, **vars(parser.parse_args())))))
