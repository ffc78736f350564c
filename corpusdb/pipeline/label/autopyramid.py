"""Runs `autopyramid`, in which a model makes a pyramid from each docset's references."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.errors import BrokenFileError, CorpusError
from corpusdb.formats.files.limits import check_made_pyramid
from corpusdb.labelling.pyramid_maker import PyramidMaker, PyramidOptions, TooManyUnitsError
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.corrections import settle_corrections
from corpusdb.pipeline.docset.gold_standard import load_reference_texts
from corpusdb.pipeline.docset.languages import USE_ORACLE, language_of, readable
from corpusdb.pipeline.docset.needs import having
from corpusdb.pipeline.docset.pyramids import (
    IS_GENERATED,
    generated_by,
    shown_pyramid,
    store_generated,
)
from corpusdb.pipeline.docset.reconcile import reconcile
from corpusdb.pipeline.docset.selection import StoredDocset, first_few, select_docsets
from corpusdb.pipeline.docset.study_log import Annotators, add_entry
from corpusdb.pipeline.docset.study_rows import references_checksum
from corpusdb.pipeline.docset.work_warnings import lost_work, outdated_warnings
from corpusdb.pipeline.engine.outputs import Outputs
from corpusdb.pipeline.engine.steps import Runner, Step
from corpusdb.pipeline.label.llm_units import WrittenUnits
from corpusdb.pipeline.label.pyramid_files import pyr_paths, write_pyr
from corpusdb.records import Pyramid, Summary
from corpusdb.study.entries import KEEP, RELEASE
from corpusdb.text.facts.clause import Fact
from corpusdb.text.facts.written import placed


@dataclass(frozen=True, slots=True)
class AutopyramidResult:
    """What `autopyramid` did.

    `made` counts the new pyramids, and `scus` their SCUs. `unchanged` counts those that were up to
    date, and `kept` those left alone because they came from files or people have worked on them.
    """

    made: int
    unchanged: int
    kept: int
    scus: int
    files: list[Path]
    signature: str
    warnings: list[str]
    refused: list[str]
    """The docsets whose pyramids would be over a limit."""


class _Loaded(NamedTuple):
    references: tuple[Summary, ...]
    make: Callable[[], Pyramid]


class AutopyramidStep(Step[_Loaded, Pyramid | str]):
    """Makes a pyramid of a docset's references. It has no run: the pyramid keeps its signature."""

    title, only_queues = "Making pyramids", True

    def __init__(
        self, options: PyramidOptions, warnings: list[str], written: WrittenUnits | None = None
    ) -> None:
        self.written = written
        if written and options.parse is not None:
            raise CorpusError("--llm has the server write the units; leave out --parse")
        self._maker = PyramidMaker(options, warnings, written.name if written else None)
        self.signature, self._warnings = self._maker.signature, warnings
        self.languages, self.server = self._maker.languages, options.judge.server
        self.made = self.scus = self.passed_over = 0
        self.refused: list[str] = []

    def make(self, runner: Runner, docsets: Sequence[StoredDocset]) -> list[StoredDocset]:
        """Run the step, and return the docsets that needed nothing."""
        done, unchanged = runner.run(self, docsets)
        if done:
            with runner.database.write() as connection:
                settle_corrections(connection)
                self._warnings += lost_work(connection)
        return unchanged

    def load(self, connection: Connection, docset: StoredDocset) -> _Loaded | None:
        language = language_of(connection, docset.id)
        if generated_by(connection, docset.id) == self._maker.signature_for(language):
            return None
        cut = None
        if self.written:
            if None in (units := self.written.load(connection, docset.id)).values():
                self.passed_over += 1
                return None
            cut = partial(_written_facts, units)
        references = load_reference_texts(connection, docset.id)
        return _Loaded(references, partial(self._maker.make, references, cut, language))

    @staticmethod
    def compute(loaded: _Loaded) -> Pyramid | str:
        """Return the pyramid, or else why it is too large, so that the other docsets go on."""
        try:
            return check_made_pyramid(loaded.make())
        except (TooManyUnitsError, BrokenFileError) as error:
            return str(error)

    def store(
        self, batch: Batch, docset: StoredDocset, loaded: _Loaded, result: Pyramid | str
    ) -> None:
        if isinstance(result, str):
            self.refused.append(docset.docset)
            self._warnings.append(f"made no pyramid for {docset.docset}: {result}")
        elif result.scus:
            store_generated(batch, docset.id, loaded.references, result)
            self.made, self.scus = self.made + 1, self.scus + len(result.scus)
        else:
            self._warnings.append(
                f"the references of {docset.docset} have no words, so it gets none"
            )


def _written_facts(units: Mapping[str, list[str] | None], reference: str) -> list[Fact]:
    return placed(units[reference] or (), reference)


def autopyramid(
    runner: Runner,
    docsets: Collection[str],
    datasets: Collection[str],
    options: PyramidOptions,
    written: WrittenUnits | None,
    to: Path | None,
    force: bool,
    choice: str | None,
) -> AutopyramidResult:
    """Make the pyramids that are not up to date. Write all the model-made ones at `to`.

    With a `choice`, it only keeps or replaces the pyramids whose references have changed.
    """
    database, warnings = runner.database, runner.warnings
    step = AutopyramidStep(options, warnings, written)
    with database.write() if choice else database.read() as connection:
        chosen = select_docsets(connection, docsets, datasets)
        if choice:
            chosen = _choose(connection, chosen, choice)
        ready, kept = open_and_kept(connection, chosen)
        told = None if docsets else warnings
        ready = readable(connection, ready, "autopyramid", step.languages, told, USE_ORACLE)
        warnings += outdated_warnings(connection)
    if not ready and not kept:
        raise CorpusError("no chosen docset has references; add them with `corpusdb build`")
    if kept and (docsets or not ready) and not choice:
        warnings.append(f"a pyramid is stored already for {first_few(kept)}")
    outputs, paths = Outputs(database, force), pyr_paths(ready, to) if to else []
    with database.read() as connection:
        outputs.claim(connection, *paths)
    if to and paths and paths != [to]:
        outputs.make_folder(to)
    if step.written:
        step.written.ask(runner, ready)
    unchanged = step.make(runner, ready)
    files = [p for d, p in zip(ready, paths, strict=False) if write_pyr(database, outputs, d, p)]
    counts = step.made, len(unchanged) - step.passed_over, len(kept), step.scus
    return AutopyramidResult(*counts, files, step.signature, warnings, step.refused)


def _choose(
    connection: Connection, chosen: Sequence[StoredDocset], choice: str
) -> list[StoredDocset]:
    """Log a choice for each docset whose pyramid is outdated, and return those docsets."""
    if choice not in ("keep", "replace"):
        raise CorpusError(f"--outdated is {choice!r}; make it keep or replace")
    ids = set(connection.scalars(select(db.pyramid.c.docset_id).where(db.pyramid.c.is_outdated)))
    if not (chosen := [docset for docset in chosen if docset.id in ids]):
        raise CorpusError("no chosen docset has an outdated pyramid; leave out --outdated")
    annotator = Annotators(connection).named(None)
    for docset in chosen:
        references = references_checksum(
            r.text for r in load_reference_texts(connection, docset.id)
        )
        action = KEEP if choice == "keep" else RELEASE
        add_entry(connection, docset, annotator, action, {"references": references})
        reconcile(connection, docset.id)
        if action == RELEASE and shown_pyramid(connection, docset.id):
            raise CorpusError(
                f"{docset.docset}: a .pyr or .pan gives its outdated pyramid; take that out with"
                " `corpusdb remove --file PATH`, or give --outdated keep"
            )
    return chosen


def open_and_kept(
    connection: Connection, chosen: Sequence[StoredDocset]
) -> tuple[list[StoredDocset], list[str]]:
    """Return the docsets that may get a new pyramid, and the names of those that keep theirs."""
    generated = connection.scalars(select(db.pyramid.c.docset_id).where(IS_GENERATED))
    given = needs.ANY_PYRAMID.holders(connection).difference(generated)
    ready = [d for d in having(connection, chosen, needs.REFERENCES) if d.id not in given]
    return ready, [docset.docset for docset in chosen if docset.id in given]
