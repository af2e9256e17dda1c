"""What the server makes of a browser's work, and what it has the browser keep."""

import json
from base64 import b64decode
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from playground.lessons.catalogue import find_lessons
from playground.lessons.room.rooms import ROOMS
from playground.lessons.room.ticket import start_room
from playground.lessons.views.progress import guess_in, prediction_in, solved_in
from playground.runs.recipe import Recipe
from playground.runs.run import run_for
from playground.runs.setup import Setup
from playground.server.tabs import Tab
from playground.server.work import FROM_NEWER, SET_ASIDE, UNREADABLE
from playground.server.work_format import SHARED
from playground.ui.kept import Entry, keep_blob
from playground.ui.navigation import current_navigation, go_to_page
from playground.visit.bookmark import Bookmark
from playground.visit.pins import pin, pins, unpin
from playground.visit.visit import current_visit

# All that Chromium held after a visit to release 7656c9e, and the frames that it showed.
VERSION_1 = json.loads(Path(__file__).with_name("version_1.json").read_text(encoding="utf-8"))
SOLVED = {"link": {"seed": "2"}, "iteration": 5, "helped": False}


class Page:
    """A tab on the server, and a browser's end of its channel that stores as storage.js does."""

    def __init__(self, browser=None, own=None, blobs=None):
        self.browser = {} if browser is None else browser
        self.own = {n: t for n, t in self.browser.items() if not n.startswith(SHARED)}
        self.own, self.blobs = self.own if own is None else own, blobs or {}
        self.notices, self.is_storing, self.tab = [], True, Tab()
        self.connect()

    def connect(self):
        differing = {n: text for n, text in self.browser.items() if text != self.own.get(n)}
        secret = json.loads(self.browser.get("secret", '"secret"'))
        hello = {"secret": secret, "tabId": str(id(self)), "tab": self.own, "browser": differing}
        self.tab.work.hear_hello(hello)
        self.tab.connection = self
        self.tab.save()

    def do(self, action, *arguments):
        result = self.tab.run(partial(action, *arguments))
        self.tab.save()
        return result

    def show(self, name, **link):
        def script():
            from playground.site import show_site

            show_site()

        self.do(go_to_page, name)
        app = AppTest.from_function(script, default_timeout=120)
        app.session_state.tab = self.tab
        assert not app.run().exception
        if link:  # changing page clears the address, so the link is opened once the page is there
            self.do(current_navigation).has_arrived = True
            app.query_params = link
            assert not app.run().exception
        assert self.do(current_navigation).page == name
        return app

    def kept(self, name):
        return json.loads(self.browser.get(name, "null"))

    def tell(self, topic, content):
        if topic == "notice":
            self.notices.append(content)

    def refresh(self, topic, delay):
        pass

    def ask(self, topic, content, parcel=None):
        if topic == "give":
            parcel.take(self.blobs[content["id"]])
        elif topic == "store" and self.is_storing:
            self.blobs[content["id"]] = parcel.content
        elif topic == "keep" and self.is_storing:
            for name, value in content.items():
                for texts in (self.browser, {} if name.startswith(SHARED) else self.own):
                    texts[name] = json.dumps(value)
                    if value is None:
                        del texts[name]
        answer = Future()
        answer.set_result(topic != "returned" and self.is_storing)
        return answer


def old_page(**changes):
    browser, own = (
        {key.partition(":")[2]: text for key, text in VERSION_1[place].items()}
        | {name: json.dumps(value) for name, value in changes.items()}
        for place in ("localStorage", "sessionStorage")
    )
    blobs = {i: b64decode(blob) for i, blob in VERSION_1["blobs"].items() if i.startswith("blob-")}
    return Page(browser, own, blobs)


def old(name):
    return json.loads(VERSION_1["localStorage"][f"neural-playground:{name}"])


def moment(seed):
    return Bookmark(Recipe(Setup.of({"seed": seed})))


def seeds_pinned(page):
    return [each.recipe.setup.settings.seed for each in page.do(pins)]


def test_a_tab_that_reconnects_learns_what_another_has_done_and_erases_none_of_it():
    one = Page()
    other = Page(one.browser)
    one.do(pin, moment(1))
    one.show("lessons")
    other.connect()
    other.do(solved_in("xor").set, SOLVED)
    other.do(unpin, moment(1).recipe)
    one.connect()
    one.show("lessons")
    for page in (one, Page(one.browser)):
        assert page.do(lambda: solved_in("xor").value) == SOLVED
        assert seeds_pinned(page) == []


def test_tabs_that_have_not_heard_from_each_other_lose_no_pin():
    one = Page()
    other = Page(one.browser)
    for seed, page in enumerate((one, other, one), 1):
        page.do(pin, moment(seed))
    assert seeds_pinned(Page(one.browser)) == [1, 2, 3]


@pytest.mark.parametrize("next_time", [Page.connect, lambda page: page.tab.save()])
def test_what_the_browser_failed_to_store_is_sent_again(next_time):
    page = Page()
    page.is_storing = False
    blob_id = page.do(keep_blob, b"x,y")
    page.do(Entry("upload").set, {"blob": blob_id})
    page.is_storing = True
    next_time(page)
    assert (list(page.blobs), page.kept("upload")) == ([blob_id], {"blob": blob_id})
    assert not page.tab.work.unsaved_blobs


def test_a_newer_releases_work_is_left_as_it_is():
    texts = {"version": "3", "visit": '"of a new shape"'}
    page = Page(dict(texts))
    page.show("train", dataset="moons")
    page.do(pin, moment(1))
    assert (page.browser, page.notices) == (texts, [FROM_NEWER])


def test_every_value_of_version_1_is_taken_in_unchanged_and_only_once():
    page = old_page()
    for again in (page, Page(page.browser, page.own), Page(page.browser)):
        work = again.tab.work
        for name in {key.partition(":")[2] for key in VERSION_1["localStorage"]}:
            if name not in ("secret", "pins", "room"):
                value = work.get(name) or work.get(SHARED + name)
                unused = {"refusal": ""} if name == "upload" else None
                assert json.loads(json.dumps(value | unused if unused else value)) == old(name)
        assert [json.loads(json.dumps(p.to_kept())) for p in again.do(pins)] == old("pins")
        assert not again.notices
    page.do(lambda: unpin(pins()[0].recipe))
    assert len(Page(page.browser).do(pins)) == 2


def test_the_work_of_version_1_opens_whole(monkeypatch):
    page = old_page()
    monkeypatch.setattr("time.time", lambda: old("room")["since"] + 60)
    for each, (iteration, loss) in zip(page.do(pins), VERSION_1["frames"].values(), strict=True):
        measures = page.do(lambda m: run_for(m.recipe).measures_at(m.iteration), each)
        assert (each.iteration, measures.train_loss) == (iteration, pytest.approx(loss))

    assert "4,25" in [box.value for box in page.show("train").text_input]
    assert page.show("data", view="table").button("train-on-it").label == "Train on 30 rows"
    assert 2.5 in [box.value for box in page.show("backprop").number_input]
    for name in ("compare", "softmax", "descent"):
        page.show(name)

    assert "Take over" not in [button.label for button in page.show("lessons").button]
    room = ROOMS.find(old("room")["code"], None)
    assert (room.place, room.revealed) == (("xor", "explain"), {"xor"})
    experiments = page.tab.work.names("experiment:")
    page.show("lessons", lesson="backpropagation", step="challenge")
    assert page.tab.work.names("experiment:") == experiments  # none has started afresh

    visit = page.do(current_visit)
    for undo in reversed(old("undos")):
        page.do(visit.undo)
        assert visit.moment.link() == undo["link"]
        assert page.do(lambda: visit.playback.run)
    assert not page.notices
    assert not [name for name in page.browser if name.startswith(SET_ASIDE)]


def changed(name, **parts):
    return name, old(name) | parts


def own_without(part):
    return {name: value for name, value in old("visit")["own"].items() if name != part}


@pytest.mark.parametrize(
    ("path", "name", "value"),
    [
        ("data", *changed("upload", options=["header"])),
        ("data", *changed("upload", options={"decimal": 3})),
        ("train", *changed("visit", own="file")),
        ("train", *changed("visit", own=own_without("options"))),
        ("train", "pins", {"link": {}}),
        ("train", "pins", [{"link": {}, "iteration": "last"}]),
        ("train", *changed("probes", typed=["width"])),
        ("backprop", *changed("working_copy:train", operations=[{"edit": 1}])),
        ("backprop", *changed("working_copy:train", operations=[[0.5]])),
        ("lessons", "solved:xor", True),
        ("lessons", "solved:xor", {"link": {}}),
    ],
)
def test_a_value_of_another_shape_is_set_aside_with_one_notice(path, name, value):
    page = old_page(**{name: value, "room": None})
    page.show(path)
    assert page.notices == [UNREADABLE]
    (aside,) = (page.kept(n) for n in page.browser if n.startswith(SET_ASIDE))
    assert json.loads(aside) in (value, *(value if name == "pins" else ()))
    again = Page(page.browser, page.own, page.blobs)
    again.show(path)
    assert not again.notices


@pytest.mark.parametrize(
    ("path", "name", "value"),
    [
        ("data", *changed("upload", options={"encoding": "morse"})),
        ("data", *changed("upload", options={"read_as": {"city": "colours"}})),
        ("train", *changed("visit", own=old("visit")["own"] | {"starting": {"seed": []}})),
        ("train", *changed("visit", own=old("visit")["own"] | {"starting": {"colour": 1}})),
        ("train", *changed("probes", typed={"city": 3, "width": "wide"})),
        ("backprop", *changed("working_copy:train", operations=[[9999, 1]])),
    ],
)
def test_a_value_that_means_nothing_here_gives_no_traceback(path, name, value):
    old_page(**{name: value, "room": None}).show(path)


def test_a_guess_after_the_answer_is_neither_in_the_room_nor_in_the_record():
    presenter = Page({"secret": '"presenter"'})
    presenter.do(start_room)
    presenter.show("lessons", lesson="xor")
    code = presenter.kept("shared/room")["code"]
    late, timely = (Page({"secret": json.dumps(name)}) for name in ("late", "timely"))
    lesson = find_lessons()[0]["xor"]
    for student in (late, timely):
        student.show("lessons", lesson="xor", room=code)
    late.show("lessons", lesson="xor", step="explain")
    for student in (late, timely):
        student.do(guess_in("xor").set, lesson.right_guess)
        student.show("lessons", lesson="xor")
    assert ROOMS.find(code, None).votes_in("xor") == {lesson.right_guess: 1}
    assert [s.do(prediction_in, "xor") for s in (late, timely)] == [None, lesson.right_guess]
