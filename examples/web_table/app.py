"""HTTP for the lobby, and a WebSocket for each client at a table."""

import asyncio
import contextlib
import json
import mimetypes
from collections.abc import Iterable
from pathlib import Path

import attrs
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from hearts import HeartsError, catalogue
from hearts.messages import Narrator

from . import messages
from .forms import form
from .guard import Guard
from .lobby import Lobby
from .messages import Refused
from .seats import Client

MAX_BYTES = 65536
MAX_BACKLOG = 256
STATUS = {"too_large": 413, "lobby_full": 503, "not_saved": 503}
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


async def show_form(request: Request) -> JSONResponse:
    return JSONResponse(form(_narrator(request)))


async def check_form(request: Request) -> JSONResponse:
    """Each problem and warning with its field, for the page to show as the form is filled in."""
    problems = catalogue.problems(await _answers(request), narrator=_narrator(request))
    return JSONResponse({"fields": [attrs.asdict(problem) for problem in problems]})


async def open_table(request: Request) -> JSONResponse:
    lobby: Lobby = request.app.state.lobby
    answers = await _answers(request)
    problems = catalogue.problems(answers, narrator=_narrator(request))
    if faults := [problem.message for problem in problems if not problem.is_warning]:
        return JSONResponse({"problems": faults}, 422)
    return JSONResponse({"id": lobby.open(catalogue.build(answers))}, 201)


async def refuse(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"problems": [str(error)]}, STATUS.get(error.code, 400) if isinstance(error, Refused) else 422)


def _narrator(request: Request) -> Narrator:
    return Narrator(language=messages.read_language(request.query_params.get("language", "en")))


async def _answers(request: Request) -> list[dict[str, object]]:
    # A browser does not let another site's page send this type, so such a page cannot open tables.
    if not request.headers.get("content-type", "").startswith("application/json"):
        raise Refused("malformed", "Send application/json.")
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BYTES:
                raise Refused("too_large", "The form is too large.")
    except ClientDisconnect:
        raise Refused("malformed", "The form was cut short.") from None
    answers = messages.read_json(body)
    if not isinstance(answers, list):
        raise Refused("malformed", "Expected a list of rules.")
    return answers


async def attend(socket: WebSocket) -> None:
    lobby: Lobby = socket.app.state.lobby
    outbox: asyncio.Queue[str] = asyncio.Queue(MAX_BACKLOG)

    def send(frame: dict[str, object]) -> None:
        # A slow client holds nobody up. It loses old frames, and the newest has the whole view.
        if outbox.full():
            outbox.get_nowait()
        outbox.put_nowait(json.dumps(frame))

    async def deliver() -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # Either means that the socket has closed.
            while True:
                await socket.send_text(await outbox.get())

    await socket.accept()
    client, table = Client(send), None
    delivery = asyncio.create_task(deliver())
    try:
        while (frame := await socket.receive())["type"] == "websocket.receive":
            try:
                table = lobby.visit(socket.path_params["id"])
                table.handle(client, messages.read(frame.get("text")))
            except Refused as error:
                send(error.frame())
    finally:
        delivery.cancel()
        if table is not None:
            table.leave(client)


def configure(lobby: Lobby, port: int, host: str = "127.0.0.1", names: Iterable[str] = ()) -> uvicorn.Config:
    """The server, which also answers to `names`. Before you open it to the internet, add TLS and rate limits."""
    # Python takes these from the system, and a browser will not run a script that Windows calls text/plain.
    for extension, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)
    app = Starlette(
        routes=[
            Route("/api/form", show_form),
            Route("/api/check", check_form, methods=["POST"]),
            Route("/api/tables", open_table, methods=["POST"]),
            WebSocketRoute("/api/tables/{id}", attend),
            Route("/{path:path}", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ],
        middleware=[Middleware(Guard, host=host, names=names)],
        exception_handlers={Refused: refuse, HeartsError: refuse},
    )
    app.state.lobby = lobby
    # A frame over ws_max_size is never read: it closes that client's socket. So does a ping that goes unanswered.
    return uvicorn.Config(
        app, host=host, port=port, ws_max_size=MAX_BYTES, ws_ping_interval=5, ws_ping_timeout=10, access_log=False
    )
