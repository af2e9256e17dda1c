"""Large things travel by HTTP beside the channel, so that frames never wait behind them.

Each has an address that cannot be guessed, which only its own browser is told and which works once.
"""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from playground.progress import listening
from playground.server.blobs import MOST_BYTES


@dataclass
class Download:
    content: bytes | Callable[[], bytes | str]  # a function may raise ValueError to refuse


@dataclass
class Upload:
    take: Callable[[bytes], object]


type Parcel = Download | Upload

_parcels: dict[str, Parcel] = {}


def offer(parcel: Parcel) -> str:
    """Return the ticket with which the browser can claim the parcel."""
    ticket = secrets.token_urlsafe(24)
    _parcels[ticket] = parcel
    return ticket


def withdraw(ticket: str) -> None:
    _parcels.pop(ticket, None)


async def serve_parcel(request: Request) -> Response:
    ticket = request.path_params["ticket"]
    match request.method, _parcels.pop(ticket, None):
        case "GET", Download(bytes(content)):
            return _file(content)
        case "GET", Download(make) if callable(make):
            return await _made_for(request, make)
        case "POST", Upload(take):
            return await _receive(request, take)
    return PlainTextResponse("This server is not expecting that file. Try again.", 404)


def _file(content: bytes | str) -> Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return Response(content, 200, headers, "application/octet-stream")


async def _made_for(request: Request, make: Callable[[], bytes | str]) -> Response:
    await request.body()
    leaving = asyncio.ensure_future(request.receive())  # the only message left is a disconnection

    def stop_if_gone(share: float) -> None:
        if leaving.done():
            raise ValueError("Nobody is waiting for this file.")

    try:
        with listening(stop_if_gone):
            return _file(await asyncio.to_thread(make))
    except ValueError as refusal:
        return PlainTextResponse(str(refusal), 422)
    finally:
        leaving.cancel()


async def _receive(request: Request, take: Callable[[bytes], object]) -> Response:
    content = bytearray()
    try:
        async for chunk in request.stream():
            content += chunk
            if len(content) > MOST_BYTES:
                return PlainTextResponse(f"A file may have {MOST_BYTES // 2**20} MB.", 413)
    except ClientDisconnect:
        return Response(status_code=400)
    take(bytes(content))
    return Response(status_code=204)
