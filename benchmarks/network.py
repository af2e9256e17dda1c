"""The stage over a room's Wi-Fi: every byte goes through a throttled link on loopback."""

import asyncio
import time
from collections.abc import Iterator
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks import visits
from benchmarks.classroom import classroom
from benchmarks.client import Visitor
from benchmarks.harness import LAPTOP, Server, chromium, serve
from benchmarks.report import Result
from benchmarks.slow_link import SlowLink
from benchmarks.timing import STAGE, STAGE_DATA, back_and_forth, button, ms_until_change

HEAVIEST_TOYS = ("spiral", "spiral3", "surface")
OTHER_VIEWS = {
    "Spiral's hidden space and gradients": ("", "dataset=spiral&panels=hidden,gradients,surface"),
    "Digits": ("", "dataset=digits"),
    "the race on Descent": ("descent", "landscape=valley"),
}
VISITORS, ARRIVAL_SECONDS = 30, 10
_PLAY = """(seconds) => new Promise((done) => {
  const [stage, play] = [".stage", ".stage-play"].map((name) => document.querySelector(name));
  const [start, times] = [performance.now(), []];
  let last = stage.dataset.iteration;
  const look = (now) => {
    if (stage.dataset.iteration !== last) times.push(now);
    last = stage.dataset.iteration;
    if (play.textContent === "Pause" && now < start + 1000 * seconds) requestAnimationFrame(look);
    else done([start, ...times]);
  };
  play.click();
  requestAnimationFrame(look);
})"""


def results() -> Iterator[Result]:
    yield from visits.results()
    with serve() as server, chromium() as browser:
        yield from _one_visitor(server, browser)
        files = _page_files(server, browser)
    with serve() as server, SlowLink(server.port, mbit=30) as link:
        yield from asyncio.run(_arrivals(link, files))
    with serve() as server:
        figures = asyncio.run(classroom(server, 100, 15))
    what = "100 viewers, each on its own seed of Spiral"
    yield Result(f"{what}: median viewer", figures["fps_median"], "frames/s", at_least=30)
    yield Result("… slowest viewer", figures["fps_min"], "frames/s", at_least=30)
    yield Result("… longest gap", figures["gap_max_ms"], "ms", at_most=300)


def _one_visitor(server: Server, browser: Browser) -> Iterator[Result]:
    page, seeds = browser.new_page(viewport=LAPTOP), iter(range(1, 100))
    with SlowLink(server.port) as link:

        def open_run(query: str, mbit: float, round_trip: float = 0.04, path: str = "") -> None:
            link.mbit, link.delay = 1000, round_trip / 2
            page.goto(f"http://127.0.0.1:{link.port}/{path}?{query}&seed={next(seeds)}")
            page.wait_for_selector(".stage[data-iteration]")
            link.mbit = mbit
            page.wait_for_timeout(1500)

        for name, query, aim in (("the opening one", "", 0.4), ("Spiral", "dataset=spiral", 1)):
            open_run(query, 1000)
            before = link.bytes_down
            _play(page, 60)
            yield Result(
                f"A whole run: {name}", (link.bytes_down - before) / 1e6, "MB", at_most=aim
            )
        figures = []
        for dataset in HEAVIEST_TOYS:
            open_run(f"dataset={dataset}", 1)
            figures.append(_play(page, 60))
        rates, gaps = zip(*figures, strict=True)
        yield Result("Playing at 1 Mbit/s, slowest toy set", min(rates), "frames/s", at_least=50)
        yield Result("… longest gap", max(gaps), "ms", at_most=250)
        for name, (path, query) in OTHER_VIEWS.items():
            open_run(query, 1, path=path)
            rate, gap = _play(page, 60)
            yield Result(
                f"Playing {name} at 1 Mbit/s", rate, f"frames/s, gap {gap:.0f} ms", at_least=50
            )
        for name, mbit, round_trip in (("0.25 Mbit/s", 0.25, 0.04), ("1 Mbit/s, 300 ms", 1, 0.3)):
            open_run("dataset=spiral", mbit, round_trip)
            rate, gap = _play(page, 6)
            yield Result(f"Playing Spiral at {name}", rate, "frames/s", at_least=10)
            yield Result("… longest gap", gap, "ms", at_most=300)
            yield Result("… a control while playing", _slowest_control(page), "ms", at_most=1000)
        open_run("dataset=spiral&hidden_layers=6&hidden_units=64&learning_rate=0.1", 1000)
        yield Result("Playing 6 × 64, unthrottled", _play(page, 60)[0], "frames/s", at_least=30)
        page.close()


def _play(page: Page, seconds: float) -> tuple[float, float]:
    """Frames a second, and the longest gap in milliseconds."""
    times = np.array(page.evaluate(_PLAY, seconds))
    return 1000 * (len(times) - 1) / (times[-1] - times[0]), np.diff(times).max()


def _slowest_control(page: Page) -> float:
    nudge, times = back_and_forth(page, "Learning rate"), []
    for turn in range(4):
        times.append(ms_until_change(page, lambda: nudge(turn), f"{STAGE_DATA}?.run"))  # noqa: B023
        page.wait_for_timeout(1500)
    button(page, "Pause").click()
    return max(times)


def _page_files(server: Server, browser: Browser) -> list[str]:
    """What a real browser fetches on a first visit."""
    page, paths = browser.new_page(viewport=LAPTOP), []
    page.on("request", lambda request: paths.append(request.url))
    page.goto(f"{server.url}/?dataset=spiral")
    page.wait_for_selector(STAGE)
    page.wait_for_timeout(1500)
    return [urlsplit(url).path for url in paths if url.startswith("http")]


async def _arrivals(link: SlowLink, files: list[str]) -> list[Result]:
    async def fetch(path: str, connections: asyncio.Semaphore) -> None:
        async with connections:
            reader, writer = await asyncio.open_connection("127.0.0.1", link.port)
            headers = "Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nConnection: close"
            writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
            await reader.read()
            writer.close()

    async def visit(seed: int) -> tuple[float, float]:
        await asyncio.sleep(seed * ARRIVAL_SECONDS / VISITORS)
        connections = asyncio.Semaphore(6)  # as a browser has
        await asyncio.gather(*(fetch(path, connections) for path in files))
        visitor = Visitor(f"http://127.0.0.1:{link.port}/?dataset=spiral&seed={seed}")
        await visitor.arrive()
        await visitor.play()
        await visitor.leave()
        times = visitor.frame_times
        return times[1] - start, (len(times) - 1) / (times[-1] - times[0])

    start = time.perf_counter()
    began, rates = zip(*await asyncio.gather(*map(visit, range(VISITORS))), strict=True)
    what = f"{VISITORS} visitors through one 30 Mbit/s link"
    return [
        Result(f"{what}: the last is playing after", max(began), "s", at_most=20),
        Result("… slowest viewer", min(rates), "frames/s", at_least=45),
    ]
