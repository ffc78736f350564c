import json
from pathlib import Path

import pytest

from benchmarks.people import docset_correlations, people_of
from benchmarks.shared import DUC
from corpusdb import Corpus, CorpusError
from corpusdb.judges.regression.coefficient_file import read_coefficients
from corpusdb.judges.regression.examples import Annotated, Examples
from corpusdb.records import Precedent, TargetPyramid, TargetSCU
from tests.floods import LEVEE, MOVED, PAN_1, PAN_2, WEATHER, change, rows

LEXICAL = {"similarity": "lexical"}
SCUS = ["The ferry sank", "The captain blamed fog"]
WRECK, FOG = "The vessel foundered off the pier.", "The captain ignored a fog warning."
OTHERS = ["Gulls circled overhead.", "Rain fell all night long.", "Shops closed very early."]
MINE = f"{WRECK} {FOG} Nobody has answered for it so far."


def peer(name, text, *uids, spans=True):
    scus = [{"uid": uid, "text": "vessel foundered"} if spans else uid for uid in uids]
    return {"id": name, "text": text, "scus": scus}


def precedents(spans=True):
    return [peer(f"p{n}", f"{WRECK} {FOG} {t}", 1, spans=spans) for n, t in enumerate(OTHERS)]


def build(corpus, peers):
    Path("in.jsonl").write_text(json.dumps({"docset": "ferry", "scus": SCUS, "peers": peers}))
    corpus.build("in.jsonl")
    return corpus


def mine(corpus, text=MINE, **options):
    Path("mine.txt").write_text(text)
    return corpus.score("mine.txt", docset="ferry", **(LEXICAL | options))


def test_people_s_verdicts_on_like_words_decide_and_are_shown(corpus):
    build(corpus, precedents())
    (found,) = mine(corpus, explain=True)
    assert (found["scu_uid"], found["text"], found["precedent"]) == (1, WRECK, "vessel foundered")
    assert found["precedent_peer"] == "p0" and "|precedents:yes|" in found["signature"]
    (found,) = mine(corpus, explain=True, precedents=False)
    assert (found["scu_uid"], found["precedent"]) == (2, None)
    assert "|precedents:no|" in found["signature"]


def test_labels_without_spans_are_no_precedents(corpus):
    build(corpus, [*precedents(spans=False), peer("none", FOG)])
    found = mine(corpus, precedents=True)
    assert found[0]["score"] == mine(corpus, precedents=False)[0]["score"]
    assert "|precedents:none|" in found[0]["signature"] and "no precedents" in found.warnings[0]


def test_a_precedent_does_not_vouch_for_its_own_denial(corpus):
    sank = {"uid": 1, "text": "ferry sank"}
    build(corpus, [{"text": f"The ferry sank. {text}", "scus": [sank]} for text in OTHERS])
    assert mine(corpus, "The ferry sank.")[0]["score"] > 0.4
    assert mine(corpus, "The ferry never sank.")[0]["score"] < 0.1


@pytest.mark.parametrize("options", [LEXICAL, {"entailment": True}], ids=str)
def test_a_peer_s_own_annotation_is_never_evidence_for_it(tmp_path, pretrained, options):
    def scores(name, own):
        corpus = build(Corpus(tmp_path / f"{name}.db"), [*precedents(), own])
        # A copy in other spacing and case, and with a slip, is still that peer.
        copy = mine(corpus, MINE.upper().replace(" SO", "\n O"), **{"similarity": None} | options)
        return {row["summary"]: row["score"] for row in (*corpus.score(**options), *copy)}

    has, lacks = scores("has", peer("own", MINE, 1)), scores("lacks", peer("own", MINE))
    unjudged = scores("unjudged", {"id": "own", "text": MINE})
    assert has["own"] == lacks["own"] == unjudged["own"]
    assert has["mine.txt"] == lacks["mine.txt"] == unjudged["mine.txt"]
    assert has["p0"] > lacks["p0"]


def test_nor_is_its_annotation_of_a_text_that_the_annotator_changed(built):
    def scores():
        return {row["summary"]: row["score"] for row in built.score(**LEXICAL)}

    change(built.file, "UPDATE annotation SET text = text || ' And much more that it never had.'")
    before = scores()
    change(
        built.file,
        "PRAGMA foreign_keys = ON; DELETE FROM run; DELETE FROM annotation WHERE peer = '1'",
    )
    after = scores()
    assert after["1"] == before["1"] and after["2"] != before["2"]


def test_nor_is_it_in_fitting():
    def columns(own):
        texts = [f"{WRECK} {text}" for text in (*OTHERS, FOG)]
        found = [{1: [(4, 20)]}] * 3 + [own]
        known = [Precedent(str(n), *each) for n, each in enumerate(zip(texts, found, strict=True))]
        pyramid = TargetPyramid(tuple(TargetSCU(n, s, 1) for n, s in enumerate(SCUS, 1)), 1)
        examples = Examples(pyramid, [Annotated(*k[1:3], 0) for k in known], "lexical", known)
        by_peer = examples.with_precedents(read_coefficients(None).tiers["lexical"][0])
        return [[[c.tolist() for c in each.columns.values()] for each in its] for its in by_peer]

    one, other = columns({1: [(4, 20)]}), columns({2: [(39, 46)]})
    assert one[-1] == other[-1] and len(one[-1]) == 3 and one[0] != other[0]


def test_stored_scores_go_when_the_precedents_change(corpus, data):
    def score():
        kept = rows(corpus, "SELECT DISTINCT signature LIKE '%precedents:no|%' FROM summary_metric")
        mine = {"docset": "D9901", **LEXICAL}
        corpus.score(data / "mine", precedents=False, **mine)
        return kept, corpus.score(data / "mine", **mine)[0]["score"]

    (data / "mine").write_text(f"{LEVEE} {MOVED} {WEATHER}")
    corpus.ingest(data / "D9901-ABC.pyr")
    found = [score()]
    for file in (PAN_1, PAN_2):
        corpus.ingest(data / file)
        found.append(score())
    corpus.remove(file=data / PAN_2)
    assert [kept for kept, _ in found] == [[], [(1,)], [(1,)]]
    assert len({each for _, each in found}) == 3 and score()[1] == found[1][1]


def test_the_oracle_s_score_is_that_of_score(built, pretrained):
    (best,) = built.oracle(metric="auto", words=25)
    Path("best.txt").write_text(best["text"])
    assert built.score("best.txt", docset="D9901")[0]["score"] == best["score"] > 0


def test_coefficients_that_know_no_precedents_say_so(built):
    old = {"model": Path(__file__).with_name("format_1.json"), **LEXICAL}
    assert "|precedents:no|" in built.score(**old)[0]["signature"]
    with pytest.raises(CorpusError, match="was fitted without precedents"):
        built.score(precedents=True, **old)


def test_they_raise_the_agreement_on_duc_2007(corpus, licensed_data):
    corpus.ingest(DUC[1])
    theirs, found = people_of("DUC 2007", corpus).scores, []
    for wanted in (False, True):
        scores = corpus.score(precedents=wanted, **LEXICAL)
        ours = {(row["docset"], row["summary"]): row["score"] for row in scores}
        found.append(docset_correlations(theirs, ours).mean())
    assert found[0] < 0.8 < 0.855 < found[1]
