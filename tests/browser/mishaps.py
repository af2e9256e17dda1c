"""What befalls a visitor's page, and the numbers that must be on it afterwards."""

from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from urllib.parse import urljoin

from playwright.sync_api import TimeoutError, expect

from benchmarks.harness import free_port, serve
from tests.browser.driving import press, settle

# A page has two sockets: Streamlit's `stream` and our `channel`.
WATCH_SOCKETS = """window.sockets = {};
window.WebSocket = class extends WebSocket {
    constructor(...options) { super(...options); sockets[this.url.split("/").pop()] = this; }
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
        assert (now := page.evaluate(NUMBERS)) == numbers, f"{now} at {page.url}, not {numbers}"
    settle(page)
    expect(page.get_by_test_id("stException")).to_have_count(0)


def wait_for_connection(page, is_connected=True):
    app = expect(page.get_by_test_id("stApp"))
    check = app.to_have_attribute if is_connected else app.not_to_have_attribute
    check("data-test-connection-state", "CONNECTED")
    expect(page.locator(".connection-state")).to_be_visible(visible=not is_connected)


def cut_connection(page, names=("stream", "channel")):
    """The page needs `WATCH_SOCKETS`."""
    page.evaluate(
        "names => (window.cut = names.map((n) => sockets[n])).map((s) => s.close())", names
    )
    # The page may be back before a busy test sees it gone, so the proof is new sockets.
    page.wait_for_function("""Object.values(sockets)
        .every((socket) => !cut.includes(socket) && socket.readyState === WebSocket.OPEN)""")
    wait_for_connection(page)


def leave_site(page):
    """Go to a page that runs none of our scripts, but from which the storage can be read."""
    page.goto(urljoin(page.url, "/_stcore/health"))


def new_tab(page, path):
    other = page.context.new_page()
    other.goto(urljoin(page.url, path))
    return other


def stored(page):
    """All the text in this tab's and this browser's storage, and the names of the blobs."""
    return page.evaluate("""async () => {
        const opening = indexedDB.open("neural-playground");
        await new Promise((done) => (opening.onsuccess = done));
        const keys = opening.result.transaction("blobs").objectStore("blobs").getAllKeys();
        await new Promise((done) => (keys.onsuccess = done));
        opening.result.close();
        return JSON.stringify([localStorage, sessionStorage, keys.result]);
    }""")


def wait_until_kept(page, words):
    page.wait_for_function("words => JSON.stringify(localStorage).includes(words)", arg=words)


def forget(page):
    press(page, "Forget my work")
    with page.expect_event("load"):
        press(page, "Forget it all")


@contextmanager
def restartable_server(*options):
    """Yield a server with `stop` and `start`. Each waits until the pages given it have noticed."""
    port = free_port()
    with ExitStack() as serving:

        def start(*pages):
            url = serving.enter_context(serve(*options, port=port)).url
            for page in pages:
                wait_for_connection(page)
                settle(page)
            return url

        def stop(*pages):
            serving.close()
            for page in pages:
                wait_for_connection(page, False)

        yield SimpleNamespace(url=start(), start=start, stop=stop)
