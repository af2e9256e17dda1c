"""The server's process is set up for many visitors, and gives memory back as they leave."""

import gc
import os
import sys
import threading
import time

from threadpoolctl import threadpool_limits

from playground.server.cache import CACHE, return_freed_memory
from playground.server.tabs import TABS

TIDY_SECONDS = 10
# A click gives up the interpreter a hundred times, and each time a busy thread keeps it this long.
SWITCH_SECONDS = 0.001
# A presenter may talk over a paused run for a long time.
IDLE_SECONDS_WITH_VISITORS, IDLE_SECONDS_WITH_NONE = 1800, 60
MOST_TABS_GONE = 30  # a full collection stops everyone for a moment, so it waits for this many


def start_housekeeping() -> None:
    # Arrow's own allocator would keep the 80 MB that reading a large table takes.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    sys.setswitchinterval(SWITCH_SECONDS)
    # Visitors take turns on one thread, and NumPy's helper threads would only spin beside it.
    threadpool_limits(1, "blas")
    # Each rerun leaves cycles behind. By default the collector would then keep walking over all
    # that was imported, which takes a fifth of a busy server's time.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    threading.Thread(target=_keep_tidy, name="playground-tidying", daemon=True).start()


def _keep_tidy() -> None:
    while True:
        time.sleep(TIDY_SECONDS)
        here = [tab.is_connected for tab in list(TABS.values())]
        CACHE.drop_idle(IDLE_SECONDS_WITH_VISITORS if any(here) else IDLE_SECONDS_WITH_NONE)
        CACHE.trim()
        if not any(here) or here.count(False) > MOST_TABS_GONE:
            gc.collect()  # an ended session is full of cycles
        return_freed_memory()
