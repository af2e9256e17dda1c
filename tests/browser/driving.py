"""What a visitor does on the pages."""

from pathlib import Path

from playwright.sync_api import expect

from benchmarks.timing import button, picking
from playground.runs.run import Run
from playground.runs.setup import Setup

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SEVEN = [(0.2, 0.2), (0.6, 0.2), (0.35, 0.7)]


def stage(page):
    return page.get_by_test_id("stage")


def press(page, name):
    button(page, name).click()


def settle(page):
    """Until the server has answered all that was asked, and the page has been drawn. A long job
    asks for one slice after another, so it is not waited for."""
    page.evaluate("""async () => {
        const isIdle = () => document.querySelector("[data-test-script-state=notRunning]")
            && !document.querySelector("[data-testid=stSkeleton], .loading, [data-redrawing]")
            && ["", "long-job"].includes(document.documentElement.dataset.asking);
        const giveUp = performance.now() + 60000;
        for (let idleFrames = 0; idleFrames < 3; idleFrames = isIdle() ? idleFrames + 1 : 0) {
            const marks = JSON.stringify({ ...document.documentElement.dataset });
            if (performance.now() > giveUp) throw new Error(`${location} never rested: ${marks}`);
            await new Promise(requestAnimationFrame);
        }
    }""")


def drag(slider, share):
    """With the mouse, to that share of the way along."""
    handle = slider.locator(
        "xpath=ancestor-or-self::*[@data-rac or @type='range' and not(ancestor::*[@data-rac])][1]"
    )
    handle.hover()
    track = handle.evaluate(
        "node => (node.closest('[data-orientation]') ?? node).getBoundingClientRect().toJSON()"
    )
    mouse = slider.page.mouse
    mouse.down()
    mouse.move(track["x"] + share * track["width"], track["y"] + track["height"] / 2, steps=2)
    mouse.up()


def write(page, stroke):
    """On the Draw panel, through points that are shares of its side."""
    pad = page.get_by_test_id("pad")
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    side = min(box["height"], 0.6 * box["width"])
    first, *rest = [(box["x"] + x * side, box["y"] + y * side) for x, y in stroke]
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point, steps=4)
    page.mouse.up()


def expect_iteration(page, iteration):
    expect(stage(page)).to_have_attribute("data-iteration", str(iteration))


def iteration_of(page):
    return int(stage(page).get_attribute("data-iteration"))


def play_until(page, iteration):
    press(page, "Play")
    page.wait_for_function(
        "n => +document.querySelector('[data-testid=stage]')?.dataset.iteration >= n", arg=iteration
    )


def pick(page, label, option):
    picking(page, label, option)(0)


def chosen_data_set(page):
    return page.get_by_role("radiogroup", name="Data set").get_by_role("radio", checked=True)


def nudge(page, label, key="ArrowRight"):
    page.get_by_role("slider", name=label).press(key)


def go_to(page, title):
    page.mouse.move(0, 0)  # a tooltip may be lying over the link
    page.get_by_test_id("stTopNavLink").filter(has_text=title, visible=True).first.click()


def open_panel(page, title):
    page.get_by_role("radio", name=title, exact=True).click()


def choose(page, option):
    page.locator("button", has_text=option).first.click()


def table(page, name):
    return page.get_by_role("group", name=name)


def upload(page, content):
    file = {"name": "file", "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def download(page, button):
    with page.expect_download() as started:
        press(page, button)
    return Path(started.value.path())


def loss_of(page):
    return float(stage(page).get_attribute("data-loss"))


def engine_loss(iteration, **chosen):
    run = Run(Setup.of(chosen))
    return float(run.problem.measure(run.state_at(iteration).parameters[None]).train_loss[0])
