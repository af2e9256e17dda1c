"""The view that reads a visitor's table. What it reads stays in that visitor's memory."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from playground.data.tables import limits
from playground.data.tables.examples import Examples
from playground.data.tables.reading import read_table
from playground.data.tables.table import Table
from playground.ui.binding import bind
from playground.ui.choices import remembered
from playground.ui.data.training import own_setup, train_button
from playground.ui.text import as_text
from playground.ui.visit import Visit

TASKS = ("classification", "regression")
READING_OPTIONS: dict[str, tuple[str, dict[Any, str]]] = {
    "header": ("First row", {None: "work it out", True: "column names", False: "data"}),
    "decimal": ("Decimal mark", {None: "work it out", ".": "point (1.5)", ",": "comma (1,5)"}),
}


@dataclass
class Upload:
    """A refused file leaves the table before it in place."""

    content: bytes = b""
    title: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    refusal: str = ""
    table: Table | None = None
    choice: dict[str, Any] = field(default_factory=dict)  # the target, task and inputs
    examples: Examples | None = None  # None if the choice will not do
    objection: str = ""

    def take(self, content: bytes, title: str) -> None:
        self.content, self.title, self.options = content, title, {}
        self.read()

    def read(self, **options: Any) -> None:
        self.options |= options
        try:
            with st.spinner("Reading the table…"):
                self.table = read_table(self.content, self.title, **self.options)
        except limits.TableError as refusal:
            self.refusal = f"{self.title} was not read. {refusal}"
        else:
            self.refusal = ""
            self.choose(target=None)

    def choose(self, **changes: Any) -> None:
        assert self.table
        # Another target calls for its own task and inputs.
        self.choice = changes if "target" in changes else self.choice | changes
        try:
            self.examples = found = self.table.examples(**self.choice)
        except limits.TableError as refusal:
            self.examples, self.objection = None, str(refusal)
        else:
            inputs = [column.name for column in found.columns]
            self.choice = {"target": found.target.name, "task": found.task, "inputs": inputs}


def show(visit: Visit) -> None:
    upload = remembered("upload", Upload)
    left, right = st.columns([2, 3], gap="large")
    with left:
        _sources(upload)
    with right:
        with st.container():  # always there, so that what follows keeps its place
            if upload.refusal:
                st.error(as_text(upload.refusal))
        if upload.table:
            _columns(visit, upload, upload.table)
        else:
            st.markdown(
                "A table has a row for each example, and a column for each input and for the "
                "target: the thing to predict. Text columns and missing values are fine.\n\n"
                f"It may have up to {limits.MOST_ROWS:,} rows, {limits.MOST_COLUMNS:,} columns, "
                f"{limits.MOST_CELLS:,} cells and {limits.MOST_CLASSES} classes. It is kept in "
                "this server's memory while your page is open, and nobody else can see it."
            )
    if upload.table:
        show_preview(upload.table)


def _sources(upload: Upload) -> None:
    def uploaded() -> None:
        if file := st.session_state.table_file:
            upload.take(file.getvalue(), file.name)

    st.file_uploader(
        "A CSV or TSV file",
        key="table_file",
        on_change=uploaded,
        max_upload_size=limits.MOST_MEGABYTES,
    )
    with st.form("paste", border=False):
        st.text_area("Or paste cells from a spreadsheet", key="pasted", height=100)
        st.form_submit_button(
            "Read the pasted table",
            on_click=lambda: upload.take(st.session_state.pasted.encode(), "Pasted table"),
        )
    if upload.content:
        with st.container(horizontal=True):
            for name, (label, labels) in READING_OPTIONS.items():
                now = labels[upload.options.get(name)]
                values = {text: value for value, text in labels.items()}
                _picker(label, values, now, upload.read, name)


def _columns(visit: Visit, upload: Upload, table: Table) -> None:
    choice, examples = upload.choice, upload.examples
    with st.container(horizontal=True):
        for name, options in (("target", table.columns), ("task", TASKS)):
            values = {option: option for option in options}
            _picker(name.capitalize(), values, choice.get(name), upload.choose, name)
    inputs = choice.get("inputs", [])
    offered = [name for name in table.columns if name != choice["target"]]
    binding = bind("inputs", inputs, lambda names: upload.choose(inputs=names), basis=offered)
    st.multiselect("Inputs", offered, inputs, wrap=True, **binding)
    if examples is None:
        st.warning(as_text(upload.objection))
        return
    train_button(visit, f"Train on {len(examples):,} rows", lambda: own_setup(examples))
    st.markdown("\n".join(f"- {as_text(note)}" for note in examples.notes))


def _picker(label: str, values: dict[str, Any], shown: Any, choose: Any, name: str) -> None:
    binding = bind(name, shown, lambda text: choose(**{name: values[text]}), basis=values)
    st.selectbox(label, values, list(values).index(shown) if shown in values else None, **binding)


def show_preview(table: Table) -> None:
    st.caption(f"The first rows of {as_text(table.title)}, as read")
    st.dataframe(table.preview, height=250, hide_index=True, placeholder="missing")
