import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from playground.lessons.catalogue import find_lessons
from playground.lessons.lesson import STEPS
from tests.browser.driving import (
    PHONE,
    SEVEN,
    engine_loss,
    expect_iteration,
    loss_of,
    nudge,
    press,
    settle,
    stage,
    write,
)

LESSONS = find_lessons()[0]


def expect_step(page, step):
    expect(page.locator(".lesson-trail [aria-current]")).to_have_text(step.title())


def click(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_whole_lesson(visit):
    page = visit("/lessons?lesson=xor")
    expect(page.get_by_test_id("setup")).to_contain_text("4 examples")
    expect(stage(page)).to_have_count(0)
    expect(page.locator("h1")).not_to_contain_text("hidden layer")
    click(page, "unsure of every row")
    expect(page.get_by_role("button", name="● It ends up")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"lessons\?lesson=xor&step=run$"))
    press(page, "Skip to end")
    expect(page.locator(".stage-answer")).to_have_text(["0.500"] * 4)
    expect(page.locator(".stage-weights, .stage-loss")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("You predicted it")).to_be_visible()
    expect(page.locator(".st-key-claims")).to_contain_text("The loss stays at 0.6931")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".goal")).to_contain_text("(now 8)")
    press(page, "Skip to end")
    expect(page.locator(".goal")).to_contain_text("✓ Loss")
    expect(page.locator(".goal")).to_have_attribute("data-solved", "false")
    nudge(page, "Hidden units", "Home")
    expect(page.locator(".goal")).to_contain_text("(now 1)")
    nudge(page, "Hidden units")
    expect(page.locator(".goal")).to_contain_text("(now 2)")
    press(page, "Skip to end")
    expect(page.locator(".goal")).to_contain_text("Solved!")
    page.keyboard.press("ArrowLeft")
    expect_step(page, "explain")
    expect(page).to_have_url(re.compile("step=explain$"))  # the address is written last
    settle(page)
    page.go_back()
    expect_step(page, "challenge")


@pytest.mark.parametrize(
    ("name", "claim", "end"),
    [("learning-rate", "Rate 1", 300), ("gradient-descent", "Rate 0.1", 300), ("twins", "32", 34)],
)
def test_a_claim_plays_and_leaves_the_visitors_run_as_it_was(visit, name, claim, end):
    page = visit(f"/lessons?lesson={name}&step=run")
    frame = page.locator(".stage")
    press(page, "Step")
    expect(frame).to_have_attribute("data-iteration", "1")
    settle(page)
    click(page, "Next")
    page.locator(".st-key-claims button:visible", has_text=claim).first.click()
    expect(frame).to_have_attribute("data-iteration", str(end), timeout=60_000)
    if LESSONS[name].kind == "train":
        assert loss_of(page) == pytest.approx(engine_loss(end, **LESSONS[name].claims[1].chosen))
    click(page, "Back to my run")
    expect(frame).to_have_attribute("data-iteration", "1")
    expect(page.locator(".stage-play")).to_have_text("Play")


def test_a_solution_is_offered_after_a_try_and_solves_nothing_by_itself(visit):
    page = visit("/lessons?lesson=learning-rate&step=challenge")
    goal, offer = page.locator(".goal"), page.get_by_role("button", name="Show a solution")
    click(page, "Hint")
    expect(page.get_by_text("The quickest rate")).to_be_visible()
    page.keyboard.press("Escape")
    expect(offer).to_have_count(0)
    nudge(page, "Learning rate", "ArrowLeft")
    offer.click()
    expect(goal).to_contain_text("A solution. Learning rate: 3")
    expect_iteration(page, 30)
    expect(goal).to_contain_text("✓ Accuracy")
    click(page, "Back to my run")
    expect(page.get_by_test_id("stSliderThumbValue")).to_have_text("0.03")
    expect(goal).to_have_attribute("data-solved", "false")


def test_a_race_is_judged_on_the_frame_on_screen(visit):
    page = visit("/lessons?lesson=optimizers&step=challenge")
    nudge(page, "Learning rate")
    expect(page.get_by_text("At 0.05,")).to_be_visible()
    nudge(page, "Learning rate")
    expect(page.get_by_text("At 0.1,")).to_be_visible()
    expect(page.locator(".goal")).to_have_attribute("data-solved", "false")
    expect(page.locator(".descent-start")).to_be_hidden()
    press(page, "Skip to end")
    expect(page.locator(".goal")).to_contain_text("Solved!")


def test_the_first_hour_ends_by_reading_a_drawing(visit):
    page = visit("/lessons?lesson=handwriting&step=run")
    press(page, "Skip to end")
    expect_iteration(page, 1500)
    write(page, SEVEN)
    expect(page.locator(".stage-bars > div").nth(7)).to_contain_text(re.compile(r"(9\d|100)\.\d%"))


def test_a_link_from_the_worksheets_challenge_keeps_its_rate(visit):
    lesson = LESSONS["backpropagation"]
    page = visit(f"/{lesson.experiment.address(lesson.solution)}")
    expect(page.locator(".worksheet")).to_contain_text("learning rate 10")


def walk(page, forward):
    """Through every step of every lesson, and on the way through the worksheet's."""
    for lesson in LESSONS.values():
        for step in STEPS:
            expect_step(page, step)
            expect(page.locator("h1")).to_have_text(
                lesson.teaser if step == "predict" else lesson.title
            )
            settle(page)
            yield lesson, step
            for count in range(2, 11) if (lesson.kind, step) == ("backprop", "run") else ():
                forward()
                expect(page.locator(".worksheet h2")).to_contain_text(f"{count}. ")
            forward()
        if lesson.title in ("Reading your handwriting", "The twins"):
            expect(page.locator("h1")).to_have_text(f"{lesson.course}: the end")
            settle(page)
            forward()


def test_a_clicker_walks_both_courses_and_every_step_fits_a_projector(visit):
    page = visit("/lessons?present=true&lesson=what-for")
    for _ in walk(page, lambda: page.keyboard.press("PageDown")):
        expect(page.locator(".st-key-lesson")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".st-key-experiment")).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("name", ["xor", "overfitting", "handwriting", "optimizers", "twins"])
def test_play_and_all_of_the_pictures_share_a_phones_screen(visit, name):
    page = visit(f"/lessons?lesson={name}&step=run", **PHONE)
    page.get_by_role("button", name="Step").tap()
    expect(page.locator(".stage")).to_have_attribute("data-iteration", "1")
    pictures = page.locator(".stage canvas:visible")
    expect(pictures.first).to_be_in_viewport(ratio=0.99)
    page.locator(".stage-play").evaluate("play => play.scrollIntoView()")
    for picture in pictures.all():
        expect(picture).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_maps_caption_is_true_in_both_themes(visit, theme):
    setup = visit("/lessons?lesson=gradient-descent", color_scheme=theme).get_by_test_id("setup")
    expect(setup).to_contain_text("lowest at +, and bluer is higher")
    picture = Image.open(BytesIO(setup.locator("svg").screenshot())).convert("RGB")
    whole, cross = setup.locator("svg").bounding_box(), setup.get_by_text("+").first.bounding_box()
    x, y = cross["x"] - whole["x"] + cross["width"] / 2, cross["y"] - whole["y"]
    uphill = [picture.getpixel((int(x) + step, int(y))) for step in (0, 40, 200)]
    low, middle, high = (blue - red for red, _, blue in uphill)
    assert low < middle < high


@pytest.mark.parametrize("name", ["softmax", "max-trick", "xor"])
def test_nothing_looks_like_success_beside_an_unmet_goal(visit, name):
    page = visit(f"/lessons?lesson={name}&step=challenge")
    expect(page.locator(".goal")).to_have_attribute("data-met", "false")
    if name == "xor":
        press(page, "Skip to end")
    praise = page.locator(".softmax-verdict, .stage-status", has_text=re.compile("Right|Done"))
    expect(praise).to_have_count(1)
    expect(praise).to_be_hidden()
