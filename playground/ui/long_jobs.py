"""A long job is done a slice at a time, for as long as someone is watching."""

from collections.abc import Callable
from uuid import uuid4

from playground.server.tabs import Topic
from playground.ui.components import WEB, mount_unseen
from playground.ui.session import current_tab

SLICE_SECONDS = 0.08
KEY = "long-job"


def keep_working(work: Callable[[], bool]) -> None:
    """Call `work` until it returns True, and refresh the page's live components after each call."""
    tab = current_tab()

    def answer(message: object) -> bool:
        if work():
            tab.redraw()
            return False
        for key in tab.topics.keys() - {KEY, "site"}:
            tab.refresh(key)
        return True

    # New content at each run has the browser start asking again, if it had stopped.
    mount_unseen(WEB / "long_jobs.js", KEY, uuid4().hex, Topic(answer))
