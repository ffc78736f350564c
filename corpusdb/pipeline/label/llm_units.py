"""`autopyramid --llm`: asks for each reference's units once, and keeps them with the reference."""

import json
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import Connection, literal, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.selection import StoredDocset, first_few
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.text.facts.written import PROMPT, write_units
from corpusdb.text.models.chat import Chat, UnusableReplyError
from corpusdb.text.words import LETTER

MARK = "llm-"
"""Starts the name of the units' maker in a signature."""
_MOST_UNUSABLE = 20
"""After so many in a row, the model is the cause, and asking on would only cost."""


class WrittenUnits:
    """The units that one model wrote. Only this process asks, so no worker sees the key."""

    def __init__(self, url: str | None, model: str | None) -> None:
        if not (url and model):
            raise CorpusError("--llm and --llm-model go together; give the server and its model")
        self._chat, self.name = Chat(url, model), f"{MARK}{model}@{PROMPT}"

    def load(self, connection: Connection, docset: int) -> dict[str, list[str] | None]:
        """Return the units of each of a docset's references by its text, or None if it has none."""
        is_own = (db.model_reply.c.summary_id == db.summary.c.id) & (
            db.model_reply.c.writer == self.name
        )
        query = select(db.summary.c.text, db.model_reply.c.units).outerjoin(db.model_reply, is_own)
        query = query.where(db.summary.c.docset_id == docset, db.summary.c.role == "reference")
        found: dict[str, list[str] | None] = {}
        for text, units in connection.execute(query.order_by(db.summary.c.id)):
            own = json.loads(units) if units else None if LETTER.search(text) else []
            found[text] = found.get(text) or own
        return found

    def ask(self, runner: Runner, docsets: Sequence[StoredDocset]) -> None:
        """Get and store the units that are missing. Warn of replies that cannot be used."""
        missing = defaultdict[str, list[StoredDocset]](list)
        with runner.database.read() as connection:
            for docset in docsets:
                for text, units in self.load(connection, docset.id).items():
                    if units is None:
                        missing[text].append(docset)
        texts, jobs, in_a_row = list(missing), runner.workers.count, 0
        unusable = defaultdict[str, set[str]](set)
        with ThreadPoolExecutor(jobs) as pool:
            for low in range(0, len(texts), jobs):
                runner.progress("Asking for units", low, len(texts))
                asked = {
                    t: pool.submit(write_units, self._chat, t) for t in texts[low : low + jobs]
                }
                # Failures come last, so that no reply is lost.
                for text in sorted(asked, key=lambda t: bool(asked[t].exception())):
                    try:
                        self._store(runner, missing[text], text, asked[text].result())
                        in_a_row = 0
                    except UnusableReplyError as error:
                        unusable[str(error)].update(each.docset for each in missing[text])
                        in_a_row += 1
                if in_a_row >= _MOST_UNUSABLE:
                    break
        runner.progress("Asking for units", len(texts), len(texts))
        faults = [f"no units for {first_few(sorted(n))}, as {why}" for why, n in unusable.items()]
        remedy = "run this again, or name another --llm-model"
        if faults and (in_a_row >= _MOST_UNUSABLE or not self._has_any(runner, docsets)):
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
                connection.execute(
                    db.model_reply.insert().from_select(db.model_reply.c.keys(), own)
                )
