"""Presenter mode has large type on every page, and the Train page's stage alone on the screen."""

import streamlit as st

from playground.engine.value_types import Switch
from playground.ui.components import WEB
from playground.ui.session import action, current_tab

NAME = "present"  # in links
_STYLE = f"<style>{(WEB / 'presenting.css').read_text(encoding='utf-8')}</style>"


def is_presenting() -> bool:
    return bool(current_tab().passing.get(NAME))


def follow_address(has_arrived: bool, has_returned: bool) -> None:
    """The navigation bar's links do not mention presenting, and so leave it as it is."""
    if has_returned or (has_arrived and NAME in st.query_params):
        _present(Switch().from_text(st.query_params.get(NAME, "0") or "1"))


def link() -> dict[str, str]:
    return {NAME: "true"} if is_presenting() else {}


def style() -> str:
    return _STYLE if is_presenting() else ""


def show_switch() -> None:
    if is_presenting():
        st.button("Stop presenting", on_click=action(_present, False), type="tertiary")
    else:
        help = "Large type for a projector. Space plays and pauses."
        st.button("Present", on_click=action(_present, True), help=help)


def _present(is_on: object) -> None:
    current_tab().passing[NAME] = is_on
