"""Own data and given networks, as small descriptions of the blobs that they are made from."""

import json
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from playground.data.dataset import Dataset
from playground.data.drawing import Drawing
from playground.data.settings import DATA_SETTINGS, DataSettings
from playground.data.tables.examples import Examples, OwnSource, source_of
from playground.data.tables.limits import MOST_MEGABYTES
from playground.data.tables.reading import WORKING_PER_BYTE, read_table
from playground.data.tables.table import Table
from playground.data.tables.workbook import MARKUP_PER_BYTE, ZIP_START
from playground.data.text_encodings import in_utf8
from playground.engine.mind import Mind
from playground.files.saved import read_saved, write_saved
from playground.runs.recipe import Past, Start
from playground.server.blobs import made_from
from playground.server.cache import CACHE
from playground.ui.kept import keep_blob, kept


@dataclass(frozen=True, eq=False, kw_only=True)
class KeptSource(OwnSource):
    description: dict[str, Any]


def current_drawing() -> Drawing:
    """Return the drawing that is on the Draw board."""
    return kept("drawing", Drawing.restored)


def read_within_budget(content: bytes, title: str, options: str) -> Table:
    """Read a table once there is memory for it. `options` are `read_table`'s, as JSON."""
    is_refused = len(content) > MOST_MEGABYTES * 2**20
    size = len(content) * (MARKUP_PER_BYTE if content.startswith(ZIP_START) else 1)
    with CACHE.room_for(0 if is_refused else WORKING_PER_BYTE * size):
        if "encoding" not in (given := json.loads(options)):
            content = in_utf8(content)
        return read_table(content, title, **given)


def kept_table(blob_id: str, title: str, options: dict[str, Any]) -> Table:
    """Return an uploaded file, read with `read_table`'s options."""
    return made_from(blob_id, read_within_budget, title, json.dumps(options, sort_keys=True))


def source_from_table(
    blob_id: str, options: dict[str, Any], inputs: list[str], examples: Examples
) -> KeptSource:
    reading = {"options": options, "target": examples.target.name, "inputs": inputs}
    return _described(examples, kind="table", blob=blob_id, pictures=examples.pictures, **reading)


def source_from_drawing(drawing: Drawing) -> KeptSource:
    blob_id = keep_blob(json.dumps(drawing.points.tolist()).encode())
    return _described(drawing.examples(), kind="drawing", blob=blob_id)


def source_from_file(blob_id: str, examples: Examples) -> KeptSource:
    """Return the data in a saved network."""
    return _described(examples, kind="file", blob=blob_id)


def source_described(description: dict[str, Any]) -> KeptSource:
    if description["kind"] == "table" and not {"options", "target", "inputs"} <= description.keys():
        raise ValueError("a table must say how it is read")
    source_id = json.dumps(description, sort_keys=True)

    def examples() -> Examples:
        return CACHE.get(source_id, partial(_examples, description))

    def build(settings: DataSettings) -> Dataset:
        return CACHE.get((source_id, settings), lambda: examples().split(settings))

    title, task = description["title"], description["task"]
    uses = tuple(name for name in DATA_SETTINGS if name in description["uses"])
    starting = dict(description["starting"])
    return KeptSource(
        title,
        task,
        build,
        uses,
        starting,
        source_id,
        bool(description.get("is_pictures")),
        examples=examples,
        description=description,
    )


def start_from(mind: Mind, past: Past, origin: int) -> Start:
    blob_id = keep_blob(write_saved(mind, past=past, planned_end=mind.iteration))
    made_from(blob_id, _read_network, ready=(mind, past))
    return start_described([blob_id, mind.iteration, origin])


def start_described(description: list[Any]) -> Start:
    blob_id, iteration, origin = description
    load = partial(made_from, blob_id, _read_network)
    return Start(blob_id, iteration, min(origin, iteration), load)


def describe_start(start: Start) -> list[Any]:
    return [start.id, start.iteration, start.origin]


def _described(examples: Examples, **where: Any) -> KeptSource:
    usual = source_of(examples)
    about: dict[str, Any] = {"title": usual.title, "task": usual.task, "uses": list(usual.uses)}
    about |= {"starting": dict(usual.starting), "is_pictures": usual.is_pictures}
    source = source_described(where | about)
    CACHE.get(source.id, lambda: examples)
    return source


def _examples(description: dict[str, Any]) -> Examples:
    blob_id, title = description["blob"], description["title"]
    if description["kind"] == "table":
        table = kept_table(blob_id, title, description["options"])
        target, task, inputs = (description[name] for name in ("target", "task", "inputs"))
        return table.examples(target, task, inputs, bool(description.get("pictures")))
    read = _read_drawing if description["kind"] == "drawing" else _read_file_data
    return replace(made_from(blob_id, read), title=title)


def _read_drawing(content: bytes) -> Examples:
    return Drawing.of(json.loads(content)).examples()


def _read_file_data(content: bytes) -> Examples:
    return read_saved(content).own_data()


def _read_network(content: bytes) -> tuple[Mind, Past]:
    saved = read_saved(content)
    return saved.mind, saved.past
