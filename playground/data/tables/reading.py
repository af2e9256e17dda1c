"""Read a CSV or TSV file into a Table."""

from playground.data.tables.cells import cells_of
from playground.data.tables.decoding import text_of
from playground.data.tables.interpreting import Interpreter
from playground.data.tables.layout import find_table
from playground.data.tables.limits import LONGEST_LABEL, TableError
from playground.data.tables.numerals import Numerals
from playground.data.tables.table import Table
from playground.data.tables.wording import shortened

PREVIEW_ROWS = 50


def read_table(
    content: bytes, title: str, *, header: bool | None = None, decimal: str | None = None
) -> Table:
    """`header` and `decimal` are worked out from the content unless they are given."""
    if decimal not in (None, ".", ","):
        raise TableError(f"decimal must be '.' or ',', not {decimal!r}")
    text, notes = text_of(content)
    cells = cells_of(text)
    numerals = Numerals.of(cells.texts)
    names, body, layout_notes = find_table(cells, numerals, header)
    interpreter = Interpreter(body, numerals, decimal)
    columns, preview = {}, {}
    for name, places in zip(names, body.grid.T, strict=True):
        column = columns[name] = interpreter.column(name, places.copy())
        if column.categories or column.fault:
            texts = body.texts.take(places[:PREVIEW_ROWS])
            preview[name] = [shortened(text, LONGEST_LABEL) for text in texts]
        else:
            preview[name] = column.values[:PREVIEW_ROWS].tolist()
    return Table(title, columns, (*notes, *layout_notes), preview)
