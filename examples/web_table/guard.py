"""Keeps other sites' pages out. A browser lets any page open a WebSocket to any address, this machine's included."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK = {"localhost", "127.0.0.1", "::1"}


def _hostname(address: str) -> str | None:
    """The name in "name:port" or in a URL."""
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname
    except ValueError:
        return None


class Guard:
    def __init__(self, app: ASGIApp, host: str, names: Iterable[str]) -> None:
        """Pages from `names` are trusted on any port, as a proxy's are. Those from `host` only on the server's."""
        self.app = app
        self.names = {name for name in map(_hostname, names) if name}
        self.hosts = {*LOOPBACK, *self.names, host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        problem = None if scope["type"] == "lifespan" else self._problem(scope)
        if problem is None:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await JSONResponse({"problems": [problem]}, 403)(scope, receive, send)

    def _problem(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        own_address = (scope.get("server") or [""])[0]
        # Another site can point a name of its own at this address.
        if _hostname(host) not in {*self.hosts, own_address}:
            return "This server does not go by that name. Start it with --allow-host to add one."
        if origin is not None and origin.partition("://")[2] != host and _hostname(origin) not in self.names:
            return "Another site's page may not use this server."
        return None
