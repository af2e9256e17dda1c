"""Read each column of cells as numbers, dates or categories."""

import re
from dataclasses import replace
from unicodedata import normalize

import numpy as np

from playground.data.tables.cells import Cells, matching
from playground.data.tables.column import FEW_VALUES, Column
from playground.data.tables.dates import DATE, years_of
from playground.data.tables.limits import MOST_CATEGORIES
from playground.data.tables.numerals import CLOCK, CURRENCY, Numerals
from playground.data.tables.wording import counted, listed, quoted
from playground.engine.arrays import Array

MOST_STRAY_SHARE = 0.1  # of a column of numbers or dates may be something else


class Interpreter:
    def __init__(
        self, body: Cells, numerals: Numerals, decimal: str | None, day_first: bool | None
    ) -> None:
        self.body, self.numerals, self.decimal, self.day_first = body, numerals, decimal, day_first
        self.marks = numerals.marks_in(body.grid[:, numerals.mostly_numbers(body.grid)])
        self.is_filled = numerals.is_number | numerals.is_word
        self.is_dated = matching(body.texts, DATE) & (numerals.is_word | (numerals.units > 0))

    def column(self, name: str, places: Array, kind: str | None) -> Column:
        is_dated = self.is_dated[places].sum() > (~self.numerals.is_missing[places]).sum() / 2
        if kind == "date" or (is_dated and kind not in ("number", "category")):
            dates = self._dates(name, places)
            if kind == "date" or not dates.fault:
                return dates
        if kind == "number" or (kind != "category" and self._is_measured(places)):
            return self._numbers(name, places)
        return self._categories(name, places, exactly=kind == "category")

    def _is_measured(self, places: Array) -> bool:
        fits, _ = self.numerals.with_usual_unit(places)
        strays = self._strays(places, fits)
        if fits.sum() <= len(strays) or self.numerals.is_code[places].any():
            return False
        if len(np.unique(places)) > min(FEW_VALUES, len(places) / 2):
            return True
        # Labels may be 1, 2, "3 or more", or differ only as texts, like 1.1 and 1.10.
        used = np.unique(places[fits])
        spellings = self.body.texts.take(used).str.replace("[.,]0+$", "", regex=True).nunique()
        return len(strays) < 2 and spellings <= len(set(self.numerals.read(used, ".")))

    def _numbers(self, name: str, places: Array) -> Column:
        fits, unit = self.numerals.with_usual_unit(places)
        marks = self.decimal or self.numerals.marks_in(places[fits]) or self.marks
        # Between commas or spaces, a bare 1.250 is a program's decimal. Elsewhere it may be 1250.
        if not marks and self.body.separator in ", " and not re.search(CURRENCY, unit):
            marks = "" if self.body.texts.take(places[fits]).str.contains(",").any() else "."
        ways = [np.where(fits, self.numerals.read(places, mark), np.nan) for mark in marks or ".,"]
        largest = int(np.nan_to_num(abs(ways[0]), nan=-1).argmax())
        sample, how = self.body.texts.iloc[places[largest]], f"numbers, without the {quoted(unit)}"
        if unit == CLOCK:
            how = f"hours: {self._cell(places, largest)} is {ways[0][largest]:.5g}"
        column = Column(name, ways[0], notes=(f"Read {quoted(name)} as {how}.",) if unit else ())
        if unit or marks == "," or re.search("[, '’]", sample):
            mark = (self.numerals.marks_in(places[largest]) or marks or ".")[0]
            column = replace(column, sample=sample, mark=mark)
        doubt = "could have a decimal mark or a thousands mark. Say which the decimal mark is."
        return self._settled(column, places, ways[-1], doubt)

    def _dates(self, name: str, places: Array) -> Column:
        used, rows = np.unique(places, return_inverse=True)
        orders = (True, False) if self.day_first is None else (self.day_first,)
        ways = [years_of(self.body.texts.take(used), order)[rows] for order in orders]
        fewest_gaps = min(np.isnan(way).sum() for way in ways)
        ways = [way for way in ways if np.isnan(way).sum() == fewest_gaps]
        row = int(np.argmax(ways[0] > 0))
        note = f"Read {quoted(name)} as dates, in years: {self._cell(places, row)} is "
        column = Column(name, ways[0], notes=(f"{note}{ways[0][row]:.7g}.",), kind="date")
        doubt = "could have the day or the month first. Say which comes first."
        return self._settled(column, places, ways[-1], doubt)

    def _settled(self, column: Column, places: Array, other_way: Array, doubt: str) -> Column:
        """With a question if it reads in two ways, and a word on any cells that do not read."""
        fits, name = ~np.isnan(column.values), quoted(column.name)
        if (differs := fits & (column.values != other_way)).any():
            cell = self._cell(places, int(differs.argmax()))
            column = replace(column, question=f"In {name}, {cell} {doubt}")
        if len(strays := self._strays(places, fits)):
            cell = f"not a {column.kind} like the rest, such as {self._cell(places, strays[0])}"
            note = f"Counted {counted(len(strays), 'cell')} of {name} as missing: {cell}."
            too_many = len(strays) > max(1, MOST_STRAY_SHARE * fits.sum())
            fault = f"has too many cells that are {cell}" if too_many else ""
            column = replace(column, notes=(*column.notes, note), fault=fault)
        if not fits.any():
            column = replace(column, fault=f"holds no {column.kind}s")
        is_plain = column.kind == "number" and not (column.question or column.fault)
        return column if is_plain else replace(column, written=self.body.texts.array.take(places))

    def _categories(self, name: str, places: Array, exactly: bool) -> Column:
        used, rows, counts = np.unique(places, return_inverse=True, return_counts=True)
        present, values = ~self.numerals.is_missing[used], np.full(len(used), np.nan)
        if not 0 < present.sum() <= MOST_CATEGORIES:
            many = f"has {present.sum():,} different texts, like an identifier or free text"
            column = Column(name, values[rows], fault=many if present.any() else "is empty")
            return replace(column, kind="category", written=self.body.texts.array.take(places))
        texts = self.body.texts.take(used[present]).tolist()
        by_count = [texts[place] for place in np.argsort(counts[present], kind="stable")]
        usual = {_spelling_key(text): text for text in by_count}
        meant = {text: text if exactly else usual[_spelling_key(text)] for text in texts}
        categories = tuple(sorted(set(meant.values())))
        values[present] = [categories.index(meant[text]) for text in texts]
        odd = [f"{quoted(text)} as {quoted(meant[text])}" for text in texts if meant[text] != text]
        notes = (f"In {quoted(name)}, read {listed(odd)}.",) if odd else ()
        return Column(name, values[rows], categories, notes, kind="category")

    def _strays(self, places: Array, fits: Array) -> Array:
        return np.flatnonzero(self.is_filled[places] & ~fits)

    def _cell(self, places: Array, row: int) -> str:
        return f"{quoted(self.body.texts.iloc[places[row]])} on line {self.body.lines[row]:,}"


def _spelling_key(text: str) -> str:
    """A word is the same in capitals. A code, such as Co or the genotype AABB, is not."""
    word = re.sub(r"(?<=\D)\.$", "", normalize("NFKC", text))
    is_code = re.fullmatch(r"(?i)(?!no)..?|((.)\2)+", word)
    return word if is_code or re.search("[a-z][A-Z]", word) else word.casefold()
