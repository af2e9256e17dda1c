"""Work survives whatever happens to the page, the connection or the server."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness import LAPTOP, free_port, serve
from playground.runs.recipe import Recipe
from playground.runs.run import Run
from playground.runs.setup import Setup
from tests.browser.driving import (
    chosen_data_set,
    download,
    expect_iteration,
    go_to,
    iteration_of,
    loss_of,
    nudge,
    open_panel,
    pick,
    play_until,
    press,
    settle,
    stage,
    upload,
)
from tests.browser.mishaps import (
    forget,
    leave_site,
    new_tab,
    restartable_server,
    stored,
    wait_until_kept,
)

MOONS = Recipe(Setup.of({"dataset": "moons"}))


def scrub(page, iteration):
    page.get_by_role("slider", name="Timeline").fill(str(Run(MOONS).stops.index(iteration)))
    expect_iteration(page, iteration)
    return at_rest(page)


def at_rest(page):
    """The iteration and the loss, once the server has caught up with the picture."""
    expect(page.locator(".stage-play")).to_have_text("Play")
    expect(page.locator(".stage-status")).to_have_attribute("data-current", "true")
    settle(page)
    return iteration_of(page), loss_of(page)


def expect_frame(page, frame):
    expect_iteration(page, frame[0])
    assert loss_of(page) == pytest.approx(frame[1], rel=1e-12)


def train_on_a_drawing(page):
    press(page, "Moons")
    expect(page.get_by_text("300 points")).to_be_visible()
    press(page, "Train on this drawing")
    expect_iteration(page, 0)
    press(page, "Skip to end")
    expect_iteration(page, 1000)
    return at_rest(page)


def table_of(rows, name):
    return f"{name},kind\n" + "".join(f"{n / 2},{'ab'[n % 2]}\n" for n in range(rows))


def train_button(page, rows):
    return page.get_by_role("button", name=f"Train on {rows} rows")


def test_one_click_is_one_history_entry_and_back_finds_the_run(visit):
    page = visit("/data?view=letters")
    expect(page.get_by_text("Noisy copies")).to_be_visible()
    go_to(page, "Train")
    pick(page, "Data set", "Spiral")
    expect(page.locator(".stage-count")).to_contain_text("of 3,000")
    press(page, "Skip to end")
    expect_iteration(page, 3000)
    frame, entries = at_rest(page), page.evaluate("history.length")
    go_to(page, "Data")
    expect(page).to_have_url(re.compile(r"/data\?view=letters$"))
    assert page.evaluate("history.length") == entries + 1
    page.go_back()
    expect(page).to_have_url(re.compile(r"\d/\?dataset=spiral$"))
    expect_frame(page, frame)
    page.go_back()
    expect_iteration(page, 0)
    page.go_forward()
    expect_frame(page, frame)


def test_own_data_a_pin_and_the_frame_survive_a_reload_and_reach_a_new_tab(visit):
    page = visit("/data")
    frame = train_on_a_drawing(page)
    press(page, "Pin this run")
    expect(page.get_by_text("Compare 1 pinned")).to_be_visible()
    page.reload()
    expect_frame(page, frame)
    expect(page.get_by_text("Compare 1 pinned")).to_be_visible()

    other = page.context.new_page()
    other.goto(page.url)
    expect_frame(other, frame)
    pick(other, "Data set", "Moons")
    expect_iteration(other, 0)
    page.reload()
    expect_frame(page, frame)

    stranger = visit(page.url)
    expect(stranger.get_by_text("someone's own data")).to_be_visible()


def test_each_tab_adds_to_the_same_pins(visit):
    one = visit("/?dataset=moons")
    other = new_tab(one, "/?dataset=circle")
    for count, page in enumerate((one, other, one), 1):
        if count == 3:
            pick(page, "Data set", "Spiral")
        press(page, "Pin this run")
        for tab in (one, other):
            expect(tab.get_by_text(f"Compare {count} pinned")).to_be_visible()
    other.reload()
    expect(other.get_by_text("Compare 3 pinned")).to_be_visible()


def test_a_tensorflow_link_opens_over_a_kept_run(visit):
    page = visit("/?dataset=moons")
    wait_until_kept(page, "moons")
    leave_site(page)
    home = page.url.removesuffix("_stcore/health")
    page.goto(f"{home}#activation=relu&dataset=spiral")
    expect(chosen_data_set(page)).to_have_accessible_name("Spiral")
    page.evaluate("location.hash = 'dataset=circle'")  # which loads no page
    expect(chosen_data_set(page)).to_have_accessible_name("Circle")
    pick(page, "Data set", "Moons")
    expect(page).to_have_url(re.compile("dataset=moons"))
    page.reload()
    expect(chosen_data_set(page)).to_have_accessible_name("Moons")


def test_forgetting_clears_a_tab_that_is_open_and_one_that_comes_back(visit):
    away = visit("/data?view=table")
    upload(away, table_of(20, "Ada Lovelace").encode())
    train_button(away, 20).click()
    expect_iteration(away, 0)
    settle(away)
    assert "Ada Lovelace" in stored(away)
    one, other = new_tab(away, away.url), new_tab(away, away.url)
    leave_site(away)
    expect_iteration(other, 0)
    forget(one)
    away.go_back()
    for tab in (one, other, away):
        expect(chosen_data_set(tab)).to_have_accessible_name("XOR table")
        settle(tab)
        assert not re.search("Ada Lovelace|blob-", stored(tab))


def test_a_press_counts_while_a_table_is_on_its_way(visit):
    page, held = visit("/data?view=table"), []
    upload(page, table_of(20, "old").encode())
    expect(train_button(page, 20)).to_be_visible()
    page.route("**/api/parcels/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/parcels/*"):
        upload(page, table_of(30, "new").encode())
    train_button(page, 20).click()
    held[0].continue_()
    expect_iteration(page, 0)


CLOSE_DATABASES = """const open = indexedDB.open.bind(indexedDB), openings = [];
indexedDB.open = (name) => (openings.push(open(name)), openings.at(-1));
window.closeDatabases = () => openings.map((o) => o.readyState === "done" && o.result.close());"""


def test_a_table_outlasts_a_closed_database_and_a_stop_and_is_forgotten_with_no_server(browser):
    with restartable_server() as server, browser.new_context(viewport=LAPTOP) as context:
        context.add_init_script(CLOSE_DATABASES)
        page, held = context.new_page(), []
        page.goto(f"{server.url}/data?view=table")
        expect(page.get_by_text("A table has a row")).to_be_visible()
        page.evaluate("closeDatabases()")
        upload(page, table_of(20, "old").encode())
        expect(train_button(page, 20)).to_be_visible()
        wait_until_kept(page, "blob-")
        expect(page.get_by_text("storage is off or full")).to_have_count(0)

        # A pasted table reaches the server first, and this one never gets back to the browser.
        page.route("**/api/parcels/*", lambda route: held.append(route), times=1)
        page.get_by_label("Or paste cells").fill(table_of(30, "new"))
        press(page, "Read the pasted table")
        expect(train_button(page, 30)).to_be_visible()
        server.stop(page)
        held[0].abort()
        server.start(page)
        expect(train_button(page, 20)).to_be_visible()

        train_button(page, 20).click()
        expect_iteration(page, 0)
        server.stop(page)
        expect(page.get_by_role("dialog")).to_contain_text("Connection error")
        page.keyboard.press("Escape")
        forget(page)
        server.start()
        page.goto(server.url)
        expect(chosen_data_set(page)).to_have_accessible_name("XOR table")
        assert "blob-" not in stored(page)


@pytest.mark.parametrize("has_storage", [True, False])
def test_a_restarted_server_is_given_the_work_back(browser, has_storage):
    page, port = browser.new_page(), free_port()
    if not has_storage:
        page.add_init_script("""indexedDB.open = () => { throw new DOMException("off"); };""")
    with serve(port=port) as server:
        page.goto(f"{server.url}/data")
        if not has_storage:
            expect(page.get_by_text("storage is off or full")).to_be_visible()
        frame = train_on_a_drawing(page)
    with serve(port=port):
        press(page, "Reset")
        press(page, "Step")
        expect_iteration(page, 1)
        at_rest(page)
        press(page, "Skip to end")
        expect_frame(page, frame)
        open_panel(page, "Save and export")
        expect(page.get_by_text("The network at iteration 1,000")).to_be_visible()
    page.close()


def test_iterations_lengthen_the_run_and_any_change_can_be_undone(visit):
    page = visit("/?dataset=moons")
    press(page, "Skip to end")
    expect_iteration(page, 2000)
    frame = at_rest(page)
    nudge(page, "Iterations")
    expect(page.locator(".stage-count")).to_have_text("iteration 2,000 of 3,000")
    press(page, "Skip to end")
    press(page, "Keep going")
    expect_iteration(page, 6000)
    assert loss_of(page) == pytest.approx(Run(MOONS.lasting(6000)).measures_at(6000).train_loss)
    nudge(page, "Hidden units")
    expect_iteration(page, 0)
    for iteration in (6000, 3000, 2000):
        press(page, "Undo")
        expect_iteration(page, iteration)
    expect_frame(page, frame)


def test_a_change_on_the_way_is_in_the_link_and_the_saved_file(visit):
    page = visit("/?dataset=moons")
    expect_iteration(page, 0)
    page.get_by_text("Carry on after a change").click()
    settle(page)
    scrub(page, 100)
    nudge(page, "Learning rate", "Home")
    expect(page).to_have_url(re.compile("changes=100%3Alearning_rate%3A0.0001$"))
    expect_iteration(page, 100)
    iteration, loss = scrub(page, 200)
    changed = Run(MOONS.changed_at(100, {"learning_rate": 1e-4}))
    assert loss == pytest.approx(changed.measures_at(iteration).train_loss)
    open_panel(page, "Save and export")
    saved = download(page, "Save the network").read_bytes()

    other = visit(page.url)
    expect_iteration(other, 0)
    assert scrub(other, 200) == (iteration, loss)

    opener = visit()
    open_panel(opener, "Save and export")
    upload(opener, saved)
    expect(opener.locator(".stage-count")).to_have_text(f"iteration {iteration} of 2,000")
    nudge(opener, "Learning rate")
    expect(opener).to_have_url(re.compile(f"changes={iteration}"))
    settle(opener)
    opener.reload()
    expect_frame(opener, (iteration, loss))
    opener.get_by_role("img", name="Loss against iteration").hover(position={"x": 62, "y": 60})
    expect(opener.locator(".stage-tip")).to_contain_text(re.compile(r"iteration \d\d?training"))


def test_presenting_neither_stops_the_run_nor_takes_it_back(visit):
    page = visit("/?dataset=moons&iterations=100000")
    play_until(page, 30)
    stage(page).evaluate("""stage => {
        window.seen = [];
        new MutationObserver(() => seen.push(+stage.dataset.iteration))
            .observe(stage, { attributeFilter: ["data-iteration"] });
    }""")
    press(page, "Present")
    expect(stage(page)).to_have_attribute("data-size", "present")
    page.wait_for_function("count => seen.length > count + 5", arg=page.evaluate("seen.length"))
    seen = page.evaluate("seen")
    assert seen == sorted(seen)
