"""Which page a visitor is on, and how its address is read and written."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from playground.ui import presenting
from playground.ui.session import current_tab, remembered

type Link = dict[str, str]


@dataclass
class Navigation:
    pages: Mapping[str, Any] = field(default_factory=dict)
    page: str | None = None
    destination: str | None = None
    address: Link = field(default_factory=dict)  # as it was last read or written
    link: Callable[[], Link] | None = None  # gives the open page's address
    # These two stay true until the page has read its address.
    has_arrived: bool = False
    has_returned: bool = False  # by the browser's Back or Forward


def current_navigation() -> Navigation:
    return remembered("navigation", Navigation)


def open_page(pages: Mapping[str, Any]) -> Any:
    """Show the navigation bar, and return the page to run."""
    navigation, address = current_navigation(), st.query_params.to_dict()
    page = st.navigation(list(pages.values()), position="top")
    name = next(name for name in pages if pages[name].title == page.title)
    if navigation.destination not in (None, name):
        st.switch_page(pages[navigation.destination])
    is_new_page = name != navigation.page
    # An unexpected address was either returned to, or sent before the last one had got there.
    if bool(address) if is_new_page else address != navigation.address:
        navigation.has_returned |= current_tab().ask("returned") is True
    navigation.has_arrived |= is_new_page
    navigation.pages, navigation.page, navigation.destination = pages, name, None
    navigation.address, navigation.link = address, None
    presenting.follow_address(navigation.has_arrived, navigation.has_returned)
    return page


def go_to_page(name: str) -> None:
    """Call this in an action. The run that follows it changes the page."""
    current_navigation().destination = name


def page_named(name: str) -> Any:
    """Return a page, for `st.page_link`."""
    return current_navigation().pages[name]


def follow_address(link: Callable[[], Link], open_link: Callable[[Link], None]) -> None:
    """Take in a new address. Call this first thing on a page, whose own address `link` gives."""
    navigation = current_navigation()
    address = {name: text for name, text in navigation.address.items() if name != presenting.NAME}
    # The navigation bar's links are bare, and mean "as I left it".
    is_news = bool(address) if navigation.has_arrived else navigation.has_returned
    if is_news and address != link():
        open_link(address)
    navigation.has_arrived = navigation.has_returned = False
    navigation.link = link


def take_address_fragment() -> str:
    """Return the part after the #, once. Only the channel can bring it to the server."""
    return str(current_tab().passing.pop("address fragment", ""))


def write_address() -> None:
    navigation = current_navigation()
    if navigation.link:
        navigation.address = navigation.link() | presenting.link()
        st.query_params.from_dict(navigation.address)
