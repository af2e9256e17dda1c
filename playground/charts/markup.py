"""Small HTML tables, which draw at once and read well in a screen reader. All text is escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple


class TableCell(NamedTuple):
    text: str
    mark: str = ""  # why this cell is picked out, for those who cannot see that it is
    bar: float | None = None  # from 0 to 1
    colour: str = ""  # of the bar


def text(value: object) -> str:
    """On one line, so that Markdown leaves the HTML around it alone."""
    return escape(" ".join(str(value).split()))


def table(
    name: str,
    head: Sequence[object],
    rows: Iterable[Sequence[object]],
    kind: str = "",
    footer: Sequence[object] = (),
) -> str:
    """The first cell of each row is its heading. `kind` is a class in web/tables.css."""
    body = [[_as_cell(cell) for cell in row] for row in rows]
    barred = {place for row in body for place, cell in enumerate(row) if cell.bar is not None}
    top = "".join(
        f'<th scope="col"{" class=barred" if place in barred else ""}>{text(cell)}</th>'
        for place, cell in enumerate(head)
    )
    foot = f"<tfoot>{_row(footer)}</tfoot>" if footer else ""
    return (
        f'<div class="table {kind}" role="group" tabindex="0" aria-label="{text(name)}"><table>'
        f"<thead><tr>{top}</tr></thead><tbody>{''.join(map(_row, body))}</tbody>{foot}"
        "</table></div>"
    )


def _as_cell(cell: object) -> TableCell:
    return cell if isinstance(cell, TableCell) else TableCell(str(cell))


def _row(cells: Sequence[object]) -> str:
    heading, *rest = map(_as_cell, cells)
    return f'<tr><th scope="row">{text(heading.text)}</th>{"".join(map(_cell, rest))}</tr>'


def _cell(cell: TableCell) -> str:
    shown = text(cell.text)
    if cell.mark:
        shown = f'<mark title="{text(cell.mark)}">{shown}</mark>'
    if cell.bar is None:
        return f"<td>{shown}</td>"
    bar = f'<i style="width: {100 * cell.bar:.1f}%; background: {cell.colour}"></i>'
    return f'<td class="barred"><div><span>{shown}</span><span class="bar">{bar}</span></div></td>'
