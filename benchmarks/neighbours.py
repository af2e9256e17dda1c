"""What one visitor in a real browser costs the others, and what is left when they have gone."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import psutil
from playwright.sync_api import Page

from benchmarks.classroom import ARRIVAL_SECONDS, classroom
from benchmarks.client import Visitor
from benchmarks.data import give_table, table_of
from benchmarks.harness import LAPTOP, Server, chromium, serve
from benchmarks.report import Result
from benchmarks.timing import STAGE, button

LARGEST_RUN = (
    "/?dataset=spiral&size=2000&hidden_layers=6&hidden_units=64&iterations=100000&learning_rate=0.1"
)
HIDE = "Object.defineProperty(document, 'hidden', {value: true})"


def results() -> Iterator[Result]:
    largest_table = table_of(200_000, 12)

    def run(page: Page, url: str) -> None:
        page.goto(url + LARGEST_RUN)
        button(page, "Skip to end").click()

    def sweep(page: Page, url: str) -> None:
        page.goto(f"{url}/?dataset=spiral")
        page.wait_for_selector(STAGE)
        page.get_by_test_id("stTopNavLink").filter(has_text="Compare", visible=True).first.click()
        button(page, "Start").click()

    def upload(page: Page, url: str) -> None:
        page.goto(f"{url}/data?view=table")
        give_table(page, largest_table)
        page.get_by_role("button", name="Train on").click()
        page.wait_for_selector(STAGE)

    yield from _beside("the largest run", run)
    yield from _beside("a long sweep", sweep)
    yield from _beside(f"a {len(largest_table) / 2**20:.0f} MB upload", upload)
    with serve() as server:
        yield from _after_leaving(server, run)
        yield from _memory(server)


def _beside(what: str, act: Callable[[Page, str], None]) -> Iterator[Result]:
    with serve() as server, chromium() as browser, ThreadPoolExecutor(1) as thread:
        page = browser.new_page(viewport=LAPTOP)
        page.goto(server.url)
        page.wait_for_selector(STAGE)
        others = thread.submit(asyncio.run, classroom(server, 10, 12))
        page.wait_for_timeout(1000 * (ARRIVAL_SECONDS + 1))
        act(page, server.url)
        figures = others.result()
    rest = "frames/s; longest gap {gap_max_ms:.0f} ms, click p95 {click_p95_ms:.0f} ms".format(
        **figures
    )
    yield Result(f"10 viewers beside {what}", figures["fps_min"], rest, at_least=28)


def _after_leaving(server: Server, start: Callable[[Page, str], None]) -> Iterator[Result]:
    process = psutil.Process(server.pid)
    with chromium() as browser:
        for how in ("hidden", "closed"):
            page = browser.new_page(viewport=LAPTOP)
            start(page, server.url)
            page.wait_for_timeout(1000)
            page.evaluate(HIDE) if how == "hidden" else page.close()
            time.sleep(2)
            busy = process.cpu_percent(2)
            yield Result(f"Processor use 2 s after a training tab is {how}", busy, "%", at_most=5)


def _memory(server: Server) -> Iterator[Result]:
    async def visits(first: int) -> float:
        for seed in range(first, first + 100):
            visitor = Visitor(f"{server.url}/?dataset=circle&seed={seed}")
            await visitor.arrive()
            for again in (1000, 2000):
                await visitor.change_seed(seed + again)
                await visitor.ask(2)
            await visitor.leave()
        return float(psutil.Process(server.pid).memory_info().rss / 2**20)

    *_, warm = (asyncio.run(visits(first)) for first in range(0, 500, 100))
    *_, later = (asyncio.run(visits(first)) for first in range(500, 1500, 100))
    what = f"Memory from 500 visits ({warm:.0f} MB) to 1,500"
    yield Result(what, later - warm, "MB more", at_most=20)
