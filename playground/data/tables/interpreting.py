"""Read each column of cells as numbers or as labels."""

from collections import Counter
from unicodedata import normalize

import numpy as np

from playground.data.tables.cells import Cells
from playground.data.tables.column import FEW_VALUES, Column
from playground.data.tables.limits import MOST_CATEGORIES, TableError
from playground.data.tables.numerals import Numerals
from playground.data.tables.wording import counted, quoted
from playground.engine.arrays import Array

MOST_STRAY_SHARE = 0.1  # of a column of numbers may be something else


class Interpreter:
    """`decimal` is the decimal mark, if the visitor has said which it is."""

    def __init__(self, body: Cells, numerals: Numerals, decimal: str | None) -> None:
        self.body, self.numerals, self.decimal = body, numerals, decimal
        in_use = np.zeros(len(body.texts), bool)
        in_use[body.grid[:, numerals.mostly_numbers(body.grid)]] = True
        self.marks = numerals.marks_in(in_use)

    def column(self, name: str, places: Array) -> Column:
        numerals = self.numerals
        is_number = numerals.is_number[places]
        unit = np.bincount(numerals.units[places[is_number]], minlength=1).argmax()
        fits = is_number & (numerals.units[places] == unit)
        stray = (is_number | numerals.is_word[places]) & ~fits
        if fits.sum() <= stray.sum():
            return self._labels(name, places)
        strays = np.flatnonzero(stray)
        if len(strays) > 1 and len(np.unique(places)) <= min(FEW_VALUES, len(places) / 2):
            return self._labels(name, places)  # such as 1, 2, 3, "4 or more"
        values = np.where(fits, numerals.read(places, self._mark(name, places, fits)), np.nan)
        notes = []
        if unit:
            unit_name = quoted(numerals.unit_names.iloc[unit])
            notes.append(f"Read {quoted(name)} as numbers, without the {unit_name}.")
        if len(strays):
            example = self._cell(places, strays[0])
            if len(strays) > max(1, MOST_STRAY_SHARE * fits.sum()):
                return Column(name, values, fault=f"mixes numbers with text such as {example}")
            notes.append(
                f"Counted {counted(len(strays), 'cell')} of {quoted(name)} as missing, for not "
                f"being a number like the rest: the first is {example}."
            )
        return Column(name, values, notes=tuple(notes))

    def _mark(self, name: str, places: Array, fits: Array) -> str:
        """1.234 and 1,234 can each be read in two ways. Other cells usually show which is meant."""
        both_ways = fits & (self.numerals.read(places, ".") != self.numerals.read(places, ","))
        if self.decimal or not both_ways.any():
            return self.decimal or "."
        own = self.numerals.marks_in(places[fits])
        if len(marks := own or self.marks) == 1:
            return min(marks)
        doubtful = self.body.texts.take(places[both_ways])
        if not own and self.body.separator != ";" and not doubtful.str.contains(",").any():
            return "."
        raise TableError(
            f"In {quoted(name)}, {self._cell(places, int(np.argmax(both_ways)))} could have a "
            "decimal mark or a thousands mark. Say which the decimal mark is, or save the numbers "
            "without thousands marks."
        )

    def _labels(self, name: str, places: Array) -> Column:
        used, rows, counts = np.unique(places, return_inverse=True, return_counts=True)
        present = ~self.numerals.is_missing[used]
        if not present.any():
            return Column(name, np.full(len(places), np.nan), fault="is empty")
        texts = self.body.texts.take(used[present][: 3 * MOST_CATEGORIES]).tolist()
        spellings = Counter(dict(zip(texts, counts[present].tolist(), strict=False)))
        usual: dict[str, str] = {}
        for text, _ in spellings.most_common():
            usual.setdefault(_spelling_key(text), text)
        if len(usual) > MOST_CATEGORIES or len(texts) < present.sum():
            fault = f"has {present.sum():,} different texts, like an identifier or free text"
            return Column(name, np.full(len(places), np.nan), fault=fault)
        categories = sorted(usual.values())
        meant = {text: usual[_spelling_key(text)] for text in texts}
        values = np.full(len(used), np.nan)
        values[present] = [categories.index(meant[text]) for text in texts]
        notes = []
        if odd := [text for text in texts if meant[text] != text]:
            notes.append(
                f"Gave {counted(sum(spellings[text] for text in odd), 'cell')} of {quoted(name)} "
                f"the usual spelling, such as {quoted(meant[odd[0]])} for {quoted(odd[0])}."
            )
        return Column(name, values[rows], tuple(categories), tuple(notes))

    def _cell(self, places: Array, row: int) -> str:
        return f"{quoted(self.body.texts.iloc[places[row]])} on line {self.body.lines[row]:,}"


def _spelling_key(text: str) -> str:
    word = normalize("NFKC", text).removesuffix(".") or text
    # In short codes, such as the genotypes Aa and aa, the case is the meaning.
    return word.casefold() if len(word) > 2 or word.casefold() == "no" else word
