"""This visitor's tab, what it remembers while its session lasts, and how a control acts on it."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

import streamlit as st

from playground.server.tabs import CURRENT_TAB, Tab


def current_tab() -> Tab:
    """Return the tab that this thread is working for, in Streamlit's script or on the channel."""
    if tab := CURRENT_TAB.get():
        return tab
    if "tab" not in st.session_state:
        st.session_state.tab = Tab(st.context.headers.get("Origin", ""))
        st.session_state.tab.work.is_here = st.context.url is None  # there is no browser to ask
    return cast(Tab, st.session_state.tab)


def remembered[T](name: str, make: Callable[[], T]) -> T:
    """Return this session's own object of that name. For one that must last, use `kept`."""
    passing = current_tab().passing
    if name not in passing:
        passing[name] = make()
    return cast(T, passing[name])


def action(act: Callable[..., object], *arguments: Any, **options: Any) -> Callable[[], None]:
    """Return a widget's callback, which calls `act` as `Tab.act` does."""
    return partial(current_tab().act, partial(act, *arguments, **options))
