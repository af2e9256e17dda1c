"""Each page and kind of lesson, used at random. A traceback, console error or stuck move fails."""

import re
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.harness import LAPTOP
from playground.lessons.catalogue import find_lessons
from playground.pages.softmax.settings import VIEWS
from playground.runs.links import read_link
from playground.runs.setup import PAGE_SETTINGS, Setup
from playground.server.cache import BUDGET_VARIABLE
from playground.site import HOME, PAGES
from tests.browser.driving import (
    chosen_data_set,
    engine_loss,
    expect_iteration,
    go_to,
    loss_of,
    press,
    settle,
    stage,
)
from tests.browser.mishaps import (
    WATCH_SOCKETS,
    cut_connection,
    expect_numbers,
    new_tab,
    numbers_on,
    restartable_server,
)
from tests.browser.test_keeping import at_rest
from tests.browser.test_room import expect_step, start_room
from tests.browser.walking import MOVE_MS, Walker

SLIDERS = ("learning_rate", "iterations", "hidden_units", "hidden_layers")
PATHS = [
    *(f"/{name}" for name in PAGES if name != HOME),
    *(f"/softmax?view={view}" for view in list(VIEWS)[1:]),
]

# A walker leaves inert controls alone.
SPARE_THE_ROOM = """() => new MutationObserver(() => {
    for (const button of document.querySelectorAll("button"))
        if (button.textContent === "End the room") button.inert = true;
}).observe(document.body, { childList: true, subtree: true })"""


def walker_on(page, seed):
    page.get_by_test_id("stMain").get_by_role("button").first.wait_for()
    settle(page)
    page.set_default_timeout(MOVE_MS)
    return Walker(page, seed)


@pytest.mark.parametrize(("seed", "path"), list(enumerate(PATHS)))
def test_a_page(visit, seed, path):
    walker = walker_on(visit(path), seed)
    walker.drag_sliders(3)
    walker.wander(10)


# One lesson for each experiment and largest panel.
LESSONS = {(each.kind, each.start.panels[:1]): name for name, each in find_lessons()[0].items()}


@pytest.mark.parametrize(("seed", "lesson"), list(enumerate(LESSONS.values())))
def test_a_lesson(visit, seed, lesson):
    walker = walker_on(
        visit(f"/lessons?lesson={lesson}&step={('run', 'challenge', 'explain')[seed % 3]}"), seed
    )
    walker.drag_sliders(2)
    walker.wander(5)


@pytest.mark.parametrize("seed", range(3))
def test_after_a_walk_the_stage_the_controls_and_the_link_agree(visit, seed):
    page = visit()
    expect_iteration(page, 0)
    walker = walker_on(page, seed)
    walker.drag_sliders(3)
    for _ in range(3):
        walker.wander(6)
        if "present=" in page.url:
            page.keyboard.press("Escape")
            press(page, "Stop presenting")
            expect(page).not_to_have_url(re.compile("present="))
        detour = walker.any_of([page.reload, lambda: go_to(page, walker.any_of([*PAGES.values()]))])
        detour()
        settle(page)
        go_to(page, "Train")
        expect(chosen_data_set(page)).to_be_visible()
        expect(stage(page)).to_be_visible()
        settle(page)
    press(page, "Reset")
    press(page, "Step")
    expect_iteration(page, 1)
    settle(page)

    chosen, _ = read_link(dict(parse_qsl(urlsplit(page.url).query)), has_own_data=False)
    setup = Setup.of(chosen)
    expect(chosen_data_set(page)).to_have_accessible_name(setup.source.title)
    for name in SLIDERS:
        row = PAGE_SETTINGS[name]
        shown = page.get_by_role("slider", name=row.label).get_attribute("aria-valuetext")
        assert shown.replace(",", "") == row.write(setup.values[name]).replace(",", ""), name
    assert loss_of(page) == pytest.approx(engine_loss(1, **chosen))


def test_after_a_walk_no_mishap_changes_the_numbers(browser, monkeypatch):
    monkeypatch.setenv(BUDGET_VARIABLE, "0")
    tabs = []
    paths = ("/?dataset=moons", "/backprop?network=train", "/lessons?lesson=xor&step=challenge")
    with (
        # A session ends as soon as its connection does.
        restartable_server("--server.disconnectedSessionTTL=0") as server,
        browser.new_context(viewport=LAPTOP) as context,
    ):

        def leave_and_come_back(page, numbers):
            """What is then on screen was drawn anew, and not left over."""
            go_to(page, "Activations")
            expect(page.locator("[data-testid=stage], .worksheet")).to_have_count(0)
            settle(page)
            page.go_back()
            expect_numbers(page, numbers)

        url = server.url
        context.add_init_script(WATCH_SOCKETS)
        for seed, path in enumerate(paths):
            page = context.new_page()
            page.goto(url + path)
            page.locator("[data-testid=stage], .worksheet").wait_for()
            walker_on(page, seed).drag_sliders(1)
            if stage(page).count():
                press(page, "Reset")
                press(page, "Step")
                expect_iteration(page, 1)
                expect(page.locator(".stage-status")).to_have_attribute("data-current", "true")
            else:
                press(page, "Apply")
                expect(page.get_by_role("button", name="Start over")).to_be_enabled()
            tabs.append((page, numbers := numbers_on(page)))
            leave_and_come_back(page, numbers)
            page.go_forward()
            expect(page).to_have_url(f"{url}/activations")
            settle(page)
            page.go_back()
            expect_numbers(page, numbers)
            page.reload()
            expect_numbers(page, numbers)
            cut_connection(page, (["channel"], ["stream"], ["stream", "channel"])[seed])
            leave_and_come_back(page, numbers)
        server.stop(*(page for page, _ in tabs))
        server.start(*(page for page, _ in tabs))
        for page, numbers in tabs:
            leave_and_come_back(page, numbers)


def test_a_walk_in_a_second_tab_leaves_the_first_as_it_was(visit):
    first = visit("/?dataset=moons")
    press(first, "Step")
    expect_iteration(first, 1)
    at_rest(first)
    press(first, "Pin this run")
    numbers, second = numbers_on(first), new_tab(first, "/?dataset=circle")
    second.on("pageerror", (errors := []).append)
    walker = walker_on(second, 0)
    walker.drag_sliders(1)
    walker.wander(8)
    expect_numbers(first, numbers)
    first.reload()
    expect_numbers(first, numbers)
    expect(first.get_by_role("button", name="Unpin")).to_be_visible()
    assert not errors


def test_after_a_presenter_and_a_student_have_walked_they_are_on_one_step(visit):
    presenter = visit("/lessons")
    code = start_room(presenter)
    presenter.get_by_role("button", name=find_lessons()[0]["seed"].title).click()
    student = visit(f"/lessons?room={code}")
    walkers = [walker_on(page, seed) for seed, page in enumerate((presenter, student))]
    for step in ("Predict", "Run", "Challenge"):
        presenter.evaluate(SPARE_THE_ROOM)
        for walker in walkers:
            walker.wander(3)
        for page, link in (
            (presenter, f"lesson=seed&step={step.lower()}"),
            (student, f"room={code}"),
        ):
            page.goto(urljoin(page.url, f"/lessons?{link}"))
            expect_step([page], step)
        expect(presenter.get_by_test_id("room-count")).to_have_text("1")
