"""The channel and the parcels, on a real server with made-up tabs."""

import json
import logging
import socket
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
import uvicorn
from starlette.applications import Starlette
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from playground.server import channel, parcels
from playground.server.parcels import Download, Upload
from playground.server.tabs import Tab, Topic
from playground.site import routes

PATIENCE_SECONDS = 60
HELLO = {"secret": "secret", "tabId": "id", "tab": {}, "browser": {}}


class Browser:
    def __init__(self, socket):
        self.socket = socket

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self):
        return json.loads(self.socket.recv(PATIENCE_SECONDS))

    def wait_for(self, topic):
        while (message := self.receive()).get("topic") != topic:
            pass
        return message

    def ask(self, topic, **content):
        self.send(topic=topic, id=7, content=content)
        answer = self.receive()
        assert answer["answers"] == 7
        return answer["content"]

    def last_words(self):
        """Return the code that the server closes with, and all that it sends first."""
        heard = []
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                heard.append(self.receive())
        return closed.value.rcvd.code, heard


class Site:
    def __init__(self, port, sockets):
        self.port, self._sockets = port, sockets

    def connect(self, origin=None):
        address = f"ws://127.0.0.1:{self.port}/api/channel"
        opening = connect(
            address, origin=origin, proxy=None, max_queue=None, open_timeout=PATIENCE_SECONDS
        )
        return Browser(self._sockets.enter_context(opening))

    def join(self, tab, origin=None, **hello):
        browser = self.connect(origin)
        browser.send(token=tab.token, **HELLO | hello)
        browser.wait_for("redraw")
        return browser

    def claim(self, ticket, body=None):
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("POST" if body else "GET", f"/api/parcels/{ticket}", body)
            answer = connection.getresponse()
            return answer.status, answer.read()


@pytest.fixture
def site(caplog):
    """The test fails if the server logs an error, up to when its last socket has closed."""
    config = uvicorn.Config(Starlette(routes=routes()), log_config=None)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as sockets:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield Site(listener.getsockname()[1], sockets)
        sockets.close()
        server.should_exit = True
        thread.join()
    records = caplog.get_records("call") + caplog.get_records("teardown")
    assert not [record for record in records if record.levelno >= logging.ERROR]


def drawn_tab(name="someone", origin=""):
    tab = Tab(origin)
    tab.topics["name"] = Topic(lambda _: name)
    tab.is_drawn.set()
    return tab


@pytest.fixture
def tab():
    return drawn_tab()


@pytest.fixture
def bystander(site):
    tab = drawn_tab("bystander")
    return site.join(tab)


@pytest.mark.parametrize(
    "origin", ["https://other.test", "http://127.0.0.1:1", "null", "", "http://["]
)
def test_another_sites_origin_is_refused(site, tab, origin):
    with pytest.raises(InvalidStatus, match="403"):
        site.connect(origin)


def test_the_sites_own_origin_is_let_in_even_if_a_proxy_changes_the_host(site):
    tab = drawn_tab(origin="https://school.test")
    for origin in (f"http://127.0.0.1:{site.port}", "https://school.test"):
        assert site.join(tab, origin).ask("name") == "someone"


@pytest.mark.parametrize("letter", ["x", "é"])
def test_a_message_past_the_size_closes_only_its_own_socket(site, tab, bystander, letter):
    browser = site.join(tab)
    assert browser.ask("name", padding="x" * (channel.MOST_BYTES - 100)) == "someone"
    padding = letter * (channel.MOST_BYTES // len(letter.encode()))
    browser.socket.send(f'{{"topic": "ping", "content": "{padding}"}}')
    assert browser.last_words() == (channel.TOO_LARGE, [])
    assert bystander.ask("name") == "bystander"


def test_a_hello_may_be_larger_but_has_a_limit_too(site, tab):
    assert site.join(tab, padding="x" * 2 * channel.MOST_BYTES).ask("name") == "someone"
    browser = site.connect()
    browser.send(token=tab.token, padding="x" * channel.MOST_HELLO_BYTES, **HELLO)
    assert browser.last_words() == (channel.TOO_LARGE, [])


def test_messages_past_the_rate_close_only_their_own_socket(site, tab, bystander, monkeypatch):
    monkeypatch.setattr(channel, "MOST_PER_SECOND", 0)  # so that a slow sender is too fast as well
    browser = site.join(tab)
    for _ in range(channel.MOST_AT_ONCE):
        assert browser.ask("name") == "someone"
    browser.send(topic="ping")
    assert browser.last_words() == (channel.TOO_OFTEN, [])
    assert bystander.ask("name") == "bystander"


def test_a_tab_that_waits_for_a_slow_answer_holds_up_no_other(site, tab, bystander):
    may_answer = threading.Event()
    tab.topics["slow"] = Topic(lambda _: may_answer.wait(PATIENCE_SECONDS))
    browser = site.join(tab)
    browser.send(topic="slow", id=1, content={})
    assert bystander.ask("name") == "bystander"
    may_answer.set()
    assert browser.receive() == {"answers": 1, "content": True}


def test_junk_is_refused(site, tab, bystander):
    for junk in (
        *("", "{", "null", "3", '"ab"', "[]", "[" * 200_000, b"\xff\x00", "{}"),
        '{"topic": "name"}',
        '{"topic": ["name"], "id": 1, "content": {}}',
        '{"topic": "name", "id": "1", "content": {}}',
        '{"topic": "name", "id": 1, "content": 2}',
        '{"topic": "shared", "content": {"name": 1, "text": "2"}}',
        '{"topic": "fragment", "content": {}}',
        '{"answers": []}',
    ):
        browser = site.join(tab)
        browser.socket.send(junk)
        assert browser.last_words() == (channel.NOT_UNDERSTOOD, []), junk[:60]
    assert bystander.ask("name") == "bystander"


@pytest.mark.parametrize("junk", [{"secret": None}, {"tab": {"a": 1}}])
def test_a_hello_of_the_wrong_shape_is_refused(site, tab, junk):
    browser = site.connect()
    browser.send(token=tab.token, **HELLO | junk)
    assert browser.last_words() == (channel.NOT_UNDERSTOOD, [])
    assert not tab.work.is_here


def test_a_token_that_is_no_tabs_gets_nothing(site, tab):
    owner = site.join(tab)
    for token in (tab.token[:-1], "", None, [tab.token]):
        browser = site.connect()
        browser.send(token=token, **HELLO)
        assert browser.last_words() == (channel.UNKNOWN_TAB, [])
    assert owner.ask("name") == "someone"


def test_a_tab_cannot_reach_anothers_topics(site, tab, bystander):
    heard = []
    tab.topics["private"] = Topic(lambda _: "the run", heard.append)
    owner = site.join(tab)
    tab.notify("for the owner")
    assert bystander.ask("private", token=tab.token) is None
    assert heard == []
    assert owner.receive() == {"topic": "notice", "content": "for the owner"}
    assert owner.ask("private") == "the run"


def test_a_tab_is_neither_told_of_anothers_parcel_nor_can_it_answer_for_it(site, tab, bystander):
    owner = site.join(tab)
    tab.download("work.csv", lambda: "1,2")
    offer = owner.wait_for("download")
    bystander.send(answers=offer["id"], content=None)  # the owner's answer would end the offer
    assert bystander.ask("name") == "bystander"
    assert site.claim(tab.token)[0] == 404
    assert site.claim(offer["content"]["ticket"]) == (200, b"1,2")


def test_a_ticket_works_once(site):
    taken = []
    down, up = parcels.offer(Download(b"down")), parcels.offer(Upload(taken.append))
    assert site.claim(down) == (200, b"down")
    assert site.claim(up, b"first")[0] == 204
    assert site.claim(down)[0] == site.claim(up, b"second")[0] == 404
    assert taken == [b"first"]


def test_a_ticket_ends_with_its_connection(site, tab):
    browser, has_ended = site.join(tab), threading.Event()
    answer = tab.connection.ask("store", {}, Download(b"blob"))
    answer.add_done_callback(lambda _: has_ended.set())
    ticket = browser.wait_for("store")["content"]["ticket"]
    browser.socket.close()
    assert has_ended.wait(PATIENCE_SECONDS)
    assert site.claim(ticket)[0] == 404


def test_an_upload_past_the_size_is_not_taken(site, monkeypatch):
    monkeypatch.setattr(parcels, "MOST_BYTES", 4)
    taken = []
    assert site.claim(parcels.offer(Upload(taken.append)), b"1234")[0] == 204
    assert site.claim(parcels.offer(Upload(taken.append)), b"12345")[0] == 413
    assert taken == [b"1234"]
