"""The result of a step that gives rows."""

from collections.abc import Iterable, Sequence

from corpusdb.db.queries import Row


class Rows(list[Row]):
    """A list of dicts that also has its `columns`, and the step's `warnings`."""

    def __init__(
        self, columns: Sequence[str], rows: Iterable[Row] = (), warnings: Iterable[str] = ()
    ) -> None:
        super().__init__({name: row[name] for name in columns} for row in rows)
        self.columns = list(columns)
        self.warnings = list(dict.fromkeys(warnings))
