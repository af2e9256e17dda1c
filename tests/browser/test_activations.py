import re

from playwright.sync_api import expect

from tests.browser.driving import choose, nudge, table


def test_the_probe_reads_each_activator_and_marks_flat_slopes(visit):
    page = visit("/activations")
    probed = table(page, "The activators at the probe")
    expect(probed.locator("tbody tr").first).to_contain_text("0.7616")
    nudge(page, "Probe", "Home")
    expect(probed.locator("mark")).to_have_count(4)
    expect(page).to_have_url(re.compile("z=-6"))
    expect(page.locator("[data-chart]")).to_have_count(3)


def test_the_textbook_slopes_overflow_in_the_chosen_precision(visit):
    page = visit("/activations")
    choose(page, "float64")
    expect(page.get_by_text("NaN beyond z = 354.9")).to_be_visible()
    expect(table(page, "The slope of tanh").locator("mark")).to_have_text(["inf", "NaN"] * 2)
