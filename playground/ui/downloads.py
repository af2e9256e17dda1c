"""A button that saves a file. Streamlit's own may lose the file while other visitors are busy."""

from collections.abc import Callable

import streamlit as st

from playground.ui.session import current_tab


def download_button(
    label: str, name: str, make: Callable[[], bytes | str], obstacle: str = ""
) -> None:
    """`make` is called on a click. `obstacle` says why there can be no such file."""
    st.button(
        label,
        on_click=current_tab().download,
        args=(name, make),
        disabled=bool(obstacle),
        help=obstacle or None,
    )
