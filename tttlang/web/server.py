"""The local server. Each request brings its own script, so tabs cannot disturb each other."""

import asyncio
import json
import secrets
import socket
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from tttlang.engine.interface import Cancelled
from tttlang.formats.html.page import asset, bundled_script, page_foot, page_head
from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from tttlang.game.describe import sentence
from tttlang.game.errors import IllegalChoice, Unsupported
from tttlang.game.row_numbers import counting_rows
from tttlang.language.diagnostics import ScriptError
from tttlang.session.lines_by_move import NoSuchMove
from tttlang.web.actions import Actions, RequestWork
from tttlang.web.explorer import Explorer
from tttlang.web.fields import BadRequest, Fields, NoSuchRequest
from tttlang.web.legacy_api import legacy_request
from tttlang.web.page_errors import NeedsConfirming, Problem

MAX_REQUEST_BYTES = 8_000_000
MAX_BUSY_GAMES = 8
MAX_SILENT_SECONDS = 60
_ASSETS = "web/assets"
_HEADERS = {
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}
_ANSWER_HEADERS = _HEADERS | {"content-type": "application/json"}


class GuiServer:
    """Serves the page and its requests, on this machine only, at the secret `address`."""

    def __init__(
        self,
        opening: dict[str, Any] | None = None,
        options: ReadOptions = DEFAULT_READ_OPTIONS,
        explorer: Explorer | None = None,
    ) -> None:
        """`opening` is what a new tab starts with. The port is open from here on.

        The command's `options` say how the user counts rows, and what their code page is.
        """
        self._socket = socket.create_server(("127.0.0.1", 0))
        port = self._socket.getsockname()[1]
        self._hosts = (f"127.0.0.1:{port}", f"localhost:{port}")
        self._token = secrets.token_urlsafe(24)
        self.address = f"http://{self._hosts[0]}/?token={self._token}"
        self._opening = opening or {}
        self._actions = Actions(self._opening, options, explorer)
        self._flip_rows = options.flip_rows
        self._workers = ThreadPoolExecutor(MAX_BUSY_GAMES)
        self._busy: set[Event] = set()
        self._is_closing = False

    def serve(self) -> None:
        """Answer requests until Ctrl-C, which also ends the searches under way."""
        routes = [
            Route("/", self._page),
            Route("/page/{action}", self._request, methods=["POST"]),
            Route("/api/{action}", self._request, methods=["POST"]),
        ]
        config = uvicorn.Config(Starlette(routes=routes), log_level="error", lifespan="off")
        gui = self

        class Server(uvicorn.Server):
            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                gui._is_closing = True
                for stop in gui._busy:
                    stop.set()
                await super().shutdown(sockets)

        Server(config).run([self._socket])

    def _require_own_page(self, request: Request) -> None:
        # The Host check stops DNS rebinding; the Origin check and the token stop other pages.
        host = request.headers.get("host")
        if host not in self._hosts or request.headers.get("origin") not in (None, f"http://{host}"):
            raise HTTPException(403, "This server answers only its own page.")
        token = request.headers.get("x-token") or request.query_params.get("token", "")
        if not secrets.compare_digest(token.encode(errors="replace"), self._token.encode()):
            raise HTTPException(403, "Open the whole address that ttt gui printed.")

    async def _page(self, request: Request) -> Response:
        self._require_own_page(request)
        script = bundled_script("gui.js", _ASSETS)
        style = asset("gui.css", _ASSETS) + asset("layout.css", _ASSETS)
        head = page_head("tttlang", script, style, connect="'self'")
        return HTMLResponse(head + asset("gui.html", _ASSETS) + page_foot(script), headers=_HEADERS)

    async def _request(self, request: Request) -> ASGIApp:
        self._require_own_page(request)
        action, is_legacy = request.path_params["action"], request.url.path.startswith("/api/")
        try:
            fields = Fields(await _body(request))
            if not is_legacy and (quick := self._actions.quick_work(action, fields)):
                answer = await asyncio.to_thread(self._answer, quick)
                return Response(answer, headers=_ANSWER_HEADERS)
            if len(self._busy) >= MAX_BUSY_GAMES:
                raise HTTPException(429, f"{MAX_BUSY_GAMES} searches are running; stop one.")
            if is_legacy:
                work = legacy_request(action, fields, self._opening)
            else:
                work = self._actions.slow_work(action, fields)
        except (BadRequest, Problem) as error:
            status = 404 if isinstance(error, NoSuchRequest) else 400
            raise HTTPException(status, str(error)) from None
        self._busy.add(work.stop)

        async def respond(_: Scope, receive: Receive, send: Send) -> None:
            try:
                await self._stream(work, receive, send)
            finally:
                self._busy.discard(work.stop)

        return respond

    async def _stream(self, work: RequestWork, receive: Receive, send: Send) -> None:
        """Send a line of JSON for each report of progress, and a last one for the answer."""
        loop = asyncio.get_running_loop()
        news: asyncio.Queue[bytes | None] = asyncio.Queue()

        def send_progress(data: object) -> None:
            loop.call_soon_threadsafe(news.put_nowait, _line({"news": data}))

        answer = loop.run_in_executor(self._workers, self._answer, lambda: work.run(send_progress))
        answer.add_done_callback(lambda _: news.put_nowait(None))
        # The page stops a search by dropping its request.
        hang_up = asyncio.ensure_future(receive())
        hang_up.add_done_callback(lambda _: None if answer.done() else work.stop.set())
        headers = [(name.encode(), value.encode()) for name, value in _ANSWER_HEADERS.items()]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        while True:
            timer = loop.call_later(MAX_SILENT_SECONDS, work.stop.set)
            line = await news.get()
            timer.cancel()
            if line is None:
                break
            await send({"type": "http.response.body", "body": line, "more_body": True})
        hang_up.cancel()
        await send({"type": "http.response.body", "body": await answer})

    def _answer(self, work: Callable[[], object]) -> bytes:
        """Do the work, and give its result or its failure as a line of JSON."""
        try:
            with counting_rows(self._flip_rows):
                return _line(work())
        except Problem as problem:
            about = {"seat": problem.seat, "cells": problem.cells}
            is_warning = isinstance(problem, NeedsConfirming)
            return _line({"problem": str(problem), **about, "is_warning": is_warning})
        except ScriptError as error:
            return _line({"problem": sentence(error.diagnostics[0].message)})
        except (IllegalChoice, Unsupported, BadRequest) as error:
            return _line({"problem": sentence(str(error).rstrip("."))})
        except NoSuchMove:
            return _line({"problem": "The game no longer has that move."})
        except Cancelled:
            if self._is_closing:
                return _line({"gone": True})
            return _line({"problem": f"Stopped, after {MAX_SILENT_SECONDS} s without an answer."})
        except Exception:
            # With no answer, the page would take the server to have stopped.
            traceback.print_exc()
            return _line({"problem": "That failed, by a fault in tttlang. Its terminal has more."})


def _line(data: object) -> bytes:
    return f"{json.dumps(data, separators=(',', ':'))}\n".encode()


async def _body(request: Request) -> object:
    """The request's JSON, or None if it has none that can be read."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_REQUEST_BYTES:
                raise HTTPException(413, f"That is over the limit of {MAX_REQUEST_BYTES:,} bytes.")
        return json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        return None
