"""A first and a second visit, through a link of 10 Mbit/s with a round trip of 40 ms."""

from collections.abc import Iterator

import numpy as np
from playwright.sync_api import BrowserContext

from benchmarks.harness import LAPTOP, PLAIN_SCRIPT, chromium, serve
from benchmarks.report import Result
from benchmarks.slow_link import SlowLink
from benchmarks.timing import STAGE

VISITORS = 3
_WHEN_WHOLE = f"document.querySelector('{STAGE}') && performance.now()"


def results() -> Iterator[Result]:
    visits = []
    with (
        serve(command=PLAIN_SCRIPT) as server,
        chromium() as browser,
        SlowLink(server.port, mbit=10) as link,
    ):
        for _ in range(VISITORS):
            with browser.new_context(viewport=LAPTOP) as visitor:
                visits.append([*_visit(visitor, link), *_visit(visitor, link)])
    seconds, megabytes, _, megabytes_again = np.median(visits, axis=0)
    yield Result("First visit at 10 Mbit/s, until the stage is whole", seconds, "s", at_most=2.5)
    yield Result("… sent", megabytes, "MB", at_most=1.1)
    yield Result("Second visit", megabytes_again, "MB", at_most=0.1)


def _visit(visitor: BrowserContext, link: SlowLink) -> tuple[float, float]:
    """Seconds until the stage shows, and megabytes until the page has stopped asking."""
    before = link.bytes_down
    with visitor.new_page() as page:
        page.goto(f"http://127.0.0.1:{link.port}/", wait_until="commit")
        ms = page.wait_for_function(_WHEN_WHOLE).json_value()
        page.wait_for_timeout(1000)
    return ms / 1000, (link.bytes_down - before) / 1e6
