"""Parses the value of --db, without ever showing its password in a message."""

import os
import re
from urllib.parse import unquote, urlencode

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from corpusdb.errors import CorpusError

_OPTIONS = re.compile(r"\?\w+=")
_MEANT_AS_SERVER = re.compile(r"postgres(?:ql)?(?:\+\w+)?:|(?:.*\s)?(?:password|dbname)\s*=", re.I)
_SERVER = re.compile(
    r"(?P<user>postgres[\w+]*://(?:[^@]*@)?)(?P<hosts>[^/?@]*)(?P<name>[^?@]*)\??(?P<options>.*)",
    re.I,
)
_INVALID = "--db is not a valid URL; write postgresql://USER@HOST:PORT/NAME"


def parse_target(target: str) -> URL:
    """Return SQLAlchemy's URL for a file's name or a URL."""
    if "://" in target:
        try:
            url = make_url(_hosts_as_options(_escaped(target)))
        except (ArgumentError, ValueError):
            raise CorpusError(_INVALID) from None
    elif _MEANT_AS_SERVER.match(target):
        raise CorpusError(_INVALID)
    else:
        url = URL.create("sqlite", database=os.path.expanduser(target))
    backend = url.get_backend_name().lower()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise CorpusError(f"{url.drivername} is not supported; give a file or a postgresql:// URL")
    if url.database in (None, "", ":memory:"):
        raise CorpusError("a corpus has to be stored somewhere; give --db a file name")
    return url


def _hosts_as_options(target: str) -> str:
    """Move a list of hosts or a socket's folder into the URL's options.

    libpq allows them in place of the host, but SQLAlchemy does not.
    """
    found = _SERVER.fullmatch(target)
    if not found or not ("," in found["hosts"] or "%2f" in found["hosts"].lower()):
        return target
    places = [re.fullmatch(r"\[?(.*?)\]?(?::(\d+))?", each) for each in found["hosts"].split(",")]
    hosts, ports = (",".join(unquote(p[n] or "") for p in places if p) for n in (1, 2))
    options = urlencode({"host": hosts, **({"port": ports} if ports.strip(",") else {})})
    return f"{found['user']}{found['name']}?{'&'.join(filter(None, (options, found['options'])))}"


def _escaped(target: str) -> str:
    """Escape each @ in a URL except the one that ends the password.

    Otherwise part of a password with an @ in it would be shown as the host.
    """
    if target.startswith("sqlite"):
        return target
    options = _OPTIONS.search(target)
    last = target.rfind("@", 0, options.start() if options else None)
    before, after = (part.replace("@", "%40") for part in (target[:last], target[last + 1 :]))
    return after if last < 0 else f"{before}@{after}"
