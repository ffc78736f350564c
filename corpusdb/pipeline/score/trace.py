"""Runs `trace`, which finds each claim's sources and checks whether they support it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from sqlalchemy import Connection

from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.formats.summary_files import is_one_summary, read_summary_files
from corpusdb.judges.choice import make_judge
from corpusdb.judges.spec import JudgeSpec
from corpusdb.labelling.tracer import Tracer
from corpusdb.pipeline.docset.languages import readable
from corpusdb.pipeline.docset.needs import BODY_SENTENCES, having
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows, first_few, natural
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.score.claims import ClaimStep
from corpusdb.pipeline.score.entrants import (
    Selection,
    Summary,
    Systems,
    chosen_docsets,
    given_systems,
    require_systems,
)
from corpusdb.pipeline.score.keeping import keep_systems
from corpusdb.pipeline.score.stored_scores import Entry, stored_entries

OF_SOURCE = ("document", "source_position", "source_text", "probability", "is_link")
COLUMNS = (
    *("docset", "summary", "position", "text", "status", "support", *OF_SOURCE),
    *("role", "char_start", "char_end", "dataset", "model"),
)


class Traced(Rows):
    """A row for each claim, with its likeliest source. `sources` has each claim's links."""

    sources: list[list[Row]]


def trace(runner: Runner, selection: Selection, spec: JudgeSpec) -> Traced:
    """Trace the outputs that are named, or else the stored peers and references."""
    warnings, systems = runner.warnings, Systems()
    with runner.database.read() as connection:
        chosen = chosen_docsets(connection, selection)
        if selection.paths:
            systems = _outputs(connection, selection, chosen, warnings)
            names = {d: {s for s in systems if d in systems[s]} for d in chosen}
        else:
            names = {d: {each.name for each in _stored(connection, d, ())} for d in chosen}
        require_systems(selection.systems, set[str]().union(*names.values()))
        wanted = set(selection.systems)
        chosen = [d for d in chosen if names[d] and (not wanted or wanted & names[d])]
        chosen = _with_documents(connection, chosen, bool(selection.docsets), warnings)
    tracer = Tracer(make_judge(spec, warnings))
    with runner.database.read() as connection:
        told, remedy = None if selection.docsets else warnings, "choose another --judge"
        chosen = readable(connection, chosen, "trace", tracer.judge.languages, told, remedy)
    new = {
        system: {docset: own[docset] for docset in chosen if docset in own}
        for system, own in systems.items()
        if system in (wanted or systems)
    }
    kept = keep_systems(runner, new).values()

    def entries(connection: Connection, docset: StoredDocset) -> list[Entry]:
        if not selection.paths:
            return _stored(connection, docset, wanted)
        return stored_entries(connection, docset, {o[docset].name for o in kept if docset in o})

    runner.run(ClaimStep(tracer, entries), chosen)
    with runner.database.read() as connection:
        rows = [
            row
            for docset in chosen
            for own in [{each.name for each in entries(connection, docset)}]
            for row in claim_rows(connection, docset)
            if row["summary"] in own and (row["role"] == "peer" or not selection.paths)
        ]
    if not tracer.judge.checks_support:
        warnings.append(
            f"the {tracer.judge.spec.names[0]} judge only finds sources; to learn whether they"
            ' support each claim, `pip install ".[embedding]"` and use --judge entailment'
        )
    result = Traced(COLUMNS, rows, warnings)
    result.sources = [row["links"] for row in rows]
    return result


def claim_rows(connection: Connection, docset: StoredDocset) -> Iterator[Row]:
    """Yield a docset's traced claims in order, each with its likeliest source and its `links`."""
    sources: defaultdict[int, list[Row]] = defaultdict(list)
    for row in docset_rows(connection, "claim_source", docset, ["document", "source_position"]):
        sources[row["claim_id"]].append({name: row[name] for name in OF_SOURCE})
    rows = docset_rows(connection, "summary_claim", docset, ["claim_id"])
    for row in sorted(rows, key=lambda row: (row["role"], natural(row["summary"]))):
        own = sources[row["claim_id"]]
        best = max(own, key=lambda each: each["probability"], default=dict.fromkeys(OF_SOURCE))
        yield row | best | {"links": [each for each in own if each["is_link"]]}


def _stored(connection: Connection, docset: StoredDocset, only: Collection[str]) -> list[Entry]:
    roles = ("peer", "reference")
    return [each for role in roles for each in stored_entries(connection, docset, only, role)]


def _outputs(
    connection: Connection, selection: Selection, chosen: list[StoredDocset], warnings: list[str]
) -> Systems:
    """Read the files to trace. With one docset, a plain file is one summary, however long."""
    paths = selection.paths
    if len(chosen) > 1 or selection.ids or not all(map(is_one_summary, paths)):
        return given_systems(connection, selection, chosen, warnings)
    stems = [Path(path).stem for path in paths]
    names = stems if len(set(stems)) == len(stems) else paths
    return {
        name: {docset: Summary(file.text, name, file.path) for docset in chosen}
        for name, file in zip(names, read_summary_files(paths), strict=True)
    }


def _with_documents(
    connection: Connection, docsets: list[StoredDocset], are_named: bool, warnings: list[str]
) -> list[StoredDocset]:
    if not docsets:
        raise CorpusError(
            "no chosen docset has a summary; name a file of outputs, or check --docset, --dataset"
            " and --split"
        )
    able = having(connection, docsets, BODY_SENTENCES)
    if lacking := first_few([each.docset for each in sorted(set(docsets).difference(able))]):
        if are_named or not able:
            raise CorpusError(f"{lacking}: has no documents; {BODY_SENTENCES.remedy}")
        warnings.append(f"left out {lacking}, with no documents; {BODY_SENTENCES.remedy}")
    return able
