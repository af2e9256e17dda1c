"""What the server holds for one browser tab. Streamlit's script and the channel share it."""

import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Protocol
from weakref import WeakValueDictionary

from playground.server.blobs import MissingBlobError, add_blob
from playground.server.parcels import Download, Parcel, Upload
from playground.server.work import Work

LOST = "This browser no longer has the data or network that this needs. Bring it again."
PATIENCE_SECONDS = 5  # for a question that the browser answers at once


class Connection(Protocol):
    """The socket to a browser. Any thread may call these, and none of them waits."""

    def tell(self, topic: str, content: Any) -> None: ...

    def ask(self, topic: str, content: Any, parcel: Parcel | None = None) -> Future[Any]:
        """The future gives the browser's answer, or None if the connection ends first."""

    def refresh(self, topic: str, delay: float) -> None: ...


@dataclass(frozen=True)
class Topic:
    """How the server answers one part of a page."""

    # This runs on a thread. It is given None when the part is refreshed without having asked.
    answer: Callable[[Any], Any]
    # This runs first, as soon as a message arrives, so it must be quick.
    hear: Callable[[Any], None] = lambda message: None


class Tab:
    def __init__(self, origin: str = "") -> None:
        self.token = secrets.token_urlsafe(24)  # only this tab's page is told it
        self.origin = origin
        self.connection: Connection | None = None
        self.connections = 0  # how many it has had
        self.work = Work()
        self.passing: dict[str, Any] = {}  # what lasts only as long as the session
        self.topics: dict[str, Topic] = {}
        self.is_drawn = threading.Event()  # set once the topics of a whole page are here
        self.redraws = 0
        self.on_connection_change: Callable[[], None] = lambda: None
        self.on_forget: Callable[[], None] = lambda: None
        self.acting = threading.RLock()  # a visitor's actions take effect one at a time
        self._fetches: dict[str, Future[Any]] = {}
        TABS[self.token] = self

    @property
    def is_connected(self) -> bool:
        return self.connection is not None

    def tell(self, topic: str, content: Any) -> None:
        if connection := self.connection:
            connection.tell(topic, content)

    def ask(self, topic: str) -> Any:
        """Return the browser's answer, or None if it gives none in time."""
        connection = self.connection
        try:
            return connection and connection.ask(topic, None).result(PATIENCE_SECONDS)
        except TimeoutError:
            return None

    def notify(self, words: object) -> None:
        """Show the visitor a short notice, as plain text."""
        self.tell("notice", str(words))

    def refresh(self, topic: str, delay: float = 0) -> None:
        """Send one part of the page its latest content, without a rerun."""
        if connection := self.connection:
            connection.refresh(topic, delay)

    def redraw(self, delay: float = 0) -> None:
        """Have the browser ask Streamlit to run the page again."""
        self.redraws += 1
        self.tell("redraw", {"count": self.redraws, "delay": delay})

    def download(self, name: str, make: Callable[[], bytes | str]) -> None:
        if connection := self.connection:
            connection.ask("download", {"name": name}, Download(lambda: self.run(make)))

    def run[T](self, work: Callable[[], T]) -> T:
        """Do some work as this tab. It is done again if it needs a blob that has to be fetched."""
        with CURRENT_TAB.set(self):
            while True:
                try:
                    return work()
                except MissingBlobError as missing:
                    self.fetch(missing.blob_id)

    def act(self, action: Callable[[], object]) -> None:
        """Do what the visitor asked for. If that raises ValueError, they are told why."""
        with self.acting:
            try:
                self.run(action)
            except ValueError as refusal:
                self.notify(refusal)

    def fetch(self, blob_id: str) -> None:
        """Wait until a blob is back in the cache. This raises ValueError if it cannot be had."""
        if packed := self.work.unsaved_blobs.get(blob_id):
            add_blob(blob_id, packed)
            return
        if not (connection := self.connection):
            raise ValueError("Waiting for the connection, to fetch your work from this browser.")
        if blob_id not in self._fetches:
            upload = Upload(lambda packed: add_blob(blob_id, packed))
            self._fetches[blob_id] = connection.ask("give", {"id": blob_id}, upload)
        fetching = self._fetches[blob_id]
        has_come = fetching.result()
        self._fetches.pop(blob_id, None)
        if has_come is not True:
            raise ValueError(LOST if has_come is False else "The connection was lost. Try again.")

    def save(self) -> None:
        """Send the browser what has changed in the visitor's work."""
        work = self.work
        with work.lock:
            work.note_changes()
            if not (connection := self.connection):
                return
            blobs, values = work.take_unsent()
            # The browser stores these in order, so no value mentions a blob that it lacks.
            for blob_id, packed in blobs.items():
                stored = connection.ask("store", {"id": blob_id}, Download(packed))
                stored.add_done_callback(work.blob_receipt(blob_id))
            if values:
                connection.ask("keep", values).add_done_callback(work.receipt(values))
        for notice in work.take_notices():
            self.notify(notice)


TABS: WeakValueDictionary[str, Tab] = WeakValueDictionary()  # each lives as long as its session
CURRENT_TAB: ContextVar[Tab | None] = ContextVar("tab", default=None)
