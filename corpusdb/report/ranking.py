"""Lays the rows of `evaluate` out as a table for a paper, in Markdown or LaTeX."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from corpusdb.report.tables import Row

_LATEX = {
    **{mark: f"\\{mark}" for mark in "#$%&_{}"},
    **{mark: f"{{{mark}}}" for mark in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}\allowbreak{}",
    '"': r"\texttt{\char34}",
    "`": r"\`{}",
}


class _Table(NamedTuple):
    """Plain text, with the line and column of each metric's best scores."""

    lines: list[list[str]]
    best: set[tuple[int, int]]
    caption: str
    signatures: list[str]


def metric_title(name: str) -> str:
    """Return a metric as a table names it, such as "ROUGE-2 recall" for `rouge-2`."""
    if not (rouge := re.fullmatch(r"(rouge-\w+)(-[fp]|)", name)):
        return name
    return f"{rouge[1].upper()} { {'': 'recall', '-f': 'F', '-p': 'precision'}[rouge[2]] }"


def shown_p(p: float | None) -> str:
    return "" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"


def standing(row: Row) -> str:
    """Return a new system's place if it joined the annotated peers, such as `3 of 23`."""
    return f"{row['peer_rank']} of {row['peers'] + 1}" if row["peers"] else ""


def signatures_of(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(each for row in rows for each in row["signature"].split(" ")))


def _tables(rows: Sequence[Row], method: str) -> Iterator[_Table]:
    for dataset, group in groupby(rows, lambda row: row["dataset"]):
        cells = {(row["system"], row["metric"]): row for row in group}
        systems, metrics = (list(dict.fromkeys(each)) for each in zip(*cells, strict=True))
        first = cells[systems[0], metrics[0]]
        heads, best = ["system", "words"], set()
        lines = [[system, f"{cells[system, metrics[0]]['words']:.1f}"] for system in systems]
        for metric in metrics:
            own = [cells[system, metric] for system in systems]
            best |= {(n, len(heads)) for n, row in enumerate(own, 1) if row["rank"] == 1}
            columns = {
                metric_title(metric): [
                    f"{row['score']:.4f} [{row['low']:.4f}, {row['high']:.4f}]" for row in own
                ],
                "p": [f"{shown_p(r['p'])} vs {r['versus']}" * bool(r["versus"]) for r in own],
                "among peers": list(map(standing, own)),
            }
            for head, column in columns.items():
                if any(column):
                    heads.append(head)
                    lines = [[*line, cell] for line, cell in zip(lines, column, strict=True)]
        caption = f"Means over {first['docsets']:,} docsets of {dataset}, with {method}."
        yield _Table([heads, *lines], best, caption, signatures_of(list(cells.values())))


def _in_markdown(text: str) -> str:
    return re.sub(r"[\\`*_<>|&~$]|\[(?![\d.,\s-]+\](?![(\[:]))|^[#+-]|(?<=:)/", r"\\\g<0>", text)


def _in_latex(text: str) -> str:
    return re.sub("-(?=-)|'(?=')", r"\g<0>{}", text.translate(str.maketrans(_LATEX)))


def markdown(rows: Sequence[Row], method: str) -> str:
    parts = list[str]()
    for lines, best, caption, signatures in _tables(rows, method):
        shown = [list(map(_in_markdown, line)) for line in lines]
        for line, column in best:
            shown[line][column] = f"**{shown[line][column]}**"
        shown.insert(1, ["---", *["---:"] * (len(lines[0]) - 1)])
        parts += "\n".join(f"| {' | '.join(line)} |" for line in shown), _in_markdown(caption)
        parts.append("\n".join(f"- `{each.replace('`', '')}`" for each in signatures))
    return "\n\n".join(parts) + "\n"


def latex(rows: Sequence[Row], method: str) -> str:
    parts = []
    for lines, best, caption, signatures in _tables(rows, method):
        shown = [list(map(_in_latex, line)) for line in lines]
        for line, column in best:
            shown[line][column] = rf"\textbf{{{shown[line][column]}}}"
        head, *body = (" & ".join(line) + r" \\" for line in shown)
        parts += [
            r"\begin{table}",
            r"\centering",
            rf"\begin{{tabular}}{{l{'r' * (len(lines[0]) - 1)}}}",
            *(r"\hline", head, r"\hline", *body, r"\hline"),
            r"\end{tabular}",
            *(rf"\par{{\footnotesize\ttfamily {_in_latex(each)}\par}}" for each in signatures),
            rf"\caption{{{_in_latex(caption)}}}",
            r"\end{table}",
            "",
        ]
    return "\n".join(parts)
