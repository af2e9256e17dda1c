"""The browser keeps a visitor's work, and a session starts by asking for it. web/kept.js is the
other end.

Work is small JSON values, each under a name, and the blobs whose ids they mention.
"""

import time
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial, update_wrapper, wraps
from typing import Any, Protocol, cast
from uuid import uuid4

import streamlit as st

from playground.runs.blobs import BLOB_ID, MOST_BYTES, MissingBlobError, add_blob, new_blob
from playground.runs.cache import CACHE
from playground.ui.components import WEB, mount_unseen
from playground.ui.pieces import PIECE_BYTES, send_piece
from playground.ui.reruns import page_button
from playground.ui.session import remembered
from playground.ui.streamlit_internals import is_fragment_rerun

# A message can be overtaken by the next before the browser reads it, so each change is repeated.
REPEATS, REPEAT_SECONDS = 3, 1.0
LOST = "This browser no longer has the data or network that this needs. Bring it again."


class Keepable(Protocol):
    def to_kept(self) -> Any:
        """Plain JSON values. It is called at every rerun, so it must be quick."""


@dataclass
class _Fetch:
    """A blob on its way back from the browser."""

    key: str = field(default_factory=lambda: f"fetch-{uuid4().hex}")
    content: bytearray = field(default_factory=bytearray)


@dataclass
class _Work:
    is_here: bool = False
    values: dict[str, Any] = field(default_factory=dict)  # as the browser was last told
    objects: dict[str, Keepable] = field(default_factory=dict)
    unsure: dict[str, tuple[int, float]] = field(default_factory=dict)  # repeats left, and since
    unsent_blobs: dict[str, bytes] = field(default_factory=dict)
    wanted_blobs: dict[str, _Fetch] = field(default_factory=dict)
    lost_blobs: set[str] = field(default_factory=set)
    is_forgotten: bool = False


def kept[K: Keepable](name: str, restore: Callable[[Any], K]) -> K:
    """This visitor's object of that name. `restore` is given its kept value, or None."""
    work = _work()
    if name not in work.objects:
        try:
            work.objects[name] = restore(work.values.get(name))
        except AttributeError, LookupError, TypeError, ValueError:  # from another version
            work.objects[name] = restore(None)
        work.values[name] = work.objects[name].to_kept()
    return cast(K, work.objects[name])


def browser_secret() -> str:
    """The same in all of a browser's tabs, and known to no other visitor."""
    return str(_work().values.setdefault("secret", uuid4().hex))


def keep_blob(content: bytes) -> str:
    """Its id. The browser keeps it for as long as a kept value mentions that."""
    blob_id, packed = new_blob(content)
    _work().unsent_blobs[blob_id] = packed
    return blob_id


def hear_browser() -> bool:
    """Call first on the page. Until it returns True, the visitor's work has not arrived."""
    work = _work()
    work.is_here |= st.context.url is None  # not a browser
    data = {"isHeard": work.is_here, "forget": work.is_forgotten}
    sent = mount_unseen(WEB / "kept.js", "kept", data, on_hello_change=_later)
    if isinstance(values := sent.get("hello"), dict):
        if work.is_here:  # the connection was lost, and some changes may have been too
            work.unsure = dict.fromkeys(work.objects, (REPEATS, time.monotonic()))
        else:
            work.is_here, work.values = True, values
    return work.is_here and not work.is_forgotten


def tell_browser(place: str = "page") -> None:
    """Call last."""
    work, now = _work(), time.monotonic()
    for name, thing in work.objects.items():
        if (value := thing.to_kept()) != work.values.get(name):
            work.values[name], work.unsure[name] = value, (REPEATS, now)
    values = {name: work.values[name] for name in work.unsure}
    mount_unseen(WEB / "kept.js", f"kept-{place}", {"values": values})
    work.unsure = {
        name: (left - 1, since)
        for name, (left, since) in work.unsure.items()
        if left > 1 or now < since + REPEAT_SECONDS
    }
    if place == "page":
        exchange = partial(_exchange_blobs)
        # Named for the page, so that a late request from the last page's finds it gone.
        update_wrapper(exchange, _exchange_blobs).__qualname__ += st.session_state.page_path
        st.fragment(exchange)()


@contextmanager
def waiting_for_blobs() -> Iterator[None]:
    """If what is drawn inside needs a blob that the cache has dropped, the browser is asked."""
    try:
        yield
    except MissingBlobError as missing:
        work, blob_id = _work(), missing.blob_id
        if blob_id in work.unsent_blobs:
            add_blob(blob_id, work.unsent_blobs[blob_id])
            st.rerun()
        if blob_id in work.lost_blobs:
            st.error(LOST)
            return
        if blob_id not in work.wanted_blobs:
            work.wanted_blobs[blob_id] = _Fetch()
            if is_fragment_rerun():  # the asking starts at the page's end
                st.rerun()
        st.info("Fetching your work from this browser…")


def fragment[**P](draw: Callable[P, bool | None]) -> Callable[P, None]:
    """`st.fragment`, for a part of the page that uses or changes the visitor's work.

    `draw` may return True while it is in full flow, and what it changes is then kept later.
    """

    @wraps(draw)
    def run(*arguments: P.args, **options: P.kwargs) -> None:
        is_in_flow = None
        with waiting_for_blobs():
            is_in_flow = draw(*arguments, **options)
        if is_fragment_rerun() and not is_in_flow:
            tell_browser(draw.__name__)

    return st.fragment(run)


def show_forget_button() -> None:
    with st.popover("Forget my work", type="tertiary"):
        st.markdown(
            "This browser keeps your data, runs, pins and lesson progress. On a shared computer, "
            "clear them when you leave. It also takes you out of any room, or ends the one you "
            "started. This cannot be undone."
        )
        page_button("Forget it all", _forget, type="primary")


def _forget() -> None:
    work = _work()
    work.is_forgotten = True
    for thing in work.objects.values():
        if hasattr(thing, "let_go"):  # of whatever it holds on the server
            thing.let_go()


def _work() -> _Work:
    return remembered("work", _Work)


def _later() -> None:
    """The event is read from the component's result, which a session's first run has too."""


def _exchange_blobs() -> None:
    """A fragment, since its reruns wait for the page's run where others would cut it off."""
    work = _work()
    sent = mount_unseen(
        WEB / "blobs.js", "blobs", {}, on_fault_change=_later, on_lacking_change=_later
    )
    if sent.get("fault"):
        st.toast("This browser's storage is off or full, so a reload may lose your work.")
    for blob_id in BLOB_ID.findall(str(sent.get("lacking"))):  # it was reloaded while they came
        if packed := CACHE.peek(blob_id):
            work.unsent_blobs[blob_id] = packed
    for blob_id, fetch in list(work.wanted_blobs.items()):
        if _fetch_piece(blob_id, fetch):
            work.wanted_blobs.pop(blob_id, None)
            st.rerun()
    for blob_id, packed in list(work.unsent_blobs.items()):
        if send_piece(WEB / "blobs.js", blob_id, packed):
            work.unsent_blobs.pop(blob_id, None)


def _fetch_piece(blob_id: str, fetch: _Fetch) -> bool:
    """True once the blob is here, or is known to be lost."""
    piece = st.session_state.get(fetch.key, {}).get("piece")
    if isinstance(piece, dict) and piece.get("start") == len(fetch.content):
        try:
            fetch.content += (content := b64decode(piece["content"]))
        except KeyError, TypeError, ValueError:
            _work().lost_blobs.add(blob_id)
            return True
        if len(content) < PIECE_BYTES or len(fetch.content) > MOST_BYTES:
            add_blob(blob_id, bytes(fetch.content))
            return True
    wanted = {"id": blob_id, "start": len(fetch.content), "size": PIECE_BYTES}
    mount_unseen(WEB / "blobs.js", fetch.key, wanted, on_piece_change=_later)
    return False
