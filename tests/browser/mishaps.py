"""What befalls a visitor's page, and the numbers that must be on it afterwards."""

from playwright.sync_api import TimeoutError, expect

from tests.browser.driving import settle

WATCH_SOCKETS = """window.WebSocket = class extends WebSocket {
    constructor(...options) { super(...options); window.socket = this; }
};"""
NUMBERS = r"""() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shown = ".worksheet, .goal, .stage-count, .differences, .heatmap-label";
    return JSON.stringify([
        all(shown).map((node) => node.textContent.match(/[−-]?\d[\d.,]*/g)),
        all("[data-testid=stage]").map(({ dataset }) => (+dataset.loss).toPrecision(10)),
        all("[aria-valuetext]:not([aria-label=Timeline])").map((node) => node.ariaValueText),
    ]);
}"""


def numbers_on(page):
    settle(page)
    return page.evaluate(NUMBERS)


def expect_numbers(page, numbers):
    try:
        page.wait_for_function(f"numbers => ({NUMBERS})() === numbers", arg=numbers)
    except TimeoutError:
        assert page.evaluate(NUMBERS) == numbers
    settle(page)
    expect(page.get_by_test_id("stException")).to_have_count(0)


def wait_for_connection(page, is_connected=True):
    app = expect(page.get_by_test_id("stApp"))
    check = app.to_have_attribute if is_connected else app.not_to_have_attribute
    check("data-test-connection-state", "CONNECTED")


def cut_connection(page):
    """The page needs `WATCH_SOCKETS`."""
    page.evaluate("(window.cutSocket = socket).close()")
    # The page may be back before a busy test sees it gone, so the proof is a new socket.
    page.wait_for_function("socket !== cutSocket && socket.readyState === WebSocket.OPEN")
    wait_for_connection(page)
