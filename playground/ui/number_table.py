"""A plain HTML table of numbers, which draws at once and reads well in a screen reader."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

import streamlit as st

from playground.ui.components import WEB

_STYLE = f"<style>{(WEB / 'number_table.css').read_text(encoding='utf-8')}</style>"


class Cell(NamedTuple):
    text: str
    mark: str = ""  # why this cell is picked out, for those who cannot see that it is
    bar: float | None = None  # from 0 to 1
    colour: str = ""  # of the bar


def show_table(
    name: str,
    headers: Sequence[str],
    rows: Iterable[Sequence[Cell | str]],
    footer: Sequence[Cell | str] = (),
    words: bool = False,
) -> None:
    """Each row starts with its own heading. `words` lays the cells out as text, not as numbers."""
    body = [[_as_cell(cell) for cell in row] for row in rows]
    head = "".join(
        f'<th scope="col" class="{"barred" * (cell.bar is not None)}">{escape(header)}</th>'
        for header, cell in zip(headers, body[0], strict=True)
    )
    foot = f"<tfoot>{_row(footer)}</tfoot>" if footer else ""
    st.html(
        f'<div class="number-table{" words" * words}" role="group" tabindex="0" '
        f'aria-label="{escape(name)}"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(map(_row, body))}</tbody>{foot}</table></div>{_STYLE}"
    )


def _as_cell(cell: Cell | str) -> Cell:
    return Cell(cell) if isinstance(cell, str) else cell


def _row(cells: Sequence[Cell | str]) -> str:
    heading, *rest = map(_as_cell, cells)
    return f'<tr><th scope="row">{escape(heading.text)}</th>{"".join(map(_cell, rest))}</tr>'


def _cell(cell: Cell) -> str:
    text = escape(cell.text)
    if cell.mark:
        text = f'<mark title="{escape(cell.mark)}">{text}</mark>'
    if cell.bar is None:
        return f"<td>{text}</td>"
    bar = f'<i style="width: {100 * cell.bar:.1f}%; background: {cell.colour}"></i>'
    return f'<td class="barred"><div><span>{text}</span><span class="bar">{bar}</span></div></td>'
