import json
import random
from itertools import permutations
from pathlib import Path

import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.metrics.peak import Node, peak_score
from corpusdb.pipeline.score.comparing import CompareStep
from corpusdb.pipeline.score.score import ScoreStep
from tests import floods
from tests.floods import dump, rows
from tests.invented import pyr, pyramid, write

LEXICAL = {"similarity": "lexical"}
AUTOMATIC = ("ap", "auto", "rouge-2")


def scores(found):
    return {(row["docset"], row["summary"], row["metric"]): row["score"] for row in found}


def test_the_matching_is_the_heaviest_of_all():
    draw = random.Random(2)
    for _ in range(100):
        weights = {uid: draw.randint(1, 4) for uid in range(4)}
        nodes = [
            Node((0, 1), {u: draw.random() for u in weights}) for _ in range(draw.randint(0, 4))
        ]
        best = max(
            sum(weights[u] for n, u in zip(nodes, order, strict=False) if n.similarities[u] > 0.6)
            for order in permutations(weights)
        )
        assert peak_score(nodes, weights, 0.6).score == best / sum(weights.values())


def test_pyramid_gives_the_stored_annotations_scores(demo):
    official = rows(demo, "SELECT docset, peer, modified_score FROM peer_score")
    assert scores(demo.score(metric="pyramid")) == {(d, p, "pyramid"): s for d, p, s in official}


def test_pyramid_scores_a_file_by_its_annotation_or_else_its_sentences(built, data):
    write(Path(), {"new": f"{floods.MOVED}\n{floods.LEVEE}\nMore words.", "none": floods.WEATHER})
    files = [data / floods.PAN_2, data / "peers/D9901.M.100.A.1", "new", "none"]
    found = built.score(files, metric="pyramid", docset="D9901")
    assert [row["score"] for row in found] == [0.6, 0.6, 1, 0]
    assert ["source:annotation" in row["signature"] for row in found] == [True, True, False, False]
    assert "none for its other text" in found.warnings[0]


def test_rouge_is_the_recall_that_the_rouge_command_gives(demo):
    (text,) = rows(demo, "SELECT text FROM summary_text WHERE docset = 'D9901' AND author = '1'")[0]
    references = "SELECT author, text FROM summary_text WHERE docset = 'D9901' AND role <> 'peer'"
    write(Path(), {"mine": text, **{f"refs/{name}": own for name, own in rows(demo, references)}})
    expected = Corpus.rouge("mine", ref="refs", metric="rouge-2")[0]["recall"]
    assert scores(demo.score(metric="rouge-2"))["D9901", "1", "rouge-2"] == expected > 0


@pytest.mark.parametrize(
    "options",
    [
        {"metric": AUTOMATIC, **LEXICAL},
        {"metric": ["ap", "auto"], "similarity": "embedding"},
        {"metric": "ap"},
    ],
    ids=["lexical", "embedding", "adw"],
)
def test_scores_do_not_depend_on_the_other_files(
    demo, demo_file, options, pretrained, wordnet, spacy_model
):
    peers = rows(
        demo, "SELECT author, text FROM summary_text WHERE docset = 'D9901' AND role = 'peer'"
    )
    files = {f"D9901.M.100.A.{name}": text for name, text in peers} | {"D9901.M.100.A.0": ""}
    write(Path(), files)
    together, alone = demo.score(list(files)[::-1], **options), []
    for name in files:
        demo.file.write_bytes(demo_file.read_bytes())
        alone += demo.score(name, **options)
    assert scores(together) == scores(alone)
    assert list(dict.fromkeys(row["summary"] for row in together)) == list(files)[::-1]
    assert {row["score"] for row in together if row["summary"].endswith("0")} == {0}
    assert len({row["score"] for row in together}) > 2


def test_stored_peers_score_the_same_in_several_processes(demo, demo_file):
    serial = demo.score(metric=AUTOMATIC, **LEXICAL)
    demo.file.write_bytes(demo_file.read_bytes())
    assert demo.score(metric=AUTOMATIC, jobs=2, **LEXICAL) == serial
    assert scores(demo.query("SELECT * FROM summary_metric")) == scores(serial)


def test_what_is_stored_is_not_computed_again(demo, monkeypatch):
    first = demo.score(metric=AUTOMATIC, **LEXICAL)
    before, scoring = dump(demo.file), ScoreStep.compute
    for step in (CompareStep, ScoreStep):
        monkeypatch.setattr(step, "compute", lambda *_: 1 / 0)
    assert demo.score(metric=AUTOMATIC, **LEXICAL) == first
    assert dump(demo.file) == before
    monkeypatch.setattr(ScoreStep, "compute", staticmethod(scoring))
    stricter = scores(demo.score(metric="ap", threshold=0.8, **LEXICAL))
    assert 0 < sum(stricter.values()) < sum(scores(first)[key] for key in stricter)


def test_a_low_threshold_is_not_held_to_the_stored_floor(demo):
    usual, low = (demo.score(metric="ap", threshold=t, **LEXICAL) for t in (0.5, 0.1))
    assert sum(scores(low).values()) > sum(scores(usual).values())


def test_a_file_that_changes_is_scored_again(built):
    for text, expected in ((floods.WEATHER, False), ("The levee gave way.", True)):
        write(Path(), {"mine": text})
        (row,) = built.score("mine", metric="rouge-2", docset="D9901")
        assert (row["score"] > 0) == expected
        assert rows(built, "SELECT summary, role, text FROM summary_metric") == [
            ("mine", "file", text)
        ]


def test_a_new_peer_keeps_the_scores_and_a_new_pyramid_drops_them(built, data):
    count = "SELECT count(*) FROM summary_metric"
    built.score(**LEXICAL)
    built.build(write(data, {"peers/D9901.M.100.A.8": floods.BRIDGE}))
    assert rows(built, count) == [(3,)]
    assert len(built.score(**LEXICAL)) == 4
    built.build(
        write(data, {"D9901-ABC.pyr": pyr(pyramid(floods.REFERENCES, {1: "A levee broke"}))})
    )
    assert rows(built, count) == [(0,)]


def test_scoring_leaves_the_split_and_the_labels_alone(corpus, demo_file):
    lines = ({"docset": f"t{n}", "references": ["A b."], "peers": ["A."]} for n in range(12))
    corpus.build(write(Path("in"), {"a.jsonl": "\n".join(map(json.dumps, lines))}))
    corpus.export("summaries", "before.csv", split="50/50", unjudged=True)
    corpus.score(metric="rouge-1", docset=["t3", "t7", "t9"])
    corpus.export("summaries", "after.csv", split="50/50", unjudged=True)
    assert Path("before.csv").read_text() == Path("after.csv").read_text()


def test_explain_lists_the_scus_and_where_they_are(built, run):
    text = f"{floods.WEATHER}\nThe levee gave way."
    write(Path(), {"mine": text})
    line = ("score", "mine", "--docset", "D9901", "--similarity", "lexical", "--explain")
    (row,) = json.loads(run(*line, "--format", "json").stdout)
    assert (row["scu_uid"], row["weight"], row["text"]) == (1, 3, "The levee gave way.")
    assert text[row["char_start"] : row["char_end"]] == row["text"] and row["confidence"] > 0.5
    assert rows(built, "SELECT scu_uid, text FROM summary_scu_auto") == [(1, row["text"])]
    assert "signature: auto|similarity:lexical" in run(*line).stderr


@pytest.mark.parametrize("similarity", ["lexical", "embedding"])
def test_a_pyramid_of_one_reference_and_one_scu_works(corpus, similarity, pretrained):
    only = pyr(pyramid(["[1:The levee gave way on Monday]."], {1: "The levee gave way"}))
    corpus.build(write(Path("in"), {"D9901.pyr": only}))
    write(Path(), {"good": "The levee gave way.", "bad": floods.WEATHER})
    found = corpus.score(
        "good", "bad", docset="D9901", metric=["ap", "auto"], similarity=similarity
    )
    assert [round(row["score"]) for row in found] == [1, 1, 0, 0]


def test_a_base_install_runs_every_command(demo, run, base_install):
    for line in ("score --metric ap --similarity lexical", "score", "autolabel", "fit --to a.json"):
        result = run(*line.split())
        assert result.exit_code == 0 and 'pip install ".[' in result.stderr, line


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("score --metric ap", "apt install wordnet-base"),
        ("score --metric ap --similarity embedding", 'pip install ".[embedding]"'),
        ("autolabel --entailment", 'pip install ".[embedding]"'),
    ],
)
def test_a_missing_part_names_the_command_that_installs_it(demo, run, base_install, line, remedy):
    result = run(*line.split())
    assert result.exit_code == 1 and remedy in result.stderr and result.stdout == ""


def test_a_missing_spacy_model_names_its_download(demo, run, wordnet, spacy_model, monkeypatch):
    monkeypatch.setenv("CORPUSDB_SPACY_MODEL", "absent")
    result = run("score", "--metric", "ap")
    assert result.exit_code == 1 and "python -m spacy download" in result.stderr


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        (["mine"], {}, "mine: its name does not give its docset"),
        (["D9977.M.100.A.1"], {}, "has no docset D9977"),
        (["mine"], {"docset": "D9902"}, "D9902 has no pyramid.*autopyramid"),
        ([], {"docset": "D9902", "metric": "rouge-1"}, "has both peers and references"),
        ([], {"metric": "bleu"}, "no metric is named 'bleu'"),
        ([], {"threshold": 0.5}, "--threshold is for --metric ap"),
        ([], {"metric": "ap", "threshold": 60}, "from 0 to 1"),
        ([], {"similarity": "adw"}, "no judge is named 'adw'"),
        ([], {"model": "mine"}, "mine: is not a whole file of coefficients"),
    ],
)
def test_bad_requests_get_a_cause_and_a_remedy(corpus, data, files, options, message):
    corpus.build(write(data, {"models/D9902.M.100.A.A": "Another topic."}))
    write(Path(), {"mine": "Text.", "D9977.M.100.A.1": "Text."})
    with pytest.raises(CorpusError, match=message):
        corpus.score(files, **options)
