"""Defines the command `corpusdb query`."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

import click

from corpusdb.commands import options, terminal
from corpusdb.commands.export import print_exported
from corpusdb.errors import did_you_mean

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.argument("wanted", metavar="NAME|SQL|FILE.sql", required=False)
@options.params
@click.option("--list", "show_list", is_flag=True, help="List the named queries.")
@click.option("--to", metavar="FILE", help="Write the rows to a file, as `export` does.")
@options.style
@options.raw
@options.force
@options.with_corpus
def query(
    corpus: "Corpus",
    wanted: str | None,
    params: dict[str, object],
    show_list: bool,
    to: str | None,
    style: str,
    raw: bool,
    force: bool,
) -> None:
    """Run a SQL query on the corpus, and print its rows.

    Give the name of a query that comes with corpusdb, your own SQL, or a .sql file. A query cannot
    change the corpus.

    \b
    Examples:
      corpusdb query coverage --param dataset=duc2006
      corpusdb query "SELECT text FROM sentence_scu WHERE weight >= :w" --param w=4
    """
    if show_list:
        named = corpus.named_queries()
        terminal.print_rows(style, list(named[0]), named)
    elif wanted is None:
        raise click.UsageError("give a query's name, SQL or a .sql file; --list shows the names")
    elif to:
        print_exported(corpus.export(wanted, to, params=params, raw=raw, force=force), to)
    else:
        with corpus.stream(wanted, params) as (columns, rows):
            first = list(islice(rows, 1))
            terminal.print_rows(style, columns, chain(first, rows), raw)
        if not first:
            terminal.warn(_unknown_names(corpus, params))


def _unknown_names(corpus: "Corpus", params: dict[str, object]) -> Iterator[str]:
    """Yield a warning if the parameters name a dataset or docset that the corpus lacks.

    A mistyped name gives no rows and no error, which would pass for an answer.
    """
    for table in ("dataset", "docset"):
        if table in params:
            known = [row["name"] for row in corpus.query(f"SELECT name FROM {table}")]
            if (name := str(params[table])) not in known:
                hint = did_you_mean(name, known) or f"see `{options.suggest('query', 'coverage')}`"
                yield f"the corpus has no {table} {name!r}; {hint}"
