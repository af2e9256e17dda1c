"""From text to a grid of cells.

Each different text is kept once, and the grid holds its place in that list. Tidying and reading
numbers are then a few calls for the whole table, which run outside Python's interpreter lock.
"""

import csv
import io
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Self

import numpy as np
import pandas as pd

from playground.data.tables.limits import MOST_COLUMNS, MOST_ROWS, TableError, check_size
from playground.engine.arrays import Array

type Texts = pd.Series[str]

SEPARATORS = "\t;|,"  # the comma is last because it may also be a decimal mark
HEAD_ROWS = 40  # titles and column names are looked for in these
BLANKS = "[\x01-\x20\x7f-\xa0\u2000-\u200b\u2028\u2029\u202f\u3000\ufeff]+"


@dataclass(frozen=True, eq=False)
class Cells:
    texts: Texts  # the first is the empty text
    grid: Array  # rows × columns: places in `texts`
    lines: Array  # the line of the file on which each row starts
    widths: Array  # how many cells each row was written with
    separator: str

    def rows(self, which: Array | slice) -> Self:
        return replace(
            self, grid=self.grid[which], lines=self.lines[which], widths=self.widths[which]
        )

    def row_texts(self, row: int) -> list[str]:
        return self.texts.take(self.grid[row]).tolist()


def cells_of(text: str, separator: str = "") -> Cells:
    """Every row that has something in it, with each cell's padding taken off."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").lstrip("\ufeff")
    written = text.rstrip(f'{SEPARATORS} \n"')
    if not written:
        raise TableError("This file is empty.")
    if written.lstrip().startswith(('{"', "{\n", "[{", "[[", "[\n", "<!", "<?", "<html", "<table")):
        raise TableError(
            "This is JSON or a web page, not a CSV file. "
            "A saved network opens under Save and export, on the Train page."
        )
    text = written + text[len(written) :].partition("\n")[0] + "\n"
    separator = separator or _separator_of(text)
    lines, widths, cells = _cut(text, separator)
    places, untidy = cells.factorize()
    tidy_places, texts = _tidied(pd.Series(untidy)).factorize()
    grid = np.zeros((len(lines), widths.max()), np.int32)
    grid[np.arange(widths.max()) < widths[:, None]] = tidy_places[places[1:]]
    return Cells(pd.Series(texts), grid, lines, widths, separator).rows(grid.max(axis=1) > 0)


def as_texts(values: list[str]) -> Texts:
    return pd.Series(values, dtype="string[pyarrow]")


def matching(texts: Texts, pattern: str) -> Array:
    """In `pattern`, a digit is one of 0 to 9 and not one of another script."""
    return texts.str.fullmatch(f"(?:{pattern})".replace(r"\d", "[0-9]"), case=False).to_numpy(bool)


def _tidied(texts: Texts) -> Texts:
    untidy = texts.str.contains("[^!-~]").to_numpy(bool)
    spaced = texts[untidy].str.normalize("NFC").str.replace(BLANKS, " ", regex=True)
    return pd.concat([texts[~untidy], spaced.str.strip()]).sort_index()


def _holds_rows(record: list[str], separator: str) -> bool:
    """No label is this long; two stray quotes have swallowed the rows between them."""
    return len(record) > 2 and any(
        "\n" in cell and cell.count(separator) == cell.count("\n") * (len(record) - 1)
        for cell in record
    )


def _separator_of(text: str) -> str:
    """The one that cuts the most rows into the same number of cells."""
    head = text[:100_000]  # less than the longest cell that the csv module takes

    def agreement(separator: str) -> int:
        reader = csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True)
        widths = Counter(map(len, islice(filter(None, reader), 5 * HEAD_ROWS)))
        rows = max((count for width, count in widths.items() if width > 1), default=0)
        return rows if 4 * rows >= widths[1] else 0

    return max(SEPARATORS, key=agreement) if any(map(agreement, SEPARATORS)) else " "


def _cut(text: str, separator: str) -> tuple[Array, Array, Texts]:
    """Each row's line and width, and an empty text followed by every cell."""
    source = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8")
    # An empty line is added, which only a quote that is still open can swallow.
    reader = csv.reader(chain(source, ["\n"]), delimiter=separator, skipinitialspace=True)
    lines, widths, widest, chunks, cells, record = [1], [], 0, [], [""], [""]
    with suppress(csv.Error):
        for record in reader:
            if reader.line_num > lines[-1] and _holds_rows(record, separator):
                break
            lines.append(reader.line_num + 1)
            widths.append(len(record))
            cells += record
            if len(record) > widest or len(lines) % 1000 == 0:
                widest = max(widest, len(record))
                # This leaves room for titles, empty rows and a last separator. Exact checks follow.
                check_size(len(lines) // 2 - HEAD_ROWS, widest - (widest == MOST_COLUMNS + 1))
                chunks.append(as_texts(cells))  # far smaller than Python's strings
                cells = []
    ended = lines[-1] > reader.line_num
    if record or not ended:
        raise TableError(
            f"A cell on line {lines[-1 - ended]:,} runs on and on. "
            'Look for a quotation mark (") that is not closed.'
        )
    filled = len(widths) - widths.count(0) - HEAD_ROWS
    check_size(filled if filled > MOST_ROWS else filled * 4 // 5, min(widest, MOST_COLUMNS))
    return np.array(lines[:-1]), np.array(widths), pd.concat([*chunks, as_texts(cells)])
