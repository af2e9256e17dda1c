"""The site where hosts put it: under a base path, and behind their proxies."""

import random
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks.harness import LAPTOP, ROOT, free_port, serve, wait_until_healthy
from playground.files import load
from tests.browser.conftest import PATIENCE_MS
from tests.browser.driving import (
    expect_iteration,
    iteration_of,
    nudge,
    open_panel,
    play_until,
    press,
    stage,
    upload,
)
from tests.browser.mishaps import wait_for_connection

SHORT_RUN = "?iterations=1000"
needs_nginx = pytest.mark.skipif(not shutil.which("nginx"), reason="there is no nginx on PATH")

# Community Cloud shows an app in a frame, strips a prefix, and passes on only Streamlit's cookies.
CLOUD = """
map $http_upgrade $connection_wish { "" close; default upgrade; }
server {
    listen 127.0.0.1:%(port)s;
    location = / {
        default_type text/html;
        return 200 '<body style="margin: 0"><iframe name="app" src="/~/+/$is_args$args"
            sandbox="allow-forms allow-popups allow-same-origin allow-scripts allow-downloads"
            style="width: 100vw; height: 100vh; border: 0; display: block"></iframe>';
    }
    location / { return 404; }
    location /~/+/ {
        proxy_pass %(app)s/;
        proxy_http_version 1.1;
        proxy_set_header Host %(host)s;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $connection_wish;
        proxy_set_header Authorization "";
        proxy_set_header If-Match "";
        proxy_set_header Cookie "_streamlit_xsrf=$cookie__streamlit_xsrf";
        proxy_read_timeout 1h;
        client_max_body_size 0;
    }
    %(more)s
}
"""


@contextmanager
def nginx(folder, config, url):
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    alone = "daemon off; master_process off; pid pid; events {}"
    whole = f"{alone} http {{ access_log off; {paths} {config} }}"
    (folder / "nginx.conf").write_text(whole, encoding="utf-8")
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until_healthy(url)
            yield
        finally:
            process.terminate()


@pytest.fixture
def cloud(server, tmp_path):
    """Each start of the proxy is at the same address."""
    port = free_port()

    @contextmanager
    def start(host="$http_host", more=""):
        config = CLOUD % {"port": port, "app": server.url, "host": host, "more": more}
        with nginx(tmp_path, config, f"http://127.0.0.1:{port}/~/+"):
            yield f"http://127.0.0.1:{port}/"

    return start


@pytest.fixture(scope="module")
def under_base_path(browser):
    with serve(base="playground") as server:
        yield server


@pytest.fixture
def page(browser):
    faults = []
    with browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        yield page
    assert not faults


def framed(page, url):
    page.goto(url + SHORT_RUN)
    return page.frame("app")


def play_download_and_upload(page, app):
    play_until(app, 2)
    press(app, "Skip to end")
    expect_iteration(app, 1000)
    open_panel(app, "Save and export")
    with page.expect_download() as started:
        press(app, "Save the network")
    saved = started.value.path()
    assert load(saved).predict([[0, 1], [1, 1]]).argmax(axis=1).tolist() == [1, 0]

    app.get_by_role("slider", name="Timeline").press("Home")
    expect_iteration(app, 0)
    # This blank space packs into more than the megabyte that nginx allows by default.
    padding = bytes(random.Random(0).choices(b" \t\r\n", k=5_000_000))
    upload(app, saved.read_bytes() + padding)
    expect_iteration(app, 1000)
    expect(app.get_by_test_id("stException")).to_have_count(0)


def test_under_a_base_path(page, under_base_path):
    page.goto(under_base_path.url + SHORT_RUN)
    play_download_and_upload(page, page)


@needs_nginx
def test_behind_the_documented_nginx(page, under_base_path, tmp_path):
    config, port = (ROOT / "docs/nginx.conf").read_text(encoding="utf-8"), free_port()
    config = config.replace(" 8080;", f" 127.0.0.1:{port};")
    for replica in (8501, 8502):
        config = config.replace(f":{replica};", f":{under_base_path.port};")
    with nginx(tmp_path, config, url := f"http://127.0.0.1:{port}/playground"):
        page.goto(url + SHORT_RUN)
        play_download_and_upload(page, page)


@needs_nginx
@pytest.mark.parametrize("host", ["$http_host", "$proxy_host"], ids=["same host", "another host"])
def test_in_a_frame_behind_a_proxy_that_strips_a_prefix(page, cloud, host):
    with cloud(host) as url:
        play_download_and_upload(page, framed(page, url))


@needs_nginx
def test_the_page_says_that_it_is_offline_and_plays_on_afterwards(page, cloud):
    with cloud() as url:
        app = framed(page, url)
        play_until(app, 2)
        run = stage(app).get_attribute("data-run")
    expect(state := app.locator(".connection-state")).to_contain_text("Offline")
    expect(state).to_be_visible()
    with cloud():
        expect(state).to_be_hidden()
        reached = iteration_of(app)
        if reached < 1000:  # a busy test may have let the run end
            expect(stage(app)).not_to_have_attribute("data-iteration", str(reached))
            press(app, "Skip to end")
        expect_iteration(app, 1000)
        expect(stage(app)).to_have_attribute("data-run", run)
        wait_for_connection(app)
        nudge(app, "Hidden units")
        expect(stage(app)).not_to_have_attribute("data-run", run)


@needs_nginx
def test_the_page_says_when_the_channel_cannot_connect_and_opens_once_it_can(page, cloud):
    with cloud(more="location = /~/+/api/channel { return 403; }") as url:
        app = framed(page, url)
        expect(state := app.locator(".connection-state")).to_contain_text("Cannot connect")
        expect(state).to_be_visible()
    with cloud():
        expect_iteration(app, 0)
        expect(state).to_be_hidden()
