"""The site: its pages, what is common to all of them, and the routes that it adds."""

import re
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Route, WebSocketRoute

from playground.engine import activators, softmax
from playground.lessons.room.ticket import current_ticket
from playground.pages.train.words import TITLE
from playground.server.channel import serve_channel
from playground.server.files import PACKAGE, QuickFiles, address_of, scripts_of_elements
from playground.server.housekeeping import start_housekeeping
from playground.server.parcels import serve_parcel
from playground.stage import STAGE_WEB
from playground.ui import data_pictures, presenting
from playground.ui.components import WEB, base_path, drawing_page, mount_unseen
from playground.ui.kept import waiting_for_blobs
from playground.ui.navigation import open_page, write_address
from playground.ui.session import current_tab
from playground.ui.source import remember_source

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
_FIRST_ELEMENTS = (
    *("BidiComponent", "Html", "Selectbox", "Slider", "Checkbox"),
    *("ButtonGroup", "NumberInput", "TextInput", "Button"),
)
_LATER_MODULES = ("replay", "simple")
FIRST_MODULES = [
    *(PACKAGE / "server" / "web").glob("*.js"),
    *(WEB / f"{name}.js" for name in ("components", "site", "connection", "notices", "forget")),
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
    tab = current_tab()
    st.set_page_config(TITLE, _ICON, layout="wide", initial_sidebar_state=250)
    pages = {
        name: st.Page(_shower(name), title=title, url_path=name, default=name == HOME)
        for name, title in PAGES.items()
    }
    with drawing_page():
        page = open_page(pages)
        st.html(f"<style>{_STYLE}</style>{presenting.style()}")
        mount_unseen(WEB / "site.js", "site", lambda: {"token": tab.token, "drawn": tab.redraws})
        if not tab.work.is_here:  # the page is run again when the browser has said what it keeps
            st.html('<div class="loading" role="status" aria-label="Loading"></div>')
            return
        with waiting_for_blobs():
            page.run()
        if page is not pages["lessons"] and current_ticket().code:
            import_module("playground.lessons.room.entrance").show_way_back()
    tab.save()  # first, so that a reload finds the work along with its address
    write_address()


def routes() -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{base_path()}/api/channel", serve_channel),
        Route(f"{base_path()}/api/parcels/{{ticket}}", serve_parcel, methods=["GET", "POST"]),
    ]


def middleware() -> list[Middleware]:
    preloaded = [*scripts_of_elements(_FIRST_ELEMENTS), *map(address_of, FIRST_MODULES)]
    return [Middleware(QuickFiles, base_path(), preloaded)]


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    import_module(f"playground.pages.{HOME}.page")  # or the first visitor would wait for it
    start_housekeeping()
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an `st.App`
        scheme = "https" if st.get_option("server.sslCertFile") else "http"
        host, port = st.get_option("browser.serverAddress"), st.get_option("server.port")
        address = f"{scheme}://{host}:{port}{base_path()}"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    yield


def _shower(name: str) -> Callable[[], None]:
    folder = name if name == "lessons" else f"pages.{name}"
    return lambda: import_module(f"playground.{folder}.page").show()
