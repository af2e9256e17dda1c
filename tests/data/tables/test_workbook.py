import io
import zipfile
from datetime import date, time, timedelta

import openpyxl
import pytest

from playground.data import TableError, read_csv
from playground.data.tables import workbook
from playground.data.tables.reading import read_table

ROWS = [["mass", "day", "start", "took", "kind"]] + [
    [1.125 + n, date(2001 + n, 1, 1), time(8 + n, 30), timedelta(hours=23.25 + n), "żs"[n % 2]]
    for n in range(4)
]


def saved(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_the_first_sheet_with_a_table_is_read_unless_another_is_named(tmp_path):
    other = [[], [None, "a", "b"], [None, 1, 2], [None, 3, 5]]
    (path := tmp_path / "book.xlsx").write_bytes(saved(cover=[["Survey"]], data=ROWS, other=other))
    examples = read_csv(path)
    assert examples.inputs.tolist() == [[1.125 + n, 2001 + n, 8.5 + n, 23.25 + n] for n in range(4)]
    assert examples.targets.tolist() == list("żsżs")
    assert read_csv(path, sheet="other").targets.tolist() == [2, 5]
    with pytest.raises(TableError, match=r"no sheet named “x”. The sheets are .*“other”"):
        read_csv(path, sheet="x")


def inflating():
    content = io.BytesIO(saved(data=ROWS))
    with (
        zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/worksheets/sheet9.xml", "w") as part,
    ):
        for _ in range(210):
            part.write(b" " * 2**20)
    return content.getvalue()


def repeating():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * 30_000}</t></si></sst>")
        cells = (f'<c r="A{row}" t="s"><v>0</v></c>' for row in range(1, 10_000))
        archive.writestr("xl/worksheets/sheet1.xml", "".join(cells))
    return content.getvalue()


def reaching(corner):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[corner] = 1
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: reaching("Z900000"), "more than 200,000 rows"),
        (lambda: reaching("ALM3"), "1,001 columns"),
        (lambda: reaching("ZZ9000"), "more than 5,000,000 cells"),
        (repeating, "Unpacked, this workbook is larger"),
        (inflating, "Unpacked, this workbook is larger"),
    ],
)
def test_an_oversized_workbook_is_refused_before_it_is_loaded(monkeypatch, make, cause):
    monkeypatch.delattr(workbook, "load_workbook")
    with pytest.raises(TableError, match=cause):
        read_table(make(), "book")


def test_an_empty_or_damaged_workbook_is_refused():
    with pytest.raises(TableError, match="no sheet with a table"):
        read_table(saved(), "book")
    with pytest.raises(TableError, match="damaged"):
        read_table(saved(data=ROWS)[:-200], "book")
