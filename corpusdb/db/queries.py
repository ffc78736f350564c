"""Finds named queries and runs users' SQL with bound parameters."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from corpusdb.db.failures import cause_of, remedy_for
from corpusdb.db.hints import name_hint
from corpusdb.db.views import view_definitions
from corpusdb.errors import CorpusError, did_you_mean
from corpusdb.resources import QUERIES

Row = dict[str, Any]

# Quoted text, comments and casts come first, so that a colon in them is not a parameter.
_LEXEME = re.compile(
    r"""'[^']*'|"[^"]*"|--.*|/\*(?s:.*?)\*/|::|(?<![\w\]]):(\w+)|[:;]|[^\s:;'"/-]+"""
)
_NUMERAL = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]+)?")
_DECLARED = re.compile(r"^-- :(\w+) \(optional\)", re.M)
_SELECTS = re.compile(r"(?:\s|--.*)*+(?:select|with|values)\b", re.I)
_WRITE_REFUSED = re.compile(
    r"read-?only|not authorized|authorization denied|because it is a view|data-modifying"
)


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
        used = [m[1] for m in _LEXEME.finditer(self.sql) if m[1]]
        declared = (name for name in _DECLARED.findall(self.sql) if name in used)
        return list(dict.fromkeys([*declared, *used]))


def named_queries() -> dict[str, Query]:
    """Return the queries that ship with corpusdb, one for each file in `queries/`.

    A file's first line is a comment with its purpose, and `-- :name (optional) ...` declares a
    parameter that is NULL unless given. Test that with `IS NULL OR`: with `coalesce`, PostgreSQL
    expects almost no rows and plans badly.
    """
    files = sorted(QUERIES.glob("*.sql"))
    return {file.stem: Query(file.stem, file.read_text("utf-8")) for file in files}


def resolve(wanted: str, also: Collection[str] = ()) -> Query:
    """Return the query that a name, a .sql path or SQL text stands for.

    `also` has further names that the error may suggest.
    """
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
        choices = f"choose {', '.join(also)}, or " if also else ""
        hint = did_you_mean(wanted, [*also, *named]) or f"{choices}see `corpusdb query --list`"
        if wanted in view_definitions():
            hint = f'that is a view, so write "SELECT * FROM {wanted}"'
        raise CorpusError(f"no {'export or ' if also else ''}query is named {wanted!r}; {hint}")
    return Query("query", wanted)


@contextmanager
def run(
    connection: Connection, query: Query, params: Mapping[str, object]
) -> Iterator[tuple[list[str], Iterator[Row]]]:
    """Run a query, and give the block its column names and an iterator over its rows."""
    statement = text(_one_statement(query))
    # PostgreSQL streams through a cursor, which only these statements can have.
    if _SELECTS.match(query.sql):
        statement = statement.execution_options(yield_per=1000)
    try:
        values = {k: _typed(v, connection) for k, v in _values(query, params).items()}
        result = connection.execute(statement, values)
        if not result.returns_rows:
            raise CorpusError(f"{query.name}: gives no rows; write a SELECT")
        columns = _distinct(list(result.keys()))
        # An open cursor would keep SQLite's lock, even after its connection is closed.
        with result:
            yield columns, (dict(zip(columns, map(_portable, row), strict=True)) for row in result)
    except DBAPIError as error:
        cause = cause_of(error)
        if _WRITE_REFUSED.search(cause):
            message = "queries are read-only; use a SQL client to change the corpus"
        elif remedy_for(error):
            # The fault is the database's, not the query's.
            raise
        else:
            hint = name_hint(connection, query.sql, cause)
            message = f"{cause}; {hint or 'docs/schema.md lists the views and their columns'}"
        raise CorpusError(f"{query.name}: {message}") from error


def _portable(value: object) -> object:
    """Turn PostgreSQL's decimals into the ints and floats that SQLite would give."""
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    return value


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
            hint = did_you_mean(name, wanted) or f"it takes {', '.join(wanted) or 'none'}"
            raise CorpusError(f"{query.name}: has no parameter {name!r}; {hint}")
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
