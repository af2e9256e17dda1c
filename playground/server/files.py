"""The site's scripts are served compressed, under addresses that let browsers keep them."""

import asyncio
import gzip
import mimetypes
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

PACKAGE = Path(__file__).parents[1]
LASTING = "public, max-age=31536000, immutable"
# Streamlit's scripts have a digest in their address too, so what is there never changes.
_STREAMLITS = re.compile(r"/static(/[\w-]+(\.[\w-]+)*)+\.(js|css|svg)", re.ASCII)
_PAGE = re.compile(r"/\w*")
# Streamlit starts by asking for its icon font. Left unasked, the browser fetches it when an icon
# needs it, which none on the first screen does (see ui/style.css).
_ICONS_LATER = """<script>
document.fonts.load = async () => (delete document.fonts.load, []);
</script>"""
# Streamlit's page is blank until its scripts have come.
_LOADING = """<style>#root:empty::before {
  content: "Loading…"; display: grid; place-items: center; height: 80vh;
  font: 1.2rem sans-serif; color: #6b7079;
}</style>"""


@cache
def _own_files() -> dict[str, Path]:
    """Return the files in the package's web/ folders, and Plotly, by their places on the site."""
    paths = sorted(path for kind in ("js", "svg") for path in PACKAGE.glob(f"**/web/**/*.{kind}"))
    plotly = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
    return {path.relative_to(PACKAGE).as_posix(): path for path in paths} | {plotly.name: plotly}


@cache
def _folder() -> str:
    """Return a name that changes with the files, so that no browser runs a stale one."""
    paths = [path for path in _own_files().values() if path.is_relative_to(PACKAGE)]
    content = b"".join(path.read_bytes() for path in paths) + version("plotly").encode()
    return f"web/{sha256(content).hexdigest()[:10]}/"


def address_of(module: Path) -> str:
    """Return where a file in a web/ folder is served, relative to the page."""
    return _folder() + module.relative_to(PACKAGE).as_posix()


def scripts_of_elements(names: Iterable[str]) -> list[str]:
    """Return the scripts that Streamlit's page would fetch on first meeting these elements.

    Only its bundler's private table says which they are. If a later Streamlit changes that table,
    none are found, and the page fetches them a moment later by itself.
    """
    static = Path(str(files("streamlit") / "static"))
    code = "".join(path.read_text("utf-8") for path in _main_scripts(static))
    table = dict(enumerate(re.findall(r'"(?:\./)?([^"]+)"', code.partition("]")[0])))
    rows = re.findall(r"import\(`\./(\w+)\.[\w-]+\.js`\),__vite__mapDeps\(\[([\d,]+)", code)
    needed = [table.get(int(n), "") for name, row in rows if name in names for n in row.split(",")]
    return [f"static/js/{script}" for script in dict.fromkeys(needed) if script.endswith(".js")]


def _main_scripts(static: Path) -> list[Path]:
    page = "".join(path.read_text("utf-8") for path in static.glob("index.html"))
    names = re.findall(r'src="\./(static/js/index[^"]+)', page)
    return [static / name for name in names if (static / name).is_file()]


@dataclass(frozen=True)
class _File:
    content: bytes
    packed: bytes
    media_type: str
    cache_control: str

    def response(self, asked: Headers) -> Response:
        headers = {"Cache-Control": self.cache_control, "Vary": "Accept-Encoding"}
        if "gzip" not in asked.get("Accept-Encoding", ""):
            return Response(self.content, 200, headers, self.media_type)
        return Response(self.packed, 200, headers | {"Content-Encoding": "gzip"}, self.media_type)


class QuickFiles:
    """This middleware compresses each script once, and has the page ask early for `preloaded`."""

    def __init__(self, app: ASGIApp, base: str, preloaded: list[str]) -> None:
        self._app, self._base = app, base
        links = "".join(
            f'<link rel="modulepreload" fetchpriority="low" href="./{script}">'
            for script in preloaded
        )
        # The channel opens as its script is run, and so is ready by the time that Streamlit is.
        channel = address_of(PACKAGE / "server" / "web" / "channel.js")
        opener = f'<script type="module" async src="./{channel}"></script>'
        self._head_end = f"{_ICONS_LATER}{_LOADING}{opener}{links}</head>".encode()
        self._files: dict[str, _File] = {}
        self._packing = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        file = None
        if scope.get("method") == "GET" and scope["path"].startswith(self._base):
            path = scope["path"].removeprefix(self._base)
            own = _own_files().get(path.removeprefix(f"/{_folder()}"))
            if own or _STREAMLITS.fullmatch(path):
                file = await self._script(scope, own)
            elif _PAGE.fullmatch(path):
                file = await self._page(scope)
        await (file.response(Headers(scope=scope)) if file else self._app)(scope, receive, send)

    async def _script(self, scope: Scope, own: Path | None) -> _File | None:
        name = scope["path"].lower()  # some disks take any spelling
        if name in self._files:
            return self._files[name]
        async with self._packing:  # a class that arrives together waits for the one copy
            if name not in self._files:
                content = own.read_bytes() if own else await self._from_streamlit(scope)
                if not content:
                    return None
                packed = await asyncio.to_thread(gzip.compress, content, 6)
                # Python's own table is used, because Windows' registry often mistypes scripts.
                media_type = mimetypes.MimeTypes().guess_file_type(name)[0] or ""
                self._files[name] = _File(content, packed, media_type, LASTING)
        return self._files[name]

    async def _page(self, scope: Scope) -> _File | None:
        content = await self._from_streamlit(scope, is_page=True)
        if b"</head>" not in content:
            return None
        content = content.replace(b"</head>", self._head_end)
        return _File(content, gzip.compress(content), "text/html", "no-cache")

    async def _from_streamlit(self, scope: Scope, *, is_page: bool = False) -> bytes:
        """Return the whole file, or nothing if Streamlit has no such file."""
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._app({**scope, "headers": []}, asyncio.Queue[Message]().get, keep)
        start, *parts = messages
        # Streamlit sends its page in place of any file that it lacks.
        is_html = "text/html" in Headers(raw=start["headers"]).get("Content-Type", "")
        is_found = start["status"] == 200 and is_html == is_page
        return b"".join(part["body"] for part in parts) if is_found else b""
