"""Defines `Rows`, the list of dicts that most methods of `Corpus` return."""

from collections.abc import Iterable, Sequence
from html import escape

from corpusdb.db.queries import Row

_MOST_SHOWN = 100


class Rows(list[Row]):
    """A list of dicts that also has its `columns`, and the command's `warnings`."""

    def __init__(
        self, columns: Sequence[str], rows: Iterable[Row] = (), warnings: Iterable[str] = ()
    ) -> None:
        super().__init__({name: row[name] for name in columns} for row in rows)
        self.columns = list(columns)
        self.warnings = list(dict.fromkeys(warnings))

    def _repr_html_(self) -> str:
        """Show the first rows as a table in a notebook."""

        def line(tag: str, cells: Iterable[object]) -> str:
            texts = ("" if c is None else f"{c:.4g}" if isinstance(c, float) else c for c in cells)
            return f"<tr>{''.join(f'<{tag}>{escape(str(text))}</{tag}>' for text in texts)}</tr>"

        rows = "".join(line("td", map(row.get, self.columns)) for row in self[:_MOST_SHOWN])
        more = [f"The first {_MOST_SHOWN} of {len(self):,} rows."] * (len(self) > _MOST_SHOWN)
        notes = "".join(f"<p>{escape(note)}</p>" for note in more + self.warnings)
        # Or a notebook would take the text between two dollar signs for mathematics.
        table = f"<table>{line('th', self.columns)}{rows}</table>{notes}"
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}</div>'
