"""Deals docsets out to train, validation and test sets or to folds, with related ones together."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.formats.names import is_document_name
from corpusdb.pipeline.selection import Chosen
from corpusdb.text.words import letters_of, text_sha256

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
    """Check `--split` and `--folds`."""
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


def fold_topics(
    connection: Connection, chosen: Sequence[Chosen], most: int, seed: int
) -> list[list[str]]:
    """The docsets' names in `most` folds, or in as many as there are unrelated topics."""
    groups = sorted(topic_groups(connection, chosen), key=lambda own: _lot(own[0], seed))
    folds = ([d.docset for own in groups[n::most] for d in own] for n in range(most))
    return [sorted(set(fold)) for fold in folds if fold]


def topic_groups(connection: Connection, chosen: Sequence[Chosen]) -> list[list[Chosen]]:
    """The chosen docsets, with those that share a topic or a document together."""
    return _groups(connection, chosen, _topics(connection))


def _topics(connection: Connection) -> dict[int, str]:
    return {row.id: row.topic_name for row in connection.execute(select(db.docset))}


def _lot(docset: Chosen, seed: int) -> tuple[str, bytes]:
    return docset.dataset, hashlib.sha256(f"{seed} {docset.docset}".encode()).digest()


def assign(connection: Connection, chosen: Sequence[Chosen], plan: Plan) -> dict[str, Side]:
    """Each chosen docset's side, by its name, since docsets of one name stay together."""
    # Not a model's runs, or scoring a docset would change the split.
    by_people = select(db.run_docset.c.docset_id).filter_by(basis=None)
    labelled = set(connection.scalars(by_people.distinct()))
    topics = _topics(connection)
    groups = _groups(connection, chosen, topics)
    if plan.column == "fold" and len(groups) < len(plan.shares):
        raise CorpusError(
            f"--folds is {len(plan.shares)}, but there are only {len(groups)} unrelated topics;"
            " ask for fewer folds"
        )

    # Labelled topics go first, and datasets one by one, so that each gets the shares asked for.
    sides: dict[str, Side] = {}
    dealt = dict.fromkeys(plan.shares, 0)
    for is_labelled in (True, False):
        own = [g for g in groups if any(docset.id in labelled for docset in g) == is_labelled]
        for done, group in enumerate(sorted(own, key=lambda g: _lot(g[0], plan.seed))):
            size = len({topics[docset.id] for docset in group})
            total = sum(dealt.values()) + size
            empty = [side for side, count in dealt.items() if not count]
            open_ = empty if len(empty) >= len(own) - done else list(dealt)
            side = max(open_, key=lambda side: plan.shares[side] * total - dealt[side])
            dealt[side] += size
            sides.update({docset.docset: side for docset in group})
    return sides


def _groups(
    connection: Connection, chosen: Sequence[Chosen], topics: Mapping[int, str]
) -> list[list[Chosen]]:
    """The chosen docsets, joined wherever a chain of topics and documents links them."""
    leader = {docset: docset for docset in topics}

    def find(docset: int) -> int:
        while leader[docset] != docset:
            leader[docset] = leader[leader[docset]]
            docset = leader[docset]
        return docset

    first: dict[Hashable, int] = {}
    for docset, trait in _traits(connection):
        leader[find(docset)] = find(first.setdefault(trait, docset))
    groups: defaultdict[int, list[Chosen]] = defaultdict(list)
    for each in chosen:
        groups[find(each.id)].append(each)
    return list(groups.values())


def _traits(connection: Connection) -> Iterator[tuple[int, Hashable]]:
    for row in connection.execute(select(db.docset)):
        yield from ((row.id, ("topic", name)) for name in (row.topic_name, row.name))
    document = db.document.c
    query = select(db.docset_document.c.docset_id, document.name, document.headline, document.text)
    rows = connection.execute(query.join(db.document).execution_options(yield_per=200))
    for docset, name, headline, text in rows:
        # A wire service sends one story under two ids, perhaps with another headline.
        if body := letters_of(text.removeprefix(headline or "")):
            yield docset, text_sha256(body)
        # An id of the user's own, such as "1", says nothing across docsets.
        if is_document_name(name):
            yield docset, ("id", name)
