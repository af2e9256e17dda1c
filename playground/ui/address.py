"""The address at which other people can reach this server."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit


def audience_address(url: str, shared_as: str) -> tuple[str, bool]:
    """A page as the audience would type it, and whether they could reach it.

    `url` is the presenter's own, and `shared_as` the name that the server was told it has.
    """
    parts = urlsplit(url)
    if is_this_computer(parts.hostname or "localhost") and not is_this_computer(shared_as):
        parts = parts._replace(netloc=shared_as + (f":{parts.port}" if parts.port else ""))
    return parts._replace(path=parts.path or "/").geturl(), not is_this_computer(
        parts.hostname or "localhost"
    )


def is_this_computer(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def local_network_address() -> str:
    """Raises OSError if this computer is on no network."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Nothing is sent: this only asks the system which of its addresses faces outwards.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
