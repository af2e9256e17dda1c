"""The view that reads a visitor's table."""

import json
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any, Self

import streamlit as st

from playground.data.tables import limits
from playground.data.tables.column import READINGS
from playground.data.tables.examples import Examples, objection_to_pictures
from playground.data.tables.table import Table, name_among
from playground.data.tables.wording import shortened
from playground.data.text_encodings import ENCODINGS, encoding_for
from playground.pages.data.training import own_setup, train_button
from playground.server.cache import CACHE
from playground.ui.binding import bind
from playground.ui.kept import keep_blob, kept, waiting_for_blobs
from playground.ui.session import action
from playground.ui.text import as_text
from playground.ui.uploads import file_box
from playground.visit.own_data import kept_table, source_from_table
from playground.visit.visit import Visit

TASKS = ("classification", "regression")
READING_OPTIONS: dict[str, tuple[str, dict[Any, str]]] = {
    "header": ("First row", {None: "work it out", True: "column names", False: "data"}),
    "decimal": ("Decimal mark", {None: "work it out", ".": "point (1.5)", ",": "comma (1,5)"}),
    "day_first": ("Dates start with", {None: "work it out", True: "the day", False: "the month"}),
    "skip_summaries": ("Rows of totals", {True: "skip them", False: "keep as data"}),
}
ENCODING_LABELS = {
    name: label if name.startswith("utf") else f"{label} ({name})"
    for name, (label, _) in ENCODINGS.items()
}
GROUPS = dict(zip(READINGS, ("Numbers", "Categories", "Dates", "Left out"), strict=True))
PREVIEW_ROWS = 50


@dataclass
class Upload:
    """Which file it is and how to read it. A refused file leaves the one before it in place."""

    blob: str = ""
    title: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    target: str | None = None
    task: str | None = None  # None leaves it to the table
    used: dict[str, bool] = field(default_factory=dict)  # the columns put in or left out by hand
    pictures: bool = False
    refusal: str = ""
    # A refused file that may yet be opened: its blob, its title, and its encoding if that is known.
    waiting: list[str] = field(default_factory=list)

    @classmethod
    def restored(cls, value: dict[str, Any] | None) -> Self:
        return cls(**value or {})

    def to_kept(self) -> dict[str, Any]:
        return {n: value for n, value in asdict(self).items() if n not in ("refusal", "waiting")}

    @property
    def table(self) -> Table:
        return kept_table(self.blob, self.title, self.options)

    @property
    def examples(self) -> Examples:
        """Raises TableError if the choices will not do."""
        key = json.dumps(self.to_kept(), sort_keys=True)
        return CACHE.get(
            key, lambda: self.table.examples(self.target, self.task, self.inputs, self.pictures)
        )

    def open(self, blob: str, title: str, encoding: str = "utf-8", anyway: bool = False) -> None:
        """A table with nothing to learn from replaces the one in place only if told to."""
        try:
            table = kept_table(blob, title, options := {"encoding": encoding})
        except limits.TableError as refusal:
            self.refusal = f"{title} was not read. {refusal}"
            self.waiting = [blob, title, ""] if isinstance(refusal, limits.EncodingError) else []
            return
        if self.blob and not anyway and (lack := _lack_in(table)):
            self.refusal = f"{title} did not replace {self.title}. {lack}"
            self.waiting = [blob, title, encoding]
            return
        vars(self).update(vars(Upload(blob, title, options)))
        self.choose()

    def turn_to(self, sheet: str) -> None:
        """Another sheet is another table, so no choice carries over."""
        if self._read({"encoding": "utf-8", "sheet": sheet}):
            self.used, self.pictures = {}, False
            self.choose(target=None)

    def read(self, **options: Any) -> None:
        """Read the table again. Each choice stays with its column, even if that is renamed."""
        before, options = list(self.table.columns), self.options | options
        told = options.pop("read_as", {})
        if any(options.get(name) != self.options.get(name) for name in ("header", "encoding")):
            inputs = set(self.inputs)
            # Whether a constant is wanted depends on `pictures`, which may be chosen later.
            undecided = {self.target, *(self.table.constant_numbers - self.used.keys())}
            self.used = {name: name in inputs for name in before if name not in undecided}
            if not self._read(options):
                return
            renamed = dict(zip(before, self.table.columns, strict=False))
            self.target = renamed.get(self.target or "")
            self.used, told = (
                {renamed[name]: value for name, value in chosen.items() if name in renamed}
                for chosen in (self.used, told)
            )
        if (options := options | ({"read_as": told} if told else {})) != self.options:
            self._read(options)
        self.choose()

    def _read(self, options: dict[str, Any]) -> bool:
        try:
            kept_table(self.blob, self.title, options)
        except limits.TableError as refusal:
            self.refusal = f"{self.title} was not read. {refusal}"
        else:
            self.options, self.refusal = options, ""
        self.waiting = []
        return not self.refusal

    def choose(self, **changes: Any) -> None:
        if "target" in changes:  # another target calls for its own task
            self.target, self.task = changes["target"], None
        self.used.pop(self.target or "", None)
        self.task = changes.get("task", self.task)
        self.pictures = changes.get("pictures", self.pictures)
        with suppress(limits.TableError):  # `examples` says why there is none
            wanted = self.target or self.table.proposed_target()
            self.target = name_among(list(self.table.columns), wanted)

    @property
    def inputs(self) -> list[str]:
        return self._inputs(self.pictures)

    @property
    def why_not_pictures(self) -> str:
        return objection_to_pictures([self.table.columns[n] for n in self._inputs(pictures=True)])

    def _inputs(self, pictures: bool) -> list[str]:
        proposed = set(self.table.proposed_inputs(self.target or "", pictures))
        others = (name for name in self.table.columns if name != self.target)
        return [name for name in others if self.used.get(name, name in proposed)]

    def read_as(self, reading: str) -> list[str]:
        in_use, columns = {*self.inputs, self.target}, self.table.columns
        return [n for n in columns if reading == (columns[n].kind if n in in_use else "left out")]

    def regroup(self, reading: str, names: list[str]) -> None:
        """Make these the columns that are read so. One taken from its group is left out."""
        before, is_use = self.read_as(reading), reading != "left out"
        added = [name for name in names if name not in before]
        self.used |= {name: not is_use for name in before if name not in names}
        self.used |= dict.fromkeys(added, is_use)
        if not self.used.get(self.target or "", True):
            self.refusal = "The target cannot be left out. Choose another target first."
            del self.used[self.target or ""]
            return
        self.refusal, columns = "", self.table.columns
        told = {
            n: reading for n in added if is_use and (columns[n].kind != reading or columns[n].fault)
        }
        self.task = None if self.target in told else self.task
        self.read(read_as=self.options.get("read_as", {}) | told)


def _lack_in(table: Table) -> str:
    """Why it has no target with an input, or nothing if it has."""
    try:
        if not table.proposed_inputs(table.proposed_target()):
            table.examples()
    except limits.TableError as refusal:
        return str(refusal)
    return ""


def show(visit: Visit) -> None:
    upload = kept("upload", Upload.restored)
    left, right = st.columns([2, 3], gap="large")
    below = st.container()
    with right.container():  # always there, so that what follows keeps its place
        if upload.refusal:
            st.error(as_text(upload.refusal))
            if upload.waiting:
                _second_try(*upload.waiting)
    with left:
        _sources(upload)
    with right, waiting_for_blobs():
        if not upload.blob:
            st.markdown(
                "A table has a row for each example, and a column for each input and for the "
                "target: the thing to predict. Text columns and missing values are fine.\n\n"
                f"It may have up to {limits.MOST_ROWS:,} rows, {limits.MOST_COLUMNS:,} columns, "
                f"{limits.MOST_CELLS:,} cells and {limits.MOST_CLASSES} classes."
            )
            return
        try:
            table = upload.table
        except ValueError as refusal:  # the browser's copy is damaged
            st.error(as_text(refusal))
            return
        if upload.target not in table.columns:  # it was kept under its number
            upload.choose()
        if len(table.sheets) > 1:
            sheets = {name: name for name in table.sheets}
            _picker("Sheet", sheets, table.sheet, Upload.turn_to, "sheet")
        elif not table.sheets:
            _encoding_picker(upload)
        _columns(visit, upload, table)
        with below:
            show_preview(table)


def _change(act: Callable[..., None], *arguments: Any, **options: Any) -> None:
    """Change the upload. It works on a copy, since it starts again if the file must be fetched."""
    upload = kept("upload", Upload.restored)
    act(draft := deepcopy(upload), *arguments, **options)
    vars(upload).update(vars(draft))


def _paste(text: str) -> None:
    content = text.encode()
    limits.check_bytes(len(content), "The pasted table")
    _change(Upload.open, keep_blob(content), "Pasted table")


def _second_try(blob: str, title: str, encoding: str) -> None:
    if encoding:
        st.button(
            "Open it anyway", on_click=action(_change, Upload.open, blob, title, encoding, True)
        )
        return
    with st.form(f"encoding-{blob}", border=False):
        start, key = list(ENCODINGS).index(encoding_for(st.context.locale)), f"saved-in-{blob}"
        st.selectbox("It was saved in", ENCODINGS, start, ENCODING_LABELS.__getitem__, key)
        st.form_submit_button(
            "Read it in this encoding",
            type="primary",
            on_click=action(lambda: _change(Upload.open, blob, title, st.session_state[key])),
        )


def _encoding_picker(upload: Upload) -> None:
    values = {label: name for name, label in ENCODING_LABELS.items()}
    shown = ENCODING_LABELS.get(upload.options.get("encoding", ""))
    _picker("Encoding", values, shown, Upload.read, "encoding")


def _sources(upload: Upload) -> None:
    label = "A CSV, TSV or .xlsx file"
    file_box(label, "table_file", partial(_change, Upload.open), limits.MOST_MEGABYTES)
    with st.form("paste", border=False):
        key = f"pasted-{upload.blob}"  # so the box empties once its table has been read
        st.text_area("Or paste cells from a spreadsheet", key=key, height=100)
        st.form_submit_button(
            "Read the pasted table",
            on_click=action(lambda: _paste(st.session_state.get(key, ""))),
        )
    if upload.blob:
        with st.container(horizontal=True):
            for name, (label, labels) in READING_OPTIONS.items():
                now = labels[upload.options.get(name, next(iter(labels)))]
                values = {text: value for value, text in labels.items()}
                _picker(label, values, now, Upload.read, name)


def _columns(visit: Visit, upload: Upload, table: Table) -> None:
    try:
        examples, objection = upload.examples, ""
    except limits.TableError as refusal:
        examples, objection = None, str(refusal)
    shown = {"target": upload.target, "task": examples.task if examples else upload.task}
    with st.container(horizontal=True):
        for name, options in (("target", table.columns), ("task", TASKS)):
            values = {option: option for option in options}
            _picker(name.capitalize(), values, shown[name], Upload.choose, name)
    _picture_switch(upload)
    st.caption("How each column is read. To change one, add it to another box.")
    names, groups = list(table.columns), list(GROUPS.items())
    for pair in (groups[:2], groups[2:]):
        for place, (reading, label) in zip(st.columns(2), pair, strict=True):
            members = upload.read_as(reading)
            binding = bind(label, members, partial(_change, Upload.regroup, reading), basis=names)
            place.multiselect(label, names, members, placeholder="none", wrap=True, **binding)
    if examples is None:
        st.warning(as_text(objection))
        return
    train_button(
        visit,
        f"Train on {len(examples):,} rows",
        lambda: own_setup(
            source_from_table(upload.blob, upload.options, upload.inputs, upload.examples)
        ),
    )
    st.markdown("\n".join(f"- {as_text(note)}" for note in examples.notes))


def _picture_switch(upload: Upload) -> None:
    # Once it is on, it can always be turned off, and any objection is shown as a warning.
    objection = "" if upload.pictures else upload.why_not_pictures
    binding = bind("pictures", upload.pictures, lambda on: _change(Upload.choose, pictures=on))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.toggle(
            "Each row is a square picture",
            upload.pictures,
            help="The inputs are its pixels, line by line. You can then draw for the network.",
            disabled=bool(objection),
            **binding,
        )
        if objection:
            st.caption(as_text(objection))


def _picker(label: str, values: dict[str, Any], shown: Any, choose: Any, name: str) -> None:
    binding = bind(name, shown, lambda text: _change(choose, **{name: values[text]}), basis=values)
    st.selectbox(label, values, list(values).index(shown) if shown in values else None, **binding)


def show_preview(table: Table) -> None:
    st.caption(f"The first rows of {as_text(table.title)}, as read")
    preview = {
        name: [
            shortened(cell, limits.LONGEST_LABEL) if isinstance(cell, str) else cell
            for cell in column.cells(slice(PREVIEW_ROWS))
        ]
        for name, column in table.columns.items()
    }
    st.dataframe(preview, height=250, hide_index=True, placeholder="missing")
