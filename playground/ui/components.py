"""A component is the JavaScript in a web/ folder, shown on the page and joined to the channel."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Literal

import streamlit as st

from playground.progress import listening
from playground.server.files import PACKAGE, address_of
from playground.server.tabs import CURRENT_TAB, Topic
from playground.ui.session import current_tab

WEB = Path(__file__).parent / "web"

type Act = Callable[[dict[str, Any]], object]

# Pages are one level deep, so web/… is beside them. The home page of a site under a sub-path may
# lack its final slash.
_LOADER = """
export default async function (component) {
  const base = location.origin + location.pathname + (location.pathname === "%s" ? "/" : "");
  (await import(new URL("%s", base))).show(component);
}
"""
_mounted: ContextVar[set[str]] = ContextVar("mounted")


def base_path() -> str:
    """Return the sub-path that the site is served under, such as "/playground", or ""."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


@contextmanager
def drawing_page() -> Iterator[None]:
    """Draw the whole page inside this. Components that are no longer on it stop being answered."""
    tab, keys = current_tab(), set[str]()
    with tab.acting:  # an action that is under way finishes first
        is_here = tab.work.is_here
    # Streamlit can stop a script only when that calls it, so long work does so now and then.
    with CURRENT_TAB.set(tab), _mounted.set(keys), listening(lambda _: st.session_state.get("tab")):
        yield
    tab.topics = {key: topic for key, topic in tab.topics.copy().items() if key in keys}
    if is_here:
        tab.is_drawn.set()


def mount(
    module: Path,
    key: str,
    content: Any = None,
    act: Act | None = None,
    *,
    topic: Topic | None = None,
    width: Literal["stretch", "content"] = "stretch",
) -> None:
    """Show the component whose `mount` function is in `module`.

    If `content` is a function, the component is live: `Tab.refresh(key)` sends its new result.
    `act` is given what the component asks for, and the page is then drawn again unless that message
    has `isHeld`. A component with a conversation of its own gives a `topic` instead.
    """
    tab = current_tab()

    def latest() -> dict[str, Any]:
        # The browser may get the page's copy after a newer one from the channel.
        return {"time": time.time(), "content": content()}

    def answer(message: dict[str, Any] | None) -> Any:
        if act and message is not None:
            tab.act(lambda: act(message))
            if not message.get("isHeld"):
                tab.save()
                tab.redraw()
        return latest() if callable(content) else {}

    if topic or act or callable(content):
        tab.topics[key] = topic or Topic(answer)
        _mounted.get().add(key)
    data = latest() if callable(content) else {"content": content}
    data |= {"key": key, "module": module.relative_to(PACKAGE).as_posix()}
    _component()(key=key, data=data, width=width, on_rerun_change=lambda: None)


def mount_unseen(module: Path, key: str, content: Any = None, topic: Topic | None = None) -> None:
    """Mount a component that draws nothing, and so should take no room."""
    with st.container(key=f"unseen-{key}"):
        mount(module, key, content, topic=topic)


def show_markup(
    key: str, html: str | Callable[[], str], press: Act | None = None, **options: Any
) -> None:
    """Show HTML in which all text has been escaped. `press` is told of its buttons' values."""
    mount(WEB / "markup.js", key, html, press, **options)


@st.cache_resource(show_spinner=False)
def _component() -> Any:
    loader = _LOADER % (base_path(), address_of(WEB / "components.js"))
    # Plotly puts its styles in the page's head, where a shadow root would not see them.
    return st.components.v2.component("playground", js=loader, isolate_styles=False)
