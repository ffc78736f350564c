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
from corpusdb.pipeline.docset.needs import ANNOTATIONS, Requirement
from corpusdb.pipeline.docset.order import table_rows
from corpusdb.pipeline.docset.selection import (
    Docsets,
    StoredDocset,
    first_few,
    in_split,
    natural,
    select_docsets,
)
from corpusdb.text.words import STOP_WORDS, fold

_MOST_CHECKED = 200
"""At most this many lines of a file, spread over it, are checked for being in the wrong order."""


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
    """A system's summary of one docset."""

    text: str
    name: str
    """The name of the stored peer, which differs from the system's if that was taken."""
    path: str | None = None
    """The file that this command read it from."""
    is_kept: bool = False
    """Whether the summary was stored by an earlier `evaluate` or `trace`, and not by `build`."""


Systems = dict[str, dict[StoredDocset, Summary]]


def load_entrants(
    connection: Connection,
    selection: Selection,
    baseline: str | None,
    needs: Iterable[Requirement],
    warnings: list[str],
) -> dict[str, Systems]:
    """Return the systems of each dataset, with only the docsets that can be scored for them all."""
    chosen = chosen_docsets(connection, selection)
    if selection.paths:
        systems = given_systems(connection, selection, chosen, warnings)
        if baseline and baseline not in systems:
            used = {docset for own in systems.values() for docset in own}
            systems |= stored_peers(connection, used, baseline)
    else:
        systems = stored_peers(connection, chosen)
    wanted = {*selection.systems, *([baseline] if baseline else [])}
    require_systems(wanted, systems)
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
    for need in (needs := dict.fromkeys(needs)):
        holders = need.holders(connection)
        lacking = sorted(docset for docset in docsets if docset.id not in holders)
        listed, docsets = first_few([each.docset for each in lacking]), docsets.difference(lacking)
        if lacking and (selection.docsets or not docsets):
            raise CorpusError(f"{listed}: has no {need.what}; {need.remedy}")
        warnings += [f"left out {listed}, with no {need.what}; {need.remedy}"] if lacking else []
    in_order = [docset for docset in chosen if docset in docsets]
    pairs = select(*db.annotation.c["docset_id", "peer"])
    annotated = (
        {(key, peer) for key, peer in connection.execute(pairs)} if ANNOTATIONS in needs else None
    )
    groups = {}
    for dataset in sorted({docset.dataset for docset in docsets}):
        own = [docset for docset in in_order if docset.dataset == dataset]
        fitting = _without_partial(systems, own, wanted, annotated, warnings)
        used = {docset for summaries in fitting.values() for docset in summaries}
        groups[dataset] = _aligned(fitting, [d for d in own if d in used], warnings)
    return groups


def require_systems(wanted: Collection[str], known: Collection[str]) -> None:
    """Refuse the name of a system that is not among the `known` ones."""
    for name in sorted({*wanted}.difference(known)):
        hint = did_you_mean(name, known) or f"there are {first_few(sorted(known)) or 'none'}"
        raise CorpusError(f"no system is named {name!r}; {hint}")


def _without_partial(
    systems: Systems,
    docsets: Sequence[StoredDocset],
    named: Collection[str],
    annotated: Collection[tuple[int, str]] | None,
    warnings: list[str],
) -> Systems:
    """Drop each system from an earlier run that lacks a docset that the other systems share.

    It would shrink the comparison for all of them. A system that is `named` stays. If people's
    scores are wanted, a summary counts only if it is `annotated`.
    """
    present = {name: own.keys() & docsets for name, own in systems.items()}
    kept = {n for n, own in present.items() if own and all(systems[n][d].is_kept for d in own)}
    others = [own for name, own in present.items() if own and name not in kept]
    for name in kept if annotated is not None else ():
        present[name] = {d for d in present[name] if (d.id, name) in (annotated or ())}
    fullest = max((present[name] for name in sorted(kept)), key=len, default=set())
    shared = set.intersection(*others) if others else fullest
    if left := sorted(name for name in kept.difference(named) if not shared <= present[name]):
        lacks = "a summary" if annotated is None else "an annotated summary"
        warnings.append(
            f"left out {first_few(left)}, for want of {lacks} of each docset that the others have;"
            " choose the systems with --system, or the docsets with --split or --docset"
        )
    return {name: own for name, own in systems.items() if name not in left}


def stored_peers(
    connection: Connection, docsets: Iterable[StoredDocset], name: str | None = None
) -> Systems:
    """Return the stored peers of some docsets, or only the one that is named."""
    by_id, systems = (
        {docset.id: docset for docset in docsets},
        dict[str, dict[StoredDocset, Summary]](),
    )
    query = select(*db.summary.c["docset_id", "author", "text", "kept_from"])
    query = query.filter_by(role="peer", **({"author": name} if name else {}))
    for key, author, text, path in connection.execute(query):
        if key in by_id:
            systems.setdefault(author, {})[by_id[key]] = Summary(text, author, None, bool(path))
    return systems


def chosen_docsets(connection: Connection, selection: Selection) -> list[StoredDocset]:
    """Return the docsets that --docset, --dataset and --split leave."""
    chosen = select_docsets(connection, selection.docsets, selection.datasets)
    return in_split(connection, chosen, selection.split)


def given_systems(
    connection: Connection, selection: Selection, chosen: list[StoredDocset], warnings: list[str]
) -> Systems:
    """Read the files of outputs, and return each system's summaries of the `chosen` docsets."""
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
        system: {
            d: Summary(each.text, system, each.path) for d, each in outputs.items() if d in wanted
        }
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
            " name each line's docset with --ids, or in a table's column `docset`"
        )


def _aligned(systems: Systems, docsets: list[StoredDocset], warnings: list[str]) -> Systems:
    """Return the systems that have any of `docsets`, each with only the docsets that all share."""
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
