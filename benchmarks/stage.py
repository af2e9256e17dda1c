"""The Train page in a real browser: frame rates, and how soon each control shows."""

from collections.abc import Callable, Iterator

import numpy as np
from playwright.sync_api import Page, ViewportSize

from benchmarks.harness import LAPTOP
from benchmarks.report import Result
from benchmarks.timing import (
    STAGE,
    STAGE_DATA,
    back_and_forth,
    button,
    control_p95,
    in_rotation,
    ms_until_change,
    pages,
    picking,
)

PLAY_SECONDS = 6
RUNS = {
    "the opening run": ("/", 58),
    "8-8-8 on Spiral": ("/?dataset=spiral&hidden_layers=3", 30),
    "the largest network, 6 × 64": (
        "/?dataset=spiral&hidden_layers=6&hidden_units=64&learning_rate=0.1",
        15,
    ),
}
COSTED_RUNS = {
    "4-2 on Circle": "/?dataset=circle&hidden_layers=2&hidden_units=4,2",
    "8-8-8 on Spiral": "/?dataset=spiral&hidden_layers=3",
    "Digits": "/?dataset=digits",
    "Descent": "/descent",
}
PHONE: ViewportSize = {"width": 390, "height": 844}
COST_SECONDS = 2
SLOWDOWN = 4
RUN = f"{STAGE_DATA}?.run"
LOSS = f"{STAGE_DATA}?.loss"
_RECORD = """(seconds) => new Promise((done) => {
  const stage = document.querySelector("[data-testid=stage]");
  const surface = document.querySelector("[data-testid=surface]");
  const [seen, end] = [new Set(), performance.now() + 1000 * seconds];
  let blank = 0;
  const look = (now) => {
    seen.add(stage.dataset.iteration);
    const middle = surface.getContext("2d").getImageData(0, surface.height / 2, surface.width, 1);
    blank += !surface.isConnected || !middle.data.some(Boolean);
    now < end ? requestAnimationFrame(look) : done([seen.size / seconds, blank]);
  };
  requestAnimationFrame(look);
})"""
_COUNT_FRAMES = """(seconds) => new Promise((done) => {
  const stage = document.querySelector("[data-iteration]");
  const seen = new Set();
  new MutationObserver(() => seen.add(stage.dataset.iteration))
    .observe(stage, { attributeFilter: ["data-iteration"] });
  const start = performance.now();
  setTimeout(() => done([seen.size, (performance.now() - start) / 1000]), 1000 * seconds);
})"""


def results() -> Iterator[Result]:
    with pages() as open_page:
        page, times = open_page("/", STAGE), []
        for _ in range(5):
            page = open_page("/", STAGE, settle_ms=0)
            times.append(page.evaluate("performance.now()"))
        yield Result(
            "First stage on screen, empty cache", float(np.median(times)), "ms", at_most=2000
        )
        for name, (link, aim) in RUNS.items():
            yield from _playing(open_page(link, STAGE), name, aim)
        for name, link, reading in (
            ("the opening run", "/?seed=", f"{STAGE_DATA}?.iteration === '10000'"),
            ("Digits", "/?dataset=digits&seed=", f"{STAGE_DATA}?.iteration === '1500'"),
            ("Spiral, to 95% on test", "/?dataset=spiral&seed=", f"{STAGE_DATA}?.score >= 0.95"),
        ):
            pages_ = (open_page(f"{link}{seed}", STAGE) for seed in range(1, 6))
            slowest = max(
                ms_until_change(p, button(p, "Skip to end").click, reading) for p in pages_
            )
            yield Result(f"Skip to end, {name}, slowest of 5 seeds", slowest, "ms", at_most=1000)
        yield from _controls(open_page("/?dataset=circle", STAGE))
        yield _dragging(open_page("/?dataset=spiral", STAGE))
        yield from _lessons(open_page)
    yield from frame_costs()


def frame_costs() -> Iterator[Result]:
    """Measures the main thread's time a frame, and the frame rate on a slow processor."""
    with pages() as open_page:
        for name, link in COSTED_RUNS.items():
            page = open_page(link, STAGE, settle_ms=3000)
            for screen, size in (("phone", PHONE), ("desktop", LAPTOP)):
                page.set_viewport_size(size)
                cost, _ = _play_briefly(page)
                yield Result(f"Main thread, {name}, {screen}", cost, "ms a frame")
            _, rate = _play_briefly(page, SLOWDOWN)
            yield Result(f"… with the browser slowed {SLOWDOWN} ×", rate, "frames/s")


def _play_briefly(page: Page, slowdown: int = 1) -> tuple[float, float]:
    """Plays from the start, and returns the main thread's ms a frame and the frames a second."""
    session = page.context.new_cdp_session(page)
    # The thread's own clock leaves out the time that other programs take.
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_seconds() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    button(page, "Reset").click()
    button(page, "Play").click()
    session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    before = busy_seconds()
    frames, seconds = page.evaluate(_COUNT_FRAMES, COST_SECONDS)
    busy = busy_seconds() - before
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    session.detach()
    button(page, "Reset").click()
    return 1000 * busy / max(frames, 1), frames / seconds


def _playing(page: Page, name: str, aim: int) -> Iterator[Result]:
    first = ms_until_change(page, button(page, "Play").click, f"{STAGE_DATA}?.iteration")
    rate, blank = page.evaluate(_RECORD, PLAY_SECONDS)
    label = "document.querySelector('.stage-play').textContent"
    pause = ms_until_change(page, button(page, "Pause").click, label)
    yield Result(f"Playing {name}", rate, f"frames/s, {blank} blank", at_least=aim)
    yield Result("… first frame after Play", first, "ms", at_most=300)
    yield Result("… Pause", pause, "ms", at_most=50)


def _controls(page: Page) -> Iterator[Result]:
    iteration = f"{STAGE_DATA}?.iteration"
    yield control_p95(page, "Step", in_rotation(page, "Step"), iteration)
    timeline = page.get_by_role("slider", name="Timeline")
    keys = ("End", "Home", "PageDown", "PageDown")
    yield control_p95(page, "Timeline", lambda turn: timeline.press(keys[turn % 4]), iteration)
    for name in ("Learning rate", "Iterations", "Hidden units", "Hidden layers"):
        yield control_p95(page, name, back_and_forth(page, name), RUN)
    yield control_p95(page, "Activator", picking(page, "Activator", "ReLU", "sigmoid"), RUN)
    yield control_p95(page, "Data set", picking(page, "Data set", "Spiral", "Moons", "Blobs"), RUN)


def _dragging(page: Page) -> Result:
    page.get_by_role("img", name="heatmap").hover(position={"x": 50, "y": 30})
    box = page.get_by_role("img", name="heatmap").bounding_box()
    assert box
    x, y = box["x"] + 50, box["y"] + 30
    page.mouse.down()
    return control_p95(
        page, "A dragged weight", lambda turn: page.mouse.move(x, y - 10 * (turn + 1)), LOSS, 30
    )


def _lessons(open_page: Callable[..., Page]) -> Iterator[Result]:
    page = open_page("/lessons?lesson=learning-rate&step=run", STAGE)
    yield control_p95(page, "Lessons: a control", back_and_forth(page, "Learning rate"), RUN)
    page = open_page("/lessons?lesson=what-for", ".setup")
    step = "document.querySelector('[aria-current=step]')?.textContent"
    yield control_p95(page, "Lessons: Next", in_rotation(page, "Next"), step)
