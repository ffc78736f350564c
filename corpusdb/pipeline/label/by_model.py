"""Runs `build --autolabel`, which makes any missing pyramids and then labels the sentences."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import select

from corpusdb.db import schema as db
from corpusdb.judges.spec import JudgeSpec
from corpusdb.labelling.pyramid_maker import PyramidOptions
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.languages import USE_ORACLE, readable
from corpusdb.pipeline.docset.needs import having
from corpusdb.pipeline.docset.pyramids import generated_by
from corpusdb.pipeline.docset.selection import first_few, select_docsets
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.label.autolabel import AutolabelResult, AutolabelStep
from corpusdb.pipeline.label.autopyramid import (
    AutopyramidResult,
    AutopyramidStep,
    open_and_kept,
)
from corpusdb.pipeline.label.llm_units import MARK


class ModelLabelling:
    """The two model steps. Their options are checked before any file is read."""

    def __init__(self, spec: JudgeSpec) -> None:
        # Unless a judge is named, the device is meant for the slow one that groups the units.
        self._labelling = AutolabelStep(replace(spec, device=None) if spec.names[1:] else spec)
        self._warnings: list[str] = []
        self._making = AutopyramidStep(PyramidOptions(spec), self._warnings)

    def run(
        self, runner: Runner, names: Collection[tuple[str, str]]
    ) -> tuple[AutopyramidResult, AutolabelResult]:
        """Bring both steps up to date on the docsets with these datasets and names."""
        with runner.database.read() as connection:
            chosen = [each for each in select_docsets(connection) if each[:2] in names]
            for reads in (self._making.languages, self._labelling.languages):
                chosen = readable(
                    connection, chosen, "--autolabel", reads, runner.warnings, USE_ORACLE
                )
            ready, kept = open_and_kept(connection, chosen)
            able = needs.PYRAMID.holders(connection).union(each.id for each in ready)
            sources = having(connection, chosen, needs.DOCUMENTS)
            # `build` asks no server, so it could only put a worse pyramid in such a one's place.
            own = [
                d for d in ready if f"|units:{MARK}" not in (generated_by(connection, d.id) or "")
            ]
            # Another pyramid would leave people's verdicts without their SCUs.
            judged = set(connection.scalars(select(db.verdict.c.docset_id).distinct()))
            own = [each for each in own if each.id not in judged]
        if without_pyramid := [each.docset for each in sources if each.id not in able]:
            runner.warnings.append(
                f"no references or SCUs for {first_few(without_pyramid)}, so no labels"
            )
        making, labelling = self._making, self._labelling
        labelling.announce(runner, [each for each in sources if each.id in able])
        unchanged = len(making.make(runner, own)) + len(ready) - len(own)
        runner.warnings += (each for each in self._warnings if each not in labelling.warnings)
        counts = making.made, unchanged, len(kept), making.scus
        made = AutopyramidResult(
            *counts, [], making.signature, list(runner.warnings), making.refused
        )
        return made, labelling.label(runner, sources)
