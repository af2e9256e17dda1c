"""A worksheet to print, with blanks or with its answers."""

from collections.abc import Iterator, Sequence

from playground.charts.markup import table, text
from playground.pages.backprop.diagram import diagram
from playground.pages.backprop.given_formulas import rules_of
from playground.pages.backprop.steps import Worksheet, number

MOST_PRINTED_LINES = 300
MOST_COLUMNS = 6  # of numbers, across a worksheet of paper
_STYLE = """
body { max-width: 48em; margin: 1em auto; padding: 0 2px; font: 11pt/1.35 sans-serif }
h2 { margin: 1em 0 0.1em; font-size: 1.1em } p { margin: 0.2em 0 } section { break-inside: avoid }
table { width: 100%; border-collapse: collapse; table-layout: fixed; overflow-wrap: anywhere }
tr, .given { break-inside: avoid } .given { margin-bottom: 0.5em } h2, p { break-after: avoid }
section th:last-child, section th:nth-child(2):nth-last-child(3) { width: 7em }
thead th:first-child { width: 8em }
th, td { padding: 0.35em 0.5em; border: 1px solid #999; text-align: left }
.diagram { display: block; height: 19em; margin: auto } .unit { fill: #fff }
.halo { paint-order: stroke; stroke: #fff; stroke-width: 5px }
"""


def is_printable(worksheet: Worksheet) -> bool:
    return max(worksheet.network.size, worksheet.update.rows) <= MOST_PRINTED_LINES


def printable(worksheet: Worksheet, answers: bool) -> str:
    worksheet = Worksheet(
        worksheet.update, worksheet.row, unit=None
    )  # on paper, no unit can be taken as read
    title = "Backpropagation by hand" + (": answer key" if answers else "")
    sections = [f"<h1>{title}</h1>", diagram(worksheet), _givens(worksheet)]
    for count, step in enumerate(worksheet.steps, 1):
        head, rows = step.table()
        if not answers:
            rows = [[name, *[""] * len(rest)] for name, *rest in rows]
        sections.append(
            f"<section><h2>{count}. {text(step.title)}</h2><p>{text(step.formula)}</p>"
            f"<p>{text(step.calculus)}</p>{table(step.title, head, rows)}</section>"
        )
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        f"<style>{_STYLE}</style><body>{''.join(sections)}</body></html>"
    )


def _givens(worksheet: Worksheet) -> str:
    subject, settings, batch = worksheet.subject, worksheet.settings, worksheet.update.batch
    rows = range(worksheet.update.rows)
    head = ("row", *subject.names.inputs, *(f"target {name}" for name in subject.names.outputs))
    data = [
        (row + 1, *map(number, [*batch.inputs[:, row], *batch.targets[:, row]])) for row in rows
    ]
    follow = (
        f" Steps before the weight changes follow row {worksheet.row + 1}." if len(rows) > 1 else ""
    )
    parts = [
        f"<h2>Given</h2><p>The activator is {settings.activator}, the optimizer "
        f"{settings.optimizer} and the learning rate {number(settings.learning_rate)}.{follow}</p>",
        f"<ul>{''.join(f'<li>{text(rule)}</li>' for rule in rules_of(worksheet))}</ul>",
        *_paper_wide("Data", head, data),
    ]
    for column, kept in enumerate(worksheet.update.kept, 1):
        units = [subject.names.unit(column, unit) for unit in range(len(kept))]
        fates = [(row + 1, *("kept" if k else "dropped" for k in kept[:, row])) for row in rows]
        parts += _paper_wide(f"Dropout in layer {column}", ("row", *units), fates)
    tables = {"Weights": subject.state.parameters}
    if settings.optimizer != "sgd" and subject.state.iteration:
        tables["Earlier pulls, as a fading sum,"] = -subject.state.moments[0]
    if settings.optimizer == "adam" and subject.state.iteration:
        tables["Earlier squared pulls, as a fading sum,"] = subject.state.moments[1]
    for name, values in tables.items():
        for layer, matrix in enumerate(worksheet.network.matrices(values)):
            units = [subject.names.unit(layer + 1, unit) for unit in range(matrix.shape[1])]
            lines = [
                (subject.names.unit(layer, s), *map(number, matrix[s]))
                for s in subject.names.sources(layer)
            ]
            title = f"{name} into layer {layer + 1}"
            parts += _paper_wide(title, ("from", *units), lines)
    return "".join(parts)


def _paper_wide(
    name: str, head: Sequence[object], rows: Sequence[Sequence[object]]
) -> Iterator[str]:
    """A table cut into as many as it takes to fit the paper, each with the rows' headings."""
    for start in range(1, len(head), MOST_COLUMNS):
        top, *body = ([row[0], *row[start : start + MOST_COLUMNS]] for row in (head, *rows))
        yield f"<p>{name}{', continued' if start > 1 else ''}</p>{table(name, top, body, 'given')}"
