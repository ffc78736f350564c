"""One small invented docset, and ways to look at what was made of it."""

import sqlite3
from collections import defaultdict
from contextlib import closing

from corpusdb.db.views import view_definitions
from tests.invented import document, pan, pyr, pyramid, topic, unmarked

LEVEE = "The river broke through the eastern levee early on Wednesday."
MOVED = "Four thousand residents were moved to schools on higher ground."
BOATS = "Volunteers in fishing boats went from street to street until dusk."
BRIDGE = "The old stone bridge, a landmark since 1884, collapsed shortly after noon."
WEATHER = "Forecasters expect dry weather through the weekend."

REFERENCES = [
    "[1:A levee failed].\n[2:Thousands left home] and [3:a bridge fell].",
    "[1:The levee gave way].\n[2:Residents were evacuated].",
    "[1:Water breached the levee].\n[4:Losses were heavy].",
]
PYRAMID = pyramid(REFERENCES)
PEER_1 = f"The river [1:broke through the eastern levee] early on Wednesday.\n{BOATS}"
PEER_2 = f"[2:{MOVED}]\n[3:The old stone bridge collapsed] shortly after noon."

DOC_1, DOC_2 = "docs/D9901A/VWS20310312.0001", "docs/D9901A/VWS20310313.0002"
PAN_1, PAN_2 = "pans/7.D9901.M.100.A.1.pan", "pans/7.D9901.M.100.A.02.pan"
FILES = {
    DOC_1: document("VWS20310312.0001", [f"{LEVEE} {MOVED}", BOATS], "River Floods Town"),
    DOC_2: document("VWS20310313.0002", [MOVED, BRIDGE, WEATHER]),
    "topics.sgml": topic("D9901A", "Floods", docs=["VWS20310312.0001", "VWS20310313.0002"]),
    "D9901-ABC.pyr": pyr(PYRAMID),
    PAN_1: pan(PYRAMID, PEER_1),
    PAN_2: pan(PYRAMID, PEER_2),
    "models/D9901.M.100.A.A": unmarked(REFERENCES[0]) + "\n",
    "peers/D9901.M.100.A.1": unmarked(PEER_1) + "\n",
    "peers/D9901.M.100.A.9": WEATHER + "\n",
}

VIEWS = (
    *("document_text", "summary_text", "scu_weight", "peer_score", "contributor_source"),
    *("sentence_scu", "sentence_label", "topic_coverage"),
)


def views(corpus):
    """Every view's rows, without the ids that depend on the order of ingest."""
    return {
        view: sorted(
            repr({key: value for key, value in row.items() if not key.endswith("_id")})
            for row in corpus.query(f"SELECT * FROM {view}")
        )
        for view in VIEWS
    }


def by_docset(corpus, without=()):
    """All the views' rows, by view, dataset and docset, without ids or a sum's last bits."""
    found = defaultdict(list)
    for view in view_definitions():
        for row in corpus.query(f"SELECT * FROM {view}"):
            values = [
                round(value, 7) + 0 if isinstance(value, float) else value
                for key, value in row.items()
                if not key.endswith("_id") and key not in without
            ]
            found[view, row["dataset"], row.get("docset")].append(repr(values))
    return {key: sorted(own) for key, own in found.items()}


def change(file, script):
    """As another client would, with no foreign keys. Returns the last statement's rows."""
    with closing(sqlite3.connect(file)) as plain, plain:
        return [plain.execute(sql).fetchall() for sql in script.split(";")][-1]


def rows(corpus, sql):
    return [tuple(row.values()) for row in corpus.query(sql)]


def labels(corpus):
    return dict(rows(corpus, "SELECT text, label FROM sentence_label"))


def dump(file):
    with closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())
