"""Answers the page's questions, and saves its changes. It knows nothing of HTTP."""

import re
from collections.abc import Mapping
from functools import cached_property
from itertools import islice
from typing import Any

from sqlalchemy import Connection, Select, and_, func, select

from corpusdb.db import schema as db
from corpusdb.db.database import Database
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.formats.verdict_tables import Verdict
from corpusdb.metrics.metric import Metric, MetricOptions, make_metric
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows, select_docsets
from corpusdb.pipeline.export.report_data import docset_data
from corpusdb.pipeline.label.correct import record
from corpusdb.pipeline.review import drafts
from corpusdb.pipeline.review.pyramid_edits import edit_pyramid, editable_version
from corpusdb.pipeline.review.queue import queue
from corpusdb.pipeline.review.saving import ConflictError, relabelling
from corpusdb.report.overview import overview
from corpusdb.report.page import live_page

Asked = Mapping[str, Any]
_PAGE_DOCSETS, _SEARCHED_DOCSETS = 200, 20


class Session:
    """One person's review of some docsets. Its methods take turns."""

    def __init__(
        self, database: Database, chosen: Asked, annotator: str, options: MetricOptions
    ) -> None:
        """`chosen` has the names given to --docset and --dataset."""
        self._database, self._chosen = database, chosen
        self._annotator, self._options = annotator, options
        with database.read() as connection:
            self._docsets(connection)

    def page(self) -> str:
        """Return the page, which has the docsets' names and asks for the rest."""
        with self._database.read() as connection:
            names = [docset[:2] for docset in self._docsets(connection)]
        return live_page(names, self._annotator, _PAGE_DOCSETS)

    def overview(self, asked: Asked) -> Row:
        """Return the overview of one page of docsets, as HTML."""
        start = max(int(asked["page"]), 0) * _PAGE_DOCSETS
        with self._database.read() as connection:
            docsets = self._docsets(connection)[start : start + _PAGE_DOCSETS]
            coverage, scores = (
                [row for docset in docsets for row in docset_rows(connection, view, docset, [])]
                for view in ("topic_coverage", "peer_score")
            )
        return {"html": overview(coverage, scores)}

    def search(self, asked: Asked) -> Row:
        """Return the first docsets in which some text has every word of a query."""
        words = re.findall(r"[a-z\d]+", re.sub(r"n['\u2019]t\b", "", asked["q"].lower()))[:20]

        def holding(query: Select[Any], column: Any) -> Select[Any]:
            return query.where(and_(True, *(func.lower(column).contains(word) for word in words)))

        member = db.docset_document.c
        texts = select(member.docset_id).join(
            db.sentence, db.sentence.c.document_id == member.document_id
        )
        searches = (
            holding(select(db.docset.c.id), db.docset.c.name),
            holding(select(db.docset.c.id).join(db.topic), db.topic.c.title),
            holding(select(member.docset_id), member.name),
            holding(select(db.docset_scu.c.docset_id).join(db.scu), db.scu.c.label),
            holding(select(db.summary.c.docset_id), db.summary.c.text),
            holding(texts, db.sentence.c.text),
        )
        with self._database.read() as connection:
            ids = {key for query in searches for key in connection.scalars(query.distinct())}
            found = [docset for docset in self._docsets(connection) if docset.id in ids]
            data = [docset_data(connection, docset) for docset in islice(found, _SEARCHED_DOCSETS)]
        return {"docsets": data, "more": len(found) - len(data)}

    def docset(self, asked: Asked) -> Row:
        """Return a docset as the report has it, with its queue and all that can be edited."""
        with self._database.read() as connection:
            docset = _find(connection, asked)
            return docset_data(connection, docset) | {
                "queue": queue(connection, docset),
                "drafts": drafts.described(connection, docset),
                "version": editable_version(connection, docset),
            }

    def verdict(self, asked: Asked) -> Row:
        """Record a verdict, unless the pair's verdict is no longer the one that was `seen`."""
        fields = ("document", "position", "uid", "label")
        said = (*(asked[name] for name in fields), None, asked.get("note"), asked.get("words"))
        with self._database.write() as connection:
            docset, member = _find(connection, asked), db.docset_document.c
            current = (
                select(db.verdict.c.correction_id)
                .filter_by(docset_id=docset.id, scu_uid=asked["uid"])
                .join(db.sentence)
                .join(db.docset_document, member.document_id == db.sentence.c.document_id)
                .where(
                    member.name == asked["document"], db.sentence.c.position == asked["position"]
                )
            )
            if connection.scalar(current) != asked["seen"]:
                raise ConflictError("This verdict")
            seen = asked["text"], asked["scu_label"]
            verdict = Verdict._make((docset.docset, *docset[:2], *said, *seen, None))
            record(connection, docset, [verdict], self._annotator)
        return {}

    def pyramid(self, asked: Asked) -> Row:
        """Change an SCU of a model-made pyramid."""
        with self._database.read() as connection:
            docset = _find(connection, asked)
        with relabelling(self._database, docset) as connection:
            edit_pyramid(connection, docset, asked, self._annotator)
        return {}

    def draft(self, asked: Asked) -> Row:
        """Begin or change the annotation of a peer."""
        with self._database.read() as connection:
            docset, new = _find(connection, asked), None
            if asked["action"] == "begin":
                given = asked["peer"], asked["text"], self._annotator
                new = drafts.proposed(connection, docset, self._metric, *given)
        with relabelling(self._database, docset) as connection:
            if new:
                drafts.begin(connection, docset, new)
            else:
                drafts.change(connection, docset, asked)
        return {"peer": new.peer} if new else {}

    @cached_property
    def _metric(self) -> Metric:
        return make_metric("auto", self._options, [])

    def _docsets(self, connection: Connection) -> list[StoredDocset]:
        return select_docsets(connection, self._chosen["docsets"], self._chosen["datasets"])


def _find(connection: Connection, asked: Asked) -> StoredDocset:
    names = str(asked["dataset"]), str(asked["docset"])
    query = select(db.docset.c.id).filter_by(name=names[1])
    query = query.join(db.dataset).where(db.dataset.c.name == names[0])
    if not (key := connection.scalar(query)):
        raise CorpusError(f"the corpus no longer has {names[1]}; load the page again")
    return StoredDocset(*names, key)
