"""How large a table may be, and the error for one that cannot be used."""

MOST_MEGABYTES = 20
MOST_ROWS = 200_000
MOST_COLUMNS = 1000  # in the file, and again once each category has its own input
MOST_CELLS = 5_000_000  # rows × columns, likewise
MOST_CLASSES = 50
MOST_CATEGORIES = 100  # different values in a text column
LONGEST_LABEL = 100
LARGEST_NUMBER = 1e100  # so that sums of squares stay finite


class TableError(ValueError):
    """The message names the cause, and what to do about it."""


class EncodingError(TableError):
    """The file may well be read in another encoding."""


def check_bytes(count: int, subject: str = "This file") -> None:
    if count > MOST_MEGABYTES * 2**20:
        raise TableError(f"{subject} is larger than {MOST_MEGABYTES} MB. Keep a sample of it.")


def check_size(rows: int, columns: int, subject: str = "This table") -> None:
    if rows > MOST_ROWS:
        raise TableError(f"{subject} has more than {MOST_ROWS:,} rows. Keep a sample of them.")
    if columns > MOST_COLUMNS:
        raise TableError(
            f"{subject} has {columns:,} columns, and the limit is {MOST_COLUMNS:,}. Leave some out."
        )
    if rows * columns > MOST_CELLS:
        raise TableError(
            f"{subject} has more than {MOST_CELLS:,} cells (rows × columns). "
            "Keep fewer rows or fewer columns."
        )
