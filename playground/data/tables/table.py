"""A table that has been read, and the choice of what to learn from it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

import numpy as np

from playground.data.tables.column import FEW_VALUES, Column
from playground.data.tables.examples import Examples
from playground.data.tables.limits import MOST_CLASSES, TableError
from playground.data.tables.wording import counted, listed, quoted

TARGET_NAMES = ("target", "label", "class", "species", "outcome", "diagnosis", "survived")
CONSTANT = "has only one value"
IDENTIFIER = re.compile(
    r"(?i:index|idx|row ?(names?|number)?|#|no\.|nr\.?|unnamed: \d+|(.*[ _.-])?(id|uuid))"
    r"|.*[a-z](Id|ID)"
)


@dataclass(frozen=True, eq=False)
class Table:
    title: str
    columns: Mapping[str, Column]
    notes: tuple[str, ...]
    told: Mapping[str, str]  # the readings that were given, and not worked out
    sheet: str | None = None
    sheets: tuple[str, ...] = ()  # those on offer, if it came from a workbook
    beside: tuple[str, ...] = ()  # columns that hold only remarks at the table's side

    def examples(
        self,
        target: str | None = None,
        task: str | None = None,
        inputs: Sequence[str] | None = None,
        pictures: bool = False,
    ) -> Examples:
        """Whatever is not given is proposed from the table itself."""
        answers = self._usable(self.proposed_target() if target is None else target)
        if answers.name not in self.told:
            answers = _without_na(answers)
        others = [name for name in self.columns if name != answers.name]
        inputs = self.proposed_inputs(answers.name, pictures) if inputs is None else inputs
        chosen = {column.name: column for column in map(self._usable, inputs)}
        if answers.name in chosen:
            raise TableError(f"{quoted(answers.name)} is the target, so it cannot be an input too.")
        left_out = self._left_out([name for name in others if name not in chosen])
        if not chosen:
            raise TableError(" ".join(["There is no column to use as an input.", *left_out]))

        notes = [*self.notes, *left_out]
        notes += [note for column in (answers, *chosen.values()) for note in column.notes]
        if answers.missing:
            notes.append(
                f"Dropped {counted(answers.missing, 'row')} with no {quoted(answers.name)}."
            )
        rows = ~np.isnan(answers.values) if answers.missing else slice(None)
        return Examples(
            self.title,
            tuple(column.take(rows) for column in chosen.values()),
            answers.take(rows),
            task or _proposed_task(answers),
            tuple(notes),
            origin=(tuple(self.columns.values()), np.flatnonzero(~np.isnan(answers.values))),
            pictures=pictures,
        )

    def proposed_inputs(self, target: str, pictures: bool = False) -> list[str]:
        others = [name for name in self.columns if name != target]
        pixels = self.constant_numbers if pictures else ()  # a blank corner is still a pixel
        inputs = [name for name in others if name in pixels or name not in self._unpromising]
        # In a table of x = 1, 2, 3, … and y, the counting column is the input.
        return inputs or [n for n in others if _counts_rows(self.columns[n]) and n not in self.told]

    @cached_property
    def constant_numbers(self) -> set[str]:
        constant = (name for name, reason in self._unpromising.items() if reason == CONSTANT)
        return {name for name in constant if self.columns[name].kind == "number"}

    def _usable(self, name: str) -> Column:
        column = self.columns[name_among(list(self.columns), name)]
        if column.fault:
            raise TableError(f"{quoted(column.name)} cannot be used: it {column.fault}.")
        if column.question:
            raise TableError(column.question)
        return column

    @cached_property
    def _unpromising(self) -> dict[str, str]:
        reasons = {name: _reason_against(column) for name, column in self.columns.items()}
        for name, kind in self.told.items():
            why = "lies beside the table" if name in self.beside else "is not chosen"
            reasons[name] = why if kind == "left out" else ""
        return {name: reason for name, reason in reasons.items() if reason}

    def _left_out(self, names: list[str]) -> list[str]:
        by_reason = defaultdict(list)
        for name in names:
            by_reason[self._unpromising.get(name, "is not chosen")].append(quoted(name))
        return [
            f"Left out {counted(len(group), 'column')} ({listed(group)}): "
            f"{'each' if group[1:] else 'it'} {reason}."
            for reason, group in by_reason.items()
        ]

    def proposed_target(self) -> str:
        usable = [
            name
            for name, column in self.columns.items()
            if not (column.fault or column.kind == "date" or self.told.get(name) == "left out")
            and column.distinct > 1
            and len(column.categories) <= MOST_CLASSES
        ]
        fit = [name for name in usable if name not in self._unpromising] or usable
        if not fit:
            reasons = self._left_out(list(self._unpromising))
            raise TableError(" ".join(["There is no column to use as the target.", *reasons]))
        by_key = {_name_key(name): name for name in fit}
        # Beside an x, a y is as likely to be a coordinate as an answer.
        usual = (*TARGET_NAMES, PurePath(self.title).stem, *(() if "x" in by_key else ("y",)))
        for key in map(_name_key, usual):
            if key in by_key:
                return by_key[key]
        # The answer comes last, unless the table ends in names or remarks: then it leads.
        full = [n for n, c in self.columns.items() if c.missing <= 0.75 * len(c.values) or c.fault]
        own = [
            n
            for n in full
            if self.columns[n].fault != "is empty" and self.told.get(n) != "left out"
        ]
        return own[-1] if own and own[-1] in fit else fit[0]


def name_among(names: Sequence[str], name: str) -> str:
    alike = [name] if name in names else [n for n in names if _name_key(n) == _name_key(name)]
    numbered = {f"column {place + 1}": [known] for place, known in enumerate(names) if not alike}
    if len(alike := numbered.get(name, alike)) != 1:
        known = listed([quoted(other) for other in names])
        raise TableError(f"There is no column named {quoted(name)}. The columns are {known}.")
    return alike[0]


def _without_na(target: Column) -> Column:
    """As an answer, NA means that there is none, unless it is one of several such codes."""
    if [label for label in target.categories if re.fullmatch("[A-Z]{2}", label)] != ["NA"]:
        return target
    is_na = target.values == target.categories.index("NA")
    return replace(target, values=np.where(is_na, np.nan, target.values))


def _name_key(name: object) -> str:
    return re.sub(r"[\W_]+", "", str(name)).casefold() or str(name)


def _reason_against(column: Column) -> str:
    if column.fault:
        return column.fault
    if column.distinct < 2:
        return CONSTANT
    rows = len(column.values) - column.missing
    named_so = IDENTIFIER.fullmatch(column.name) and (column.categories or column.is_whole)
    if named_so or (_counts_rows(column) and rows > FEW_VALUES):
        return "is a row number or an identifier"
    seldom_repeats = column.distinct > max(FEW_VALUES, rows / 2) or column.distinct == rows > 4
    if column.categories and seldom_repeats:
        return "seldom repeats, like an identifier or free text"
    return ""


def _counts_rows(column: Column) -> bool:
    values = column.values
    counts = values[0] in (0, 1) and len(values) > 1 and (np.diff(values) == 1).all()
    return bool(counts and column.kind == "number")


def _proposed_task(target: Column) -> str:
    few = target.is_whole and target.distinct <= min(FEW_VALUES, len(target.present) / 2)
    return "classification" if target.categories or few or target.distinct == 2 else "regression"
