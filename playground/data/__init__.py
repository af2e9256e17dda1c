"""Data sets to learn from."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from playground.data.built_in import load_dataset
from playground.data.tables.examples import Examples
from playground.data.tables.limits import MOST_MEGABYTES, TableError

__all__ = ["Examples", "TableError", "load_dataset", "read_csv"]


def read_csv(
    path: str | PathLike[str],
    target: str | None = None,
    *,
    task: str | None = None,
    inputs: Sequence[str] | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    skip_summaries: bool = True,
    read_as: Mapping[str, str] | None = None,
    pictures: bool = False,
) -> Examples:
    """A CSV, TSV or .xlsx file as `inputs`, `targets` and `notes` on each decision made.

    `encoding` is that of a text file, such as "cp1250" for Excel's CSV on a Polish Windows.
    `skip_summaries=False` keeps the rows that look like totals or means of the others.
    `read_as` gives columns, by name, a reading: "number", "category", "date" or "left out".
    `pictures` declares the inputs to be the pixels of a square, so constant ones are kept.
    Any other option that is not given is worked out from the file.
    Raises TableError, a ValueError.
    """
    from playground.data.tables.reading import read_table  # pandas is slow to import

    with Path(path).open("rb") as file:
        content = file.read(MOST_MEGABYTES * 2**20 + 1)
    table = read_table(
        content,
        Path(path).name,
        encoding=encoding,
        sheet=sheet,
        header=header,
        decimal=decimal,
        day_first=day_first,
        skip_summaries=skip_summaries,
        read_as=read_as,
    )
    return table.examples(target, task, [inputs] if isinstance(inputs, str) else inputs, pictures)
