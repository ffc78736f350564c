"""Defines the command `corpusdb trace`."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus
    from corpusdb.pipeline.score.trace import Traced

_MOST_SHOWN = 3


@click.command()
@options.outputs
@options.judging("The judge that checks each claim.")
@options.llm()
@options.on_docsets
@options.style
@options.with_corpus
def trace(corpus: "Corpus", outputs: tuple[str, ...], style: str, **settings: Any) -> None:
    """Find the source of each claim in a summary, and check it.

    A judge says whether the documents support the claim. The lexical judge only finds the sources.
    The results are stored in the views summary_claim and claim_source.

    An OUTPUT is a table, file or folder of summaries, as for `evaluate`. If you choose one docset,
    a plain file is read as one summary. With no OUTPUT, the stored peers and references are traced.

    \b
    Examples:
      corpusdb trace mine.txt --docset D0601
      corpusdb trace outputs.jsonl --split test
    """
    rows = corpus.trace(outputs, **settings)
    terminal.warn(rows.warnings)
    summaries = {(r["dataset"], r["docset"], r["role"], r["summary"]) for r in rows}
    if style != "table":
        terminal.print_rows(style, rows.columns, rows)
    elif len(summaries) > 1:
        _print_totals(rows)
    else:
        print_claims(rows)
    for signature in {row["model"] for row in rows} if style == "table" else ():
        terminal.note("signature", signature)


def print_claims(rows: "Traced") -> None:
    """Print one summary's claims, each with its status and its sources."""
    if not rows:
        terminal.say("There is no claim to trace.")
        return
    terminal.say(f"The summary of {rows[0]['docset']} by {rows[0]['summary']}, traced by a model:")
    for row, links in zip(rows, rows.sources, strict=True):
        terminal.say(f"\n{row['position'] + 1}. {' '.join(row['text'].split())}")
        if row["status"]:
            terminal.say(f"   {row['status']} (support {row['support']:.2f})")
        best = sorted(links, key=lambda link: -link["probability"])[:_MOST_SHOWN]
        for link in (each for each in links if each in best):
            place = f"{link['document']}, position {link['source_position']}"
            terminal.say(f"   source ({place}): {' '.join(link['source_text'].split())}")
        if len(links) > len(best):
            terminal.say(f"   and {len(links) - len(best)} more")
        if not links:
            terminal.say("   no source: the model finds this nowhere in the documents")


def _print_totals(rows: "Traced") -> None:
    """Print a line for each system, and one for each dataset's references."""
    groups = defaultdict[tuple[str, str, str], defaultdict[Any, list[Any]]](
        lambda: defaultdict(list)
    )
    for row in rows:
        name = row["summary"] if row["role"] == "peer" else "(references)"
        groups[row["dataset"], row["role"], name][row["docset"], row["summary"]].append(row)
    totals, has_status = [], bool(rows[0]["status"])
    for (dataset, _, name), own in sorted(groups.items(), key=lambda item: item[0][:2]):
        claims = [row for summary in own.values() for row in summary]
        counts = Counter(row["status"] for row in claims)
        total = {"system": name, "summaries": len(own), "claims": len(claims)}
        total["no source"] = sum(not row["is_link"] for row in claims)
        if has_status:
            total |= {status: counts[status] for status in ("unsupported", "contradicted")}
            mean = fmean(fmean(row["support"] for row in summary) for summary in own.values())
            total["support"] = terminal.Figure(f"{mean:.4f}")
        totals.append(total | {"dataset": dataset})
    terminal.print_rows("table", list(totals[0]), totals)
    worst = min(rows, key=lambda row: (row["support"] or 0, row["probability"] or 0))
    words = "--docset", worst["docset"], "--system", worst["summary"]
    judge = click.get_current_context().params["judge"]
    command = options.suggest("trace", *words, *(("--judge", judge) if judge else ()))
    terminal.say(f"\nThese are a model's counts. To read one summary: {command}")
