"""How a page uses the work that the visitor's browser keeps. server/work.py holds it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import streamlit as st

from playground.server.blobs import MissingBlobError, new_blob
from playground.server.work import Keepable
from playground.server.work_format import SHARED
from playground.ui.components import WEB, mount
from playground.ui.session import current_tab
from playground.ui.text import as_text


def kept[K: Keepable](name: str, restore: Callable[[Any], K]) -> K:
    """Return this tab's object of that name. `restore` is given its kept value, or None."""
    return current_tab().work.kept(name, restore)


@dataclass(frozen=True)
class Entry:
    """A plain value that the browser keeps. It is None until it is set."""

    name: str

    @property
    def value(self) -> Any:
        return current_tab().work.get(self.name)

    def set(self, value: Any) -> None:
        if value != self.value:
            current_tab().work.put(self.name, value)
            current_tab().save()


def shared(name: str) -> Entry:
    """Return an entry that all of the browser's tabs have in common."""
    return Entry(SHARED + name)


def keep_blob(content: bytes) -> str:
    """Return its id. The browser keeps it for as long as a kept value mentions that."""
    blob_id, packed = new_blob(content)
    current_tab().work.add_blob(blob_id, packed)
    return blob_id


@contextmanager
def waiting_for_blobs() -> Iterator[None]:
    """If what is drawn inside needs a blob that the cache has dropped, fetch it and draw again."""
    try:
        yield
    except MissingBlobError as missing:
        try:
            with st.spinner("Fetching your work from this browser…"):
                current_tab().fetch(missing.blob_id)
        except ValueError as refusal:
            st.error(as_text(refusal))
        else:
            st.rerun()


def show_forget_button() -> None:
    """The button is the browser's own, so that it works with no server."""
    words = (
        "This browser keeps your data, runs, pins and lesson progress. On a shared computer, clear "
        "them when you leave. It also takes you out of any room, or ends the one you started. This "
        "cannot be undone."
    )
    mount(WEB / "forget.js", "forget-button", words, width="content")
