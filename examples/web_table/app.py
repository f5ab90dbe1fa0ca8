"""HTTP for the lobby, and a WebSocket for each client at a table."""

import asyncio
import contextlib
import json
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from hearts import HeartsError, InvalidRules, catalogue

from . import messages
from .lobby import Lobby, form
from .messages import Refused
from .table import Client

MAX_BYTES = 65536
MAX_BACKLOG = 256


async def show_form(request: Request) -> JSONResponse:
    return JSONResponse(form())


async def open_table(request: Request) -> JSONResponse:
    lobby: Lobby = request.app.state.lobby
    try:
        answers = await _answers(request)
        if faults := [problem.message for problem in catalogue.problems(answers) if not problem.is_warning]:
            return JSONResponse({"problems": faults}, 422)
        return JSONResponse({"id": lobby.open(catalogue.build(answers))}, 201)
    except InvalidRules as error:
        return JSONResponse({"problems": error.problems}, 422)
    except HeartsError as error:
        return JSONResponse({"problems": [str(error)]}, 422)
    except Refused as error:
        return JSONResponse({"problems": [str(error)]}, {"too_large": 413, "lobby_full": 503}.get(error.code, 400))


async def _answers(request: Request) -> list[dict[str, object]]:
    # A browser does not let another site's page send this type, so such a page cannot open tables.
    if not request.headers.get("content-type", "").startswith("application/json"):
        raise Refused("malformed", "Send application/json.")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BYTES:
            raise Refused("too_large", "The form is too large.")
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
                send({"type": "error", "code": error.code, "message": str(error)})
    finally:
        delivery.cancel()
        if table is not None:
            table.leave(client)


def configure(lobby: Lobby, port: int) -> uvicorn.Config:
    """The server, on loopback. Before you serve other machines, add TLS and rate limits."""
    app = Starlette(
        routes=[
            Route("/api/form", show_form),
            Route("/api/tables", open_table, methods=["POST"]),
            WebSocketRoute("/api/tables/{id}", attend),
            Route("/{path:path}", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
    )
    app.state.lobby = lobby
    # A frame over ws_max_size is never read: it closes that client's socket.
    return uvicorn.Config(app, host="127.0.0.1", port=port, ws_max_size=MAX_BYTES, access_log=False)
