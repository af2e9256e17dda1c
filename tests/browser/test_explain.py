import re

from playwright.sync_api import expect

from tests.browser.driving import (
    download,
    expect_iteration,
    go_to,
    nudge,
    open_panel,
    pick,
    press,
    stage,
)


def working(page):
    return page.locator(".worksheet .working")


def test_the_worksheet_is_walked_edited_and_applied(visit):
    page = visit("/backprop")
    expect(working(page)).to_contain_text("1 × 0.8 + 1 × 0.2")
    expect(page.get_by_role("button", name="Start over")).to_be_disabled()
    page.keyboard.press("ArrowRight")
    expect(working(page)).to_contain_text("0.73106")
    expect(page).to_have_url(re.compile("step=2"))
    weight = page.get_by_role("spinbutton", name="x → h1")
    weight.fill("-0.2")
    weight.press("Enter")
    expect(working(page)).to_contain_text("sigmoid(0)")
    press(page, "Start over")
    expect(weight).to_have_value("0.8")
    press(page, "Apply")
    expect(weight).to_have_value("0.792")
    page.get_by_text("Gradient check").click()
    expect(page.locator(".gradient-check tbody tr")).to_have_count(9)


def test_the_answer_key_downloads(visit):
    page = visit("/backprop")
    assert "0.77438" in download(page, "Answer key to print").read_text(encoding="utf-8")


def test_the_worksheet_takes_the_network_on_screen_and_gives_it_back(visit):
    page = visit("/?dataset=spiral")
    for iteration in (1, 2):
        press(page, "Step")
        expect_iteration(page, iteration)
    go_to(page, "Backprop")
    pick(page, "Network", "From the Train page")
    expect(page.get_by_text("Update 3")).to_be_visible()
    expect(page.locator(".trail li")).to_have_count(13)
    press(page, "Apply")
    expect(page.get_by_text("Update 4")).to_be_visible()
    press(page, "Train from here")
    expect_iteration(page, 3)


def test_the_diagnosis_names_the_fault_and_its_button_cures_it(visit):
    page = visit("/?dataset=circle&hidden_units=2")
    status = page.locator(".stage-status")
    press(page, "Skip to end")
    expect(status).to_have_attribute("data-kind", "too small")
    status.get_by_role("button").click()
    expect(page).to_have_url(re.compile("hidden_units=8"))
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    press(page, "Skip to end")
    expect(status).to_have_attribute("data-kind", "done")


def test_inspect_shows_the_paused_frame(visit):
    page = visit()
    press(page, "Skip to end")
    open_panel(page, "Inspect")
    expect(page.get_by_role("heading", name="Iteration 10,000")).to_be_visible()
    expect(page.locator("[data-chart]")).to_have_count(4)
    page.get_by_role("spinbutton", name="x").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".prediction tbody tr").last).to_contain_text(re.compile(r"XOR 1(99|100)"))


def test_pinned_runs_are_overlaid_with_just_their_differences(visit):
    page = visit("/?dataset=circle")
    press(page, "Pin this run")
    expect(page.get_by_text("Compare 1 pinned")).to_be_visible()
    nudge(page, "Hidden units", "ArrowLeft")
    press(page, "Pin this run")
    page.get_by_text("Compare 2 pinned").click()
    expect(page.locator(".differences tbody tr")).to_have_text(["Hidden units65"])
    expect(page.get_by_text("at 1,000")).to_have_count(2)
    expect(page.locator("[data-chart=overlay] .scatterlayer .trace")).to_have_count(4)


def test_a_sweep_cell_opens_its_run(visit):
    page = visit("/compare")
    expect(page.get_by_text("Trained 175 networks")).to_be_visible()
    cells = page.locator("[data-chart=sweep_chart] .heatmap-label")
    expect(cells).to_have_count(35)
    cells.first.click(force=True)
    expect(stage(page)).to_be_visible()
    expect(page).to_have_url(re.compile(r"learning_rate=0.01&iterations=2000&hidden_units=1"))


def test_a_long_sweep_waits_to_be_started_and_can_be_stopped(visit):
    page = visit("/?dataset=spiral")
    expect_iteration(page, 0)
    go_to(page, "Compare")
    press(page, "Start")
    expect(page.get_by_text(re.compile(r"[1-9]\d*% of 175"))).to_be_visible()
    press(page, "Stop")
    expect(page.get_by_role("button", name="Carry on")).to_be_visible()
    progress = page.get_by_text("% of 175").inner_text()
    page.wait_for_timeout(600)
    assert page.get_by_text("% of 175").inner_text() == progress


def test_seeds_set_the_two_methods_side_by_side(visit):
    page = visit("/compare?view=seeds")
    expect(page.get_by_text(re.compile(r"Standard method: (99|100) of 100 solved"))).to_be_visible()
    expect(page.get_by_text(re.compile(r"article's method: \d of 100 solved"))).to_be_visible()
