"""Lines up the systems that `evaluate` compares, so that each has a summary of the same docsets."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError, did_you_mean
from corpusdb.formats.parsing.shard_names import split_name
from corpusdb.formats.system_outputs import LineOrder, Output, read_ids, read_outputs
from corpusdb.pipeline.docset.gold_standard import load_reference_texts
from corpusdb.pipeline.docset.needs import Requirement
from corpusdb.pipeline.docset.order import table_rows
from corpusdb.pipeline.docset.selection import (
    Docsets,
    StoredDocset,
    first_few,
    natural,
    select_docsets,
)
from corpusdb.text.words import STOP_WORDS, fold

_MOST_CHECKED = 200
"""So many lines of a file, spread over it, are checked for being in the wrong order."""


class Selection(NamedTuple):
    """The options that say which summaries are compared."""

    paths: Sequence[str] = ()
    docsets: Collection[str] = ()
    datasets: Collection[str] = ()
    systems: Collection[str] = ()
    split: str | None = None
    ids: str | None = None
    columns: Sequence[str] = ()


class Summary(NamedTuple):
    """A system's text, and the file that it came from, or None if it is a stored peer."""

    text: str
    path: str | None = None


Systems = dict[str, dict[StoredDocset, Summary]]


def load_entrants(
    connection: Connection,
    selection: Selection,
    baseline: str | None,
    needs: Iterable[Requirement],
    warnings: list[str],
) -> dict[str, Systems]:
    """Return the systems of each dataset, with only the docsets that can be scored for them all."""
    chosen = _chosen(connection, selection)
    if selection.paths:
        systems = _given(connection, selection, chosen, warnings)
        if baseline and baseline not in systems:
            used = {docset for own in systems.values() for docset in own}
            systems |= stored_peers(connection, used, baseline)
    else:
        systems = stored_peers(connection, chosen)
    wanted = {*selection.systems, *([baseline] if baseline else [])}
    for name in sorted(wanted - systems.keys()):
        hint = did_you_mean(name, systems) or f"there are {first_few(sorted(systems)) or 'none'}"
        raise CorpusError(f"no system is named {name!r}; {hint}")
    systems = {
        name: own for name, own in systems.items() if not selection.systems or name in wanted
    }
    docsets = {docset for own in systems.values() for docset in own}
    if not docsets:
        raise CorpusError(
            "no chosen docset has a system's summary; name a file of outputs, or check --docset,"
            " --dataset and --split"
        )
    if selection.paths and (unused := [d.docset for d in chosen if d not in docsets]):
        warnings.append(f"no system has a summary of {first_few(unused)}, so they are left out")
    for need in dict.fromkeys(needs):
        holders = need.holders(connection)
        bare = sorted(docset for docset in docsets if docset.id not in holders)
        listed, docsets = first_few([each.docset for each in bare]), docsets.difference(bare)
        if bare and (selection.docsets or not docsets):
            raise CorpusError(f"{listed}: has no {need.what}; {need.remedy}")
        warnings += [f"left out {listed}, with no {need.what}; {need.remedy}"] if bare else []
    in_order = [docset for docset in chosen if docset in docsets]
    return {
        dataset: _aligned(systems, [d for d in in_order if d.dataset == dataset], warnings)
        for dataset in sorted({docset.dataset for docset in docsets})
    }


def stored_peers(
    connection: Connection, docsets: Iterable[StoredDocset], name: str | None = None
) -> Systems:
    """Return the stored peers of some docsets, or only the one that is named."""
    by_id, systems = (
        {docset.id: docset for docset in docsets},
        dict[str, dict[StoredDocset, Summary]](),
    )
    query = select(*db.summary.c["docset_id", "author", "text"]).filter_by(role="peer")
    for key, author, text in connection.execute(query.filter_by(author=name) if name else query):
        if key in by_id:
            systems.setdefault(author, {})[by_id[key]] = Summary(text)
    return systems


def _chosen(connection: Connection, selection: Selection) -> list[StoredDocset]:
    chosen = select_docsets(connection, selection.docsets, selection.datasets)
    if not selection.split:
        return chosen
    split = split_name(selection.split)
    ids = set(connection.scalars(select(db.docset.c.id).filter_by(split=split)))
    if not ids:
        raise CorpusError(f"no docset is in the split {split!r}; see the view docset_topic")
    return [docset for docset in chosen if docset.id in ids]


def _given(
    connection: Connection, selection: Selection, chosen: list[StoredDocset], warnings: list[str]
) -> Systems:
    split = split_name(selection.split or "")
    docsets, wanted = Docsets(connection, selection.datasets, split), set(chosen)

    @cache
    def in_order() -> LineOrder:
        if selection.ids:
            return LineOrder(keys := read_ids(selection.ids, warnings), keys)
        rows = table_rows(connection, chosen, split)
        return LineOrder([d[:2] for d in chosen], [each and each[:2] for each in rows])

    found: defaultdict[str, dict[StoredDocset, Output]] = defaultdict(dict)
    for each in read_outputs(selection.paths, selection.columns, docsets.names, in_order, warnings):
        place = selection.ids if each.is_by_order and selection.ids else each.place
        docset = docsets.find(each.key, place, by_id=bool(selection.ids) or not each.is_by_order)
        if (first := found[each.system].setdefault(docset, each)) is not each:
            raise CorpusError(
                f"{each.place}: repeats the summary of {docset.docset} by {each.system}, which"
                f" {first.place} has; keep one, or give the other system its own name"
            )
    for outputs in found.values():
        _check_order(
            connection, {d: each for d, each in outputs.items() if each.is_by_order}, warnings
        )
    return {
        system: {d: Summary(each.text, each.path) for d, each in outputs.items() if d in wanted}
        for system, outputs in found.items()
    }


def _check_order(
    connection: Connection, outputs: Mapping[StoredDocset, Output], warnings: list[str]
) -> None:
    """Warn if many lines have more words of a neighbouring docset's references than their own."""

    def words(*texts: str) -> set[str]:
        return set(fold(" ".join(texts)).split()) - STOP_WORDS

    def overlap(summary: set[str], docset: StoredDocset) -> float:
        theirs = words(*(each.text for each in load_reference_texts(connection, docset.id)))
        return len(summary & theirs) / (len(summary | theirs) or 1)

    docsets, strays = list(outputs), []
    checked = range(0, len(docsets), len(docsets) // _MOST_CHECKED + 1)
    for at in checked:
        summary, near = words(outputs[docsets[at]].text), docsets[max(at - 1, 0) : at + 2]
        if max(overlap(summary, docset) for docset in near) > 1.5 * overlap(summary, docsets[at]):
            strays.append(outputs[docsets[at]])
    if len(strays) > len(checked) / 8:
        warnings.append(
            f"{strays[0].path}: may be out of order, since lines"
            f" {first_few([str(each.line) for each in strays])} fit a neighbouring docset better;"
            " name each line's docset with --ids, or give a table"
        )


def _aligned(systems: Systems, docsets: list[StoredDocset], warnings: list[str]) -> Systems:
    """Return the systems that have any of some docsets, with only those that they all have."""
    names = sorted((name for name in systems if systems[name].keys() & docsets), key=natural)
    shared, gaps = [d for d in docsets if all(d in systems[name] for name in names)], []
    for name in names:
        if absent := [docset.docset for docset in docsets if docset not in systems[name]]:
            gaps.append(f"{name} has no summary of {first_few(absent)}")
        if empty := [docset.docset for docset in shared if not systems[name][docset].text]:
            warnings.append(f"{name} has an empty summary of {first_few(empty)}, which scores 0")
    if not shared:
        raise CorpusError(
            f"the systems share no docset: {'; '.join(gaps[:3])}. Choose some with --system"
        )
    compared = f"so all systems are compared on {len(shared):,} of {len(docsets):,} docsets"
    warnings += (f"{gap}, {compared}" for gap in gaps)
    return {name: {docset: systems[name][docset] for docset in shared} for name in names}
