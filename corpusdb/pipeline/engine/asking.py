"""Sends a step's requests to a chat server, a few at a time, and keeps each reply as it comes."""

import logging
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import select

from corpusdb.db import schema as db
from corpusdb.db.batch import chunks
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.judges.server import Pair, Server, prompt_for
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.engine.workers import Progress
from corpusdb.text.models.chat import UnusableReplyError

Request = TypeVar("Request", bound=Hashable)
Reply = TypeVar("Reply")
_MOST_UNUSABLE = 20
"""After this many unusable replies in a row, the model is at fault, so the step stops."""
_BYTES_A_TOKEN, _TOKENS_A_VERDICT = 4, 7


class StoredVerdicts:
    """The chat judge's answers, cached in a corpus. They hold no text, and outlive the docsets."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, digests: Collection[str]) -> dict[str, str]:
        with self._database.read() as connection:
            queries = (
                select(db.chat_verdict).where(db.chat_verdict.c.digest.in_(some))
                for some in chunks(digests)
            )
            return {r.digest: r.verdict for query in queries for r in connection.execute(query)}

    def keep(self, verdicts: Mapping[str, str]) -> None:
        with self._database.write() as connection:
            # Another command may have asked the same meanwhile.
            own = select(db.chat_verdict.c.digest).where(db.chat_verdict.c.digest.in_(verdicts))
            if new := verdicts.keys() - set(connection.scalars(own)):
                rows = [{"digest": digest, "verdict": verdicts[digest]} for digest in sorted(new)]
                connection.execute(db.chat_verdict.insert(), rows)


def ask_all(
    requests: Sequence[Request],
    ask: Callable[[Request], Reply],
    keep: Callable[[Request, Reply], None],
    jobs: int,
    progress: Progress,
) -> dict[Request, str]:
    """Send each request with `ask`, `jobs` at a time, and pass each reply to `keep`.

    Return the reason for each request whose reply could not be used.
    """
    unusable, in_a_row = dict[Request, str](), 0
    with ThreadPoolExecutor(jobs) as pool:
        for low in range(0, len(requests), jobs):
            progress("Asking the server", low, len(requests))
            asked = {each: pool.submit(ask, each) for each in requests[low : low + jobs]}
            # Failures come last, so that no reply is lost.
            for each in sorted(asked, key=lambda each: bool(asked[each].exception())):
                try:
                    keep(each, asked[each].result())
                    in_a_row = 0
                except UnusableReplyError as error:
                    unusable[each], in_a_row = str(error), in_a_row + 1
            if in_a_row >= _MOST_UNUSABLE:
                raise CorpusError(
                    f"stopped after {in_a_row} replies of no use, as {[*unusable.values()][-1]};"
                    " run this again, or name another --llm-model"
                )
    progress("Asking the server", len(requests), len(requests))
    return unusable


def ask_ahead(
    server: Server, work: Mapping[StoredDocset, Callable[[], Any]], jobs: int, progress: Progress
) -> dict[StoredDocset, str]:
    """Get and store all the answers that some docsets' work will need from the server.

    The work is first done with no server, to learn the requests and to tell the user their size.
    Return the reason for each docset that still lacks an answer.
    """
    owners, requests = dict[Pair, set[StoredDocset]](), list[tuple[Pair, ...]]()

    def plan(docset: StoredDocset, pairs: list[Pair]) -> None:
        if new := tuple(pair for pair in pairs if pair not in owners):
            requests.append(new)
        for pair in pairs:
            owners.setdefault(pair, set()).add(docset)

    try:
        for docset, compute in work.items():
            server.planner = partial(plan, docset)
            compute()
    finally:
        server.planner = None
    if requests:
        size = sum(len(prompt_for(each).encode()) for each in requests) // _BYTES_A_TOKEN
        logging.getLogger("corpusdb").warning(
            "sending %s to %s, with about %s tokens, and %s in the replies besides any"
            " reasoning. If you stop it, the same command goes on",
            *(
                f"{len(requests):,} request{'s' * (len(requests) > 1)}",
                server.chat.address,
                f"{size:,}",
            ),
            f"{len(owners) * _TOKENS_A_VERDICT:,}",
        )
    unusable = ask_all(
        requests, server.ask, lambda _, said: server.store.keep(said), jobs, progress
    )
    return {d: why for request, why in unusable.items() for pair in request for d in owners[pair]}
