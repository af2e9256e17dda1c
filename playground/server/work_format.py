"""The shape of everything that a browser keeps, and how an older release's work is migrated.

Each value is checked here, once, as it comes in. A change to a shape needs a new VERSION and a step
in `migrated`.
"""

import json
from typing import Annotated, Any, Literal, NotRequired, TypedDict
from zlib import crc32

import msgspec

VERSION = 2  # version 1 carried no number
SHARED = "shared/"

type Link = dict[str, str]
type BlobId = Annotated[str, msgspec.Meta(pattern="^blob-[0-9a-f]{32}$")]
type Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class TableOptions(TypedDict, total=False):
    header: bool | None
    decimal: Literal[".", ","] | None
    day_first: bool | None
    read_as: dict[str, str]
    skip_summaries: bool
    encoding: str
    sheet: str


class OwnData(TypedDict):
    kind: Literal["table", "drawing", "file"]
    blob: BlobId
    title: str
    task: Literal["classification", "regression"]
    uses: list[str]
    starting: dict[str, Any]
    is_pictures: NotRequired[bool]
    # The rest say how a table is read.
    options: NotRequired[TableOptions]
    target: NotRequired[str]
    inputs: NotRequired[list[str]]
    pictures: NotRequired[bool]


class Bookmark(TypedDict):
    link: Link
    iteration: Count
    own: NotRequired[OwnData]
    start: NotRequired[tuple[BlobId, Count, Count]]


class Visit(Bookmark, total=False):
    chosen: Link
    spare_own: OwnData
    cue: str
    carry_on: bool | None


class Upload(TypedDict, total=False):
    blob: BlobId | Literal[""]
    title: str
    options: TableOptions
    target: str | None
    task: Literal["classification", "regression"] | None
    used: dict[str, bool]
    pictures: bool


class Probes(TypedDict, total=False):
    panel: str
    layer: Count
    typed: dict[str, str | float | None]
    typed_for: str


class Sketch(TypedDict):
    id: str
    strokes: list[list[tuple[Count, Count]]]
    example: Count | None


class WorkingCopy(TypedDict):
    origin: Bookmark | None
    last_seen: list[str | Count] | None
    operations: list[list[int | float | None]]


class SweepBasis(TypedDict):
    moment: Bookmark
    opened: str


class Experiment(TypedDict, total=False):
    chosen: Link
    was_changed: bool
    iteration: Count
    cue: str
    step: Count


class Solved(TypedDict):
    link: Link
    iteration: Count | None
    helped: bool


class Room(TypedDict):
    code: str
    since: Count
    number: NotRequired[Count | None]  # a student's
    # The rest are a presenter's.
    steering: NotRequired[str]
    place: NotRequired[tuple[str | None, str] | None]
    revealed: NotRequired[list[str]]
    wall_of: NotRequired[str | None]


# By the part of a name before any colon.
SHAPES: dict[str, Any] = {
    "version": int,
    "visit": Visit,
    "undos": list[Bookmark],
    "upload": Upload,
    "drawing": list[list[tuple[float, float, float]]],
    "probes": Probes,
    "sketch": Sketch,
    "working_copy": WorkingCopy,
    "sweep_basis": SweepBasis,
    "sweep_results": dict[str, str],
    "seeds_results": dict[str, str],
    "experiment": Experiment,
    "following": tuple[str, str | None, str],
    "shared/pin": Bookmark,
    "shared/guess": str,
    "shared/answer_seen": str,
    "shared/run": Link,
    "shared/solved": Solved,
    "shared/helped": bool,
    "shared/room": Room,
}


def checked(name: str, text: str) -> Any:
    """Return the value, or None for a name that has no use. A wrong shape raises ValueError."""
    kind = name.partition(":")[0]
    shape = Link if kind.endswith("_choices") else SHAPES.get(kind)
    return shape and msgspec.json.decode(text, type=shape | None)


def migrated(tab: dict[str, str], browser: dict[str, str]) -> dict[str, str | None]:
    """Return the changes that bring the stored texts up to this version. None removes one.

    In version 1 each tab had its own copy of what is now shared, so both copies are looked through.
    """
    changes: dict[str, str | None] = {}
    for name, text in (*browser.items(), *tab.items()):
        if name == "pins" or SHARED + name.partition(":")[0] in SHAPES:
            changes[name] = None
            for new_name, new_text in _shared_from(name, text).items():
                if new_name not in browser and new_text != "null":
                    changes.setdefault(new_name, new_text)
    return changes if "version" in tab else changes | {"version": str(VERSION)}


def _shared_from(name: str, text: str) -> dict[str, str]:
    if name == "room":  # a presenter's place was under the name that a student's had
        return {SHARED + name: text.replace('"followed_to"', '"place"')}
    if name != "pins":
        return {SHARED + name: text}
    try:
        pins = list(map(json.dumps, msgspec.json.decode(text, type=list[Any])))
    except ValueError:
        pins = [text]  # so that it is set aside
    # A pin's name gives its order, and these come before any that is made from now on.
    return {f"{SHARED}pin:0{place}-{crc32(pin.encode())}": pin for place, pin in enumerate(pins)}
