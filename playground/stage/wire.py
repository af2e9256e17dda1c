"""What the player asks for, and the bytes it gets back. web/wire.js is the other end."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from playground.charts.detail import EXTRA_PARTS, PARTS, Detail
from playground.charts.frames import Painter
from playground.charts.loss import loss_ranges
from playground.engine.arrays import Array
from playground.engine.network import Network
from playground.runs.diagnosis.diagnose import HEALTHY, diagnose
from playground.runs.run import Run
from playground.runs.turns import waiting
from playground.stage.sketch import Sketch
from playground.stage.touch import Touch

MOST_FRAMES_ASKED = 150
CROWD = 4  # viewers waiting for a turn
PACKING_EFFORT = 4  # more saves little, and takes far longer


@dataclass(frozen=True)
class Request:
    """A request says all that the player has and wants, so a lost or repeated one does no harm."""

    serial: int = 0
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

    @classmethod
    def read(cls, sent: Any) -> Self:
        """Anything that is not a request is taken as a player that has nothing yet."""
        try:
            want = tuple(int(iteration) for iteration in sent["want"][:MOST_FRAMES_ASKED])
            serial, known, shown = (max(0, int(sent[n])) for n in ("serial", "known", "shown"))
            cue, scene = str(sent["cue"]), str(sent["scene"])
            parts = (PARTS | EXTRA_PARTS).intersection(sent["parts"])
            look = parts, int(sent["coarseness"]), int(sent["pixels"])
            hands = (
                Touch.read(sent["touch"]) if sent.get("touch") else None,
                Sketch.read(sent["sketch"]) if sent.get("sketch") else None,
                tuple(map(int, sent.get("toRead", ())[:MOST_FRAMES_ASKED])),
            )
            return cls(serial, cue, scene, known, want, shown, bool(sent["playing"]), *look, *hands)
        except AttributeError, LookupError, TypeError, ValueError, OverflowError:
            return cls()

    def detail(self, network: Network) -> Detail:
        if self.pixels and len(self.want) == 1:
            return Detail.sharp(network, self.pixels, self.parts)
        # A crowded server paints coarser, as a narrow link asks it to.
        return Detail.moving(network, max(self.coarseness, waiting() // CROWD), self.parts)


def verdict_on(run: Run, iteration: int) -> dict[str, Any]:
    diagnosis = diagnose(run, iteration)
    return {
        "iteration": iteration,
        "kind": diagnosis.kind,
        "healthy": diagnosis.kind in HEALTHY,
        "sentence": diagnosis.sentence,
        "prompt": " Press Play to train."
        if diagnosis.kind == "ready" and iteration < run.planned_end
        else "",
        "suggestion": diagnosis.suggestion,
        "bestTest": diagnosis.best_test_iteration,
    }


@np.errstate(over="ignore")
def reply(
    header: dict[str, Any], run: Run, known: int, painter: Painter, frames: Iterable[bytes]
) -> bytes:
    losses = np.column_stack([run.history["train_loss"], run.history["test_loss"]])
    past = np.column_stack([run.past.history["train_loss"], run.past.history["test_loss"]])
    header = header | {
        "end": run.stops[-1],
        "history": {"from": known, "rows": len(losses[known:])},
        "lossRanges": loss_ranges(np.concatenate([past, losses])),
    }
    return packed(header, losses[known:].astype(np.float32).tobytes(), painter, frames)


def packed(
    header: dict[str, Any], new_losses: bytes, painter: Painter, frames: Iterable[bytes]
) -> bytes:
    records = np.frombuffer(b"".join(frames), painter.frame_type)
    return packed_records(header, new_losses, records, _layout_of(painter))


def packed_records(
    header: dict[str, Any], new_losses: bytes, frames: Array, layout: dict[str, Any]
) -> bytes:
    """Deflated: the header's length, the header as JSON, the new losses, then the frames."""
    rows = frames.view(np.uint8).reshape(-1, frames.itemsize)
    fields = {
        name: [kind.base.str[1:], offset, int(np.prod(kind.shape))]
        for name, (kind, offset, *_) in (frames.dtype.fields or {}).items()
    }
    layout = layout | {"bytes": frames.itemsize, "fields": fields}
    header = header | {"layout": layout if len(rows) else None}
    text = json.dumps(header, allow_nan=False, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)  # typed arrays must start on a multiple of their size
    # The first frame goes as steps from byte to byte. Then comes each byte's change from frame to
    # frame, which is mostly 0.
    first = np.diff(rows[:1].ravel(), prepend=np.uint8(0)).tobytes()
    changes = np.diff(rows, axis=0).T.tobytes() if len(rows) else b""
    parts = [len(text).to_bytes(4, "little"), text, new_losses, first, changes]
    return zlib.compress(b"".join(parts), PACKING_EFFORT)


def _layout_of(painter: Painter) -> dict[str, Any]:
    return {
        "shape": painter.grid_shape,
        "neuronShape": painter.neuron_shape,
        "parts": sorted(painter.detail.parts),
        "isSharp": painter.detail.is_sharp,
    }
