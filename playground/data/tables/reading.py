"""Read a CSV or TSV file, or a workbook, into a Table."""

import codecs
from collections.abc import Mapping

from playground.data.tables.cells import cells_of
from playground.data.tables.column import READINGS
from playground.data.tables.interpreting import Interpreter
from playground.data.tables.layout import find_table
from playground.data.tables.limits import EncodingError, TableError, check_bytes
from playground.data.tables.numerals import Numerals
from playground.data.tables.table import Table, name_among
from playground.data.tables.workbook import ZIP_START, sheet_of

WORKING_PER_BYTE = 10  # the memory that reading takes for a moment


def read_table(
    content: bytes,
    title: str,
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    skip_summaries: bool = True,
    read_as: Mapping[str, str] | None = None,
) -> Table:
    """Any option that is None is worked out from the content."""
    if decimal not in (None, ".", ","):
        raise TableError(f"decimal must be '.' or ',', not {decimal!r}")
    if unknown := [kind for kind in (read_as or {}).values() if kind not in READINGS]:
        raise TableError(f"read_as takes {', '.join(map(repr, READINGS))}, not {unknown[0]!r}")
    check_bytes(len(content))
    if content.startswith(ZIP_START):
        text, sheet, sheets = sheet_of(content, sheet)
        cells, decimal = cells_of(text, ","), decimal or "."
    else:
        cells, sheets = cells_of(_decoded(content, encoding)), []
    numerals = Numerals(cells.texts)
    names, body, notes, beside = find_table(cells, numerals, header, skip_summaries)
    told = dict.fromkeys(beside, "left out")
    told |= {name_among(names, name): kind for name, kind in (read_as or {}).items()}
    read = Interpreter(body, numerals, decimal, day_first).column
    columns = {n: read(n, body.grid[:, i].copy(), told.get(n)) for i, n in enumerate(names)}
    if len(sheets) > 1:
        notes.insert(0, f"Read the sheet “{sheet}”, one of {len(sheets):,}.")
    return Table(title, columns, tuple(notes), told, sheet, tuple(sheets), tuple(beside))


def _decoded(content: bytes, encoding: str) -> str:
    try:
        text = content.decode(encoding)
    except LookupError:
        raise TableError(f"encoding must be a name such as 'cp1250', not {encoding!r}") from None
    except UnicodeError:
        text = "\0"
    if sum(text.count(chr(control)) for control in range(9)) > len(text) / 50:
        raise EncodingError(
            f"This file is not text in the encoding {encoding}. Choose the encoding that it was "
            "saved in, or save it again as CSV UTF-8 or .xlsx."
        )
    # Most code pages take any bytes at all, but other text is hardly ever valid UTF-8 by chance.
    is_other = not content.isascii() and not codecs.lookup(encoding).name.startswith("utf")
    if is_other and content.decode(errors="ignore").encode() == content:
        raise EncodingError(f"This file is UTF-8, and {encoding} would garble its letters.")
    return text
