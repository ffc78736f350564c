"""A new reader, metric or judge is one class and one line of a table."""

import json
from collections import Counter
from pathlib import Path, PurePath

import pytest

from corpusdb import CorpusError, Scorer
from corpusdb.formats.readers import READERS
from corpusdb.formats.readers.reader import NamedDocset, Reader
from corpusdb.judges import JUDGES
from corpusdb.judges.judge import Judge
from corpusdb.metrics import METRICS
from corpusdb.metrics.metric import Metric
from corpusdb.records import Document, Scored
from tests.floods import BOATS, BRIDGE, FILES, LEVEE, PYRAMID, rows
from tests.invented import pan, pyr, write
from tests.samples import SAMPLES


class WireReader(Reader):
    gives = Document

    @staticmethod
    def claims_content(start):
        return start.text.startswith("WIRE\n")

    @staticmethod
    def named_docset(location):
        return NamedDocset(location.parts[-2])

    def read(self, source):
        return [Document(PurePath(source.name).stem, None, None, source.text()[5:])]


class BoatMetric(Metric):
    needs = "references"

    def scorer(self, docset):
        return lambda summaries: [Scored(min(text.count("boats"), 1)) for text in summaries]


class LastWordJudge(Judge):
    def support(self, texts, claims):
        wanted = [claim.split()[-1].strip(".") for claim in claims.texts]
        return [[0.99 if word in text else 0.01 for word in wanted] for text in texts]


def test_a_new_judge_needs_no_coefficients_to_score_link_and_group(corpus, run, monkeypatch):
    monkeypatch.setitem(JUDGES, "last-word", f"{__name__}:LastWordJudge")
    scus, text = ["Nobody mentioned boats", "The river saw a comet"], f"{LEVEE} {BOATS}"
    lines = (
        {"docset": "a", "documents": [text], "scus": scus, "peers": [text, ""]},
        {"docset": "b", "references": ["Ann hired the boats.", "Ann sold boats."]},
    )
    corpus.build(write(Path("in"), {"a.jsonl": "\n".join(map(json.dumps, lines))}))
    assert [row["score"] for row in corpus.score(judge="last-word")] == [0.5, 0]
    (found,) = corpus.score(judge="last-word", explain=True)
    assert (found["scu_uid"], found["text"]) == (1, BOATS)
    assert found["signature"].startswith("auto|judge:last-word|")
    result = Scorer(judge="last-word").score(text, scus=scus)
    assert (result.score, result.signature) == (0.5, found["signature"])

    assert run("autolabel", "--judge", "last-word").exit_code == 0
    assert rows(corpus, "SELECT scu_uid, text FROM sentence_scu_auto") == [(1, BOATS)]
    corpus.autopyramid(judge="last-word", parse=False)
    assert rows(corpus, "SELECT weight FROM scu_weight WHERE docset = 'b'") == [(2,)]
    with pytest.raises(CorpusError, match="--judge last-word takes no --model"):
        corpus.score(judge="last-word", model="mine.json")


def test_a_new_reader_is_stored_skipped_and_replaced_like_any(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("corpusdb.formats.readers.READERS", [WireReader, *READERS])
    folder = write(tmp_path / "in", {"floods/a.wire": f"WIRE\n{LEVEE} {BOATS}"})
    sentences = "SELECT docset, document, text FROM sentence_label ORDER BY position"
    assert corpus.build(folder).ingest.stored == 1
    assert rows(corpus, sentences) == [("floods", "a", LEVEE), ("floods", "a", BOATS)]
    assert corpus.build(folder).ingest.unchanged == 1
    corpus.build(write(folder, {"floods/a.wire": f"WIRE\n{BRIDGE}"}))
    assert rows(corpus, sentences) == [("floods", "a", BRIDGE)]


def test_a_new_metric_scores_and_is_searched_by(built, monkeypatch):
    monkeypatch.setitem(METRICS, "boats", f"{__name__}:BoatMetric")
    scores = {row["summary"]: row["score"] for row in built.score(metric="boats")}
    assert scores == {"1": 1, "2": 0, "9": 0}
    assert rows(built, "SELECT sum(score) FROM summary_metric WHERE metric = 'boats'") == [(1,)]
    (best,) = built.oracle(metric="boats", words=12)
    assert (best["text"], best["score"]) == (BOATS, 1)
    assert built.generate(metric="boats", similarity="lexical", words=12).overall["highest"] == 1


def test_a_file_is_parsed_once(corpus, tmp_path, monkeypatch):
    reads = Counter()

    def counted(read):
        def call(self, source):
            reads[source.file.location.path] += 1
            return read(self, source)

        return call

    for reader in READERS:
        if "read" in vars(reader):
            monkeypatch.setattr(reader, "read", counted(reader.read))
    nameless = {"own/p.pyr": pyr(PYRAMID), "own/x.pan": pan(PYRAMID, BOATS), "own/a.txt": BOATS}
    others = {name: data for name, data in SAMPLES.items() if name not in FILES}
    corpus.build(write(tmp_path / "in", nameless), write(tmp_path / "more", others), ottawa=True)
    assert {str(tmp_path / "in" / name) for name in nameless} <= reads.keys()
    assert set(reads.values()) == {1}
