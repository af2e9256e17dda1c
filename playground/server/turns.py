"""Heavy work takes short turns on one thread, the most urgent first.

Threads that all compute at once fight over Python's interpreter lock, and then every visitor's
clicks wait. One worker also means that a run shared by many visitors is changed by one thread.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import PriorityQueue
from typing import Any

TURN_SECONDS = 0.02
MOST_SLACK_SECONDS = 1.0

_this_thread = threading.local()
_worker = ThreadPoolExecutor(1, "playground-turns", lambda: setattr(_this_thread, "works", True))
_waiting: PriorityQueue[tuple[float, int, Callable[[], Any], Future[Any]]] = PriorityQueue()


def in_turn[T](work: Callable[..., T], *arguments: object, slack: float = 0) -> T:
    """Do one piece of work that is short enough to be a turn. It could wait for `slack` seconds."""
    answer: Future[T] = Future()
    due = time.perf_counter() + min(slack, MOST_SLACK_SECONDS)
    _waiting.put((due, id(answer), partial(work, *arguments), answer))
    if getattr(_this_thread, "works", False):
        # Asked from inside a turn. The worker cannot wait for itself, so it serves the queue here.
        while not answer.done():
            _do_most_urgent()
    else:
        _worker.submit(_do_most_urgent)
    return answer.result()


def take_turns(
    work: Callable[[float], bool], seconds: float, slack: float = MOST_SLACK_SECONDS
) -> bool:
    """Call `work(deadline)` until it says that it is done or `seconds` have passed.

    `work` should return soon after `time.perf_counter()` passes its deadline. Only the first turn
    can be urgent.
    """
    give_up = time.perf_counter() + seconds
    while not in_turn(lambda: work(time.perf_counter() + TURN_SECONDS), slack=slack):
        slack = MOST_SLACK_SECONDS
        if time.perf_counter() > give_up:
            return False
    return True


def waiting() -> int:
    return _waiting.qsize()


def _do_most_urgent() -> None:
    if _waiting.empty():  # it was done from inside another turn
        return
    *_, work, answer = _waiting.get()
    try:
        answer.set_result(work())
    except BaseException as failure:
        answer.set_exception(failure)
