"""Groups the docsets that share a topic or a document, so that no split or fold parts them."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.formats.parsing.names import is_document_name
from corpusdb.pipeline.docset.row_versions import row_versions
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.text.words import letters_of, text_sha256


def topic_groups(
    connection: Connection, chosen: Sequence[StoredDocset]
) -> list[list[StoredDocset]]:
    """Return the chosen docsets in groups of related ones.

    Two docsets are related if they share a topic, a newswire id or a document's text, or are
    versions of one row. They may also be related by way of a third docset.
    """
    leader = {docset: docset for docset in connection.scalars(select(db.docset.c.id))}

    def find(docset: int) -> int:
        while leader[docset] != docset:
            leader[docset] = leader[leader[docset]]
            docset = leader[docset]
        return docset

    first: dict[Hashable, int] = {}
    for docset, trait in _traits(connection):
        leader[find(docset)] = find(first.setdefault(trait, docset))
    groups: defaultdict[int, list[StoredDocset]] = defaultdict(list)
    # By name, so that no split or fold depends on the order of a table's rows.
    for each in sorted(chosen):
        groups[find(each.id)].append(each)
    return list(groups.values())


def _traits(connection: Connection) -> Iterator[tuple[int, Hashable]]:
    for row in connection.execute(select(db.docset)):
        yield from ((row.id, ("topic", name)) for name in (row.topic_name, row.name))
    for pair in row_versions(connection):
        yield from ((docset, pair) for docset in pair)
    for docset, name, body in document_bodies(connection):
        if body:
            yield docset, body
        # An id of the user's own, such as "1", says nothing across docsets.
        if is_document_name(name):
            yield docset, ("id", name)


def document_bodies(connection: Connection) -> Iterator[tuple[int, str, str]]:
    """Yield each document's docset and name, and the hash of its letters if it has any."""
    document = db.document.c
    query = select(db.docset_document.c.docset_id, document.name, document.headline, document.text)
    rows = connection.execute(query.join(db.document).execution_options(yield_per=200))
    for docset, name, headline, text in rows:
        # A wire service sends one story under two ids, perhaps with another headline.
        body = letters_of(text.removeprefix(headline or ""))
        yield docset, name, body and text_sha256(body)


def fold_topics(
    connection: Connection, chosen: Sequence[StoredDocset], most: int, seed: int
) -> list[list[str]]:
    """Return the docsets' names in `most` folds, or in as many as there are unrelated topics."""
    groups = sorted(topic_groups(connection, chosen), key=lambda group: shuffle_key(group[0], seed))
    folds = ([d.docset for group in groups[n::most] for d in group] for n in range(most))
    return [sorted(set(fold)) for fold in folds if fold]


def shuffle_key(docset: StoredDocset, seed: int) -> tuple[str, bytes]:
    """Return a key that sorts docsets by dataset, and at random within one."""
    return docset.dataset, hashlib.sha256(f"{seed} {docset.docset}".encode()).digest()


def fitting_folds(
    connection: Connection, chosen: Sequence[StoredDocset], seed: int, held_out: Collection[str]
) -> list[list[str]]:
    """Return docsets' names in up to five folds of topics, and one for each held-out dataset."""
    folds = fold_topics(connection, [d for d in chosen if d.dataset not in held_out], 5, seed)
    for dataset in sorted(set(held_out)):
        if not (fold := sorted(each.docset for each in chosen if each.dataset == dataset)):
            raise CorpusError(f"--hold-out {dataset} names no annotated dataset; leave it out")
        folds.append(fold)
    if len(folds) < 2:
        raise CorpusError(
            "fitting needs annotated peers in two unrelated topics or more; add .pan files with"
            " `corpusdb build`"
        )
    return folds
