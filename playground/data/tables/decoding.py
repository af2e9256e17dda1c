"""From a file's bytes to its text."""

import math

from charset_normalizer import from_bytes

from playground.data.tables.limits import MOST_MEGABYTES, TableError

# In order of trust. The library's own ranking suits prose, and misjudges short tables.
ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]
SAVE_AS_CSV = "In a spreadsheet, choose Save As, then CSV UTF-8; or copy the cells and paste them."
OTHER_FORMATS = {
    b"PK\x03\x04": f"a workbook or a zip archive, not a CSV file. {SAVE_AS_CSV}",
    b"\xd0\xcf\x11\xe0": f"an Excel workbook, not a CSV file. {SAVE_AS_CSV}",
    b"\x1f\x8b": "a compressed file. Unpack it first.",
    b"\x89PNG": "a picture, not a CSV file.",
    b"%PDF": f"a PDF, not a CSV file. {SAVE_AS_CSV}",
}


def text_of(content: bytes) -> tuple[str, list[str]]:
    """The text, and a note if its letters may have come out wrong."""
    if len(content) > MOST_MEGABYTES * 2**20:
        raise TableError(f"This file is larger than {MOST_MEGABYTES} MB. Keep a sample of it.")
    for signature, what in OTHER_FORMATS.items():
        if content.startswith(signature):
            raise TableError(f"This is {what}")
    matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise TableError(f"This is not text in UTF-8, UTF-16 or Western Windows. {SAVE_AS_CSV}")
    guess = "Read as Western Windows text. If letters look wrong, save the file as CSV UTF-8."
    return str(match), [guess] if match.encoding == "cp1252" else []
