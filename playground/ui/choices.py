"""What a visitor has chosen on a page, kept in step with the address bar."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from playground.engine.value_types import Setting
from playground.runs.links import read_values, write_link
from playground.ui.kept import kept
from playground.ui.navigation import Link, follow_address
from playground.ui.text import as_text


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
