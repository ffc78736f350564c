"""Finds named queries and runs users' SQL with bound parameters."""

import difflib
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from corpusdb.db.database import cause_of
from corpusdb.errors import CorpusError
from corpusdb.resources import QUERIES

Row = dict[str, Any]

# Quoted text, comments and casts come first, so that a colon in them is not a parameter.
_LEXEME = re.compile(
    r"""'[^']*'|"[^"]*"|--.*|/\*(?s:.*?)\*/|::|(?<![\w\]]):(\w+)|[:;]|[^\s:;'"/-]+"""
)
_NUMERAL = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]+)?")
_DECLARED = re.compile(r"^-- :(\w+) \(optional\)", re.M)
_WRITE_REFUSED = re.compile(r"read-?only|not authorized|authorization denied|because it is a view")


class Untyped(str):
    """A parameter from the command line, which is a number wherever the SQL needs one."""


@dataclass(frozen=True, slots=True)
class Query:
    """SQL, and what to call it in a message."""

    name: str
    sql: str

    @property
    def purpose(self) -> str:
        return self.sql.partition("\n")[0].removeprefix("--").strip()

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(m[1] for m in _LEXEME.finditer(self.sql) if m[1]))


def named_queries() -> dict[str, Query]:
    """The queries that ship with corpusdb."""
    files = sorted(QUERIES.glob("*.sql"))
    return {file.stem: Query(file.stem, file.read_text("utf-8")) for file in files}


def resolve(wanted: str) -> Query:
    """The query that a name, a .sql path or SQL text stands for."""
    named = named_queries()
    if wanted in named:
        return named[wanted]
    if wanted.lower().endswith(".sql") and not re.match(r"\s*(select|with)\s", wanted, re.I):
        try:
            return Query(wanted, Path(wanted).read_text("utf-8-sig"))
        except OSError as error:
            raise CorpusError(f"{wanted}: {error.strerror}; check the path") from error
        except UnicodeError as error:
            raise CorpusError(f"{wanted}: is not UTF-8; save it as UTF-8") from error
    if re.fullmatch(r"[\w-]*", wanted.strip()):
        close = difflib.get_close_matches(wanted, named)
        hint = f"did you mean {' or '.join(close)}?" if close else "see `corpusdb query --list`"
        raise CorpusError(f"no query is named {wanted!r}; {hint}")
    return Query("query", wanted)


@contextmanager
def run(
    connection: Connection, query: Query, params: Mapping[str, object]
) -> Iterator[tuple[list[str], Iterator[Row]]]:
    """The column names and a stream of rows."""
    statement = text(_one_statement(query))
    try:
        values = {k: _typed(v, connection) for k, v in _values(query, params).items()}
        result = connection.execute(statement, values)
        if not result.returns_rows:
            raise CorpusError(f"{query.name}: gives no rows; write a SELECT")
        columns = _distinct(list(result.keys()))
        yield columns, (dict(zip(columns, row, strict=True)) for row in result)
    except DBAPIError as error:
        cause = cause_of(error)
        if _WRITE_REFUSED.search(cause):
            message = "queries are read-only; use a SQL client to change the corpus"
        else:
            message = f"{cause}; docs/schema.md lists the views and their columns"
        raise CorpusError(f"{query.name}: {message}") from error


def _one_statement(query: Query) -> str:
    lexemes = [m[0] for m in _LEXEME.finditer(query.sql) if not m[0].startswith(("--", "/*"))]
    # PostgreSQL would run them all, and a COMMIT among them would end the read-only transaction.
    if ";" in lexemes and set(lexemes[lexemes.index(";") :]) != {";"}:
        raise CorpusError(f"{query.name}: holds several statements; run one at a time")
    return _LEXEME.sub(lambda m: f"(:{m[1]})" if m[1] else m[0].replace(":", r"\:"), query.sql)


def _values(query: Query, params: Mapping[str, object]) -> dict[str, object]:
    wanted = query.parameters
    for name in params:
        if name not in wanted:
            takes = ", ".join(wanted) or "none"
            raise CorpusError(f"{query.name}: has no parameter {name!r}; it takes {takes}")
    values = {**dict.fromkeys(_DECLARED.findall(query.sql)), **params}
    for name in wanted:
        if name not in values:
            raise CorpusError(f"{query.name}: needs a value for :{name}; add --param {name}=VALUE")
    return values


def _typed(value: object, connection: Connection) -> object:
    if not isinstance(value, Untyped):
        return value
    # PostgreSQL casts text as it needs to. SQLite casts only numbers, so it is given those.
    if connection.dialect.name == "sqlite" and _NUMERAL.fullmatch(value):
        return float(value) if "." in value else int(value)
    return str(value)


def _distinct(columns: list[str]) -> list[str]:
    """Number repeated names, so that a row held as a dict loses no value."""
    names: list[str] = []
    for column in columns:
        name, count = column, 1
        while name in names or (count > 1 and name in columns):
            count += 1
            name = f"{column}_{count}"
        names.append(name)
    return names
