"""A visitor's files. Their browser keeps them, and the cache holds copies while it has room.

An id is long and random, and only its owner's browser is told it. So nobody else can reach the
file, or anything made from it.
"""

import re
import secrets
import zlib
from collections.abc import Callable, Hashable

from playground.server.cache import CACHE

BLOB_ID = re.compile(r"blob-[0-9a-f]{32}")
MOST_BYTES = 100 * 2**20


class MissingBlobError(Exception):
    """The cache has dropped this blob, so the browser has to send it again."""

    def __init__(self, blob_id: str) -> None:
        self.blob_id = blob_id


def new_blob(content: bytes) -> tuple[str, bytes]:
    """Return its id, and the packed form in which it is kept."""
    blob_id, packed = f"blob-{secrets.token_hex(16)}", zlib.compress(content, 1)
    return blob_id, add_blob(blob_id, packed)


def add_blob(blob_id: str, packed: bytes) -> bytes:
    return CACHE.get(blob_id, lambda: packed)


def made_from[T](
    blob_id: str, make: Callable[..., T], *options: Hashable, ready: T | None = None
) -> T:
    """Return `make(content, *options)`, cached. Give the result as `ready` if it is at hand."""
    return CACHE.get(
        (blob_id, make, options),
        lambda: make(content_of(blob_id), *options) if ready is None else ready,
    )


def content_of(blob_id: str) -> bytes:
    def ask() -> bytes:
        raise MissingBlobError(blob_id)

    try:
        return zlib.decompressobj().decompress(CACHE.get(checked_id(blob_id), ask), MOST_BYTES + 1)
    except zlib.error:
        raise ValueError("The copy that this browser kept is damaged.") from None


def checked_id(text: object) -> str:
    if not isinstance(text, str) or not BLOB_ID.fullmatch(text):
        raise ValueError("not the id of a kept file")
    return text
