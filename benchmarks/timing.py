"""Timing inside a page, on the browser's own clock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import Page

from benchmarks.harness import LAPTOP, chromium, serve
from benchmarks.report import Result

_WATCH = """(reading) => {
  const read = eval(`() => ${reading}`), before = read();
  let start;
  const mark = (event) => (start = event.timeStamp);
  for (const type of ["keydown", "pointerup"]) addEventListener(type, mark, true);
  window.timing = new Promise((done, fail) => {
    setTimeout(() => fail(new Error(`${reading} did not change`)), 60000);
    const look = () => {
      const now = read();
      if (!start || now === undefined || now === before) return requestAnimationFrame(look);
      for (const type of ["keydown", "pointerup"]) removeEventListener(type, mark, true);
      done(performance.now() - start);
    };
    look();
  });
}"""


@contextmanager
def pages() -> Iterator[Callable[[str, str], Page]]:
    """Gives a function that opens a path as a new visitor and waits for a selector."""
    with serve() as server, chromium() as browser:

        def open_page(path: str, ready: str) -> Page:
            for context in browser.contexts:
                context.close()
            page = browser.new_page(viewport=LAPTOP)
            page.goto(server.url + path)
            page.wait_for_selector(ready)
            page.wait_for_timeout(1500)  # what loads after the first picture is timed elsewhere
            return page

        yield open_page


def ms_until_change(page: Page, act: Callable[[], object], reading: str) -> float:
    """From the last key or click in `act` until the JavaScript expression `reading` changes."""
    page.evaluate(_WATCH, reading)
    act()
    return float(page.evaluate("window.timing"))


def control_p95(page: Page, what: str, act: Callable[[int], object], reading: str) -> Result:
    """Works a control twenty times; `act` is told which time it is."""
    times = []
    for turn in range(20):
        times.append(ms_until_change(page, lambda: act(turn), reading))  # noqa: B023
        page.wait_for_timeout(350)
    return Result(f"{what}, p95", float(np.percentile(times, 95)), "ms", at_most=200)


def back_and_forth(page: Page, slider: str) -> Callable[[int], None]:
    handle = page.get_by_role("slider", name=slider).first
    return lambda turn: handle.press("ArrowLeft" if turn % 2 else "ArrowRight")
