import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from corpusdb import CorpusError, Scorer

SCUS = ["The ferry sank.", {"label": "All passengers were saved.", "weight": 2}, "Fog fell."]
REFERENCES = ["The ferry sank in fog, and all passengers were saved.", "The ferry sank on Monday."]
TEXTS = [
    "  It was cold.<n>  The ferry  sank near Cafe\u0301 Pier. ",
    "All passengers were saved.",
    "",
]


@pytest.fixture(params=["lexical", pytest.param(None, marks=pytest.mark.slow("models or WordNet"))])
def similarity(request):
    if not request.param:
        request.getfixturevalue("pretrained")
    return request.param


@pytest.mark.parametrize(
    "given", [{"scus": SCUS}, {"references": REFERENCES}], ids=["scus", "references"]
)
def test_it_gives_what_score_gives(corpus, similarity, given):
    Path("a.jsonl").write_text(json.dumps({"docset": "a", "peers": TEXTS, **given}))
    corpus.build("a.jsonl")
    if "references" in given:
        corpus.autopyramid(similarity=similarity)
    scorer, rows = Scorer(similarity=similarity), corpus.score(similarity=similarity)
    results = scorer.score_batch(TEXTS, **{name: [given[name]] * 3 for name in given})
    assert [(r.score, r.signature) for r in results] == [(r["score"], r["signature"]) for r in rows]
    assert results == [scorer.score(text, **given) for text in TEXTS]
    assert results[0].score > results[2].score == 0


def test_it_says_what_it_found_by_offsets_in_the_callers_text():
    result = Scorer(similarity="lexical").score(TEXTS[0], scus=SCUS)
    ((uid, label, *_, text, start, end),) = result.scus
    assert (uid, label) == (1, "The ferry sank.")
    assert TEXTS[0][start:end] == text == "The ferry  sank near Cafe\u0301 Pier."
    assert [scu.uid for scu in result.missed] == [2, 3]


@pytest.mark.filterwarnings("ignore:.*WordNet")
def test_rouge_takes_one_reference_as_a_string():
    assert float(Scorer("rouge-1").score("The ferry", references="The ferry sank today")) == 0.5


@pytest.mark.parametrize(
    ("texts", "given", "message"),
    [
        (["a"], {}, "give scus or references"),
        (["a"], {"scus": ["The ferry sank."]}, "scus is 'The ferry sank.'; give a list"),
        (["a"], {"references": ["b", "c"]}, "2 entries for 1 texts"),
        ("abc", {"references": "abc"}, "texts is 'abc'; give a list"),
        ([[1, 2]], {"references": ["b"]}, "give a string"),
    ],
)
def test_a_wrong_call_is_refused(texts, given, message):
    with pytest.raises(CorpusError, match=message):
        Scorer(similarity="lexical").score_batch(texts, **given)


def test_it_may_be_pickled_and_shared_by_threads_and_leaves_no_file(tmp_path):
    scorer, texts = Scorer(similarity="lexical"), [*TEXTS, "\0\ud800 !!", "the " * 500] * 4
    alone = [scorer.score(text, references=REFERENCES) for text in texts]
    copy = pickle.loads(pickle.dumps(scorer))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: copy.score(text, references=REFERENCES), texts)) == alone
    assert list(tmp_path.iterdir()) == []


def test_a_training_loop_and_the_scorer_leave_each_other_alone(pretrained):
    import torch

    from corpusdb.text.models import entailment

    alone = Scorer().score(TEXTS[0], scus=SCUS)
    entailment._load.cache_clear()
    state, threads = torch.get_rng_state(), torch.get_num_threads()
    with torch.autocast("cpu", torch.bfloat16):
        assert [Scorer().score(TEXTS[0], scus=SCUS) for _ in range(2)] == [alone] * 2
    assert torch.equal(torch.get_rng_state(), state) and torch.get_num_threads() == threads
    assert torch.is_grad_enabled() and entailment._load.cache_info().misses == 1


def test_the_manuals_reward_and_compute_metrics_tell_a_good_summary_from_a_bad(pretrained):
    from transformers import AutoTokenizer, EvalPrediction

    page = (Path(__file__).parents[1] / "docs/python.md").read_text()
    exec(page.rpartition("```python")[2].partition("```")[0], example := {})
    texts, reference = [REFERENCES[0], "Cats purr."], [REFERENCES[0]] * 2
    good, bad = example["reward"](texts, reference=reference, prompts=["", ""])
    tokenizer = AutoTokenizer.from_pretrained(pretrained[1][0].parent)
    ids = (
        tokenizer(each, padding=True, return_tensors="np").input_ids for each in (texts, reference)
    )
    output = EvalPrediction(*(each - 100 * (each == 0) for each in ids))
    assert example["metrics_for"](tokenizer)(output) == {"auto": (good + bad) / 2}
    assert good > 0.8 > 0.2 > bad
