"""Sliders, and the tables that follow them while they move. web/live.js is the other end.

Streamlit's own sliders report only when they are let go. These report over the channel.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from playground.pages.softmax.comparison import compare
from playground.pages.softmax.settings import ADJUSTMENTS, QUESTION_SETTINGS
from playground.pages.softmax.views.side_by_side import side_by_side
from playground.ui.choices import Choices
from playground.ui.components import mount

SCRIPT = Path(__file__).parents[1] / "web" / "live.js"


def show_slider(choices: Choices, name: str, stops: Sequence[float]) -> None:
    row, value = choices.table[name], choices[name]
    texts = [row.write(stop) for stop in sorted({*stops, value})]
    data = {"name": name, "label": row.label, "help": row.help}
    mount(SCRIPT, f"slider-{name}", data | {"stops": texts, "value": row.write(value)})


def show_tables(choices: Choices, methods: Sequence[str] = ()) -> None:
    def move(sliders: dict[str, Any]) -> None:
        moved = [name for name in ADJUSTMENTS if name in sliders]
        choices.choose(**{name: choices.table[name].read(str(sliders[name])) for name in moved})

    def tables() -> dict[str, str]:
        comparison = compare(**{name: choices[name] for name in QUESTION_SETTINGS})
        return {"html": side_by_side(comparison, methods)}

    mount(SCRIPT, "softmax-tables", tables, move)
