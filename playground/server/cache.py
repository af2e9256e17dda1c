"""The server's one store of large things. Any of them may be dropped, and is then made again."""

import ctypes
import gc
import os
import threading
import time
from bisect import bisect_left
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Protocol, cast, runtime_checkable

import numpy as np

type Footprint = dict[int, int]  # bytes by the id of their owner, so that none counts twice

BUDGET_VARIABLE, USUAL_MEGABYTES = "PLAYGROUND_CACHE_MB", 250
# A playing viewer asks for frames about once a second.
IN_USE_SECONDS, RECENT_SECONDS, TRIM_SECONDS = 3, 20, 0.25
LARGE_JOB_BYTES = 20 * 2**20
LEAST_BYTES = 10_000  # what the Python objects around an entry's arrays cost


@runtime_checkable
class Growing(Protocol):
    def footprint(self) -> Footprint: ...

    def shed(self) -> None:
        """Let go of whatever is quick to make again."""


def footprint_of(thing: object) -> Footprint:
    """Return the sizes of the arrays and bytes in its attributes and containers, however deep."""
    found: Footprint = {}
    seen, waiting = set(), [thing]
    while waiting:
        if id(item := waiting.pop()) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, np.ndarray) and isinstance(item.base, np.ndarray):
            waiting.append(item.base)
        elif isinstance(item, bytes):
            found[id(item)] = len(item)
        elif isinstance(size := getattr(item, "nbytes", None), int):
            found[id(item)] = size
        elif isinstance(item, list | tuple | dict):
            waiting += item.values() if isinstance(item, dict) else item
        elif type(item).__module__.startswith("playground"):
            waiting += gc.get_referents(item)
    return found


@dataclass
class _Entry:
    value: Any
    fixed: Footprint | None  # None if it grows
    used_at: float

    @property
    def footprint(self) -> Footprint:
        arrays = self.value.footprint() if self.fixed is None else self.fixed
        return {id(self): LEAST_BYTES, **arrays}


class Cache:
    def __init__(self, megabytes: float) -> None:
        self.budget = int(megabytes * 2**20)
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()  # the least recent first
        self._lock = threading.RLock()
        self._large_job = threading.RLock()
        self._trimmed_at = 0.0

    def get[T](self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if entry := self._entries.get(key):
                entry.used_at = time.monotonic()
                self._entries.move_to_end(key)
        if entry is None:
            value = make()  # outside the lock, since it may take long
            fixed = None if isinstance(value, Growing) else footprint_of(value)
            with self._lock:
                entry = self._entries.setdefault(key, _Entry(value, fixed, time.monotonic()))
        if time.monotonic() - self._trimmed_at > TRIM_SECONDS:
            self.trim()
        return cast(T, entry.value)

    def peek(self, key: Hashable) -> Any:
        """Return the value if it is here, or else None."""
        entry = self._entries.get(key)
        return entry.value if entry else None

    @property
    def size(self) -> int:
        with self._lock:
            return sum(
                {k: v for e in self._entries.values() for k, v in e.footprint.items()}.values()
            )

    def trim(self, spare: int = 0) -> None:
        """Get within the budget: drop what lies idle, then thin the rest, then drop that too."""
        with self._lock:
            now = self._trimmed_at = time.monotonic()
            budget = self.budget - spare
            excess = self.size - budget
            for idle_seconds, drops in ((RECENT_SECONDS, True), (0, False), (IN_USE_SECONDS, True)):
                if excess <= 0:
                    return
                for used_at, key, entry in self._least_recent_first():
                    if excess <= 0 or now - used_at < idle_seconds:
                        break
                    excess -= sum(entry.footprint.values())
                    if drops:
                        del self._entries[key]
                    else:
                        if entry.fixed is None:
                            entry.value.shed()
                        excess += sum(entry.footprint.values())
                    if excess <= 0:  # some of what it held may be another's too
                        excess = self.size - budget

    def make_room(self, working_bytes: int) -> None:
        if working_bytes >= LARGE_JOB_BYTES:
            self.trim(spare=working_bytes)
            return_freed_memory()

    @contextmanager
    def room_for(self, working_bytes: int) -> Iterator[None]:
        """Jobs that need much memory for a moment go one at a time, and within the budget."""
        if working_bytes < LARGE_JOB_BYTES:
            yield
            return
        with self._large_job:
            if working_bytes > self.budget:  # even what is in use must go, unless it is small
                self._drop_large()
            self.make_room(working_bytes)
            try:
                yield
            finally:
                return_freed_memory()

    def _drop_large(self) -> None:
        with self._lock:
            for key, entry in list(self._entries.items()):
                if sum(entry.footprint.values()) >= LARGE_JOB_BYTES:
                    del self._entries[key]

    def drop_idle(self, seconds: float) -> None:
        with self._lock:
            now = time.monotonic()
            for used_at, key, _ in self._least_recent_first():
                if now - used_at >= seconds:
                    del self._entries[key]

    def _least_recent_first(self) -> list[tuple[float, Hashable, _Entry]]:
        """A table is in use for as long as a run holds most of it. Dropping it sooner would free
        nothing, and the next run would make a second copy."""
        entries = self._entries
        last_uses = {owner: e.used_at for e in entries.values() for owner in e.footprint}

        def last_use(entry: _Entry) -> float:
            if not entry.fixed:
                return entry.used_at
            uses = sorted((last_uses[owner], size) for owner, size in entry.fixed.items())
            sizes = list(accumulate(size for _, size in uses))
            return uses[bisect_left(sizes, sizes[-1] / 2)][0]

        return sorted(((last_use(e), key, e) for key, e in entries.items()), key=lambda e: e[0])


def return_freed_memory() -> None:
    """Give freed memory back to the system.

    Linux keeps it for reuse, and a host counts it as taken.
    """
    if os.name == "posix" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


CACHE = Cache(float(os.environ.get(BUDGET_VARIABLE) or USUAL_MEGABYTES))
