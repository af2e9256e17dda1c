"""Keep a visitor's words from being read as Markdown."""

import re

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
# Emoji codes, bare addresses and arrows are found after escapes are undone, so those are broken up
# with an invisible joiner instead.
_FOUND_LATER = re.compile(r"(:(?=\S)|@|www(?=\.)|[-<>~](?=[->=]))", re.IGNORECASE)


def as_text(text: object) -> str:
    one_line = " ".join(str(text).split())
    return _PUNCTUATION.sub(r"\\\1", _FOUND_LATER.sub("\\1\u2060", one_line))
