"""A whole experiment, from the few settings that a visitor has chosen."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from playground.data.catalogue import SOURCES
from playground.data.dataset import Source
from playground.data.settings import DATA_SETTINGS, DataSettings
from playground.engine.settings import MOST_HIDDEN_LAYERS, SETTINGS, Settings, implied_by
from playground.engine.value_types import Choice, Setting, Whole, WholePerLayer

OWN_DATA = "own"
MOST_HIDDEN_UNITS = 64
MOST_ITERATIONS = 100_000

# The pages share a server, so they allow less than the Python API does.
_PAGE_VALUE_TYPES = {
    "iterations": Whole(1, MOST_ITERATIONS),
    "hidden_units": WholePerLayer(1, MOST_HIDDEN_UNITS, MOST_HIDDEN_LAYERS),
}
PAGE_SETTINGS = {
    "dataset": Setting(
        "dataset",
        "xor",
        "Data set",
        Choice((*SOURCES, OWN_DATA)),
        "What the network is to learn; each set starts with settings that can learn it.",
    ),
    **{
        name: replace(row, value_type=_PAGE_VALUE_TYPES.get(name, row.value_type))
        for name, row in SETTINGS.items()
        if name != "task"  # the data set decides that
    },
    **DATA_SETTINGS,
}


@dataclass(frozen=True)
class Setup:
    """A setup is a data set and every setting. Equal setups give the same run, bit for bit."""

    dataset: str
    source: Source
    data: DataSettings
    settings: Settings

    @classmethod
    def of(cls, chosen: Mapping[str, Any], own: Source | None = None) -> Self:
        """Return the chosen settings, with the data set's starting settings for all the others."""
        chosen = {name: PAGE_SETTINGS[name].check(value) for name, value in chosen.items()}
        dataset = chosen.get("dataset", PAGE_SETTINGS["dataset"].default)
        source = SOURCES.get(dataset, own)
        if source is None:
            raise ValueError("dataset is own, but no data has been drawn or uploaded")
        values = {**source.starting, **implied_by(chosen), **chosen}
        return cls(
            dataset,
            source,
            source.data_settings(chosen),
            Settings(task=source.task, **{n: values[n] for n in SETTINGS if n in values}),
        )

    @property
    def values(self) -> dict[str, Any]:
        """Return every setting that has a say in this run."""
        everything = {"dataset": self.dataset, **vars(self.settings)}
        everything |= {name: getattr(self.data, name) for name in self.source.uses}
        return {name: everything[name] for name in PAGE_SETTINGS if name in everything}

    @property
    def chosen(self) -> dict[str, Any]:
        """Return only the settings that differ from how this data set starts."""
        values = self.values
        basis = {name: values[name] for name in ("dataset", "method")}
        usual = self.of(basis, self.source).values | {
            name: PAGE_SETTINGS[name].default for name in basis
        }
        return {name: value for name, value in values.items() if value != usual[name]}

    @property
    def is_private(self) -> bool:
        return self.dataset == OWN_DATA

    def with_seed(self, seed: int) -> Self:
        return replace(self, settings=replace(self.settings, seed=seed))

    def changed(self, **changes: Any) -> Self:
        return self.of(with_changes(self.chosen, changes), self.source)


def differences(setups: Sequence[Setup]) -> dict[str, list[str]]:
    """Return each setting that is not the same in all, as text for each."""
    rows = {
        name: [row.write(s.values[name]) if name in s.values else "–" for s in setups]
        for name, row in PAGE_SETTINGS.items()
    }
    rows["dataset"] = [setup.source.title for setup in setups]
    return {name: texts for name, texts in rows.items() if len(set(texts)) > 1}


def real_choices(
    chosen: Mapping[str, Any], among: Collection[str], own: Source | None = None
) -> dict[str, Any]:
    """Return `chosen` without those of `among` that are at their starting value.

    Such a value is not a choice, and so does not follow the visitor to another data set.
    """
    setup = Setup.of(chosen, own)
    at_start = setup.values.keys() - setup.chosen.keys()
    return {name: v for name, v in chosen.items() if name not in at_start or name not in among}


def with_changes(chosen: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Return `chosen` with `changes` made. A list of units stays in step with the layers."""
    merged = {**chosen, **changes}
    units = merged.get("hidden_units")
    if isinstance(units, tuple) and units:
        if "hidden_units" in changes:
            merged["hidden_layers"] = len(units)
        elif "hidden_layers" in changes:
            layers = merged["hidden_layers"]
            resized = (*units, *[units[-1]] * layers)[:layers]
            merged["hidden_units"] = resized if layers > 1 else units[0]
    return merged
