"""Bring into view what a click elsewhere on the page has opened or changed."""

import json
from uuid import uuid4

import streamlit as st

from playground.ui.session import current_tab

# What is round it may still be loading, so it is held in view until the visitor takes over.
_SCRIPT = """<script>{ // %s
  const show = () => document.querySelector(%s)?.scrollIntoView({block: %s});
  const resized = new ResizeObserver(show);
  resized.observe(document.querySelector("[data-testid=stMainBlockContainer]"));
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => resized.disconnect(), {capture: true, once: true});
}</script>"""


def ask_to_see(selector: str, block: str = "start") -> None:
    """`block` is where in the window it should come to rest."""
    current_tab().passing["wants_to_see"] = (selector, block)


def ask_for_top() -> None:
    ask_to_see("h1", "center")


def scroll_if_asked() -> None:
    """Call last on the page, where the script's coming and going moves nothing else."""
    if wish := current_tab().passing.pop("wants_to_see", None):
        selector, block = map(json.dumps, wish)
        # A script runs again only if its text has changed.
        st.html(_SCRIPT % (uuid4(), selector, block), unsafe_allow_javascript=True)
