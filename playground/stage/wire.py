"""What the player asks for, and the bytes it gets back. web/wire.js is the other end."""

import json
import zlib
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from playground.charts.detail import EXTRA_PARTS, PARTS, Detail
from playground.engine.arrays import Array
from playground.engine.network import Network
from playground.server.turns import waiting
from playground.stage.sketch import Sketch
from playground.stage.touch import Touch

MOST_FRAMES_ASKED = 150
CROWD = 4  # viewers waiting for a turn
PACKING_EFFORT = 4  # more saves little, and takes far longer


@dataclass(frozen=True)
class Request:
    """A request says all that the player has and wants."""

    cue: str = ""
    scene: str = ""
    known: int = 0  # rows of the run's history that the player has
    want: tuple[int, ...] = ()  # iterations to paint
    shown: int = 0
    playing: bool = False
    parts: frozenset[str] = PARTS  # what its visible panels draw
    coarseness: int = 0  # as suits its link
    pixels: int = 0  # if it wants a sharp frame, the width of its surface
    touch: Touch | None = None
    sketch: Sketch | None = None  # if it has changed
    to_read: tuple[int, ...] = ()  # iterations at which the sketch is to be read
    is_opening: bool = False  # the player lacks this scene, or has yet to follow this cue

    @classmethod
    def read(cls, sent: Any) -> Self:
        """Anything that is not a request is taken as a player that has nothing yet."""
        try:
            want = tuple(int(iteration) for iteration in sent["want"][:MOST_FRAMES_ASKED])
            known, shown = (max(0, int(sent[name])) for name in ("known", "shown"))
            cue, scene = str(sent["cue"]), str(sent["scene"])
            parts = (PARTS | EXTRA_PARTS).intersection(sent["parts"])
            look = parts, int(sent["coarseness"]), int(sent["pixels"])
            hands = (
                Touch.read(sent["touch"]) if sent.get("touch") else None,
                Sketch.read(sent["sketch"]) if sent.get("sketch") else None,
                tuple(map(int, sent.get("toRead", ())[:MOST_FRAMES_ASKED])),
            )
            return cls(cue, scene, known, want, shown, bool(sent["playing"]), *look, *hands)
        except AttributeError, LookupError, TypeError, ValueError, OverflowError:
            return cls()

    def again(self) -> Self:
        """Return the same player's request for nothing more."""
        return replace(self, want=(), pixels=0, touch=None, sketch=None, to_read=())

    def detail(self, network: Network) -> Detail:
        if self.pixels and len(self.want) == 1:
            return Detail.sharp(network, self.pixels, self.parts)
        # A crowded server paints coarser, as a narrow link asks it to.
        return Detail.moving(network, max(self.coarseness, waiting() // CROWD), self.parts)


@dataclass
class Frames:
    """What a timeline has for a player."""

    records: Array  # a structured array, whose first field is "iteration"
    end: int  # the timeline's last iteration, as far as is known
    layout: dict[str, Any] = field(default_factory=lambda: {"parts": []})
    extras: dict[str, Any] = field(default_factory=dict)  # these join the reply's header
    first_loss: int = 0  # the row of the run's history at which `losses` begin
    losses: Array = field(default_factory=lambda: np.empty((0, 2), np.float32))


def packed(header: dict[str, Any], frames: Frames) -> bytes:
    """Return the header's length, the header as JSON, the new losses and the frames, deflated."""
    records = frames.records
    rows = records.view(np.uint8).reshape(-1, records.itemsize)
    fields = {
        name: [kind.base.str[1:], offset, int(np.prod(kind.shape))]
        for name, (kind, offset, *_) in (records.dtype.fields or {}).items()
    }
    layout = frames.layout | {"bytes": records.itemsize, "fields": fields}
    header = header | frames.extras | {"end": frames.end, "layout": layout if len(rows) else None}
    header["history"] = {"from": frames.first_loss, "rows": len(frames.losses)}
    text = json.dumps(header, allow_nan=False, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)  # typed arrays must start on a multiple of their size
    # The first frame goes as steps from byte to byte. Then comes each byte's change from frame to
    # frame, which is mostly 0.
    first = np.diff(rows[:1].ravel(), prepend=np.uint8(0)).tobytes()
    changes = np.diff(rows, axis=0).T.tobytes() if len(rows) else b""
    parts = [len(text).to_bytes(4, "little"), text, frames.losses.tobytes(), first, changes]
    return zlib.compress(b"".join(parts), PACKING_EFFORT)
