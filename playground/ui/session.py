"""What lasts only as long as a visitor's connection, and what happens when it ends."""

import gc
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import cast

import streamlit as st
from threadpoolctl import threadpool_limits

from playground.runs.cache import CACHE, return_freed_memory
from playground.runs.turns import checks_between_turns
from playground.ui.streamlit_internals import (
    count_visitors,
    deliver_runs_whole,
    read_theme_once,
    stay_on_the_new_page,
    stop_if_asked,
)

TIDY_SECONDS = 10
# A click gives up the interpreter a hundred times, and each time a busy thread keeps it this long.
SWITCH_SECONDS = 0.001
# A presenter may talk over a paused run for a long time.
IDLE_SECONDS_WITH_VISITORS, IDLE_SECONDS_WITH_NONE = 1800, 60


def remembered[T](name: str, make: Callable[[], T]) -> T:
    """This session's own object of that name. For one that must last, use `kept`."""
    if name not in st.session_state:
        st.session_state[name] = make()
    return cast(T, st.session_state[name])


@st.cache_resource(show_spinner=False)
def start_housekeeping() -> None:
    deliver_runs_whole()
    stay_on_the_new_page()
    read_theme_once()
    # Arrow's own allocator would keep the 80 MB that reading a large table takes.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    sys.setswitchinterval(SWITCH_SECONDS)
    # Visitors take turns on one thread, and NumPy's helper threads would only spin beside it.
    threadpool_limits(1, "blas")
    checks_between_turns.append(stop_if_asked)
    # Each rerun leaves cycles behind, and by default the collector then keeps walking over all
    # that was imported. With a class playing, that took a fifth of the server's time.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    threading.Thread(target=_keep_tidy, name="playground-tidying", daemon=True).start()


def _keep_tidy() -> None:
    while True:
        time.sleep(TIDY_SECONDS)
        has_visitors = count_visitors() > 0
        CACHE.drop_idle(IDLE_SECONDS_WITH_VISITORS if has_visitors else IDLE_SECONDS_WITH_NONE)
        CACHE.trim()
        if not has_visitors:  # a full collection would freeze their pictures
            gc.collect()
        return_freed_memory()
