import re

import pytest
from playwright.sync_api import expect

from playground.charts.number_text import in_full
from playground.pages.softmax.comparison import compare
from playground.pages.softmax.twins import trained_twins
from tests.browser.driving import choose, drag, go_to, nudge, press, settle, table

ARTICLE = ["0.1142", "0.84379", "0.04201"]


def probabilities(page, side):
    return table(page, f"{side} softmax").locator("tbody .barred")


def logit_box(page):
    return page.get_by_role("textbox", name="Logits")


def type_logits(page, text):
    logit_box(page).fill(text)
    logit_box(page).press("Enter")


def chart(page, name):
    return page.locator(f"[data-chart={name}]")


def test_the_shift_breaks_the_naive_side_alone(visit):
    page = visit("/softmax")
    expect(probabilities(page, "Naive")).to_have_text(ARTICLE)
    expect(page.get_by_text("misprints")).to_have_count(0)
    nudge(page, "Shift", "End")
    expect(probabilities(page, "Naive")).to_have_text(["NaN"] * 3)
    expect(table(page, "Naive softmax").locator("mark")).to_have_text(["inf"])
    expect(probabilities(page, "Max trick")).to_have_text(ARTICLE)

    expect(page).to_have_url(re.compile(r"shift=146$"))
    page.reload()
    expect(probabilities(page, "Naive")).to_have_text(["NaN"] * 3)
    choose(page, "float64")
    expect(probabilities(page, "Naive")).to_have_text(ARTICLE)
    nudge(page, "Shift", "End")
    expect(probabilities(page, "Naive")).to_have_text(["NaN"] * 3)


def test_the_tables_follow_a_drag_and_the_address_its_release(visit):
    page = visit("/softmax")
    expect(probabilities(page, "Naive")).to_have_text(ARTICLE)
    settle(page)
    slider = page.get_by_role("slider", name="Shift")
    box = slider.bounding_box()
    slider.hover()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=10)
    expect(probabilities(page, "Naive")).to_have_text(["NaN"] * 3)
    assert "shift" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"shift=146$"))
    choose(page, "3, 5, 2")
    expect(slider).to_have_attribute("aria-valuetext", "0")
    expect(page.get_by_text("misprints")).to_contain_text("McCaffrey")


def test_one_click_shows_a_silent_failure(visit):
    page = visit("/softmax?shift=7&scale=2")
    choose(page, "Only the sum overflows")
    expect(probabilities(page, "Naive")).to_have_text(["0", "0"])
    expect(logit_box(page)).to_have_value("88.5, 88.5")
    choose(page, "Plausible but wrong")
    expect(probabilities(page, "Naive")).to_have_text(["0.8", "0.2"])
    expect(page.get_by_text("Silently wrong")).to_be_visible()
    go_to(page, "Train")
    expect(logit_box(page)).to_have_count(0)
    go_to(page, "Softmax")
    expect(logit_box(page)).to_have_value("-102, -103")


def test_bad_logits_are_explained_and_nothing_is_lost(visit):
    page = visit("/softmax")
    type_logits(page, "3, <b>*five*</b>")
    expect(page.get_by_text("'<b>*five*</b>' is not a number")).to_be_visible()
    expect(logit_box(page)).to_have_value("3, <b>*five*</b>")
    expect(probabilities(page, "Naive")).to_have_text(ARTICLE)
    type_logits(page, "[0\n0;\n−inf]")
    expect(probabilities(page, "Naive")).to_have_text(["0.5", "0.5", "0"])
    expect(page.get_by_text("is not a number")).to_have_count(0)


def test_a_bad_link_falls_back_with_notices(visit):
    page = visit("/softmax?logits=1,x&temperature=0&shift=nan&dtype=float8&iteration=-1")
    expect(page.get_by_text("The default is used instead")).to_have_count(5)
    expect(probabilities(page, "Naive")).to_have_text(ARTICLE)


def test_a_click_on_the_error_chart_sets_the_shift(visit):
    page = visit("/softmax")
    plot = chart(page, "softmax-error").locator(".nsewdrag")
    plot.scroll_into_view_if_needed()
    near_the_right = {"x": 0.95 * plot.bounding_box()["width"], "y": 50}
    plot.hover(position=near_the_right, force=True)
    expect(page.locator(".hoverlayer")).to_contain_text("NaN")
    plot.click(position=near_the_right, force=True)
    expect(probabilities(page, "Naive")).to_have_text(["NaN"] * 3)


@pytest.mark.parametrize("dtype", ["float16", "float32"])
def test_the_twins_failing_row_opens_in_the_table(visit, dtype):
    naive = trained_twins(dtype, 3).naive
    page = visit(f"/softmax?view=training&twins={dtype}&seed=3")
    twins = page.get_by_test_id("twins")
    expect(twins).to_have_attribute("data-iteration", "0")
    expect(twins).to_be_in_viewport(ratio=0.99)
    press(page, "Step")
    expect(page).to_have_url(re.compile("iteration=1"))
    page.keyboard.press("Space")
    expect(twins).to_have_attribute("data-iteration", str(2 * naive.last), timeout=60_000)
    expect(page.get_by_text(f"dies at iteration {naive.last}")).to_be_in_viewport()

    press(page, "Open the failing row in the table above")
    logits = compare(naive.failing_row()[1], dtype).naive.working.logits
    cells = table(page, "Naive softmax").locator("tbody td:nth-child(2)")
    expect(cells).to_have_text([in_full(logit) for logit in logits])
    expect(table(page, "Naive softmax").locator("mark")).to_have_text(["inf"])
    expect(logit_box(page)).to_be_in_viewport()


def test_the_limits_and_the_code(visit):
    page = visit("/softmax?view=limits&dtype=float16")
    example = page.get_by_role("group", name="An example in float16")
    expect(example.locator("tbody tr").last.locator("td")).to_have_text(["−inf"] * 2 + ["−18"] * 2)
    choose(page, "Two logits become one")
    expect(table(page, "Max trick softmax").locator("mark")).to_have_text(["2048"])
    choose(page, "The code")
    expect(page.get_by_text("def max_trick_steps")).to_be_visible()


@pytest.mark.parametrize(("slider", "share"), [("Shift", 0.83), ("Scale", 1), ("Temperature", 0)])
def test_a_dragged_value_stays_when_its_sliders_range_shrinks(visit, slider, share):
    page = visit("/softmax?scale=1")
    expect(probabilities(page, "Naive")).to_have_text(ARTICLE)
    settle(page)  # the sliders move while the page is being laid out
    drag(page.get_by_role("slider", name=slider), share)
    expect(page).to_have_url(re.compile(f"{slider.lower()}=(?!1(&|$))"))
    value = page.get_by_role("slider", name=slider).get_attribute("aria-valuetext")
    choose(page, "float16")
    expect(page).to_have_url(re.compile("float16"))
    expect(table(page, "Naive softmax").locator("mark").first).to_have_text("inf")
    expect(page.get_by_role("slider", name=slider)).to_have_attribute("aria-valuetext", value)


def test_a_lessons_tables_follow_a_key_that_is_held(visit):
    page = visit("/lessons?lesson=max-trick&step=run")
    expect(probabilities(page, "Naive")).to_have_text(ARTICLE)
    page.get_by_role("slider", name="Shift").focus()
    page.keyboard.down("End")
    expect(probabilities(page, "Naive")).to_have_text(["NaN"] * 3)
    page.keyboard.up("End")
    choose(page, "float64")
    expect(probabilities(page, "Naive")).to_have_text(ARTICLE)
