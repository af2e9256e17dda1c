"""Heavy work takes short turns on one thread, first come first served.

Threads that all compute at once fight over Python's interpreter lock, and then every visitor's
clicks wait. One worker also means that a run shared by many visitors is changed by one thread.
"""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
TURN_SECONDS = 0.015

_worker = ThreadPoolExecutor(1, "playground-turns")


def in_turn(work: Callable[..., T], *arguments: object) -> T:
    """One piece of work that is short enough to be a turn."""
    return _worker.submit(work, *arguments).result()


def take_turns(work: Callable[[float], bool], seconds: float) -> bool:
    """Call `work(deadline)` until it says that it is done or `seconds` have passed.

    `work` should return soon after `time.perf_counter()` passes its deadline.
    """
    give_up = time.perf_counter() + seconds
    while not in_turn(lambda: work(time.perf_counter() + TURN_SECONDS)):
        if time.perf_counter() > give_up:
            return False
    return True
