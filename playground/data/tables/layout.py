"""Find the table among a file's rows: under any title, and above any totals or footnotes."""

from dataclasses import replace

import numpy as np

from playground.data.tables.cells import HEAD_ROWS, Cells
from playground.data.tables.limits import LONGEST_LABEL, TableError, check_size
from playground.data.tables.numerals import Numerals
from playground.data.tables.summaries import subtotal_rows, summary_rows
from playground.data.tables.wording import counted, quoted, shortened
from playground.engine.arrays import Array


def find_table(
    whole: Cells, numerals: Numerals, header: bool | None, skip_summaries: bool
) -> tuple[list[str], Cells, list[str], list[str]]:
    """The column names, the rows of data, notes on what was set aside, and the columns that lie
    beside the table."""
    edge = _right_edge(whole.grid)
    cells = replace(whole, grid=whole.grid[:, :edge]).rows(whole.grid[:, :edge].any(axis=1))
    notes = []
    if np.count_nonzero(cells.grid.any(axis=0)) < 2:
        raise TableError(
            "A table needs at least two columns, an input and a target, with commas, semicolons "
            "or tabs between them."
        )
    numeric = numerals.mostly_numbers(cells.grid)
    # Under a name, one row is enough to show that a column holds numbers.
    numeric |= numerals.is_number[cells.grid[-1]] & (len(cells.grid) <= 2)
    top = _top_row(cells, numerals, numeric)
    if top:
        first = quoted(next(filter(None, cells.row_texts(0))))
        notes.append(f"Skipped {counted(top, 'line')} above the table, starting with {first}.")
    cells = cells.rows(slice(top, None))

    if header is None:
        header = _starts_with_names(cells.grid, numerals, numeric)
    names = cells.row_texts(0) if header else [""] * cells.grid.shape[1]
    body = cells.rows(slice(int(header), None))
    if not header:
        notes.append("The first row is read as data, so the columns are numbered.")
    while header and len(cells.grid) - len(body.grid) < 4 and _is_heading(body, numerals, numeric):
        notes.append(f"Skipped line {body.lines[0]:,}, which holds units or more headings.")
        body = body.rows(slice(1, None))

    if header and (repeats := (body.grid == cells.grid[0]).all(axis=1)).any() and numeric.any():
        notes.append(f"Skipped {counted(repeats.sum(), 'repeat')} of the column names.")
        body = body.rows(~repeats)
    if not len(body.grid):
        raise TableError("This file has column names but no rows of data.")
    marks = numerals.marks_in(body.grid[-HEAD_ROWS:, numeric]) or ".,"
    grid = body.grid[: _end_row(body)]
    subtotals = max((subtotal_rows(grid, numerals, numeric, mark) for mark in marks), key=len)
    if skip_summaries and len(subtotals):
        line = body.lines[subtotals[0]]
        notes.append(f"Skipped {counted(len(subtotals), 'subtotal')}, from line {line:,}.")
        body = body.rows(np.delete(np.arange(len(body.grid)), subtotals))
    end = _end_row(body)
    if skip_summaries:
        end -= max(summary_rows(body.grid[:end], numerals, numeric, mark) for mark in marks)
    if end < len(body.grid):
        below = counted(len(body.grid) - end, "line")
        notes.append(f"Skipped {below} of summaries or notes, from line {body.lines[end]:,}.")
        body = body.rows(slice(end))

    _check_widths(body, names, cells.widths[0] if header else int(np.median(body.widths)))
    aside = whole.row_texts(whole.lines.searchsorted(cells.lines[0]))[edge:]
    names += aside if header else [""] * len(aside)
    body = whole.rows(whole.lines.searchsorted(body.lines))
    used = [place for place, name in enumerate(names) if name or body.grid[:, place].any()]
    check_size(len(body.grid), len(used))
    if header and not names[0]:
        names[0] = "index"
    names = _distinct([names[place] or f"column {place + 1}" for place in used])
    beside = [name for name, place in zip(names, used, strict=True) if place >= edge]
    return names, replace(body, grid=body.grid[:, used]), notes, beside


def _right_edge(grid: Array) -> int:
    """The table ends at an empty column, if most rows have nothing beyond it."""
    is_used = grid.any(axis=0)
    for gap in np.flatnonzero(is_used[:-1] & ~is_used[1:]) + 1:
        if is_used[:gap].sum() > 1 and grid[:, gap:].any(axis=1).mean() <= 0.5:
            return int(gap)
    return len(is_used)


def _top_row(cells: Cells, numerals: Numerals, numeric: Array) -> int:
    head = cells.grid[:HEAD_ROWS]
    numbers = numerals.is_number[head[:, numeric]].sum(axis=1)
    is_wordy = numerals.is_word[head[:, numeric]].sum(axis=1) > numbers
    # Names fill every column but an index, all differently. Titles and group names do not.
    variety = np.array([len(set(row[1:].tolist()) - {0}) for row in head])
    variety[cells.widths[:HEAD_ROWS] > np.median(cells.widths) + 1] = 0
    fullest = int(variety.argmax())
    if not is_wordy[fullest]:  # there are no names, or they have gaps, or no column is numbers
        is_filled = np.count_nonzero(head, axis=1) > np.count_nonzero(head[fullest]) / 2
        return int(np.argmax(is_filled | (numbers > 0)))
    # Over a narrow table, "Exported,today" is as full as the names, but a gap comes after it.
    follows_gap = np.diff(cells.lines[:HEAD_ROWS], prepend=1) > 1
    rivals = follows_gap & is_wordy & (variety == variety[fullest]) & (numbers == 0)
    rivals &= (head != head[fullest]).all(axis=1)
    is_above_numbers = numbers[fullest + 1 :][:1].any()
    return int(rivals.argmax()) if rivals.any() and not is_above_numbers else fullest


def _starts_with_names(grid: Array, numerals: Numerals, numeric: Array) -> bool:
    first, rest = grid[0], grid[1:]
    if numerals.is_word[first[numeric]].any():
        return True
    comes_again = (rest == first).any(axis=0)[~numeric & (first > 0)]
    if not numerals.is_number[first[numeric]].any():
        return not comes_again.any() or comes_again.mean() < 0.5
    # Numbers can be names too: years, wavelengths, or the 0, 1, 2, … that pandas writes.
    numbers, under = np.split(numerals.read(grid[:, numeric & (first > 0)], "."), [1])
    if not len(rest) or comes_again.any():
        return False
    steps, (low, high) = np.diff(numbers[0]), (f.reduce(under) for f in (np.fmin, np.fmax))
    if any(len(set(labels)) <= len(labels) / 2 for labels in rest[:, ~numeric & (first > 0)].T):
        # Its word is none of that column's labels, so little more is needed.
        is_far = np.maximum(low - numbers, numbers - high) > high - low
        if is_far.mean() > 0.5 or (len(steps) > 1 and steps[0] and np.allclose(steps, steps[0])):
            return True
    is_index = numbers[0, 0] == 0 and (under % 1 > 0).mean() > 0.5
    is_years = numbers[0, 0] > 1800 and not (under == numbers).any()
    return bool(len(steps) and (steps == 1).all() and (is_index or is_years))


def _is_heading(body: Cells, numerals: Numerals, numeric: Array) -> bool:
    """Whether the first row holds units, a ruled line or the like: nothing that data would."""
    if len(body.grid) < 2 or numerals.is_number[row := body.grid[0]].any():
        return False
    comes_again = (body.grid[1:] == row).any(axis=0) & (row > 0) & ~numeric
    is_bare = sum(bool(text.strip("-:=_+")) for text in body.row_texts(0)) <= 1
    words = numerals.is_word[row[numeric]].sum()
    return bool(words > 1 or (not comes_again.any() and (words or is_bare)))


def _end_row(body: Cells) -> int:
    """Where footnotes start: lone first cells that are words, or come after a gap."""
    end = len(body.grid)
    while end > max(1, len(body.grid) - HEAD_ROWS) and not (row := body.grid[end - 1])[1:].any():
        is_apart = body.lines[end - 1] > body.lines[end - 2] + 1
        is_note = is_apart or not body.row_texts(end - 1)[0][-1].isdigit()
        if not is_note or row[0] in body.grid[: end - 1, 0]:
            break
        end -= 1
    return end


def _check_widths(body: Cells, names: list[str], width: int) -> None:
    """A row with a cell too few or too many would put values under the wrong names."""
    named = max((place + 1 for place, name in enumerate(names) if name), default=0)
    needed = named or np.flatnonzero(body.grid[:, :width].any(axis=0)).max(initial=0) + 1
    wrong = (body.widths < needed) | body.grid[:, width:].any(axis=1)
    if wrong.any():
        row = np.argmax(wrong)
        cure = (
            "Every cell needs its separator, even an empty one."
            if body.widths[row] < needed
            else "Name every column, and put quotes around any cell that holds the separator."
        )
        raise TableError(
            f"Line {body.lines[row]:,} has {counted(body.widths[row], 'cell')}, but the table has "
            f"{counted(width, 'column')}. {cure}"
        )


def _distinct(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for place, name in enumerate(names):
        name = shortened(name, LONGEST_LABEL)
        while name in taken:
            name = f"{name} ({place + 1})"
        taken[name] = None
    return list(taken)
