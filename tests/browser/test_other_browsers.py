"""One journey in Firefox and in WebKit, as a class has the site: by plain http, under a name."""

import json
import os
import shutil
import socket
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.harness import LAPTOP
from playground.lessons.catalogue import find_lessons

NAME = "class.test"
PATIENCE_SECONDS = 90
TABLE = "a,b,kind\n" + "".join(f"{n % 7},{n % 2},{['low', 'high'][n % 2]}\n" for n in range(60))
WHAT_IS_SHOWN = """return [
    location.href, { ...document.querySelector(".stage")?.dataset }, document.body.innerText,
]"""
# A weight is wherever pointing brings up its tip. This gives a place that is not on its edge.
A_WEIGHT = """(() => {
    const heatmap = document.querySelector("[role=img][aria-label*=heatmap]");
    const { x, y, width, height } = heatmap.getBoundingClientRect();
    const isWeight = (right, down) => {
        const [clientX, clientY] = [x + width / 2 + right, y + height / 2 + down];
        heatmap.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
        const tip = document.querySelector(".stage-tip");
        return tip.checkVisibility() && tip.textContent.includes("input x → hidden unit 1");
    };
    for (let down = -Math.floor(height / 2); down < height / 2; down += 8)
        for (let right = -Math.floor(width / 2); right < 0; right += 8)
            if (isWeight(right, down) && isWeight(right + 8, down + 8))
                return [right + 4, down + 4];
})()"""
# Notices go away by themselves, so they are noted as they come.
WATCH = """
window.notices = [];
new MutationObserver((changes) => {
    for (const change of changes) notices.push(...[...change.addedNodes].map((p) => p.textContent));
}).observe(document.querySelector(".notices"), { childList: true });
const makeAddress = URL.createObjectURL;
URL.createObjectURL = (file) => {
    file.text().then((text) => (window.saved = text));
    return makeAddress(file);
};
"""


@pytest.fixture
def proxy(server):
    """This HTTP proxy takes `NAME` to the server, and hangs up on a request for any other host."""

    def pour(read, target):
        with suppress(OSError, ValueError):  # the other direction may have closed it
            while chunk := read(65536):
                target.sendall(chunk)
            target.shutdown(socket.SHUT_WR)

    class Relay(StreamRequestHandler):
        def handle(self):
            method, _, rest = self.rfile.readline().partition(b" ")
            address = rest.removeprefix(b"http://").removeprefix(b"ws://")
            if not address.startswith(host := f"{NAME}:{server.port}".encode()):
                return
            headers = b"".join(
                iter(lambda: self.rfile.readline().strip(b"\r\n") + b"\r\n", b"\r\n")
            )
            with socket.create_connection(("127.0.0.1", server.port)) as site:
                if method == b"CONNECT":
                    self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                else:  # only a connection's first request is rewritten, so it must be the last too
                    headers += b"" if b"websocket" in headers else b"Connection: close\r\n"
                    site.sendall(b"%s %s%s\r\n" % (method, address.removeprefix(host), headers))
                threading.Thread(target=pour, args=(self.rfile.read1, site), daemon=True).start()
                pour(site.recv, self.connection)

    class Proxy(ThreadingTCPServer):
        daemon_threads, request_queue_size = True, 100

    with Proxy(("127.0.0.1", 0), Relay) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        yield f"127.0.0.1:{proxy.server_address[1]}"
        proxy.shutdown()


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"there is no {names[0]} on PATH")


@contextmanager
def firefox(proxy, folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.proxy = webdriver.Proxy({"httpProxy": proxy, "sslProxy": proxy})
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(folder))
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(proxy, folder):
    driver_path, xvfb = program("WebKitWebDriver"), program("Xvfb")
    options = webdriver.WebKitGTKOptions()
    options.proxy = webdriver.Proxy({"httpProxy": proxy, "sslProxy": proxy})
    with ExitStack() as started:
        screen = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
        display = started.enter_context(subprocess.Popen(screen, stdout=subprocess.PIPE, text=True))
        started.callback(display.terminate)
        environment = os.environ | {
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(driver_path, env=environment)
        yield started.enter_context(webdriver.WebKitGTK(options, service))


class Visitor:
    """Each step waits for what it needs, and is tried again if the page is redrawn under it."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def until(self, is_done, what=""):
        passing = (
            ElementClickInterceptedException,
            ElementNotInteractableException,
            StaleElementReferenceException,
        )
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.2, passing)
        try:
            return wait.until(lambda _: is_done())
        except TimeoutException:
            pytest.fail(f"never came: {what}\n{self.driver.execute_script(WHAT_IS_SHOWN)}")

    def expect(self, script):
        return self.until(lambda: self.driver.execute_script(f"return {script}"), script)

    def find(self, selector):
        return self.expect(f"document.querySelector({json.dumps(selector)})")

    def expect_text(self, words):
        self.expect(f"document.body.innerText.includes({json.dumps(words)})")

    def open(self, path):
        self.driver.get(self.site + path)

    def press(self, name):
        path = f'//button[not(@disabled)][@aria-label="{name}" or normalize-space()="{name}"]'

        def click():
            for button in self.driver.find_elements(By.XPATH, path):
                if button.is_displayed():
                    self.scroll_to(button)
                    button.click()
                    return True
            return False

        self.until(click, name)

    def scroll_to(self, element):
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)

    def drag(self, element, start, by):
        """The start is measured from the element's middle."""
        mouse = ActionChains(self.driver, duration=0).move_to_element_with_offset(element, *start)
        mouse.click_and_hold()
        for _ in range(2):
            mouse.move_by_offset(by[0] // 2, by[1] // 2)
        mouse.release().perform()


def play(visitor):
    visitor.open("/?iterations=1000")
    visitor.find(".stage[data-iteration='0']")
    assert visitor.driver.execute_script("return isSecureContext") is False
    visitor.press("Play")
    visitor.expect("document.querySelector('.stage').dataset.iteration > 2")
    visitor.press("Skip to end")
    visitor.find(".stage[data-iteration='1000']")


def drag_a_weight(visitor):
    loss = visitor.find(".stage").get_attribute("data-loss")
    heatmap = visitor.find("[role=img][aria-label*=heatmap]")
    visitor.scroll_to(heatmap)
    visitor.drag(heatmap, visitor.expect(A_WEIGHT), (0, -60))
    visitor.expect("location.search.includes('changes=')")
    visitor.find(f".stage:not([data-loss='{loss}'])")


def draw(visitor):
    visitor.open("/data")
    visitor.drag(visitor.find(".board canvas[data-points='0']"), (0, 0), (100, 0))
    visitor.expect("document.querySelector('.board canvas').dataset.points > 1")


def upload_and_reload(visitor, folder):
    (table := folder / "table.csv").write_text(TABLE, encoding="utf-8")
    visitor.open("/data?view=table")
    visitor.find("input[type=file]").send_keys(str(table))
    visitor.press("Train on 60 rows")
    visitor.press("Skip to end")
    loss = visitor.find(".stage[data-iteration='1000']").get_attribute("data-loss")
    visitor.expect('Object.values(sessionStorage).some((text) => /"iteration":1000\\b/.test(text))')
    visitor.driver.refresh()
    visitor.find(f".stage[data-iteration='1000'][data-loss='{loss}']")


def vote(visitor, presenter):
    lesson = find_lessons()[0]["seed"]
    presenter.get_by_role("button", name="Start a room").click()
    code = presenter.get_by_test_id("room-code").inner_text()
    presenter.get_by_role("button", name=lesson.title).click()
    visitor.open(f"/lessons?room={code}")
    visitor.press(f"○ {lesson.right_guess}")
    presenter.locator(".room-tally", has_text="1 of 1 ha").wait_for()


def download(visitor):
    visitor.open("/?iterations=20")
    visitor.find(".stage[data-iteration]")
    visitor.driver.execute_script(WATCH)
    visitor.press("Share")
    visitor.press("Download a replay")
    visitor.expect("notices.some((words) => words.includes('holds this download back'))")
    return visitor.expect("window.saved")


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_students_journey(start, proxy, server, visit, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")  # or Selenium may fetch drivers and send statistics
    with start(proxy, tmp_path) as driver:
        driver.set_window_size(LAPTOP["width"], 950)
        visitor = Visitor(driver, f"http://{NAME}:{server.port}")
        play(visitor)
        drag_a_weight(visitor)
        draw(visitor)
        upload_and_reload(visitor, tmp_path)
        vote(visitor, visit("/lessons"))
        replay = download(visitor)
        assert replay.lower().startswith("<!doctype html>")
        if start is firefox:  # MiniBrowser asks where to save, in a window that cannot be driven
            saved = tmp_path / "replay.html"
            visitor.until(lambda: saved.exists() and saved.read_text("utf-8") == replay, "saving")
