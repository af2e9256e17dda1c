"""An impatient visitor, who never waits for the page to answer."""

import contextlib
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from playwright.sync_api import TimeoutError, expect

from playground.experiment.links import read_link
from playground.experiment.setup import PAGE_SETTINGS, Setup
from playground.ui.setup_controls import LABELS
from playground.ui.site import PAGES
from tests.browser.driving import (
    engine_loss,
    expect_iteration,
    go_to,
    loss_of,
    nudge,
    open_panel,
    pick,
    press,
    stage,
)

MOVES = 30
SLIDERS = ("learning_rate", "iterations", "hidden_units", "hidden_layers")


def wander(page, random):
    def any_of(*options):
        return options[random.integers(len(options))]

    def elsewhere_and_back():
        go_to(page, any_of(*PAGES.values()))
        page.wait_for_timeout(any_of(0, 100, 600))
        go_to(page, "Train")

    def back():
        if page.evaluate("navigation.canGoBack"):
            page.evaluate("history.back()")
            page.wait_for_timeout(any_of(0, 300))
            go_to(page, "Train")

    any_of(
        lambda: page.locator(".stage-play").click(),
        lambda: page.locator(".stage-play").dblclick(),
        lambda: press(page, any_of("Step", "Reset", "Skip to end")),
        lambda: page.get_by_role("slider", name="Timeline").press(any_of("PageUp", "PageDown")),
        *[
            lambda: nudge(
                page, PAGE_SETTINGS[any_of(*SLIDERS)].label, any_of("ArrowLeft", "ArrowRight")
            )
        ]
        * 3,
        lambda: pick(page, "Activator", any_of("ReLU", "sigmoid", "tanh")),
        lambda: pick(page, "Data set", any_of("Spiral", "Moons", "Sine curve", "XOR table")),
        lambda: open_panel(page, any_of("Inspect", "Save and export", "Share")),
        elsewhere_and_back,
        back,
        page.reload,
    )()


@pytest.mark.parametrize("seed", range(3))
def test_after_a_random_walk_the_stage_the_controls_and_the_link_agree(visit, seed):
    page, random = visit(), np.random.default_rng(seed)
    expect_iteration(page, 0)
    page.set_default_timeout(4000)
    for _ in range(MOVES):
        with contextlib.suppress(TimeoutError):  # a list may close as the page moves under it
            wander(page, random)
        page.wait_for_timeout(float(random.choice([0, 0, 50, 400])))
        assert not page.get_by_test_id("stException").all_inner_texts()
    page.set_default_timeout(30_000)
    page.keyboard.press("Escape")
    go_to(page, "Train")
    expect(stage(page)).to_be_visible()
    page.wait_for_timeout(1500)

    chosen, _ = read_link(dict(parse_qsl(urlsplit(page.url).query)), has_own_data=False)
    setup = Setup.of(chosen)
    activator = LABELS["activator"].get(setup.network.activator, setup.network.activator)
    expect(page.get_by_role("combobox", name="Data set")).to_have_value(setup.source.title)
    expect(page.get_by_role("combobox", name="Activator")).to_have_value(activator)
    for name in SLIDERS:
        slider = page.get_by_test_id("stSlider").filter(has_text=PAGE_SETTINGS[name].label)
        shown = slider.get_by_test_id("stSliderThumbValue").inner_text().replace(",", "")
        assert float(shown) == setup.values[name], name
    press(page, "Reset")
    press(page, "Step")
    expect_iteration(page, 1)
    assert loss_of(page) == pytest.approx(engine_loss(1, **chosen))
