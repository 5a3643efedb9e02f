"""The local server. Each request brings its own script, so tabs cannot disturb each other."""

import asyncio
import json
import secrets
import socket
from base64 import b64decode
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import Any, TypeVar

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tttlang.engine.interface import Cancelled
from tttlang.formats.html import asset, page_head
from tttlang.formats.registry import WRITTEN_FORMATS
from tttlang.game.values import Point
from tttlang.web import analysis
from tttlang.web.page import Page, Problem
from tttlang.web.pages import Pages
from tttlang.web.transfer import exported, script_of_file, tidied

MAX_REQUEST_BYTES = 2_000_000
MAX_BUSY_GAMES = 8
MAX_REQUEST_SECONDS = 60
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_CHANGES: dict[str, Callable[[Page], object]] = {
    "run": Page.state,
    "undo": Page.undo,
    "resign": Page.resign,
    "bot": Page.let_one_bot_move,
    "hint": Page.hint,
}

_Field = TypeVar("_Field")


class Gui:
    def __init__(self, opening: dict[str, Any] | None = None) -> None:
        """`opening` is what a new tab starts with. The port is open from here on."""
        self._socket = socket.create_server(("127.0.0.1", 0))
        port = self._socket.getsockname()[1]
        self._hosts = (f"127.0.0.1:{port}", f"localhost:{port}")
        self._token = secrets.token_urlsafe(24)
        self.address = f"http://{self._hosts[0]}/?token={self._token}"
        self._opening = opening or {}
        self._workers = ThreadPoolExecutor(MAX_BUSY_GAMES)
        self._busy: set[Event] = set()
        self._pages = Pages()

    def serve(self) -> None:
        routes = [Route("/", self._page), Route("/api/{action}", self._api, methods=["POST"])]
        config = uvicorn.Config(Starlette(routes=routes), log_level="error", lifespan="off")
        gui = self

        class Server(uvicorn.Server):
            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                for stop in gui._busy:
                    stop.set()
                await super().shutdown(sockets)

        Server(config).run([self._socket])

    def _admit(self, request: Request) -> None:
        # The Host check stops DNS rebinding; the Origin check and the token stop other pages.
        host = request.headers.get("host")
        if host not in self._hosts or request.headers.get("origin") not in (None, f"http://{host}"):
            raise HTTPException(403, "This server answers only its own page.")
        token = request.headers.get("x-token") or request.query_params.get("token", "")
        if not secrets.compare_digest(token.encode(errors="replace"), self._token.encode()):
            raise HTTPException(403, "Open the whole address that ttt gui printed.")

    async def _page(self, request: Request) -> Response:
        self._admit(request)
        script = asset("board.js") + asset("replay.js")
        script += "".join(asset(name, __package__) for name in ("editor.js", "setup.js", "gui.js"))
        body = asset("gui.html", __package__).replace("<!-- replay -->", asset("replay.html"))
        head = page_head("tttlang", script, asset("gui.css", __package__), connect="'self'")
        return HTMLResponse(
            f"{head}{body}<script>{script}</script></body></html>", headers=_HEADERS
        )

    async def _api(self, request: Request) -> Response:
        self._admit(request)
        fields = await _fields(request)
        work, stop = self._work(request.path_params["action"], fields)
        if len(self._busy) >= MAX_BUSY_GAMES:
            raise HTTPException(429, f"{MAX_BUSY_GAMES} games are thinking already; stop one.")
        self._busy.add(stop)
        job = asyncio.get_running_loop().run_in_executor(self._workers, _answer, work)
        # The page stops a search by dropping its request.
        hang_up = asyncio.ensure_future(request.receive())
        try:
            waits: list[asyncio.Future[Any]] = [job, hang_up]
            await asyncio.wait(
                waits, timeout=MAX_REQUEST_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            if not job.done():
                stop.set()
            hang_up.cancel()
            self._busy.discard(stop)
        return Response(await job, media_type="application/json", headers=_HEADERS)

    def _work(self, action: str, fields: dict[str, Any]) -> tuple[Callable[[], object], Event]:
        """The work to do on another thread, and what stops it."""

        def field(name: str, kind: type[_Field]) -> _Field:
            value = fields.get(name)
            if type(value) is not kind:
                raise HTTPException(400, f"{name} is missing, or of the wrong type.")
            return value

        def changing(
            script: str, change: Callable[[Page], object]
        ) -> tuple[Callable[[], object], Event]:
            loan = self._pages.borrow(script)
            return lambda: loan.change(change), loan.stop

        stop = Event()
        if action == "opening":
            return lambda: self._opening, stop
        if action == "open":
            try:
                data = b64decode(field("data", str))
            except ValueError:
                raise HTTPException(400, "data is not Base64.") from None
            name, number = field("name", str), field("game", int)
            return lambda: script_of_file(data, name, max(1, number)), stop
        script = field("script", str)
        record = partial(self._pages.record, script, stop)
        match action:
            case "new":
                return lambda: Page(tidied(script), stop).state(), stop
            case "play":
                point = Point(field("x", int), field("y", int))
                return changing(script, lambda page: page.play(point))
            case _ if action in _CHANGES:
                return changing(script, _CHANGES[action])
            case "values":
                count = field("count", int)
                return lambda: analysis.values(record(), count, stop), stop
            case "review":
                return lambda: analysis.review(record(), stop), stop
            case "export" if (kind := field("format", str)) in WRITTEN_FORMATS:
                return lambda: exported(record(), kind), stop
        raise HTTPException(404)


def _answer(work: Callable[[], object]) -> str:
    try:
        return json.dumps(work())
    except Problem as problem:
        return json.dumps({"problem": str(problem)})
    except Cancelled:
        return json.dumps(
            {"problem": f"Stopped: an answer may take {MAX_REQUEST_SECONDS} s at most."}
        )


async def _fields(request: Request) -> dict[str, Any]:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_REQUEST_BYTES:
                raise HTTPException(413, f"That is over the limit of {MAX_REQUEST_BYTES:,} bytes.")
        fields = json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        fields = None
    if not isinstance(fields, dict):
        raise HTTPException(400, "The request is not a JSON object.")
    return fields
