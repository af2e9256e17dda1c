"""Small HTML tables. Every cell is escaped."""

from collections.abc import Iterable, Sequence
from html import escape


def text(value: object) -> str:
    """On one line, so that Markdown leaves the HTML around it alone."""
    return escape(" ".join(str(value).split()))


def table(head: Sequence[object], rows: Iterable[Sequence[object]], kind: str = "") -> str:
    """The first cell of each row names it."""
    top = "".join(f'<th scope="col">{text(cell)}</th>' for cell in head)
    body = "".join(
        f'<tr><th scope="row">{text(name)}</th>{"".join(f"<td>{text(c)}</td>" for c in cells)}</tr>'
        for name, *cells in rows
    )
    whole = f"<table><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="plain-table {kind}" tabindex="0">{whole}</div>'
