"""A box that takes a file. The browser holds the file as a blob, and the server asks for it."""

from collections.abc import Callable
from typing import Any

from playground.server.blobs import checked_id
from playground.ui.components import WEB, mount

LONGEST_NAME = 200


def file_box(label: str, key: str, take: Callable[[str, str], None], megabytes: int) -> None:
    """`take` is given the blob's id and the file's name, as an action."""

    def arrived(message: dict[str, Any]) -> None:
        take(checked_id(message.get("blob")), str(message.get("name"))[:LONGEST_NAME])

    mount(WEB / "file_box.js", key, {"label": label, "megabytes": megabytes}, arrived)
