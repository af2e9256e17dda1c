"""How quickly the Softmax and Activations pages answer each kind of control."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.report import Result
from benchmarks.timing import (
    back_and_forth,
    control_p95,
    in_rotation,
    ms_until_change,
    once_drawn,
    pages,
)

LAST_TABLE = "[...document.querySelectorAll('.numbers')].at(-1)?.textContent"
SEEDS = 10
# Moves a slider at every frame for three seconds, and counts the frames whose tables are new.
_DRAG = """async (slider) => {
  const read = () => document.querySelector(".softmax-sides").textContent;
  const [start, home] = [performance.now(), slider.value];
  const move = (value) => {
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
  };
  let updates = 0;
  for (let step = 0, before = read(); performance.now() < start + 3000; step++) {
    move(step % slider.max);
    await new Promise(requestAnimationFrame);
    updates += before !== (before = read());
  }
  move(home);
  slider.dispatchEvent(new Event("change"));
  return updates / 3;
}"""


def results() -> Iterator[Result]:
    with pages() as open_page:
        yield from _softmax(open_page("/softmax", "[data-chart]"))
        yield from _twins(open_page("/softmax", "[data-chart]"))
        yield from _activations(open_page("/activations", "[data-chart]"))


def _softmax(page: Page) -> Iterator[Result]:
    def type_logits(turn: int) -> None:
        box = page.get_by_role("textbox", name="Logits")
        box.fill(", ".join(str(turn + place / 4) for place in range(10)))
        box.press("Enter")

    yield from (_drag_rate(page, slider) for slider in ("Shift", "Temperature"))
    tables = "document.querySelector('.softmax-sides').textContent"
    yield control_p95(
        page, "Softmax: the tables follow a slider", back_and_forth(page, "Shift"), tables, 30
    )
    controls = {
        "shift": back_and_forth(page, "Shift"),
        "temperature": back_and_forth(page, "Temperature"),
        "precision": in_rotation(page, "float16", "float64", "float32"),
        "a case": in_rotation(page, "An exp overflows", "Plausible but wrong", "Log of zero"),
        "ten typed logits": type_logits,
    }
    for name, act in controls.items():
        yield control_p95(page, f"Softmax: {name}", act, once_drawn("softmax-error"))
    views = in_rotation(page, "Where the max trick is not enough", "Error against shift")
    shown = "document.querySelector('[data-chart], h2')?.tagName"
    yield control_p95(page, "Softmax: view", views, shown)


def _drag_rate(page: Page, slider: str) -> Result:
    rate = page.get_by_role("slider", name=slider).evaluate(_DRAG)
    page.wait_for_timeout(1000)
    return Result(f"Softmax: tables while {slider} is dragged", rate, "a second", at_least=20)


def _twins(page: Page) -> Iterator[Result]:
    twins = "document.querySelector('[data-testid=twins]')?.dataset"
    drawn = f"{twins}.run"
    for dtype, button in (("float16", "Overflow in real training"), ("float32", "float32")):
        cold = ms_until_change(page, page.locator("button", has_text=button).last.click, drawn)
        yield Result(f"Twins in {dtype}, from cold", cold, "ms", at_most=1000)
        seed, times = page.get_by_role("spinbutton", name="Seed"), []
        for _ in range(SEEDS):
            page.wait_for_timeout(350)
            times.append(ms_until_change(page, lambda: seed.press("ArrowUp"), drawn))  # noqa: B023
        yield Result(f"Twins in {dtype}, slowest of {SEEDS} seeds", max(times), "ms", at_most=1000)
    yield control_p95(page, "Twins: step", in_rotation(page, "Step"), f"{twins}.iteration")


def _activations(page: Page) -> Iterator[Result]:
    curves, depth = once_drawn("result", "slope"), once_drawn("depth")
    layers = back_and_forth(page, "Hidden layers")
    for name, act, reading in (
        ("probe", back_and_forth(page, "Probe"), curves),
        ("highlight", in_rotation(page, "sigmoid", "linear", "tanh"), curves),
        ("hidden layers", lambda turn: layers(turn + 1), depth),  # it opens on its last stop
        ("starting weights", in_rotation(page, "xavier", "normal", "auto"), depth),
        ("precision", in_rotation(page, "float16", "float64"), LAST_TABLE),
    ):
        yield control_p95(page, f"Activations: {name}", act, reading)
