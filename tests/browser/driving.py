"""What a visitor does on the pages."""

from playwright.sync_api import expect


def stage(page):
    return page.get_by_test_id("stage")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_iteration(page, iteration):
    expect(stage(page)).to_have_attribute("data-iteration", str(iteration))


def iteration_of(page):
    return int(stage(page).get_attribute("data-iteration"))


def play_until(page, iteration):
    press(page, "Play")
    page.wait_for_function(
        "n => +document.querySelector('[data-testid=stage]').dataset.iteration >= n", arg=iteration
    )


def pick(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def nudge(page, label, key="ArrowRight"):
    page.get_by_role("slider", name=label).press(key)


def go_to(page, title):
    page.get_by_test_id("stTopNavLink").filter(has_text=title, visible=True).first.click()


def open_panel(page, title):
    page.locator(".st-key-panel").get_by_text(title, exact=True).click()
