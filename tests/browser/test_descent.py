import re
import shutil
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from playground.pages.descent.race import race_of
from tests.browser.driving import PHONE, download, go_to, nudge, press, settle


def start_of(page):
    return page.get_by_role("button", name="The start")


def cells(page, racer):
    return page.get_by_role("row", name=racer).get_by_role("cell")


def test_the_rate_crosses_the_limit_and_the_race_replays_from_disk(visit, tmp_path):
    page = visit("/descent?landscape=bowl&learning_rate=1.96&racers=sgd")
    press(page, "Skip to end")
    expect(cells(page, "sgd").last).to_contain_text("settled at")
    expect(page).to_have_url(re.compile("iteration=300"))
    nudge(page, "Learning rate")
    step = race_of({"landscape": "bowl", "learning_rate": 2.04}).racers["sgd"].blew_up_at
    expect(cells(page, "sgd").last).to_have_text(f"blew up at step {step}")
    shutil.copy(download(page, "Download a replay"), path := tmp_path / "descent.html")
    replay = visit(path.as_uri(), offline=True)
    press(replay, "Play")
    expect(cells(replay, "sgd").last).to_have_text(f"blew up at step {step}")
    expect(start_of(replay)).to_be_hidden()


def test_the_start_moves_by_mouse_and_keys_and_is_kept(visit):
    page = visit("/descent?start_across=0&start_up=0")
    expect(start_of(page)).to_be_visible()
    settle(page)  # the map moves while the page is being laid out
    start_of(page).hover()
    box = start_of(page).bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 22 - 60, box["y"] + 22 - 60, steps=3)
    expect(cells(page, "adam").first).to_have_text(re.compile(r"−1\.\d\d, 1\.\d\d"))
    page.mouse.up()
    expect(page).to_have_url(re.compile("start_across=-1"))
    link = dict(parse_qsl(urlsplit(page.url).query))
    up = float(link["start_up"])
    assert float(link["start_across"]) == pytest.approx(-up, abs=0.051)  # the map is square
    start_of(page).press("ArrowUp")
    expect(page).to_have_url(re.compile(f"start_up={up + 0.1:.3g}"))
    go_to(page, "Activations")
    settle(page)
    go_to(page, "Descent")
    expect(cells(page, "adam").first).to_contain_text(f", {up + 0.1:.2f}")


def test_a_finger_drags_the_start_on_a_phone(visit):
    page = visit("/descent?start_across=0&start_up=0", **PHONE)
    start_of(page).scroll_into_view_if_needed()
    box, finger = start_of(page).bounding_box(), page.context.new_cdp_session(page)
    for kind, rises in (("touchStart", [0]), ("touchMove", [60]), ("touchEnd", [])):
        points = [{"x": box["x"] + 22, "y": box["y"] + 22 - rise} for rise in rises]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page).to_have_url(re.compile(r"start_up=1\."))
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
