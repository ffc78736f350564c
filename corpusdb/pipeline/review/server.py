"""Serves the review page on 127.0.0.1, only to those who have an annotator's secret link."""

import html
import logging
import secrets
import socket
import tempfile
import threading
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from corpusdb.errors import CorpusError
from corpusdb.pipeline.review.fields import fields_for
from corpusdb.pipeline.review.session import CALLS, Session
from corpusdb.pipeline.review.workbench import ConflictError
from corpusdb.report.page import modules

_HOST, _USUAL_PORT = "127.0.0.1", 8765
_OWN_NAMES = (_HOST, "localhost", "[::1]")
_MOST_BYTES = 1 << 20
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def serve(
    sessions: Sequence[Session], port: int | None, opens: bool, on_ready: Callable[[str], object]
) -> None:
    """Serve until the process is interrupted. `on_ready` gets each annotator's link."""
    by_secret = {secrets.token_hex(24): session for session in sessions}
    with _listen(port) as listener, tempfile.TemporaryDirectory() as folder:
        config = uvicorn.Config(
            _app(by_secret), log_config=None, access_log=False, lifespan="off", ws="none"
        )
        for secret, session in by_secret.items():
            link = f"http://{_HOST}:{listener.getsockname()[1]}/{secret}/"
            on_ready(f"{session.annotator}: {link}" if sessions[1:] else link)
        if opens and not sessions[1:]:
            # On the browser's command line, every user of the machine could read the link.
            redirect = Path(folder, "review.html")
            redirect.write_text(f'<meta http-equiv="refresh" content="0; url={html.escape(link)}">')
            # A browser in the terminal would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[redirect.as_uri()], daemon=True).start()
        uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((_HOST, _USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(0)
        message = f"port {port} cannot be used ({error}); --port 0 takes a free one"
        raise CorpusError(message) from error
    # Otherwise each answer's body waits 40 ms for the browser to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status, _HEADERS)


def _answer(session: Session, turn: threading.Lock, call: str | None, body: bytes) -> Response:
    try:
        with turn:
            if call is None:
                return HTMLResponse(session.page(), headers=_HEADERS)
            method = getattr(session, call)
            return JSONResponse(method(**fields_for(method, body)) or {}, headers=_HEADERS)
    except CorpusError as error:
        return _refusal(409 if isinstance(error, ConflictError) else 400, str(error))
    except Exception as error:  # The page must say that it failed, whatever the cause.
        logging.getLogger("corpusdb").warning("%s failed: %r", call, error)
        return _refusal(500, f"{error!r:.200}; load the page again")


def _app(sessions: dict[str, Session]) -> Starlette:
    turns, scripts = {secret: threading.Lock() for secret in sessions}, modules()

    async def endpoint(request: Request) -> Response:
        host, (given, *rest) = (
            request.headers.get("host", ""),
            request.path_params["path"].split("/"),
        )
        # At any port, since `ssh -L` may forward another.
        is_ours = host.rstrip("0123456789").removesuffix(":") in _OWN_NAMES or host in _OWN_NAMES
        if not is_ours or request.headers.get("origin") not in (None, f"http://{host}"):
            return _refusal(403, f"this server answers only its own page, at {_HOST} or localhost")
        known = (each for each in sessions if secrets.compare_digest(each.encode(), given.encode()))
        if not (secret := next(known, None)):
            return _refusal(
                403, "open the link that `corpusdb review` printed when it last started"
            )
        match request.method, rest:
            case "GET", []:
                return RedirectResponse(f"/{secret}/", headers=_HEADERS)
            case "GET", [""]:
                return await run_in_threadpool(_answer, sessions[secret], turns[secret], None, b"")
            case "GET", ["review", name] if name in scripts:
                return Response(scripts[name], headers=_HEADERS, media_type="text/javascript")
            case "POST", ["api", call] if call in CALLS:
                body = b""
                async for chunk in request.stream():
                    if len(body := body + chunk) > _MOST_BYTES:
                        return _refusal(413, "that is over 1 MB; give a shorter text")
                return await run_in_threadpool(_answer, sessions[secret], turns[secret], call, body)
        return _refusal(404, "there is no such page or call")

    return Starlette(routes=[Route("/{path:path}", endpoint, methods=["GET", "POST"])])
