from playwright.sync_api import expect

from benchmarks.harness import LAPTOP, PLAIN_SCRIPT, serve

FETCHED = "performance.getEntriesByType('resource').map((file) => [file.name, file.transferSize])"
SIGN = "(place) => getComputedStyle(place, '::before').content"


def test_the_first_screen_needs_no_plotly_or_icon_font_and_its_scripts_are_kept(browser, server):
    with browser.new_context(viewport=LAPTOP) as visitor:
        visits = []
        for _ in range(2):
            page = visitor.new_page()
            page.goto(server.url)
            page.wait_for_selector("[data-iteration]")
            expect(page.get_by_text("Forget my work")).to_be_visible()
            visits.append(dict(page.evaluate(FETCHED)))
    first, second = visits
    assert not [name for name in first if "plotly.min" in name or "MaterialSymbols" in name]
    assert {size for name, size in second.items() if name.endswith(".js") and name in first} == {0}


def test_a_sign_shows_until_the_kept_work_and_the_stage_have_come(browser, server):
    with browser.new_page(viewport=LAPTOP) as page:
        held = {}
        page.route("**/storage.js", lambda route: held.update(kept=route))
        page.route("**/stage/web/view.js", lambda route: held.update(stage=route))
        page.goto(server.url, wait_until="commit")
        for script, place in (("kept", ".loading"), ("stage", ".st-key-stage")):
            expect(page.locator(place)).to_be_visible()
            assert "Loading" in page.locator(place).evaluate(SIGN)
            held[script].continue_()
        page.wait_for_selector("[data-iteration]")
        assert page.locator(".st-key-stage").evaluate(SIGN) == "none"


def test_the_plain_script_shows_the_stage_and_charts(browser):
    with serve(command=PLAIN_SCRIPT, base="nn") as server, browser.new_page() as page:
        page.goto(server.url)
        page.wait_for_selector("[data-iteration]")
        page.get_by_role("link", name="Activations").click()
        page.wait_for_selector(".js-plotly-plot")
