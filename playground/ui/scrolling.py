"""Bring the top of the page into view, after a click further down has changed it."""

from uuid import uuid4

import streamlit as st


def ask_for_top() -> None:
    st.session_state.wants_top = True


def scroll_if_asked() -> None:
    """Call last on the page, where the script's coming and going moves nothing else."""
    if st.session_state.pop("wants_top", False):
        # A script runs again only if its text has changed.
        script = f"document.querySelector('h1').scrollIntoView({{block: 'center'}}); // {uuid4()}"
        st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
