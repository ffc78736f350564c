"""Suggests the names that a user may have meant, when a query has an unknown table or column."""

import re

from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DBAPIError

from corpusdb.errors import did_you_mean

# SQLite's words, then PostgreSQL's.
_TABLE = re.compile(r'no such table: (?:\w+\.)?(.+)|relation "(?:\w+\.)?(.+)" does not exist')
_COLUMN = re.compile(
    r'no such column: "?(?:\w+\.)*([^"]+)|cannot join using column (\S+)'
    r'|column "?(?:\w+\.)*([^"]+)"? (?:specified in USING clause )?does not exist'
)


def name_hint(connection: Connection, sql: str, cause: str) -> str | None:
    """Return what the user may have meant, if `cause` says that a name in `sql` is unknown."""
    table, column = _TABLE.search(cause), _COLUMN.search(cause)
    if not (found := table or column):
        return None
    name = found[found.lastindex or 1]
    # PostgreSQL answers nothing more in a transaction that has failed.
    connection.rollback()
    inspector = inspect(connection)
    views = inspector.get_view_names()
    relations = views + inspector.get_table_names()
    if table:
        return did_you_mean(name, relations)

    sources = re.findall(r'(?:\bfrom|\bjoin|,)\s*"?(\w+)', sql[sql.lower().find("from") :].lower())
    used = [each for each in relations if each.lower() in sources]
    columns = {each: _columns(connection, each) for each in {*views, *used}}
    offered = [each for relation in used for each in columns[relation]]
    holders = sorted(view for view in views if name.lower() in columns[view])
    hints = [
        did_you_mean(name, set(offered) - {name})
        or (f"{used[0]} has {', '.join(offered)}" if len(used) == 1 else None),
        f"{name} is a column of {', '.join(holders)}" if holders else None,
    ]
    return "; ".join(filter(None, hints)).replace("?;", "?") or None


def _columns(connection: Connection, relation: str) -> list[str]:
    try:
        return [column["name"] for column in inspect(connection).get_columns(relation)]
    except DBAPIError:
        # A user's own view may be broken.
        return []
