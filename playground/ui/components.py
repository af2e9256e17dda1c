"""Mount the JavaScript in web/, served from this server alone."""

import gzip
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

WEB = Path(__file__).parent / "web"

# Pages are one level deep, so component/… is beside them; the home page of a site under a
# sub-path may lack its final slash.
_LOADER = """
export default async function (component) {
  const home = "%(home)s";
  const base = location.origin + location.pathname + (location.pathname === home ? "/" : "");
  const { mount } = await import(new URL("component/%(web)s/%(module)s", base));
  mount(component);
}
"""


def mount(module: str, key: str, data: Any, **events: Callable[[], None]) -> Any:
    """Show the component whose `mount` function is in web/`module`.

    What it sends with `setStateValue(name, …)` calls `on_<name>_change` and is then in
    `st.session_state[key]`.
    """
    return _component(module)(key=key, data=data, **events)


@cache
def packed_plotly() -> bytes:
    """Packed once, because Streamlit would pack it anew for each visitor, stalling all the rest."""
    source = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return gzip.compress(source, compresslevel=3)


@st.cache_resource(show_spinner=False)
def _component(module: str) -> Any:
    # Declaring a folder is the way for a plain Streamlit script to have it served.
    declare_component("plotly", path=_plotly_folder().name)
    web = declare_component("web", path=WEB).name
    home = "/" + st.get_option("server.baseUrlPath").strip("/")
    loader = _LOADER % {"home": home.rstrip("/"), "web": web, "module": module}
    name = module.removesuffix(".js").replace("/", "_")
    # Plotly puts its styles in the page's head, where a shadow root would not see them.
    return st.components.v2.component(name, js=loader, isolate_styles=False)


@cache
def _plotly_folder() -> TemporaryDirectory[str]:
    folder = TemporaryDirectory(prefix="playground-")
    Path(folder.name, "plotly.gz").write_bytes(packed_plotly())
    return folder
