import json
from collections import Counter
from pathlib import Path

import pytest

from corpusdb import Corpus, CorpusError
from tests.floods import BOATS, FILES, LEVEE, PAN_1
from tests.invented import document, write


def docset(name, story=None, **fields):
    text = story or f"The council of {name} met again."
    peer = {"text": text, "scus": [{"uid": 1, "text": text}]}
    return {"docset": name, "documents": [text], "scus": ["A fact."], "peers": [peer], **fields}


def build(corpus, lines):
    Path("in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    corpus.build("in.jsonl")
    return corpus


def sides(corpus, what="sentences", **options):
    corpus.export(what, "out.jsonl", **options)
    rows = map(json.loads, Path("out.jsonl").read_text().splitlines())
    pairs = {(row["docset"], row.get("split", row.get("fold"))) for row in rows}
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)


TWENTY = [docset(f"town{n}") for n in range(20)]


def test_labelled_topics_get_the_shares_whatever_else_is_stored(corpus):
    build(corpus, TWENTY + [{"docset": f"bare{n}", "documents": [f"Day {n}."]} for n in range(30)])
    found = sides(corpus, split="80/10/10")
    assert Counter(found.values()) == {"train": 16, "validation": 2, "test": 2}
    assert Counter(sides(corpus, split="0.75/0.25").values()) == {"train": 15, "test": 5}
    assert Counter(sides(corpus, folds=4).values()) == dict.fromkeys(range(4), 5)
    for what in ("pairs", "spans", "summaries", "SELECT docset FROM peer_score"):
        assert sides(corpus, what, split="80/10/10") == found
    assert sides(corpus, split="80/10/10", unjudged=True).items() > found.items()


def test_a_split_follows_the_seed_and_not_the_order_of_ingest(corpus):
    first = sides(build(corpus, TWENTY), split="50/50", seed=1)
    other = Corpus("other.db")
    build(other, TWENTY[10:])
    assert sides(build(other, TWENTY), split="50/50", seed=1) == first
    assert sides(corpus, split="50/50", seed=2) != first


@pytest.mark.parametrize("seed", range(4))
def test_docsets_that_share_a_topic_or_a_document_stay_together(corpus, tmp_path, seed):
    related = [docset("D0799"), docset("D0799-A"), docset("a", topic="t"), docset("b", topic="t")]
    # c and d share nothing, but each shares a story with a docset that has no labels.
    related += [
        docset("c", LEVEE),
        docset("d", BOATS),
        {"docset": "e", "documents": [LEVEE, BOATS]},
    ]
    build(corpus, related + TWENTY[:4])
    # One id, in two versions.
    versions = {
        f"{name}/x": document("VWS20310312.0001", [f"{LEVEE} {name}."])
        for name in ("D9901A", "D9902A")
    }
    corpus.build(
        write(
            tmp_path / "duc", versions | {PAN_1: FILES[PAN_1], "D9902.M.100.A.1.pan": FILES[PAN_1]}
        )
    )
    found = sides(corpus, folds=8, seed=seed)
    for one, other in ("D0799", "D0799-A"), "ab", "cd", ("D9901", "D9902"):
        assert found[one] == found[other]
    assert len(set(found.values())) == 8


def test_few_topics_still_fill_every_side_or_say_why_not(corpus, run):
    assert set(sides(build(corpus, TWENTY[:3]), split="80/10/10").values()) == {
        "train",
        "validation",
        "test",
    }
    result = run("export", "sentences", "--to", "a.csv", "--split", "80/10/10", "--docset", "town0")
    assert "validation and test got no rows" in result.stderr
    with pytest.raises(CorpusError, match="only 3 unrelated topics"):
        sides(corpus, folds=4)


@pytest.mark.parametrize("split", ["80/10", "100", "80/10/5/5", "a/b", "110/-10", ""])
def test_a_bad_split_is_refused(built, split):
    with pytest.raises(CorpusError, match="add up to 100"):
        sides(built, split=split)
