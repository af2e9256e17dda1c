"""A run as one HTML file: the stage's own player, with every frame and script inside it."""

import json
import math
import re
from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template

import numpy as np

from playground.charts.detail import EXTRA_PARTS, PARTS, Detail
from playground.runs.run import Run
from playground.server.turns import in_turn
from playground.stage import STAGE_WEB
from playground.stage.frame_cache import FrameCache
from playground.stage.panels import gradient_chart, panels_shown
from playground.stage.run_timeline import frames_of, verdict_on
from playground.stage.scene import scene_of
from playground.stage.sketch import Sketch
from playground.stage.wire import packed

MOST_FRAME_BYTES = 8_000_000  # a large network's replay keeps fewer frames
SURFACE_PIXELS = 400
NO_SKETCH = Sketch()
MOST_WORK_LEFT = 10**10  # rows × parameters × iterations: a few seconds


def is_quick_to_finish(run: Run) -> bool:
    work = run.problem.batch_rows * run.problem.work_per_row
    return (run.stops[-1] - run.reached) * work <= MOST_WORK_LEFT


def replay_of(
    run: Run,
    plane: tuple[int, int] | None = None,
    panels: tuple[str, ...] = (),
    layer: int | None = None,
    sketch: Sketch = NO_SKETCH,
) -> bytes:
    run.state_at(run.planned_end)
    panels = panels_shown(panels, run.problem.dataset)
    if sketch.is_blank:  # a replay cannot take a drawing
        panels = tuple(name for name in panels if name != "draw") or ("surface",)
    parts = PARTS | {part for part in EXTRA_PARTS if part.startswith(panels)}
    frame_cache = FrameCache(run, plane, Detail.moving(run.problem.network, parts=parts))
    count = max(2, min(len(run.stops), MOST_FRAME_BYTES // frame_cache.painter.frame_type.itemsize))
    stops = [run.stops[i] for i in np.unique(np.linspace(0, len(run.stops) - 1, count, dtype=int))]
    header = {
        "cue": {"id": "replay", "iteration": stops[0], "play": False},
        "sceneId": frame_cache.id,
        "scene": scene_of(frame_cache, layer=layer) | {"recorded": stops},
        "look": {"size": "replay", "canChange": False, "panels": panels},
        "verdicts": {stop: in_turn(verdict_on, run, stop) for stop in stops},
    }
    if "gradients" in panels:
        header["gradients"] = gradient_chart(run, math.inf)
    if "draw" in panels:
        header["reading"] = in_turn(sketch.reading, run, stops, math.inf) | {"sketch": vars(sketch)}
    sharp = FrameCache(run, plane, Detail.sharp(run.problem.network, SURFACE_PIXELS, parts))
    ends = {"cue": header["cue"], "sceneId": frame_cache.id, "look": header["look"]}
    replies = [
        packed(header, frames_of(frame_cache, frame_cache.every_frame(stops), 0, {})),
        packed(ends, frames_of(sharp, sharp.every_frame([stops[0], stops[-1]]), 0, {})),
    ]
    return replay_page(run.setup.source.title, replies, STAGE_WEB / "view.js", "View")


def replay_page(title: str, replies: list[bytes], module: Path, view: str, *styles: Path) -> bytes:
    """Return a page that gives `replies` to the class `view` of `module`."""
    modules = _with_imports(STAGE_WEB / "replay.js", module)
    sheets = [*sorted(STAGE_WEB.glob("*.css")), *styles]
    page = Template((STAGE_WEB / "replay.html").read_text(encoding="utf-8")).substitute(
        title=escape(title),
        style="".join(path.read_text(encoding="utf-8") for path in sheets),
        imports=json.dumps({path.name: _as_module(path.read_bytes()) for path in modules}),
        module=module.name,
        view=view,
        replies=json.dumps(list(map(_as_url, replies))),
    )
    return page.encode()


def _with_imports(*modules: Path) -> list[Path]:
    found = [module.resolve() for module in modules]
    for module in found:  # which grows on the way
        names = re.findall(r'from "(\.[^"]+)"', module.read_text(encoding="utf-8"))
        found += sorted({(module.parent / name).resolve() for name in names} - {*found})
    return found


def _as_module(source: bytes) -> str:
    # A module inside a page has no folder, so it finds the others by their bare names.
    return _as_url(re.sub(rb'from "\.[^"]*/', b'from "', source), "text/javascript")


def _as_url(content: bytes, kind: str = "application/octet-stream") -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
