"""The body of schema.md, which `make docs` writes with cog from the words in views.toml."""

import sqlite3
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy.schema import CreateTable

from corpusdb.db.schema import metadata
from corpusdb.db.views import view_definitions

WORDS = Path(__file__).with_name("views.toml")
_EXPLAINED_AT_THE_TOP = ("dataset", "docset")


def view_columns() -> dict[str, list[str]]:
    """Return the columns of each view in their order, as a blank database has them."""
    columns = {}
    with closing(sqlite3.connect(":memory:")) as blank:
        for table in metadata.tables.values():
            blank.execute(str(CreateTable(table)))
        for name, sql in view_definitions().items():
            blank.execute(sql)
            columns[name] = [each[0] for each in blank.execute(f"SELECT * FROM {name}").description]
    return columns


def check(words: Mapping[str, Any], columns: Mapping[str, Sequence[str]]) -> None:
    """Raise ValueError if a view or column has no explanation, or an explanation is not used."""
    shared, views = words["shared"], words["views"]
    real = {f"{view}.{column}" for view in columns for column in columns[view]}
    own = {f"{view}.{column}" for view in views for column in views[view].get("columns", {})}
    left = {name: name.partition(".")[2] for name in real - own}
    missing = columns.keys() - views.keys()
    missing |= {name for name in left if left[name] not in (*shared, *_EXPLAINED_AT_THE_TOP)}
    unused = (views.keys() - columns.keys()) | (own - real)
    unused |= {f"shared.{column}" for column in shared if column not in left.values()}
    faults = [f"explain {name}" for name in sorted(missing)]
    faults += [f"remove {name}, which explains nothing" for name in sorted(unused)]
    if faults:
        raise ValueError(f"docs/{WORDS.name}: {'; '.join(faults)}")


def page() -> None:
    """Print an index of the views, and then each view with a table of its columns."""
    words, columns = tomllib.loads(WORDS.read_text("utf-8")), view_columns()
    check(words, columns)
    groups: dict[str, dict[str, Any]] = {}
    for name, view in words["views"].items():
        groups.setdefault(view["group"], {})[name] = view

    print("\n| for | views |\n|---|---|")
    for group, views in groups.items():
        links = (
            f"[`{name}`](#{name})" + (" †" if view.get("model_labelled") else "")
            for name, view in views.items()
        )
        print(f"| {group} | {', '.join(links)} |")
    print("\n† Model-labelled: a model decided these rows, and not a person.\n")

    for group, views in groups.items():
        print(f"## {group}\n")
        for name, view in views.items():
            mark = "**Model-labelled.** " if view.get("model_labelled") else ""
            print(f"### {name}\n\n{mark}{view['about'].strip()}\n\n| column | meaning |\n|---|---|")
            meanings = words["shared"] | view.get("columns", {})
            for column in columns[name]:
                if column in meanings:
                    print(f"| `{column}` | {meanings[column]} |")
            print(f"\n{view['after'].strip()}\n" if "after" in view else "")
