"""Turns what a database driver says into one line with the cause and the remedy."""

from sqlalchemy.exc import DBAPIError

_AGAIN = "then run this again"
FULL = f"free some space, {_AGAIN}"
NOT_A_CORPUS = "is not a corpusdb corpus; name one, or a new file, with --db"
_RIGHTS = "get the right to write to it and to its folder, or work on a copy"
_DAMAGED = "it is damaged, so restore a backup or build a new corpus"
_LOST = f"check the server and the network, {_AGAIN}"
_REFERRED = "if a table of your own refers to those rows, change it first"

# By the start of SQLite's name for the error, or of PostgreSQL's SQLSTATE.
_REMEDIES = {
    "SQLITE_BUSY": f"wait for the program that is using it, {_AGAIN}",
    "SQLITE_FULL": FULL,
    "SQLITE_IOERR": f"its disk may be full or over quota; {FULL}",
    "SQLITE_READONLY": _RIGHTS,
    "SQLITE_CANTOPEN": "check your rights to it and to its folder",
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": "name a corpus, or a new file, with --db",
    "SQLITE_CONSTRAINT_FOREIGNKEY": _REFERRED,
    "08": _LOST,
    "23503": _REFERRED,
    "25006": "connect to a server that takes writes",
    "42501": "ask the owner of the database for that right",
    "53100": FULL,
    "57P": _LOST,
    "XX": _DAMAGED,
}
# A failed connection has no SQLSTATE.
_WHEN_CONNECTING = {
    "password": "check the user and the password, which may stand in PGPASSWORD or ~/.pgpass",
    "database": "check its name, or make it with `createdb`",
    "role": "check the user's name",
}


def cause_of(error: DBAPIError) -> str:
    """Return the first line of the driver's message, without the statement and its values."""
    return str(error.orig).strip().partition("\n")[0]


def code_of(error: BaseException | None) -> str:
    """Return SQLite's name for a driver's error, or PostgreSQL's SQLSTATE."""
    return getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""


def remedy_for(error: DBAPIError) -> str | None:
    """Return what the user can do about an error, or None if the SQL may be at fault."""
    if code := code_of(error.orig):
        return next((text for start, text in _REMEDIES.items() if code.startswith(start)), None)
    if error.connection_invalidated or "connection" in cause_of(error):
        said = cause_of(error).partition("failed: ")[2]
        return next((text for word, text in _WHEN_CONNECTING.items() if word in said), _LOST)
    return None
