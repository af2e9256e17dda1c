"""What a visitor has chosen on a page, kept in step with the address bar."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from playground.engine.value_types import Setting
from playground.runs.links import read_values, write_link
from playground.ui import presenting
from playground.ui.kept import kept
from playground.ui.streamlit_internals import went_back_or_forward
from playground.ui.text import as_text

type Link = dict[str, str]


def note_page(path: str, pages: Mapping[str, Any]) -> None:
    if st.session_state.get("page_path") != path:
        st.session_state.just_arrived = True
    st.session_state.page_link = None
    st.session_state.page_path, st.session_state.pages = path, pages
    presenting.follow_address("just_arrived" in st.session_state, went_back_or_forward())


def page_named(name: str) -> Any:
    """For `st.switch_page` and `st.page_link`."""
    return st.session_state.pages[name]


def follow_address(link: Callable[[], Link], open_link: Callable[[Link], None]) -> None:
    """Call first thing on the page, to take in a new link."""
    address = st.query_params.to_dict()
    address.pop(presenting.PRESENT, None)
    # The navigation bar's links are bare, and mean "as I left it". In any other rerun the
    # address may be an old one, sent before the browser had heard of the last change.
    is_news = bool(address) if "just_arrived" in st.session_state else went_back_or_forward()
    if is_news and address != link():
        open_link(address)
    st.session_state.pop("just_arrived", None)
    st.session_state.page_link = link


def hear_address_fragment(fragment: object) -> None:
    """The part after the #, which a browser does not send unless a script hands it over."""
    st.session_state.address_fragment = str(fragment)


def take_address_fragment() -> str:
    return str(st.session_state.pop("address_fragment", ""))


def write_address() -> None:
    """Call last. The work goes first, so that a reload finds it along with its address."""
    if link := st.session_state.page_link:
        st.query_params.from_dict(link() | presenting.link())


def show_notices(notices: list[str]) -> None:
    with st.container():  # always there, so that what follows keeps its place and its state
        for notice in notices[:5]:
            st.warning(as_text(notice))


@dataclass
class Choices:
    """`chosen` holds only what the visitor has set, and so does the link."""

    table: Mapping[str, Setting]
    chosen: dict[str, Any] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    def __getitem__(self, name: str) -> Any:
        return self.chosen.get(name, self.table[name].default)

    def choose(self, **changes: Any) -> None:
        self.replace(self.chosen | changes)

    def replace(self, chosen: Mapping[str, Any]) -> None:
        self.chosen = {name: self.table[name].check(value) for name, value in chosen.items()}
        self.notices = []

    def to_kept(self) -> Link:
        return write_link(self.chosen, self.table)

    def follow_address(self) -> None:
        def open_link(address: Link) -> None:
            self.chosen, self.notices = read_values(address, self.table)

        follow_address(self.to_kept, open_link)

    def show_notices(self) -> None:
        show_notices(self.notices)


def kept_choices(name: str, table: Mapping[str, Setting]) -> Choices:
    return kept(name, lambda link: Choices(table, read_values(link or {}, table)[0]))
