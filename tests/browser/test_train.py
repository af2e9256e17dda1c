import re

import pytest
from playwright.sync_api import expect

from playground.runs.run import Run
from playground.runs.setup import Setup
from tests.browser.driving import (
    PHONE,
    engine_loss,
    expect_iteration,
    go_to,
    iteration_of,
    loss_of,
    nudge,
    pick,
    play_until,
    press,
    settle,
    stage,
)


def pictures(page):
    return page.evaluate(
        """() => [...document.querySelectorAll('.stage canvas')]
            .filter((canvas) => canvas.offsetParent).map((canvas) => canvas.toDataURL())"""
    )


def test_opens_paused_on_xor_and_fits_a_laptop(visit):
    page = visit()
    expect_iteration(page, 0)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(page.locator(".stage-answer")).to_have_count(4)
    box = stage(page).bounding_box()
    assert box["y"] + box["height"] <= 768


def test_playing_lowers_the_loss_and_moves_every_picture_until_paused(visit):
    page = visit()
    expect_iteration(page, 0)
    first_loss, before = loss_of(page), pictures(page)
    play_until(page, 100)
    press(page, "Pause")
    paused_at = iteration_of(page)
    assert loss_of(page) < first_loss / 5
    assert len(before) == 4
    assert all(old != new for old, new in zip(before, pictures(page), strict=True))
    expect(page.locator(".stage-status")).to_have_attribute("data-current", "true")
    assert iteration_of(page) == paused_at


def test_step_scrub_reset_and_skip_show_the_engines_own_numbers(visit):
    page = visit("/?dataset=circle")
    expect_iteration(page, 0)
    expect(stage(page)).to_have_attribute("data-sharp", "true")
    surface = pictures(page)[0]
    press(page, "Skip to end")
    expect_iteration(page, 1000)
    page.get_by_role("slider", name="Timeline").fill("400")
    stop = Run(Setup.of({"dataset": "circle"})).stops[400]
    expect_iteration(page, stop)
    for _ in range(3):
        press(page, "Step")
    expect_iteration(page, stop + 3)
    assert loss_of(page) == pytest.approx(engine_loss(stop + 3, dataset="circle"), rel=1e-9)
    press(page, "Reset")
    expect_iteration(page, 0)
    expect(stage(page)).to_have_attribute("data-sharp", "true")
    assert pictures(page)[0] == surface


def test_a_changed_control_goes_into_the_link_and_a_reload_gives_the_same_run(visit):
    page = visit("/?dataset=spiral&hidden_layers=2&hidden_units=8&seed=3&iterations=300")
    expect_iteration(page, 0)
    pick(page, "Activator", "ReLU")
    expect(page).to_have_url(re.compile("activator=relu"))
    page.reload()
    press(page, "Skip to end")
    expect_iteration(page, 300)
    expected = engine_loss(300, dataset="spiral", seed=3, activator="relu", iterations=300)
    assert loss_of(page) == pytest.approx(expected, rel=1e-9)


def test_a_change_restarts_and_keeps_the_previous_curve(visit):
    page = visit()
    press(page, "Skip to end")
    expect_iteration(page, 10_000)
    expect(page.locator(".stage-status")).to_contain_text("10,000")
    nudge(page, "Hidden units")
    expect_iteration(page, 0)
    expect(page.locator(".stage-legend")).to_contain_text("previous run")
    pick(page, "Data set", "Moons")
    expect(page.locator(".stage-legend")).to_have_text("trainingtest")


def test_switching_data_set_while_playing_touches_no_other_control(visit):
    page = visit()
    play_until(page, 20)
    pick(page, "Data set", "Spiral")
    expect(page.locator(".stage-count")).to_contain_text("of 3,000")
    press(page, "Pause")
    assert page.url.endswith("/?dataset=spiral")


def test_streamlit_does_not_rerun_while_a_run_plays(visit, server):
    page, asked = visit("about:blank"), []

    def overhear(socket):
        if "/_stcore/" in socket.url:
            socket.on("framesent", lambda message: asked.append(message))

    page.on("websocket", overhear)
    page.goto(f"{server.url}/?dataset=circle&iterations=200")
    expect_iteration(page, 0)
    settle(page)
    assert asked, "Streamlit's requests were not overheard"
    asked.clear()
    press(page, "Play")
    expect_iteration(page, 200)
    settle(page)
    assert not asked


def test_units_are_typed_for_each_layer(visit):
    page = visit()
    page.get_by_test_id("stExpander").get_by_text("Network", exact=True).click()
    box = page.get_by_role("textbox", name="Units in each layer")
    for typed, link in (
        ("8 4, 2", "hidden_units=8%2C4%2C2&hidden_layers=3"),
        ("5", "hidden_units=5"),
    ):
        box.fill(typed)
        box.press("Enter")
        expect(page).to_have_url(re.compile(f"{link}$"))


def test_bad_values_in_a_link_fall_back_with_a_notice(visit):
    page = visit("/?learning_rate=abc&hidden_units=0&dataset=[x](http://example.com):smile:")
    expect_iteration(page, 0)
    expect(page.get_by_test_id("stAlert")).to_have_count(3)
    expect(page.get_by_test_id("stAlert").locator("a, img")).to_have_count(0)
    assert loss_of(page) == pytest.approx(engine_loss(0))


def test_the_run_survives_a_visit_to_another_page(visit):
    page = visit("/?dataset=moons&seed=2")
    play_until(page, 30)
    press(page, "Pause")
    paused_at = iteration_of(page)
    go_to(page, "Softmax")
    expect(stage(page)).to_have_count(0)
    go_to(page, "Train")
    expect_iteration(page, paused_at)
    expect(page).to_have_url(re.compile(r"dataset=moons&seed=2"))


def test_a_diverging_run_stops_and_says_why(visit):
    page = visit("/?dataset=sine&optimizer=sgd&learning_rate=1&batch_size=1&hidden_units=8")
    press(page, "Skip to end")
    expect(page.locator(".stage-status")).to_contain_text(re.compile("diverged", re.IGNORECASE))
    assert 0 < iteration_of(page) < 1500
    expect(stage(page)).not_to_contain_text("NaN")


def test_hover_gives_a_weight_and_a_bias(visit):
    page = visit()
    expect_iteration(page, 0)
    heatmaps = page.locator(".stage-weights canvas")
    heatmaps.hover(position={"x": 50, "y": 30})
    weight = Run(Setup.of({})).mind_at(0).weights[0][0, 0]
    expect(page.locator(".stage-tip")).to_contain_text(f"weight {weight:.4g}".replace("-", "−"))
    heatmaps.hover(position={"x": 50, "y": 120})
    expect(page.locator(".stage-tip")).to_contain_text("bias 0")


def test_the_numbers_stay_after_a_tap_until_the_next(visit):
    page = visit(**PHONE)
    expect_iteration(page, 0)
    page.get_by_test_id("surface").tap()
    settle(page)
    expect(page.locator(".stage-tip")).to_be_visible()
    expect(page.locator(".stage-tip")).to_contain_text("probability")
    page.locator(".stage-count").tap()
    expect(page.locator(".stage-tip")).to_be_hidden()


def test_the_loss_chart_gives_its_numbers_and_zooms(visit):
    page = visit("/?dataset=moons&activator=relu&learning_rate=30")
    press(page, "Skip to end")
    expect_iteration(page, 2000)
    chart = page.get_by_role("img", name="Loss against iteration")
    chart.hover(position={"x": 53, "y": 60})
    loss = engine_loss(0, dataset="moons", activator="relu", learning_rate=30)
    expect(page.locator(".stage-tip")).to_contain_text(f"iteration 0training loss {loss:.4g}")
    ends = [{"x": x, "y": 60} for x in (140, 220)]
    chart.drag_to(chart, source_position=ends[0], target_position=ends[1])
    chart.hover(position={"x": 53, "y": 60})
    expect(page.locator(".stage-tip")).to_contain_text(re.compile(r"iteration [1-9]\d*tr"))
    expect(page.get_by_role("button", name="Whole run")).to_be_visible()
    press(page, "Reset")
    expect(page.get_by_role("button", name="Whole run")).to_be_hidden()


def test_plotly_is_fetched_again_if_it_fails(browser, server):
    page = browser.new_page()
    page.route("**/plotly.min.js", lambda route: route.abort(), times=1)
    page.goto(f"{server.url}/softmax")
    expect(page.locator("[data-chart]")).to_be_visible()
    page.close()
