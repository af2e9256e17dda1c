import re
import time
from dataclasses import dataclass
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest

from playground.lessons.catalogue import find_lessons
from playground.lessons.hand_in import Record, hand_in
from playground.lessons.pictures import picture_of
from playground.lessons.room import rooms
from playground.lessons.room.codes import code_for, read_code
from playground.lessons.room.rooms import Attempt, Place, Result, Rooms
from playground.lessons.room.summaries import challenge_tally, trouble_with
from playground.lessons.room.wall import wall
from playground.runs.diagnosis.diagnose import KINDS
from playground.runs.links import write_link
from playground.runs.recipe import Recipe
from playground.runs.setup import Setup
from playground.visit.visit import Visit

START = Place("xor", "predict")


@dataclass(eq=False)
class Screen:
    is_connected: bool = True
    wakings: int = 0

    @property
    def id(self):
        return id(self)

    def wake(self):
        self.wakings += 1


@pytest.fixture
def now(monkeypatch):
    clock = [int(time.time())]
    monkeypatch.setattr(rooms.time, "time", lambda: clock[0])
    return clock


def test_only_the_browser_that_started_a_room_gets_that_room_also_from_a_new_process(now):
    room = Rooms().open("presenter", now[0], START)
    restarted, waiting = Rooms(), Screen()
    with pytest.raises(ValueError, match=f"No room has the code {room.code}"):
        restarted.find(room.code, waiting)
    assert restarted.open("student", now[0], START).code != room.code
    assert waiting.wakings == 0
    again = restarted.open("presenter", now[0], Place("xor", "run"), ["xor"])
    assert (again.code, again.place.step, again.revealed) == (room.code, "run", {"xor"})
    assert (waiting.wakings, restarted.find(room.code, waiting)) == (1, again)


def test_a_browser_has_one_vote_and_counts_once_however_many_tabs_it_has(now):
    room, tabs = Rooms().open("presenter", now[0], START), [Screen(), Screen()]
    for tab, guess in zip(tabs, "ab", strict=True):
        room.vote(room.join("student", tab), "xor", guess)
    assert (room.votes_in("xor"), room.count) == ({"b": 1}, 1)
    room.go_to(Place("xor", "run"))
    assert [tab.wakings for tab in tabs] == [1, 1]


def test_absent_members_and_rooms_expire(now):
    all_rooms, started, phone = Rooms(), now[0], Screen()
    room = all_rooms.open("presenter", started, START)
    room.vote(room.join("student", phone), "xor", "a")
    phone.is_connected = False
    room.let_go_of_the_absent()
    assert (room.count, room.votes_in("xor").total()) == (0, 1)
    now[0] += rooms.AWAY_SECONDS + 1
    room.let_go_of_the_absent()
    assert not room.members
    assert all_rooms.open("presenter", started, START) is not room
    now[0] += 12 * 3600
    with pytest.raises(ValueError, match="has ended"):
        all_rooms.find(room.code, phone)
    with pytest.raises(ValueError, match="at most 12 hours"):
        all_rooms.open("presenter", started, START)


def test_the_limits_are_named(now, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_ROOMS", 1)
    all_rooms = Rooms()
    room = all_rooms.open("presenter", now[0], START)
    with pytest.raises(ValueError, match="limit of 1 rooms"):
        all_rooms.open("another", now[0], START)
    numbers = [room.join(str(browser), Screen()).number for browser in range(300)]
    assert numbers == list(range(1, 301))
    with pytest.raises(ValueError, match="takes 300 people"):
        room.join("late", Screen())


def test_a_code_is_read_as_people_type_it():
    code = code_for("presenter", 1)
    assert read_code(f" {code[:3].lower()}-{code[3:]} ") == code
    for typed in ("", code[:5], "ABC10O", "<b>x</b>"):
        with pytest.raises(ValueError, match="6 letters and digits"):
            read_code(typed)


def test_the_tally_has_words_for_every_diagnosis():
    attempts = [Attempt(True, ""), *[Attempt(False, "oscillating")] * 7, Attempt(False, "ready")]
    tally = challenge_tally([*attempts, None])
    assert "<b>1 of 10</b> have solved it. The others: 7 oscillating, 2 not started." in tally
    tally = challenge_tally([Attempt(False, kind.lower()) for kind in KINDS])
    assert tally.count(" 1 ") == len(KINDS)
    assert "1 with dead ReLUs" in tally


def test_the_wall_shows_each_students_own_run():
    chosen = {"dataset": "xor", "activator": "relu", "iterations": 1000}
    html, _ = wall([Result(Recipe(Setup.of(chosen | {"seed": seed})), 0) for seed in (2, 3)])
    assert html.count("not started") == 2
    assert "seed 3" in html
    assert len(set(re.findall('src="([^"]+)', html))) == 2


@pytest.mark.parametrize("dataset", ["sine", "surface", "spiral3", "iris", "letters"])
def test_the_wall_can_show_any_kind_of_data(dataset):
    results = [Result(Recipe(Setup.of({"dataset": dataset, "seed": seed})), 3) for seed in (1, 2)]
    assert len(set(re.findall('src="([^"]+)', wall(results)[0]))) == 2


def test_every_lesson_has_a_picture_and_a_row_in_the_hand_in():
    lessons = find_lessons()[0].values()
    records = []
    for lesson in lessons:
        assert picture_of(lesson).startswith("data:image/svg")
        link = write_link(lesson.solution, lesson.experiment.settings)
        solved = {"link": link, "iteration": None, "helped": lesson.kind == "backprop"}
        records.append(Record(lesson, lesson.right_guess, solved))
    page = hand_in(records, "http://school.example/nn/lessons")
    assert page.count("✓ Right") == page.count('href="http://school.example/nn/') == len(lessons)
    assert 'href="http://school.example/nn/?dataset=' in page
    assert page.count("after seeing the solution") == 1


@pytest.mark.parametrize(
    ("changes", "words"),
    [({}, "1 with an unlucky start"), ({"hidden_units": 1}, "1 with too small a network")],
)
def test_a_network_that_the_lesson_saw_learn_is_unlucky_and_not_too_small(changes, words):
    lesson = find_lessons()[0]["seed"]
    chosen = lesson.challenge.chosen | changes
    trouble = trouble_with(lesson, chosen, lesson.experiment.outcome(chosen))
    assert words in challenge_tally([Attempt(False, trouble)])


def test_a_solutions_link_opens_at_the_iteration_that_the_record_names():
    def query_of(name):
        lesson = find_lessons()[0][name]
        solved = {"link": write_link(lesson.solution, lesson.experiment.settings)}
        page = hand_in([Record(lesson, None, solved | {"iteration": 26, "helped": False})], "/")
        assert "at iteration 26" in page
        return dict(parse_qsl(urlsplit(unescape(re.search('href="([^"]+)', page)[1])).query))

    assert query_of("optimizers")["iteration"] == query_of("twins")["iteration"] == "26"
    visit = Visit()
    for _ in range(2):  # the second time, that run is already on the stage
        visit.playback.go_to(0)
        visit._open_link(query_of("learning-rate"))
        assert (visit.playback.iteration, visit.notices) == (26, [])
