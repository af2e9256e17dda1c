"""The server's working copy of what a browser keeps. web/storage.js is the other end.

Work is small JSON values, each under a name, and the blobs whose ids they mention. A value belongs
to one tab, unless its name begins with "shared/". Things that add up, such as pins and solved
lessons, have a shared value each, so one tab never overwrites what another has done.
"""

import json
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, cast
from uuid import uuid4

import msgspec

from playground.server.work_format import SHARED, VERSION, checked, migrated

SET_ASIDE = "set aside/"
UNREADABLE = "Some work that this browser kept cannot be read here, so it has been set aside."
FROM_NEWER = (
    "This browser's work was kept by a newer playground. It is left as it is, and what you do here "
    "will not be kept."
)


class Keepable(Protocol):
    def to_kept(self) -> Any:
        """Return plain JSON values. This is called after every rerun, so it must be quick."""


class _Hello(msgspec.Struct):
    """The values are JSON texts. Of the browser's, those that the tab has too are left out."""

    secret: str
    tab_id: str = msgspec.field(name="tabId")
    tab: dict[str, str]
    browser: dict[str, str]


class Work:
    def __init__(self) -> None:
        self.is_here = False
        self.secret = uuid4().hex  # the same in all of a browser's tabs
        self.tab_id = uuid4().hex  # the same after a reload
        self.lock = threading.RLock()
        self.unsaved_blobs: dict[str, bytes] = {}
        self._values: dict[str, Any] = {}
        self._objects: dict[str, Keepable] = {}
        self._unsaved: dict[str, Any] = {}  # changes that the browser has not yet confirmed
        self._unsent: set[str] = set()  # the names of values and blobs among those
        self._notices: list[str] = []
        self._is_read_only = False

    def hear_hello(self, message: object) -> None:
        """Take in what the browser holds. This raises ValueError if the message is no hello."""
        hello = msgspec.convert(message, _Hello)
        with self.lock:
            self.secret, self.tab_id = hello.secret, hello.tab_id
            if self.is_here:  # the connection was lost, and other tabs may have worked since
                known = {name for name in self._values if name.startswith(SHARED)}
                for name in known | hello.browser.keys():
                    self.hear_shared(name, hello.browser.get(name))
                self._unsent = {*self._unsaved, *self.unsaved_blobs}
            else:
                self._take_in(hello.tab, hello.browser)
            self.is_here = True

    def hear_shared(self, name: str, text: str | None) -> None:
        """Take in a shared value that another tab has written, or has removed if it is None."""
        with self.lock:
            if name.startswith(SHARED) and name not in self._unsaved:
                self._read(name, text)

    def kept[K: Keepable](self, name: str, restore: Callable[[Any], K]) -> K:
        """Return this tab's object of that name. `restore` is given its kept value, or None."""
        with self.lock:
            if name not in self._objects:
                restored = self.restored(name, restore)
                self._objects[name] = restore(None) if restored is None else restored
                self._values[name] = self._objects[name].to_kept()
            return cast(K, self._objects[name])

    def restored[T](self, name: str, restore: Callable[[Any], T]) -> T | None:
        """Return `restore(value)`. A value that it refuses with ValueError is set aside."""
        try:
            return None if (value := self.get(name)) is None else restore(value)
        except ValueError:
            self._set_aside(name, json.dumps(self.get(name)))
            return None

    def get(self, name: str) -> Any:
        return self._values.get(name)

    def names(self, beginning: str) -> list[str]:
        values = self._values.copy()
        return sorted(n for n in values if n.startswith(beginning) and values[n] is not None)

    def put(self, name: str, value: Any) -> None:
        """Have the browser keep the value, or remove it if it is None."""
        with self.lock:
            if value != self.get(name):
                self._values[name] = value
                self._write(name, value)

    def add_blob(self, blob_id: str, packed: bytes) -> None:
        with self.lock:
            self.unsaved_blobs[blob_id] = packed
            self._unsent.add(blob_id)

    def note_changes(self) -> None:
        for name, thing in self._objects.items():
            self.put(name, thing.to_kept())

    def take_unsent(self) -> tuple[dict[str, bytes], dict[str, Any]]:
        """Return the blobs and the values that have changed since this was last called."""
        unsent, self._unsent = self._unsent, set()
        return (
            {name: blob for name, blob in self.unsaved_blobs.copy().items() if name in unsent},
            {name: value for name, value in self._unsaved.copy().items() if name in unsent},
        )

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return list(dict.fromkeys(notices))

    def receipt(self, values: dict[str, Any]) -> Callable[[Future[Any]], None]:
        """Return what to call with the browser's answer to being sent these values."""

        def confirm(answer: Future[Any]) -> None:
            with self.lock:
                for name, value in values.items():
                    if not answer.result():
                        self._unsent.add(name)
                    elif self._unsaved.get(name, ...) == value:
                        del self._unsaved[name]

        return confirm

    def blob_receipt(self, blob_id: str) -> Callable[[Future[Any]], None]:
        def confirm(answer: Future[Any]) -> None:
            with self.lock:
                if answer.result():
                    self.unsaved_blobs.pop(blob_id, None)
                else:
                    self._unsent.add(blob_id)

        return confirm

    def _take_in(self, tab: dict[str, str], browser: dict[str, str]) -> None:
        if {tab.get("version"), browser.get("version")} - {None, str(VERSION)}:
            self._is_read_only = True
            self._notices.append(FROM_NEWER)
            return
        texts = tab | {name: text for name, text in browser.items() if name.startswith(SHARED)}
        changes = migrated(tab, browser)
        for name, text in (texts | changes).items():
            self._read(name, text)
        for name in changes:
            self._write(name, self.get(name))

    def _read(self, name: str, text: str | None) -> None:
        try:
            self._values[name] = None if text is None else checked(name, text)
        except ValueError:
            self._set_aside(name, text)

    def _set_aside(self, name: str, text: str | None) -> None:
        with self.lock:
            self._values[name] = None
            self._write(SET_ASIDE + name, text)
            self._write(name, None)
            self._notices.append(UNREADABLE)

    def _write(self, name: str, value: Any) -> None:
        if not self._is_read_only:
            self._unsaved[name] = value
            self._unsent.add(name)
