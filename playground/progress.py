"""Long work says how far it has got, without knowing whether a page is listening."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

QUIET_SECONDS, SECONDS_PER_LINE = 1.0, 0.2
_listener: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Callable[[float], None]) -> Iterator[None]:
    """It is told the share that is done, and may raise to abandon the work."""
    before = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(before)


@contextmanager
def shown(label: str) -> Iterator[None]:
    """In a terminal or a notebook, and if nobody else listens, slow work gets a line."""
    if _listener.get() or not _is_watched():
        yield
        return
    line, ending = _Line(label), "stopped after"
    try:
        with listening(line.update):
            yield
        ending = "done in"
    finally:
        line.finish(ending)


def _is_watched() -> bool:
    return _is_in_notebook() or bool(sys.stderr and sys.stderr.isatty())


def _is_in_notebook() -> bool:
    return type(sys.stdout).__module__.startswith("ipykernel")


class _Line:
    def __init__(self, label: str) -> None:
        self._label, self._began = label, time.monotonic()
        self._due, self._width = self._began + QUIET_SECONDS, 0

    def update(self, share: float) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due = now + SECONDS_PER_LINE
            self._write(f"{int(100 * share)}% after")

    def finish(self, ending: str) -> None:
        if self._width:
            self._write(ending, end="\n")

    def _write(self, words: str, end: str = "") -> None:
        text = f"{self._label}: {words} {time.monotonic() - self._began:.0f} s"
        self._width = max(self._width, len(text))
        # A notebook paints stderr red, like an error.
        stream = sys.stdout if _is_in_notebook() else sys.stderr
        print(f"\r{text:{self._width}}", end=end, file=stream, flush=True)


def report(share: float) -> None:
    if listener := _listener.get():
        listener(share)


def reported[T](steps: Sequence[T]) -> Iterator[T]:
    for place, step in enumerate(steps):
        report(place / len(steps))
        yield step
