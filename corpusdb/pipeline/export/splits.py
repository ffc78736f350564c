"""Divides docsets into train, validation and test sets, or folds, keeping related ones together.

The shares are of topics, not rows. They hold within each dataset, and among the labelled topics.
The result depends only on the seed and the chosen docsets, so that different exports agree.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.held_out import Side
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.topic_groups import shuffle_key, topic_groups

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

    # A dataset that cannot fill every side is dealt together with the others of its kind.
    counts = Counter(dataset for group in groups for dataset in {each.dataset for each in group})
    apart = {name for name, n in counts.items() if n >= len(plan.shares)}
    dealer, sides = _Dealer(plan.shares), dict[str, Side]()
    # Labelled topics go first, so that they too get the shares asked for.
    for is_labelled in (True, False):
        to_deal = [g for g in groups if any(docset.id in labelled for docset in g) == is_labelled]
        to_deal.sort(key=lambda group: shuffle_key(group[0], plan.seed))
        pools = [
            Counter(
                pool
                for pool, _ in {
                    (d.dataset if d.dataset in apart else "", topics[d.id]) for d in group
                }
            )
            for group in to_deal
        ]
        for group, side in zip(to_deal, dealer.deal(pools), strict=True):
            sides.update({docset.docset: side for docset in group})
    return sides


class _Dealer:
    """Gives each group of docsets to the side that is furthest below its share."""

    def __init__(self, shares: Mapping[Side, Fraction]) -> None:
        self._shares = shares
        self._dealt: defaultdict[str, Counter[Side]] = defaultdict(Counter)

    def deal(self, groups: Sequence[Mapping[str, int]]) -> Iterator[Side]:
        """Yield a side for each group, which is given as its number of topics in each dataset."""
        sizes = Counter(pool for group in groups for pool in group)
        left = sizes.copy()
        for group in groups:
            open_, want = list(self._shares), dict.fromkeys(self._shares, Fraction())
            for pool in sorted(group, key=lambda pool: (sizes[pool], pool)):
                dealt = self._dealt[pool]
                empty = [side for side in self._shares if not dealt[side]]
                if len(empty) >= left[pool]:
                    open_ = [side for side in open_ if side in empty] or open_
                for side, share in self._shares.items():
                    want[side] += (share * (dealt.total() + group[pool]) - dealt[side]) / sizes[
                        pool
                    ]
            side = max(open_, key=want.__getitem__)
            for pool, size in group.items():
                self._dealt[pool][side] += size
                left[pool] -= 1
            yield side
