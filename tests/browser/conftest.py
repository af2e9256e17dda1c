import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.harness import LAPTOP, chromium, find_chromium, serve

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with serve() as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens a path as a new visitor. The test fails on any traceback, script error or request
    to another host."""
    pages, faults = [], []

    def on_request(request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            faults.append(f"request to {request.url}")

    def on_console(message):
        # Streamlit finds its base path by trying /<page>/_stcore/… first, which is a 404.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            faults.append(f"{message.text} at {message.location['url']}")

    def open_page(path="/", **options):
        page = browser.new_context(**{"viewport": LAPTOP, **options}).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", on_request)
        page.on("console", on_console)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(server.url + path if path.startswith("/") else path)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
    assert not faults, "\n".join(faults)
