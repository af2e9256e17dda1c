"""Work on the Backprop, Compare and Lessons pages is not lost."""

import re

from playwright.sync_api import expect

from benchmarks.harness import LAPTOP, free_port, serve
from tests.browser.driving import expect_iteration, go_to, nudge, pick, press, settle
from tests.browser.mishaps import (
    WATCH_SOCKETS,
    cut_connection,
    expect_numbers,
    forget,
    leave_site,
    new_tab,
    numbers_on,
)
from tests.browser.test_keeping import at_rest, expect_frame, train_on_a_drawing


def test_each_working_copy_survives_and_an_edit_goes_in_the_link(visit):
    page = visit("/backprop")
    press(page, "Apply")
    expect(page.get_by_text("Update 2")).to_be_visible()
    pick(page, "Network", "From the Train page")
    expect(page.get_by_text("Update 1")).to_be_visible()
    weight = page.get_by_role("spinbutton", name="→ h1").first
    weight.fill("2.5")
    weight.press("Enter")
    expect(page.get_by_role("button", name="Start over")).to_be_enabled()
    numbers = numbers_on(page)
    press(page, "Train from here")
    expect(page).to_have_url(re.compile("changes=0%3Aw0%3A2.5"))
    press(page, "Step")
    expect_iteration(page, 1)
    at_rest(page)
    page.go_back()
    expect_numbers(page, numbers)
    page.reload()
    expect_numbers(page, numbers)
    pick(page, "Network", "By-hand XOR")
    expect(weight).to_have_value("0.792")


def test_a_sweep_is_the_same_after_opening_a_cell(visit):
    page = visit("/compare?seeds=3&show=loss")
    expect(page.get_by_text("Trained 105 networks")).to_be_visible()
    expect(page.locator(".heatmap-label")).to_have_count(35)
    numbers = numbers_on(page)
    for come_back in (page.go_back, lambda: go_to(page, "Compare")):
        press(page, "Open this cell")
        expect_iteration(page, 0)
        settle(page)
        come_back()
        expect_numbers(page, numbers)
        expect(page.get_by_test_id("stAlert")).to_have_count(0)


def test_a_restart_keeps_a_sweep_and_a_lost_pin_blocks_no_other(browser):
    port = free_port()
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        with serve(port=port) as server:
            page.goto(f"{server.url}/data")
            train_on_a_drawing(page)
            press(page, "Pin this run")
            expect(page.get_by_text("Compare 1 pinned")).to_be_visible()
            settle(page)
            page.goto(f"{server.url}/?dataset=circle")
            press(page, "Pin this run")
            expect(page.get_by_text("Compare 2 pinned")).to_be_visible()
            settle(page)
            page.goto(f"{server.url}/compare?seeds=1&iterations=100")
            expect(page.get_by_text("Trained 42 networks")).to_be_visible()
            page.wait_for_function("localStorage['neural-playground:sweep_results']")
            leave_site(page)
            page.evaluate("""new Promise((onsuccess) =>
                Object.assign(indexedDB.deleteDatabase("neural-playground"), { onsuccess })
            ).then(() => true)""")
        with serve(port=port):
            page.add_init_script("""new MutationObserver(() => {
                window.hasTrained ||= document.body?.textContent.includes("% of 42 networks");
            }).observe(document, { childList: true, characterData: true, subtree: true });""")
            page.goto(f"{server.url}/compare")
            expect(page.get_by_text("Trained 42 networks")).to_be_visible()
            assert page.evaluate("hasTrained") is False
            page.get_by_text("Pinned runs", exact=True).click()
            expect(page.get_by_text("no longer has the data")).to_be_visible()
            expect(page.get_by_text("at 1,000")).to_be_visible()
            page.get_by_role("button", name="Unpin").first.click()
            expect(page.get_by_text("no longer has the data")).to_have_count(0)
            expect(page.get_by_role("button", name="Unpin")).to_have_count(1)


def test_a_lesson_keeps_its_guess_and_its_frame(visit):
    page = visit("/lessons?lesson=xor")
    page.locator(".st-key-guesses button").first.click()
    expect(page.get_by_text("●")).to_be_visible()
    page.get_by_role("button", name="Next").click()
    press(page, "Step")
    expect_iteration(page, 1)
    frame = at_rest(page)
    go_to(page, "Backprop")
    expect(page.locator(".worksheet")).to_be_visible()
    page.reload()
    go_to(page, "Lessons")
    expect_frame(page, frame)
    page.get_by_role("button", name="Previous").click()
    expect(page.get_by_text("●")).to_be_visible()


def test_a_solved_lesson_is_marked_in_every_tab_until_it_is_forgotten(visit):
    contents = visit("/lessons")
    contents.add_init_script(WATCH_SOCKETS)
    contents.reload()
    expect(contents.get_by_role("button", name="Forget my work")).to_be_visible()
    page = new_tab(contents, "/lessons?lesson=backpropagation&step=challenge")
    nudge(page, "Learning rate", "End")
    expect(page.locator(".goal")).to_have_attribute("data-solved", "true")
    expect(contents.get_by_text("✓ solved")).to_have_count(1)
    page.close()
    cut_connection(contents)
    settle(contents)
    contents.reload()
    expect(contents.get_by_text("✓ solved")).to_have_count(1)
    forget(contents)
    expect(contents.get_by_role("button", name="Forget my work")).to_be_visible()
    expect(contents.get_by_text("✓ solved")).to_have_count(0)
