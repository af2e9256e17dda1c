"""The Train page around the stage."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    chosen_data_set,
    engine_loss,
    expect_iteration,
    loss_of,
    open_panel,
    pick,
    press,
    settle,
    stage,
)

NOTICE = "nearest run to your TensorFlow Playground link"


def test_the_name_and_the_main_controls_are_in_view(visit):
    page = visit()
    expect(page.get_by_role("heading", name="Neural network playground")).to_be_in_viewport()
    expect(page.get_by_role("combobox", name="activation function")).to_be_in_viewport(ratio=1)
    for name in ("Learning rate", "Iterations", "Hidden units"):
        expect(page.get_by_test_id("stSlider").filter(has_text=name)).to_be_in_viewport(ratio=1)


def test_a_picture_is_chosen_by_keyboard(visit):
    page = visit()
    expect_iteration(page, 0)
    chosen_data_set(page).press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_text("apart in “AND table”")).to_be_visible()
    expect(chosen_data_set(page)).to_have_accessible_name("AND table")


def test_the_pictures_are_not_sent_again(visit):
    page, messages = visit(), []

    def overhear(message):
        messages.append(message.encode() if isinstance(message, str) else message)

    page.on("websocket", lambda socket: socket.on("framereceived", overhear))
    page.reload()
    expect_iteration(page, 0)
    settle(page)
    assert any(b"--place:" in message for message in messages)
    messages.clear()
    pick(page, "Data set", "Moons")
    expect(page.get_by_text("apart in “Moons”")).to_be_visible()
    assert not any(b"--place:" in message for message in messages)


def test_each_panel_opens_in_view(visit):
    page = visit()
    expect_iteration(page, 0)
    for title in ("Share", "Save and export", "Inspect"):
        page.get_by_role("heading", level=1).scroll_into_view_if_needed()
        open_panel(page, title)
        settle(page)
        page.wait_for_function(
            "document.querySelector('.st-key-open-panel')?.getBoundingClientRect().top"
            " < innerHeight / 2"
        )


def test_a_presenter_has_the_settings_beside_the_stage_and_the_themes(visit):
    page = visit("/?present=true&learning_rate=0.3")
    expect(page.get_by_text(re.compile("XOR table.*Learning rate 0.3"))).to_be_in_viewport()
    press(page, "Settings")
    pick(page, "Data set", "Moons")
    expect(page.get_by_text("Moons · 6 hidden units")).to_be_in_viewport()
    picture = stage(page).bounding_box()
    assert picture["x"] + picture["width"] <= chosen_data_set(page).bounding_box()["x"]
    page.get_by_test_id("stMainMenu").get_by_role("button").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", "dark")


def test_a_tensorflow_link_opens_and_leaves_the_address(visit):
    page = visit("/#activation=relu&dataset=xor&networkShape=4,2")
    expect(page.get_by_text(NOTICE)).to_have_count(1)
    expect(page).to_have_url(re.compile(r"\?dataset=quadrants&activator=relu[^#]*$"))
    press(page, "Step")
    expect_iteration(page, 1)
    data = {"dataset": "quadrants", "size": 500, "noise": 0, "test_share": 0.5}
    network = {"activator": "relu", "hidden_units": (4, 2), "standardize": False}
    expected = engine_loss(1, **data, **network, learning_rate=0.03, batch_size=10)
    assert loss_of(page) == pytest.approx(expected)

    page.evaluate("location.hash = 'dataset=gauss'")
    expect(page).to_have_url(re.compile(r"\?dataset=blobs[^#]*$"))


def test_a_tensorflow_link_is_pasted_and_undone(visit):
    page = visit("/?dataset=moons")
    page.get_by_text("From TensorFlow Playground").click()
    box = page.get_by_role("textbox", name="Paste its link")
    box.fill("https://playground.tensorflow.org/#dataset=spiral")
    box.press("Enter")
    expect(page.get_by_text(NOTICE)).to_be_visible()
    expect(chosen_data_set(page)).to_have_accessible_name("Spiral")
    press(page, "Undo")
    expect(chosen_data_set(page)).to_have_accessible_name("Moons")
