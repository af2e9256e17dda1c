import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from playground.experiment import turns
from playground.experiment.turns import in_turn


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
