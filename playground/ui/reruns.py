"""Make sure that a change redraws the whole page.

When a click falls in the same instant as a fragment's own request, such as the stage's for frames,
the browser sends the two as one, and only that fragment would be run again.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


def redraw_page() -> None:
    """Call last in a widget's callback."""
    context = get_script_run_ctx()
    if context and context.fragment_ids_this_run:
        st.rerun()


def page_button(label: str, act: Callable[..., None], *args: Any, **options: Any) -> None:
    """A button for a page that has a fragment on it."""

    def clicked() -> None:
        act(*args)
        redraw_page()

    st.button(label, on_click=clicked, **options)
