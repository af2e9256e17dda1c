"""The text encodings that a visitor can choose from."""

import codecs

# Excel saves a CSV file in its computer's code page, which goes with the computer's language.
# Each is listed with the languages that use it. Any other language uses the Western one.
ENCODINGS = {
    "utf-8": ("UTF-8", ""),
    "cp1252": ("Western European", ""),
    "cp1250": ("Central European", "bs cs hr hu pl ro sk sl sq sr-latn"),
    "cp1251": ("Cyrillic", "be bg kk ky mk mn ru sr tg tt uk"),
    "cp1253": ("Greek", "el"),
    "cp1254": ("Turkish", "az tr"),
    "cp1255": ("Hebrew", "he"),
    "cp1256": ("Arabic", "ar fa ur"),
    "cp1257": ("Baltic", "et lt lv"),
    "cp1258": ("Vietnamese", "vi"),
    "cp874": ("Thai", "th"),
    "cp932": ("Japanese", "ja"),
    "cp949": ("Korean", "ko"),
    "gb18030": ("Simplified Chinese", "zh"),
    "cp950": ("Traditional Chinese", "zh-hant zh-hk zh-mo zh-tw"),
    "mac-roman": ("Western European, Mac", ""),
    "utf-16": ("UTF-16, or Unicode Text", ""),
}


def encoding_for(locale: str | None) -> str:
    """The one that Excel uses in a language such as "pl" or "zh-TW"."""
    by_tag = {tag: name for name, (_, tags) in ENCODINGS.items() for tag in tags.split()}
    parts = (locale or "").lower().split("-")
    return by_tag.get("-".join(parts[:2])) or by_tag.get(parts[0], "cp1252")


def in_utf8(content: bytes) -> bytes:
    """A table that a browser kept with no encoding. Those are all Unicode or Western text."""
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif content.count(0) > len(content) / 10:
        encoding = "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    else:
        is_utf8 = content.startswith(codecs.BOM_UTF8)
        is_utf8 |= content.decode(errors="ignore").encode() == content
        encoding = "utf-8" if is_utf8 else "cp1252"
    blanks = dict.fromkeys(range(1, 9), " ") | {0: ""}
    return content.decode(encoding, errors="replace").translate(str.maketrans(blanks)).encode()
