import pytest
from playwright.sync_api import expect

from benchmarks.harness import LAPTOP, chromium, find_chromium, serve
from tests.browser.tabs import Tab

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)
# A tab keeps its compiled scripts in memory, not in a cache too, and collects garbage less often.
FLAGS = (
    "--v8-cache-options=none",
    "--js-flags=--no-flush-bytecode --min-semi-space-size=64 --initial-old-space-size=512",
)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip("there is no Chromium on PATH")
    with chromium(*FLAGS) as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with serve() as server:
        yield server


@pytest.fixture(scope="session")
def spare_tabs():
    """By their options."""
    return {}


@pytest.fixture
def visit(browser, server, spare_tabs):
    """Opens a path as a new visitor, with nothing stored. The test fails on any traceback, script
    error or request to another host."""
    tabs, faults = [], []

    def open_page(path="/", **options):
        options = {"viewport": LAPTOP, "reduced_motion": "reduce", **options}
        is_ours = path.startswith("/")
        spare = spare_tabs.pop(repr(options), None) if is_ours else None
        tabs.append(tab := spare or Tab(browser, server, options))
        tab.page.set_default_timeout(PATIENCE_MS)
        tab.page.goto(server.url + path if is_ours else path)
        return tab.page

    yield open_page
    for tab in tabs:
        faults += tab.faults + tab.page.get_by_test_id("stException").all_inner_texts()
        if tab.can_be_wiped() and repr(tab.options) not in spare_tabs:
            tab.wipe()
            spare_tabs[repr(tab.options)] = tab
        else:
            tab.page.context.close()
    assert not faults, "\n".join(faults)
