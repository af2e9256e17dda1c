"""Keep reruns of the page right while a fragment, such as the stage, reruns all the time."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator_singletons import context_dg_stack, get_default_dg_stack_value
from streamlit.runtime.scriptrunner import get_script_run_ctx


def start_at_top() -> None:
    """Call before drawing anything.

    A rerun that was queued behind a fragment's would go on drawing inside that fragment's
    container, which the browser answers with a blank page.
    """
    context_dg_stack.set(get_default_dg_stack_value())


def redraw_page() -> None:
    """Call last in a widget's callback.

    When a click falls in the same instant as a fragment's own request, the browser sends the two
    as one, and only that fragment would be run again.
    """
    context = get_script_run_ctx()
    if context and context.fragment_ids_this_run:
        st.rerun()


def page_button(label: str, act: Callable[..., None], *args: Any, **options: Any) -> None:
    """A button for a page that has a fragment on it."""

    def clicked() -> None:
        act(*args)
        redraw_page()

    st.button(label, on_click=clicked, **options)
