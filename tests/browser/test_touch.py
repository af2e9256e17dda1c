"""Each gesture on the stage, checked against Mind."""

import json
import re
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from playground import Mind
from playground.runs.setup import Setup
from tests.browser.driving import PHONE, expect_iteration, loss_of, press, settle, stage

ROWS, ANSWERS = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def opening_mind():
    mind = Mind(**vars(Setup.of({}).settings) | {"iterations": 1})
    mind.encode(ROWS, ANSWERS)
    return mind


def opened(visit, **options):
    page = visit(**options)
    expect_iteration(page, 0)
    settle(page)
    return page


def picture(page, name):
    return page.get_by_role("img", name=name)


def changes_in(page):
    return dict(parse_qsl(urlsplit(page.url).query))["changes"]


def expect_loss(page, mind):
    page.wait_for_function(
        "loss => Math.abs(document.querySelector('.stage')?.dataset.loss - loss) < 1e-9",
        arg=mind.loss(ROWS, ANSWERS),
    )


def tab_to(page, name):
    page.keyboard.press("Shift")  # so that the focus counts as the keyboard's
    picture(page, name).focus()


def spot_named(page, name, words, *keys):
    """The middle of what the keys lead to, on the page."""
    tab_to(page, name)
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator(".stage-tip")).to_contain_text(words)
    box = page.locator(".stage-cursor:visible").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def first_weight(page):
    return spot_named(
        page, "heatmap", "input x → hidden unit 1", *["ArrowLeft"] * 5, *["ArrowUp"] * 3
    )


def test_a_dragged_weight_shows_at_once_and_training_carries_on_from_it(visit):
    page, mind = opened(visit), opening_mind()
    x, y = first_weight(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 90, steps=3)
    value = float(page.locator(".stage-editor [type=number]").input_value())
    assert value == pytest.approx(mind.weights[0][0, 0] + 1.5, abs=0.01)
    mind.state.parameters[0] = value
    expect_loss(page, mind)
    assert "changes" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile("changes="))
    assert changes_in(page) == f"0:w0:{value}"
    press(page, "Step")
    expect_loss(page, mind.learn(ROWS, ANSWERS))


@pytest.mark.parametrize("by", ["keyboard", "touch"])
def test_a_typed_weight(visit, by):
    page, mind = opened(visit, **(PHONE if by == "touch" else {})), opening_mind()
    spot = first_weight(page)
    page.touchscreen.tap(*spot) if by == "touch" else page.keyboard.press("Enter")
    box = page.get_by_role("spinbutton", name="input x → hidden unit 1: weight")
    box.fill("-2.25")
    box.press("Enter")
    expect(page).to_have_url(re.compile("changes=0%3Aw0%3A-2.25"))
    mind.state.parameters[0] = -2.25
    expect_loss(page, mind)
    page.keyboard.press("Space")
    expect(page.locator(".stage-play")).to_have_text("Pause")


def test_a_neuron_is_shown_large_and_switched_off_and_on(visit):
    page, mind = opened(visit), opening_mind()
    surface = picture(page, "What the network predicts")
    before = surface.evaluate("canvas => canvas.toDataURL()")
    spot = spot_named(page, "neurons and weights", "hidden unit 2")
    expect(page.locator(".stage-surface .stage-caption")).to_contain_text("hidden unit 2")
    assert surface.evaluate("canvas => canvas.toDataURL()") != before
    page.mouse.click(*spot)
    press(page, "Switch off")
    mind.network.weights(mind.state.parameters)[1][1] = 0
    expect_loss(page, mind)
    expect(page).to_have_url(re.compile("h1.2%3Aoff"))
    page.mouse.click(*spot)
    press(page, "Switch on")
    expect_loss(page, opening_mind())


def test_a_weight_that_leaves_a_neuron_that_is_off_cannot_be_changed(visit):
    page = visit("/?changes=0:h1.1:off")
    expect_iteration(page, 0)
    spot_named(page, "heatmap", "hidden unit 1 → output", *["ArrowRight"] * 5, *["ArrowUp"] * 4)
    page.keyboard.press("Enter")
    page.keyboard.type("3\n")
    expect(page.get_by_text("Switch it on first")).to_be_visible()
    assert changes_in(page) == "0:h1.1:off"


def test_the_buttons_of_six_layers_do_not_overlap_on_a_phone(visit):
    page = visit("/?dataset=spiral&hidden_layers=6", **PHONE)
    expect_iteration(page, 0)
    boxes = [button.bounding_box() for button in page.locator(".stage-sizers button").all()]
    assert len(boxes) == 12
    assert all(left["x"] + left["width"] <= right["x"] for left, right in pairwise(boxes))


def test_the_probe_gives_each_neurons_value(visit):
    page, mind = opened(visit), opening_mind()
    network = picture(page, "neurons and weights")
    picture(page, "What the network predicts").hover()
    expect(network).to_have_attribute("data-probed", re.compile(r"^\["))
    point, hidden, outputs = json.loads(network.get_attribute("data-probed"))
    np.testing.assert_allclose(outputs, mind.predict(point))
    np.testing.assert_allclose(hidden, np.tanh((2 * np.array(point) - 1) @ mind.weights[0]))


def test_units_and_layers_are_added_on_the_diagram(visit):
    page = opened(visit)
    for button, link in (
        ("Add a layer", "hidden_layers=2"),
        ("Add a unit in hidden 2", "hidden_units=3%2C4&hidden_layers=2"),
        ("Remove a unit in hidden 1", "hidden_units=2%2C4&hidden_layers=2"),
        ("Remove a layer", "hidden_units=2"),
    ):
        run = stage(page).get_attribute("data-run")
        press(page, button)
        expect(page).to_have_url(re.compile(rf"\?{link}$"))
        expect(stage(page)).not_to_have_attribute("data-run", run)
    mind = Mind(**vars(Setup.of({"hidden_units": 2}).settings))
    mind.encode(ROWS, ANSWERS)
    assert loss_of(page) == pytest.approx(mind.loss(ROWS, ANSWERS))


@pytest.mark.parametrize("keys", [["Backspace", "Enter"], ["Escape"]])
def test_an_edit_that_is_given_up_leaves_the_frame_as_it_was(visit, keys):
    page, mind = opened(visit), opening_mind()
    page.mouse.click(*first_weight(page))
    page.keyboard.type("7")
    page.wait_for_function(
        "loss => Math.abs(document.querySelector('.stage').dataset.loss - loss) > 1e-3",
        arg=mind.loss(ROWS, ANSWERS),
    )
    for key in keys:
        page.keyboard.press(key)
    expect_loss(page, mind)
    settle(page)
    assert "changes" not in page.url
