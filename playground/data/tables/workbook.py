"""A sheet of an .xlsx workbook as CSV text, so that the same rules and limits apply."""

import csv
import io
import re
import zlib
from datetime import timedelta
from itertools import islice
from zipfile import BadZipFile, ZipFile

import numpy as np
from python_calamine import CalamineError, CalamineSheet, SheetVisibleEnum, load_workbook

from playground.data.tables.cells import HEAD_ROWS
from playground.data.tables.column import as_clock
from playground.data.tables.limits import MOST_CELLS, TableError, check_bytes, check_size
from playground.data.tables.wording import listed, quoted

ZIP_START = b"PK\x03\x04"
MARKUP_PER_BYTE = 10  # a sheet's XML is about this many times as long as its CSV
FILLED_CELL = re.compile(rb'\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
SHARED_TEXT = re.compile(rb'\bt="s"[^<>]*><(?:\w+:)?v>(\d{1,9})<')  # its place in a list of texts


def sheet_of(content: bytes, wanted: str | None) -> tuple[str, str, list[str]]:
    """The text and name of that sheet, or of the first with data, and the names on offer."""
    try:
        _check_before_loading(ZipFile(io.BytesIO(content)))
        book = load_workbook(io.BytesIO(content))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in names if wanted is None else {wanted} & {*names}:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            if wanted or (sheet.height > 2 and sheet.width > 1):
                return _text_of(sheet), name, names
    except BadZipFile, CalamineError, EOFError, KeyError, RuntimeError, zlib.error:
        raise TableError("This is a workbook that is damaged, or not .xlsx. Save as CSV.") from None
    sought = "with a table" if wanted is None else f"named {quoted(wanted)}"
    raise TableError(f"There is no sheet {sought}. The sheets are {listed([*map(quoted, names)])}.")


def _check_before_loading(archive: ZipFile) -> None:
    """Calamine makes room for every cell up to the furthest, however few of them are filled,
    and copies a text into every cell that uses it."""
    archive.getinfo("xl/workbook.xml")  # only this format can be measured unread
    unpacked = sum(part.file_size for part in archive.infolist())
    check_bytes(unpacked // MARKUP_PER_BYTE, "Unpacked, this workbook")
    shared = b"".join(archive.read(n) for n in archive.namelist() if "sharedstr" in n.lower())
    ends = (end.end() for end in islice(re.finditer(rb"</(?:\w+:)?si>", shared), MOST_CELLS))
    lengths = np.diff(np.fromiter(ends, int), prepend=0, append=len(shared))
    for part in map(archive.open, archive.infolist()):
        rows = columns = copied = 0
        while piece := part.read(2**20):
            if cells := FILLED_CELL.findall(piece):
                letters, numbers = zip(*cells, strict=True)
                last = max(set(letters), key=lambda name: name.rjust(3))
                place = sum((letter - 64) * 26**power for power, letter in enumerate(last[::-1]))
                rows, columns = max(rows, *map(int, numbers)), max(columns, place)
            check_size(rows - HEAD_ROWS, columns, "A sheet of this workbook")
            copied += int(lengths.take([*map(int, SHARED_TEXT.findall(piece))], mode="clip").sum())
            check_bytes(copied // MARKUP_PER_BYTE, "Unpacked, this workbook")


def _text_of(sheet: CalamineSheet) -> str:
    check_size(sheet.height - HEAD_ROWS, sheet.width)
    writer = csv.writer(text := io.StringIO())
    for row in sheet.iter_rows() if sheet.height else ():
        writer.writerow(map(_written, row))
        check_bytes(text.tell(), "Unpacked, this workbook")
    return text.getvalue()


def _written(cell: object) -> str:
    if isinstance(cell, timedelta):
        return as_clock(cell / timedelta(hours=1))
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).replace("\n", " ")
