import pytest

from playground.data import TableError, read_csv
from playground.data.tables.reading import read_table
from playground.data.text_encodings import ENCODINGS, encoding_for


def short_file(word, encoding):
    return f"size;{word}\r\n1;a\r\n5;b\r\n".encode(encoding)


@pytest.mark.parametrize(
    ("locale", "encoding", "word"),
    [
        ("pl-PL", "cp1250", "długość"),
        ("ru", "cp1251", "длина"),
        ("sr-Latn-RS", "cp1250", "dužina"),
        ("tr", "cp1254", "ağırlık"),
        ("zh-CN", "gbk", "长度"),
        ("zh-TW", "big5", "長度"),
        ("ja", "cp932", "長さ"),
        ("es-419", "cp1252", "año"),
        (None, "cp1252", "€"),
    ],
)
def test_the_language_gives_the_encoding_of_its_excel(tmp_path, locale, encoding, word):
    (path := tmp_path / "table.csv").write_bytes(short_file(word, encoding))
    assert read_csv(path, encoding=encoding_for(locale)).target.name == word
    with pytest.raises(TableError, match="not text in the encoding utf-8"):
        read_csv(path)


@pytest.mark.parametrize("saved_in", ["utf-8", "utf-8-sig"])
def test_utf8_is_the_default_and_no_other_encoding_garbles_it(saved_in):
    content = short_file("długość", saved_in)
    assert list(read_table(content, "table").columns) == ["size", "długość"]
    for encoding in ENCODINGS.keys() - {"utf-8"}:
        with pytest.raises(TableError):
            read_table(content, "table", encoding=encoding)


def test_utf16_is_read_only_as_itself():
    content = short_file("año", "utf-16")
    assert list(read_table(content, "table", encoding="utf-16").columns) == ["size", "año"]
    with pytest.raises(TableError, match="not text in the encoding cp1252"):
        read_table(content, "table", encoding="cp1252")
    with pytest.raises(TableError, match="encoding must be"):
        read_table(content, "table", encoding="Polish")
