"""Where the app listens, and the secrets that let a browser in."""

import secrets
import socket
from dataclasses import dataclass, field

from rocwise.core.options import whole
from rocwise.text import InputError

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Address:
    """A port on this machine, with a token that begins the path of every route.

    A cookie would not do for the token: browsers send it to every other port too.
    """

    port: int
    token: str = field(default_factory=secrets.token_urlsafe)
    ticket: str = field(default_factory=secrets.token_urlsafe)

    @property
    def url(self) -> str:
        """The app's first page."""
        return f"http://{LOOPBACK}:{self.port}/{self.token}/"

    @property
    def url_for_one_visit(self) -> str:
        """Leads there once. A browser is started with it, as others can read its command line."""
        return f"http://{LOOPBACK}:{self.port}/{self.ticket}/"

    @property
    def hosts(self) -> set[str]:
        """What a browser on this machine sends as its Host header."""
        return {f"{name}:{self.port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}


def listen(port: int) -> socket.socket:
    """Listen on the loopback interface. Port 0 means any that is free."""
    try:
        return socket.create_server((LOOPBACK, whole("port", port, most=65535)))
    except OSError:
        raise InputError("app.port_taken", port=port) from None
