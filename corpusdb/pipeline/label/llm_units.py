"""Asks a chat model for the facts in each reference, for `autopyramid --llm`, and stores them."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection, delete, literal, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.judges.server import Server
from corpusdb.pipeline.docset.selection import StoredDocset, first_few
from corpusdb.pipeline.engine.asking import ask_all
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.text.facts.written import PROMPT, without_thoughts, write_units
from corpusdb.text.words import LETTER

MARK = "llm-"
"""In a signature, this prefix shows that a chat model wrote the units."""


class WrittenUnits:
    """The units that one model wrote. Only this process asks, so no worker sees the key."""

    def __init__(self, server: Server) -> None:
        self._chat, self.name = server.chat, f"{MARK}{server.model}@{PROMPT}"

    def load(self, connection: Connection, docset: int) -> dict[str, list[str] | None]:
        """Return the units of each of a docset's references by its text, or None if it has none."""
        is_own = (db.model_reply.c.summary_id == db.summary.c.id) & (
            db.model_reply.c.writer == self.name
        )
        query = select(db.summary.c.text, db.model_reply.c.units).outerjoin(db.model_reply, is_own)
        query = query.where(db.summary.c.docset_id == docset, db.summary.c.role == "reference")
        found: dict[str, list[str] | None] = {}
        for text, units in connection.execute(query.order_by(db.summary.c.id)):
            own = without_thoughts(json.loads(units or "[]"), text)
            found[text] = found.get(text) or own or (None if LETTER.search(text) else [])
        return found

    def ask(self, runner: Runner, docsets: Sequence[StoredDocset]) -> None:
        """Get and store the units that are missing. Warn of replies that cannot be used."""
        missing = defaultdict[str, list[StoredDocset]](list)
        with runner.database.read() as connection:
            for docset in docsets:
                for text, units in self.load(connection, docset.id).items():
                    if units is None:
                        missing[text].append(docset)
        failed = ask_all(
            list(missing),
            partial(write_units, self._chat),
            lambda text, units: self._store(runner, missing[text], text, units),
            runner.workers.count,
            runner.progress,
        )
        unusable = defaultdict[str, set[str]](set)
        for text, why in failed.items():
            unusable[why].update(each.docset for each in missing[text])
        faults = [f"no units for {first_few(sorted(n))}, as {why}" for why, n in unusable.items()]
        remedy = "run this again, or name another --llm-model"
        if faults and not self._has_any(runner, docsets):
            raise CorpusError(f"{faults[0]}; {remedy}")
        runner.warnings += (f"{fault}; {remedy}" for fault in faults)

    def _has_any(self, runner: Runner, docsets: Sequence[StoredDocset]) -> bool:
        with runner.database.read() as connection:
            return any(None not in self.load(connection, each.id).values() for each in docsets)

    def _store(
        self, runner: Runner, docsets: Sequence[StoredDocset], text: str, units: list[str]
    ) -> None:
        rows = select(db.summary.c.id, literal(self.name), literal(json.dumps(units)))
        rows = rows.where(db.summary.c.role == "reference", db.summary.c.text == text)
        with runner.database.write() as connection:
            for docset in docsets:
                own = rows.where(db.summary.c.docset_id == docset.id)
                # A stored reply may have been all reasoning.
                stale = db.model_reply.c.summary_id.in_(own.with_only_columns(db.summary.c.id))
                connection.execute(delete(db.model_reply).filter_by(writer=self.name).where(stale))
                connection.execute(
                    db.model_reply.insert().from_select(db.model_reply.c.keys(), own)
                )
