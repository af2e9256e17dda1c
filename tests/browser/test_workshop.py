import asyncio
import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.client import Visitor
from benchmarks.harness import free_port, serve
from benchmarks.slow_link import SlowLink
from benchmarks.timing import button
from playground.files.saved import read_saved
from playground.runs.links import write_link
from playground.runs.setup import Setup
from tests.browser.driving import (
    PHONE,
    download,
    engine_loss,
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
)


def test_presenter_mode_fills_the_screen_and_takes_keys(visit):
    page = visit("/?dataset=circle")
    press(page, "Present")
    expect(page).to_have_url(re.compile("dataset=circle&present=true"))
    page.reload()
    expect_iteration(page, 0)
    box = stage(page).bounding_box()
    assert box["width"] * box["height"] > 0.85 * 1366 * 768
    assert stage(page).evaluate("node => parseFloat(getComputedStyle(node).fontSize)") > 18
    for key, iteration in (("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        page.keyboard.press(key)
        expect_iteration(page, iteration)
    press(page, "Step")  # Space is not for the button that was last clicked
    for label in ("Pause", "Play"):
        page.keyboard.press("Space")
        expect(page.locator(".stage-play")).to_have_text(label)
    press(page, "Stop presenting")
    expect(page).to_have_url(re.compile(r"dataset=circle$"))


def test_share_writes_every_setting_and_warns_on_localhost(visit):
    page = visit("/?dataset=moons&seed=4")
    open_panel(page, "Share")
    expect(page.get_by_text("Others cannot open this link")).to_be_visible()
    link = page.get_by_test_id("stCode").inner_text().strip()
    assert (
        dict(parse_qsl(urlsplit(link).query)).keys() == Setup.of({"dataset": "moons"}).values.keys()
    )
    other = visit(link)
    expect_iteration(other, 0)
    assert loss_of(other) == loss_of(page)


def test_a_replay_plays_and_scrubs_from_disk_with_no_network(visit, tmp_path):
    page = visit("/?dataset=circle&iterations=3000")
    open_panel(page, "Share")
    shutil.copy(download(page, "Download a replay"), path := tmp_path / "replay.html")
    replay = visit(path.as_uri(), offline=True)
    play_until(replay, 20)
    expect(replay.locator(".stage-legend")).to_contain_text("training")
    timeline = replay.get_by_role("slider", name="Timeline")
    timeline.fill(str(int(timeline.get_attribute("max")) - 1))
    assert 2900 < iteration_of(replay) < 3000
    press(replay, "Step")
    expect_iteration(replay, 3000)
    expect(replay.locator(".stage-status")).to_contain_text("Iteration 3,000. Done")
    assert loss_of(replay) == pytest.approx(engine_loss(3000, dataset="circle", iterations=3000))


@pytest.mark.parametrize(
    ("path", "ready"),
    [
        ("/", "[data-iteration]"),
        ("/lessons?lesson=xor&step=run", "[data-iteration]"),
        ("/backprop", ".worksheet"),
        ("/compare", "[data-chart]"),
        ("/data", "[data-points]"),
        ("/softmax", "[data-chart]"),
        ("/activations", "[data-chart]"),
    ],
)
def test_a_page_fits_a_phone(visit, path, ready):
    page = visit(path, **PHONE)
    box = page.locator(ready).first.bounding_box()
    assert box["width"] > 300
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    if ready == "[data-iteration]":
        page.get_by_role("button", name="Step").tap()
        expect_iteration(page, 1)


def test_a_shared_server_under_a_sub_path(visit):
    with serve("--browser.serverAddress=classroom.example", base="school/nn") as server:
        page = visit(server.url)
        play_until(page, 5)
        press(page, "Pause")
        open_panel(page, "Share")
        link = f"http://classroom.example:{server.port}/school/nn"
        expect(page.get_by_test_id("stCode")).to_contain_text(link)
        expect(page.get_by_alt_text("QR code")).to_be_visible()
        go_to(page, "Softmax")
        expect(page.locator("[data-chart]")).to_be_visible()
        page.goto("about:blank")


def test_the_page_comes_back_after_a_server_restart(browser):
    page, port = browser.new_page(), free_port()
    with serve(port=port) as server:
        page.goto(f"{server.url}/?dataset=circle")
        nudge(page, "Hidden units")
        expect(page).to_have_url(re.compile("hidden_units=7"))
        play_until(page, 20)
    with serve(port=port):
        press(page, "Skip to end")
        expect_iteration(page, 1000)
        assert loss_of(page) == pytest.approx(engine_loss(1000, dataset="circle", hidden_units=7))
    page.close()


def test_a_run_carries_on_after_a_dropped_connection(browser, server):
    page = browser.new_page()
    page.add_init_script("""WebSocket = class extends WebSocket {
        constructor(...given) { (window.lines ??= []).push(super(...given)); }
    }""")
    page.goto(f"{server.url}/?dataset=moons&seed=7")
    play_until(page, 20)
    run = stage(page).get_attribute("data-run")
    page.evaluate("lines.forEach((line) => line.close())")
    expect_iteration(page, 2000)
    expect(stage(page)).to_have_attribute("data-run", run)
    page.close()


@pytest.mark.parametrize(
    ("path", "label", "link"),
    [
        ("/lessons?lesson=xor&step=run", "Next", "step=explain"),
        ("/lessons?lesson=xor&step=run", "Present", "present=true"),
        ("/?dataset=circle&seed=4", "Back to starting settings", "dataset=circle"),
        ("/?dataset=circle", "x²", "features=x2"),
    ],
)
def test_a_click_sent_along_with_a_request_for_frames_still_shows(visit, path, label, link):
    page = visit(path)
    expect_iteration(page, 0)
    if label == "x²":
        page.get_by_test_id("stExpander").get_by_text("Data", exact=True).click()
    other = page.locator("button", has_text=label).filter(visible=True).first.element_handle()
    settle(page)
    button(page, "Skip to end").evaluate("(skip, other) => [skip.click(), other.click()]", other)
    expect(page).to_have_url(re.compile(f"{link}$"))


def test_a_shared_link_makes_no_choices_for_the_one_who_opens_it(visit):
    page = visit(f"/?{urlencode(write_link(Setup.of({'seed': 3}).values))}")
    expect_iteration(page, 0)
    pick(page, "Data set", "Spiral")
    expect(page).to_have_url(re.compile(r"\?dataset=spiral&seed=3$"))


def test_copy_works_where_the_browser_has_no_clipboard_object(visit):
    page = visit("about:blank")
    page.add_init_script("delete Navigator.prototype.clipboard")  # as over plain http
    page.goto(visit().url)
    open_panel(page, "Share")
    link = page.get_by_test_id("stCode")
    link.hover()
    page.get_by_role("button", name="Copy").click()
    page.evaluate("document.body.prepend(document.createElement('textarea'))")
    page.locator("body > textarea").press("ControlOrMeta+v")
    expect(page.locator("body > textarea")).to_have_value(link.inner_text().strip())


def test_every_download_arrives_over_a_slow_link_while_others_play(visit, server):
    with playing_viewers(server, 6), SlowLink(server.port, delay=0.1) as link:
        page = visit(f"http://127.0.0.1:{link.port}/")
        open_panel(page, "Save and export")
        for iteration in range(1, 5):
            press(page, "Step")
            expect(page.get_by_text(f"The network at iteration {iteration}.")).to_be_visible()
            saved = read_saved(download(page, "Save the network").read_bytes())
            assert saved.mind.iteration == iteration
        page.goto("about:blank")


@contextmanager
def playing_viewers(server, count):
    done = threading.Event()

    async def watch(seed):
        viewer = Visitor(f"{server.url}/?dataset=circle&seed={seed}")
        await viewer.arrive()
        while not done.is_set():
            await viewer.ask(0.1)
        await viewer.leave()

    with ThreadPoolExecutor(count) as threads:
        viewers = [threads.submit(asyncio.run, watch(seed)) for seed in range(count)]
        try:
            yield
        finally:
            done.set()
        for viewer in viewers:
            viewer.result()
