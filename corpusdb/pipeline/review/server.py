"""Serves a review on 127.0.0.1, to the browser of this machine and to no other site's page."""

import json
import logging
import socket
import threading
import webbrowser
from collections.abc import Callable

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from corpusdb.errors import CorpusError
from corpusdb.pipeline.review.saving import ConflictError
from corpusdb.pipeline.review.session import Session

_HOST, _USUAL_PORT = "127.0.0.1", 8765
_CALLS = ("overview", "search", "docset", "verdict", "pyramid", "draft")
_MOST_BYTES = 1 << 20
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def serve(
    session: Session, port: int | None, opens: bool, on_ready: Callable[[str], object]
) -> None:
    """Serve until the process is interrupted. `on_ready` gets the address."""
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        config = uvicorn.Config(_app(session, port), log_config=None, lifespan="off", ws="none")
        on_ready(address := f"http://{_HOST}:{port}/")
        if opens:
            # A browser in the terminal would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_HOST, _USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(0)
        message = f"port {port} cannot be used ({error}); --port 0 takes a free one"
        raise CorpusError(message) from error


def _refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status, _HEADERS)


def _app(session: Session, port: int | None) -> Starlette:
    # A browser leaves out the usual port of HTTP.
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (_HOST, "localhost")}
    turn = threading.Lock()

    def answer(call: str | None, body: bytes) -> Response:
        try:
            with turn:
                if call is None:
                    return HTMLResponse(session.page(), headers=_HEADERS)
                return JSONResponse(getattr(session, call)(json.loads(body)), headers=_HEADERS)
        except CorpusError as error:
            return _refusal(409 if isinstance(error, ConflictError) else 400, str(error))
        except Exception as error:  # The page must say that it failed, whatever the cause.
            logging.getLogger("corpusdb").warning("%s failed: %r", call, error)
            return _refusal(500, f"{error!r:.200}; load the page again")

    async def endpoint(request: Request) -> Response:
        host, call = request.headers.get("host"), request.path_params.get("call")
        if host not in hosts or request.headers.get("origin") not in (None, f"http://{host}"):
            return _refusal(403, f"only http://{_HOST}:{port}/ may use this server")
        if call is not None and call not in _CALLS:
            return _refusal(404, "there is no such call")
        # Another site's form cannot send JSON, and its script would have to ask first.
        if call and not request.headers.get("content-type", "").startswith("application/json"):
            return _refusal(415, "send JSON")
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > _MOST_BYTES:
                return _refusal(413, "that is over 1 MB; give a shorter text")
        return await run_in_threadpool(answer, call, body)

    return Starlette(
        routes=[Route("/", endpoint), Route("/api/{call}", endpoint, methods=["POST"])]
    )
