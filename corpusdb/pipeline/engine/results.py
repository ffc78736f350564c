"""The rows that a command returns."""

from collections.abc import Iterable, Sequence

from corpusdb.db.queries import Row


class Rows(list[Row]):
    """A list of dicts that also has its `columns`, and the command's `warnings`."""

    def __init__(
        self, columns: Sequence[str], rows: Iterable[Row] = (), warnings: Iterable[str] = ()
    ) -> None:
        super().__init__({name: row[name] for name in columns} for row in rows)
        self.columns = list(columns)
        self.warnings = list(dict.fromkeys(warnings))
