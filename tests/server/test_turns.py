import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from playground.runs.diagnosis.diagnose import diagnose
from playground.runs.run import Run
from playground.runs.setup import Setup
from playground.server import turns
from playground.server.turns import in_turn


def test_the_most_urgent_work_goes_first(monkeypatch):
    monkeypatch.setattr(turns, "MOST_SLACK_SECONDS", 1000)
    started, release, order = Event(), Event(), []
    with ThreadPoolExecutor(4) as visitors:
        visitors.submit(in_turn, lambda: (started.set(), release.wait()))
        started.wait()
        for slack in (900, 0, 400):
            visitors.submit(in_turn, order.append, slack, slack=slack)
        while turns._waiting.qsize() < 3:
            time.sleep(0.001)
        release.set()
    assert order == [0, 400, 900]


def test_a_failure_reaches_its_own_visitor_and_the_worker_carries_on():
    with pytest.raises(ZeroDivisionError):
        in_turn(lambda: 1 / 0)
    assert in_turn(abs, -2) == 2


def test_work_in_a_turn_can_ask_for_more_turns():
    run = Run(Setup.of({"dataset": "circle"}))
    between_stops = run.stops[-2] + 1
    assert between_stops not in run.stops
    assert in_turn(diagnose, run, between_stops).kind == "done"


def test_a_turn_that_asks_for_another_lets_more_urgent_work_go_first(monkeypatch):
    monkeypatch.setattr(turns, "MOST_SLACK_SECONDS", 1000)
    order = []

    def outer(visitors):
        visitors.submit(in_turn, order.append, "urgent")
        while not turns.waiting():
            time.sleep(0.001)
        in_turn(order.append, "inner", slack=900)

    with ThreadPoolExecutor(1) as visitors:
        in_turn(outer, visitors)
    assert order == ["urgent", "inner"]
    assert in_turn(abs, -2) == 2
