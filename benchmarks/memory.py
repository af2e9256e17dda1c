"""Heavy loads, each on a fresh server: python -m benchmarks.memory [load …] [--wait seconds]

Meanwhile a bystander changes a seed and asks for frames, five times a second. The servers are left
running, so that one wait at the end shows what each gives back.
"""

import argparse
import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from uuid import uuid4

import numpy as np
import psutil
from playwright.sync_api import Page

from benchmarks.client import Visitor
from benchmarks.data import table_of
from benchmarks.harness import LAPTOP, Server, chromium, serve
from benchmarks.report import Result
from benchmarks.timing import STAGE, button
from playground.data.tables.column import Column
from playground.data.tables.examples import Examples, source_of
from playground.files.saved import write_saved
from playground.runs.run import Run
from playground.runs.setup import Setup

MOST_MEGABYTES, MOST_HELD_MS = 650, 300
WAIT_SECONDS = 150  # Streamlit keeps a session for two minutes, in case its visitor comes back
LARGE_RUN = "/?dataset=spiral&hidden_units=64&hidden_layers=3&iterations=600&batch_size=16"
FLOAT16_RUN = "/?dataset=spiral&hidden_units=64&hidden_layers=6&dtype=float16&batch_size=16"


@dataclass
class Trial:
    server: Server
    held: dict[str, float] = field(default_factory=dict)  # the longest wait during each step, in ms

    @contextmanager
    def page(self, path: str) -> Iterator[Page]:
        with chromium() as browser:
            page = browser.new_page(viewport=LAPTOP)
            page.set_default_timeout(60_000)
            page.goto(self.server.url + path)
            yield page

    @contextmanager
    def step(self, what: str) -> Iterator[None]:
        with _meanwhile(lambda done: asyncio.run(_longest_wait(self.server, done))) as wait:
            yield
        self.held[what] = max(self.held.get(what, 0), wait())


def pins(trial: Trial) -> None:
    """An 18 MB table, six pins, Compare"""
    with trial.page("/data?view=table") as page:
        _train_on(trial, page, table_of(200_000, 12))
        page.locator("summary", has_text="Training").click()
        for seed in range(1, 7):
            page.get_by_label("Seed", exact=True).fill(str(100 + seed))
            page.keyboard.press("Enter")
            page.wait_for_url(f"**seed={100 + seed}*")
            button(page, "Pin this run").click()
            page.get_by_text(f"Compare {seed} pinned").wait_for()
        page.get_by_text("Compare 6 pinned").click()
        page.wait_for_selector("[data-chart]")
        page.wait_for_selector(".st-key-long-job", state="detached")


def classroom(trial: Trial) -> None:
    """30 visitors, each taking two seeds of 3 × 64 to the end"""

    async def skip_to_end(visitor: Visitor) -> None:
        await visitor.ask(1)
        visitor.shown = visitor.ready = (last := len(visitor.scene["stops"]) - 1) - 1
        while visitor.ready < last:
            await visitor.ask(1)

    async def visit(seed: int) -> Visitor:
        visitor = Visitor(f"{trial.server.url}{LARGE_RUN}&seed={seed}")
        await visitor.arrive()
        await skip_to_end(visitor)
        await visitor.change_seed(seed + 100)
        await skip_to_end(visitor)
        return visitor

    async def everyone() -> None:
        for visitor in await asyncio.gather(*map(visit, range(30))):
            await visitor.leave()

    asyncio.run(everyone())


def reloads(trial: Trial) -> None:
    """Upload that table and reload, five times"""
    table = table_of(200_000, 12)
    with trial.page("/") as page:
        for _ in range(5):
            page.goto(f"{trial.server.url}/data?view=table")
            _train_on(trial, page, table)
            page.reload()
            page.wait_for_selector(STAGE)


def exports(trial: Trial) -> None:
    """Refuse a table, then save and export one of 18 MB"""
    with trial.page("/data?view=table") as page:
        table = table_of(200_000, 12)
        with _file_of(table + b'"never closed') as path, trial.step("refusing a table"):
            page.locator("input[type=file]").set_input_files(path)
            page.get_by_text("was not read").wait_for()
        _train_on(trial, page, table)
        button(page, "Skip to end").click()
        page.get_by_text("Save and export").click()
        for label in ("Save the network", "Predictions (CSV)"):
            button(page, label).wait_for()
            with trial.step(label), page.expect_download():
                button(page, label).click()


def networks(trial: Trial) -> None:
    """Open a 92 MB network five times"""
    with _file_of(_large_network()) as path, trial.page("/") as page:
        page.get_by_text("Save and export").click()
        for _ in range(5):
            with trial.step("opening"):
                page.locator("input[type=file]").set_input_files(path)
                page.get_by_text(f"Opened {path.name}").wait_for()
            page.get_by_text(f"Opened {path.name}").wait_for(state="detached")


def float16(trial: Trial) -> None:
    """Leave during a replay of 6 × 64 in float16"""
    with trial.page(f"{FLOAT16_RUN}&iterations=900") as page:
        page.get_by_text("Share", exact=True).click()
        with trial.step("making it"):
            button(page, "Download a replay").click()
            page.get_by_text("Making replay.html").wait_for()


LOADS = {load.__name__: load for load in (pins, classroom, reloads, exports, networks, float16)}


def results(names: Sequence[str] = tuple(LOADS), wait: float = WAIT_SECONDS) -> Iterator[Result]:
    with ExitStack() as servers:
        left = {}
        for load in map(LOADS.__getitem__, names):
            trial, what = Trial(servers.enter_context(serve())), load.__doc__
            left[what] = process = psutil.Process(trial.server.pid)
            asyncio.run(_longest_wait(trial.server, None))
            if len(left) == 1:
                yield Result("Idle, after one visit", _megabytes(process), "MB")
            with _meanwhile(lambda done: _peak(process, done)) as peak:  # noqa: B023
                load(trial)
            yield Result(f"{what}: peak", peak(), "MB", at_most=MOST_MEGABYTES)
            for step, held in trial.held.items():
                yield Result(f"{what}: others wait, {step}", held, "ms", at_most=MOST_HELD_MS)
            time.sleep(2)
            yield Result(f"{what}: processor 2 s later", process.cpu_percent(2), "%", at_most=5)
        time.sleep(wait)
        for what, process in left.items():
            yield Result(f"{what}: {wait:g} s after the last load", _megabytes(process), "MB")


def _train_on(trial: Trial, page: Page, table: bytes) -> None:
    page.wait_for_selector("textarea")
    with _file_of(table) as path, trial.step("reading the table"):
        page.locator("input[type=file]").set_input_files(path)
        page.get_by_text(f"The first rows of {path.name}").wait_for()
        page.get_by_role("button", name="Train on").click()
        page.wait_for_selector(STAGE)


def _large_network() -> bytes:
    """Nearly all of it is the table that it was trained on."""
    values = np.random.default_rng(0).normal(size=(25, 196_000))
    target, *inputs = (Column(f"measure {place}", each) for place, each in enumerate(values))
    examples = Examples("large", tuple(inputs), target, "regression")
    run = Run(Setup.of({"dataset": "own"}, source_of(examples)))
    return write_saved(run.mind_at(10), run.setup)


@contextmanager
def _file_of(content: bytes) -> Iterator[Path]:
    """Its name is new, so that the page's answer cannot be taken for an earlier one."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, uuid4().hex)).write_bytes(content)
        yield path


@contextmanager
def _meanwhile(measure: Callable[[Event], float]) -> Iterator[Callable[[], float]]:
    done = Event()
    with ThreadPoolExecutor(1) as thread:
        try:
            yield thread.submit(measure, done).result
        finally:
            done.set()


async def _longest_wait(server: Server, done: Event | None) -> float:
    """Without `done`, of one round."""
    visitor, longest = Visitor(f"{server.url}/?dataset=circle&seed=0"), 0.0
    await visitor.arrive()
    for seed in count(1):
        for request in (visitor.change_seed(seed), visitor.ask(0.2)):
            start = time.perf_counter()
            await request
            longest = max(longest, time.perf_counter() - start)
        if done is None or done.wait(0.2):
            break
    await visitor.leave()
    return 1000 * longest


def _peak(process: psutil.Process, done: Event) -> float:
    peak = 0.0
    while not done.wait(0.02):
        peak = max(peak, _megabytes(process))
    return peak


def _megabytes(process: psutil.Process) -> float:
    return float(process.memory_info().rss / 2**20)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(LOADS), help=", ".join(LOADS))
    parser.add_argument("--wait", type=float, default=WAIT_SECONDS)
    for result in results(**vars(parser.parse_args())):
        print(result, flush=True)
