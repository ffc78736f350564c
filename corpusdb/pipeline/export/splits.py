"""Deals docsets out to train, validation and test sets or to folds, with related ones together."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.topic_groups import shuffle_key, topic_groups

Side = str | int

_NAMES = {2: ("train", "test"), 3: ("train", "validation", "test")}
_SHARE = re.compile(r"\d+(?:\.\d+)?")


@dataclass(frozen=True, slots=True)
class Plan:
    """The column that names a row's side, and each side's share of the topics."""

    column: str
    shares: Mapping[Side, Fraction]
    seed: int


def make_plan(split: str | None, folds: int | None, seed: int) -> Plan | None:
    """Return the plan that `--split` or `--folds` asks for, if either is given."""
    if split is not None and folds is not None:
        raise CorpusError("--split and --folds are two ways to divide the topics; give one")
    if folds is not None:
        if not 2 <= folds <= 10_000:
            raise CorpusError(f"--folds is {folds}; make it 2 or more, up to the number of topics")
        return Plan("fold", dict.fromkeys(range(folds), Fraction(1, folds)), seed)
    if split is None:
        return None
    parts = [part.strip() for part in split.split("/")]
    shares = [Fraction(part) for part in parts if _SHARE.fullmatch(part)]
    if len(shares) != len(parts) or len(parts) not in _NAMES or sum(shares) not in (1, 100):
        raise CorpusError(
            f"--split is {split!r}; give shares that add up to 100, like 80/10/10 or 80/20"
        )
    named = zip(_NAMES[len(parts)], shares, strict=True)
    return Plan("split", {name: share / sum(shares) for name, share in named if share}, seed)


def assign(connection: Connection, chosen: Sequence[StoredDocset], plan: Plan) -> dict[str, Side]:
    """Return each chosen docset's side, by its name, since docsets of one name stay together."""
    # Not a model's runs, or scoring a docset would change the split.
    by_people = select(db.run_docset.c.docset_id).filter_by(basis=None)
    labelled = set(connection.scalars(by_people.distinct()))
    topics = {row.id: row.topic_name for row in connection.execute(select(db.docset))}
    groups = topic_groups(connection, chosen)
    if plan.column == "fold" and len(groups) < len(plan.shares):
        raise CorpusError(
            f"--folds is {len(plan.shares)}, but there are only {len(groups)} unrelated topics;"
            " ask for fewer folds"
        )

    # Labelled topics go first, and datasets one by one, so that each gets the shares asked for.
    sides: dict[str, Side] = {}
    dealt = dict.fromkeys(plan.shares, 0)
    for is_labelled in (True, False):
        to_deal = [g for g in groups if any(docset.id in labelled for docset in g) == is_labelled]
        for done, group in enumerate(sorted(to_deal, key=lambda g: shuffle_key(g[0], plan.seed))):
            size = len({topics[docset.id] for docset in group})
            total = sum(dealt.values()) + size
            empty = [side for side, count in dealt.items() if not count]
            open_ = empty if len(empty) >= len(to_deal) - done else list(dealt)
            side = max(open_, key=lambda side: plan.shares[side] * total - dealt[side])
            dealt[side] += size
            sides.update({docset.docset: side for docset in group})
    return sides
