"""The site: its pages, and what is common to all of them."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import streamlit as st

from playground.engine import activators, softmax
from playground.lessons.room.ticket import show_way_back
from playground.pages.train.words import TITLE
from playground.stage import STAGE_WEB
from playground.ui import data_pictures, presenting
from playground.ui.choices import hear_address_fragment, note_page, write_address
from playground.ui.components import WEB, address_of, mount_unseen
from playground.ui.kept import hear_browser, tell_browser, waiting_for_blobs
from playground.ui.reruns import redraw_page, show_refusal
from playground.ui.session import start_housekeeping
from playground.ui.source import remember_source
from playground.ui.streamlit_internals import leave_all_containers

HOME = "train"
# Each has a page.py, which is loaded when first opened so that the home page starts sooner.
PAGES = {
    HOME: "Train",
    "lessons": "Lessons",
    "backprop": "Backprop",
    "compare": "Compare",
    "data": "Data",
    "softmax": "Softmax",
    "activations": "Activations",
    "descent": "Descent",
}
_LATER_MODULES = ("replay", "simple", "twins")
FIRST_MODULES = [
    *(WEB / f"{name}.js" for name in ("site", "kept", "storage", "blobs", "pieces")),
    *(path for path in sorted(STAGE_WEB.glob("*.js")) if path.stem not in _LATER_MODULES),
]
_ICON = (WEB / "icon.svg").read_text(encoding="utf-8")
_STYLE_FILES = [*sorted(Path(__file__).parent.rglob("style.css")), *sorted(STAGE_WEB.glob("*.css"))]
# Streamlit sends an element of this size to a browser only once.
_STYLE = "".join(path.read_text(encoding="utf-8") for path in _STYLE_FILES)
_STYLE = re.sub(r"/\*.*?\*/|(?<=[{};])\s+", "", _STYLE, flags=re.DOTALL)  # comments and indents
_STYLE = " ".join(_STYLE.split()) + data_pictures.style()
remember_source(activators, softmax)  # long before the pages that show them are loaded


def show_site() -> None:
    leave_all_containers()
    start_housekeeping()
    st.set_page_config(TITLE, _ICON, layout="wide", initial_sidebar_state=250)
    pages = {
        name: st.Page(_shower(name), title=title, url_path=name, default=name == HOME)
        for name, title in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    note_page(page.url_path, pages)
    st.html(f"<style>{_STYLE}</style>{presenting.style()}")
    is_heard = hear_browser()
    # Sent along with the browser's first message, the fragment could be cut off by it.
    site = {"modules": _first_addresses(), "wantsFragment": is_heard and page.title == PAGES[HOME]}
    mount_unseen(WEB / "site.js", "site", site, on_fragment_change=_fragment_came)
    if is_heard:
        with waiting_for_blobs():
            page.run()
        if page.title != PAGES["lessons"]:
            show_way_back()
        show_refusal()
        tell_browser()
        write_address()
    else:
        st.html('<div class="loading" role="status" aria-label="Loading"></div>')


def _fragment_came() -> None:
    if fragment := st.session_state.site.get("fragment"):
        hear_address_fragment(fragment)
        redraw_page()


@st.cache_resource(show_spinner=False)
def _first_addresses() -> list[str]:
    return [address_of(module) for module in FIRST_MODULES]


def _shower(name: str) -> Callable[[], None]:
    folder = name if name == "lessons" else f"pages.{name}"
    return lambda: import_module(f"playground.{folder}.page").show()
