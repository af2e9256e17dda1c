"""Settings to and from the query part of a link."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NamedTuple

from playground.data.tables.limits import MOST_COLUMNS
from playground.engine.settings import MOST_HIDDEN_LAYERS
from playground.engine.value_types import Setting, Several, Whole, WholePerLayer
from playground.runs.changes import CHANGES, Change
from playground.runs.setup import MOST_ITERATIONS, OWN_DATA, PAGE_SETTINGS


@dataclass(frozen=True)
class InOrder(Several):
    @property
    def allowed(self) -> str:
        return "one or more of " + ", ".join(self.options)

    def clean(self, value: Any) -> tuple[str, ...]:
        if not super().clean(value):
            raise ValueError
        return tuple(dict.fromkeys(value))


_PANEL_LABELS = {
    "surface": "What it has learned",
    "network": "Network",
    "loss": "Loss",
    "weights": "Weights",
    "hidden": "Hidden space",
    "gradients": "Gradients",
    "draw": "Draw",
    "mistakes": "Most wrong",
}
PANELS = Setting(
    "panels",
    (),  # those that suit the data
    "Panels",
    InOrder(tuple(_PANEL_LABELS)),
    "What the stage shows. The one added last is the largest.",
    option_labels=_PANEL_LABELS,
)
SLICE = Setting("slice", None, "Slice", WholePerLayer(1, MOST_COLUMNS, 2), "The inputs drawn.")
LAYER = Setting("layer", None, "Layer", Whole(1, MOST_HIDDEN_LAYERS), "In the hidden space.")
ITERATION = Setting("iteration", 0, "Iteration", Whole(0, MOST_ITERATIONS), "The frame to open at.")
TRAIN_LINK = PAGE_SETTINGS | {row.name: row for row in (CHANGES, SLICE, PANELS, LAYER, ITERATION)}


class Extras(NamedTuple):
    """What a Train link holds besides its settings."""

    changes: tuple[Change, ...]
    iteration: int
    plane: tuple[int, int] | None
    panels: tuple[str, ...]
    layer: int | None


def take_extras(chosen: dict[str, Any]) -> Extras:
    """Take them out of a link's values, which leaves only the settings in `chosen`."""
    columns = chosen.pop("slice", None)  # a link counts these from 1
    is_plane = isinstance(columns, tuple) and len(set(columns)) == 2
    return Extras(
        chosen.pop("changes", ()),
        chosen.pop("iteration", 0),
        (columns[0] - 1, columns[1] - 1) if is_plane else None,
        chosen.pop("panels", ()),
        chosen.pop("layer", None),
    )


def write_link(
    values: Mapping[str, Any], table: Mapping[str, Setting] = TRAIN_LINK
) -> dict[str, str]:
    return {name: row.write(values[name]) for name, row in table.items() if name in values}


def read_values(
    query: Mapping[str, str], table: Mapping[str, Setting]
) -> tuple[dict[str, Any], list[str]]:
    """Return the link's good values, and a notice for each bad one."""
    values, notices = {}, []
    for name, text in query.items():
        if name in table:
            try:
                values[name] = table[name].read(text)
            except ValueError as refusal:
                notices.append(f"In this link, {refusal}. The default is used instead.")
        # Other names are left alone (sites add their own), unless they look like a typing slip.
        elif meant := get_close_matches(name[:40], table, 1, cutoff=0.8):
            notices.append(f"This link's {name[:40]} is not a setting. Did you mean {meant[0]}?")
    return values, notices


def read_link(query: Mapping[str, str], has_own_data: bool) -> tuple[dict[str, Any], list[str]]:
    """Return the Train page's chosen values. `Setup.of` accepts those in PAGE_SETTINGS."""
    chosen, notices = read_values(query, TRAIN_LINK)
    units = chosen.get("hidden_units")
    if isinstance(units, tuple) and chosen.get("hidden_layers", len(units)) != len(units):
        notices.append(
            f"In this link, hidden_units lists {len(units)} layers but hidden_layers is "
            f"{chosen.pop('hidden_layers')}. The list is used."
        )
    if chosen.get("dataset") == OWN_DATA and not has_own_data:
        chosen = {n: v for n, v in chosen.items() if n not in ("dataset", "changes", "slice")}
        notices.append(
            "This link was made with someone's own data, which a link cannot carry. Bring the "
            "data on the Data page, or open a saved network that holds it under Save and export."
        )
    return chosen, notices
