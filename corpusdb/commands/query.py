"""`corpusdb query`."""

from typing import TYPE_CHECKING

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.argument("wanted", metavar="NAME|SQL|FILE.sql", required=False)
@click.option("--param", "params", multiple=True, metavar="K=V", help="Bind :K. Repeatable.")
@click.option("--list", "show_list", is_flag=True, help="Show the named queries.")
@options.style
@options.raw
@options.with_corpus
def query(
    corpus: "Corpus",
    wanted: str | None,
    params: tuple[str, ...],
    show_list: bool,
    style: str,
    raw: bool,
) -> None:
    """Run a named query, SQL text or a .sql file. It cannot change the corpus.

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
    else:
        with corpus.stream(wanted, dict(map(_parameter, params))) as (columns, rows):
            terminal.print_rows(style, columns, rows, raw)


def _parameter(pair: str) -> tuple[str, object]:
    from corpusdb.db.queries import Untyped

    name, equals, value = pair.partition("=")
    if not (name and equals):
        raise click.UsageError(f"--param {pair!r} has no value; write it as NAME=VALUE")
    return name, Untyped(value)
