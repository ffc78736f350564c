import json
from pathlib import Path

import numpy as np
import pytest

from corpusdb import Corpus, CorpusError, Scorer
from corpusdb.judges import JUDGES
from corpusdb.judges.judge import Judge
from tests.floods import rows
from tests.invented import write

SENTENCES = [
    "A ferry sank off the port of Ely on Monday after it struck a rock.",
    "The weather had been calm all week.",
    "Fishing boats rescued all 40 passengers within an hour.",
    "The harbour master, Ines Varga, praised the crews.",
    "Ticket prices went up last year.",
]
ARTICLE = " ".join(SENTENCES)
FUSED = "Fishing boats rescued all 40 passengers after a ferry sank off Ely."
INVENTED = "A famous violinist gave a concert in Vienna."
WRONG = "Fishing boats rescued all 75 passengers within an hour."
REFERENCE = "A ferry sank off Ely. Fishing boats rescued all passengers."


class Literal(Judge):
    """Supports a claim if the text has all its words."""

    def support(self, texts, claims):
        def words(text):
            return set(text.lower().replace(".", "").split())

        return np.array([[float(words(c) <= words(t)) for c in claims.texts] for t in texts])


@pytest.fixture(autouse=True)
def _literal(monkeypatch):
    monkeypatch.setitem(JUDGES, "literal", f"{__name__}:Literal")


def build(corpus, **fields):
    line = {"docset": "ferry", "documents": [ARTICLE], "references": [REFERENCE], **fields}
    corpus.build(write(Path("in"), {"a.jsonl": json.dumps(line)}))
    return corpus


def output(text, name="mine.txt"):
    (file := Path(name)).parent.mkdir(exist_ok=True)
    file.write_text(json.dumps({"docset": "ferry", "summary": text}) if "jsonl" in name else text)
    return name


def test_each_claim_is_stored_with_its_sources_and_their_spans(target):
    corpus, summary = build(Corpus(target)), f"Here is a summary:\n- {FUSED}\n- {INVENTED}"
    corpus.trace(output(summary), judge="literal")
    claims = "SELECT position, text, status FROM summary_claim ORDER BY position"
    assert rows(corpus, claims) == [(0, FUSED, "supported"), (1, INVENTED, "unsupported")]
    links = rows(
        corpus,
        "SELECT position, source_position, span_start, span_end FROM claim_source"
        " WHERE is_link = 1 ORDER BY source_position",
    )
    assert [link[:2] for link in links] == [(0, 0), (0, 2)]
    assert [ARTICLE[start:end] for *_, start, end in links][1] == SENTENCES[2]
    assert not any(row["faults"] for row in corpus.check())


def test_the_lexical_judge_finds_sources_and_says_nothing_of_support(corpus, run):
    build(corpus, peers=[FUSED])
    traced = corpus.trace(judge="lexical")
    assert {row["role"] for row in traced} == {"peer", "reference"}
    assert {(row["support"], row["status"], row["is_link"]) for row in traced} == {(None, None, 1)}
    refused = run("score", "--metric", "support", "--judge", "lexical")
    assert refused.exit_code == 1 and "[embedding]" in refused.stderr


def test_one_summary_is_printed_to_be_read(corpus, run):
    build(corpus)
    shown = run("trace", output(f"{FUSED} {INVENTED}"), "--judge", "literal").stdout
    first, second = shown.split("2. ")
    assert SENTENCES[0] in first and " supported" in first
    assert "unsupported" in second and "no source" in second


def test_scorer_and_score_agree_with_trace(corpus):
    summary = f"  {FUSED}\n\n{INVENTED}"
    traced = Scorer(judge="literal").trace(summary, documents=[ARTICLE])
    assert [summary[c.char_start : c.char_end] for c in traced.claims] == [FUSED, INVENTED]
    assert {s.text for s in traced.claims[0].sources if s.is_link} == {SENTENCES[0], SENTENCES[2]}
    (row,) = build(corpus, peers=[summary]).score(metric="support", judge="literal")
    alone = Scorer("support", judge="literal").score(summary, documents=ARTICLE)
    assert row["score"] == traced.support == alone.score == 0.5


def test_a_claim_is_traced_alike_in_any_company_and_among_many_documents(monkeypatch):
    documents = [f"Shop {n} sold bread at noon. Its owner was glad." for n in range(300)]
    documents.insert(200, ARTICLE)
    (alone,) = Scorer(judge="lexical").trace(FUSED, documents=documents).claims
    monkeypatch.setattr("corpusdb.labelling.coverage._MOST_CELLS", 9_000)
    among = Scorer(judge="lexical").trace(f"{INVENTED} {WRONG} {FUSED}", documents=documents)
    assert among.claims[2].sources == alone.sources
    assert {each.text for each in alone.sources if each.is_link} == {SENTENCES[0], SENTENCES[2]}


def test_a_trace_goes_when_its_documents_change(corpus):
    build(corpus).trace(output(FUSED), judge="literal")
    build(corpus, documents=[SENTENCES[1]])
    assert rows(corpus, "SELECT * FROM summary_claim") == []
    assert [row["status"] for row in corpus.trace(system="mine", judge="literal")] == [
        "unsupported"
    ]


def test_without_documents_trace_says_so(corpus):
    with pytest.raises(CorpusError, match="ferry: has no documents"):
        build(corpus, documents=[]).trace(judge="lexical")


def test_the_pasted_article_is_not_first(corpus):
    build(corpus, scus=[*SENTENCES[::2][:2], "Ines Varga praised the crews."])
    files = [output(ARTICLE, "pasted.jsonl"), output(FUSED, "short.jsonl")]
    assert corpus.evaluate(files, metric="auto", judge="lexical")[0]["system"] == "pasted"
    ranking = corpus.evaluate(files, judge="lexical")
    assert (ranking[0]["system"], ranking[0]["metric"]) == ("short", "auto-normalized")
    assert {row["metric"] for row in ranking} == {"auto-normalized", "rouge-2-f"}


def test_the_penalty_for_length_is_that_of_rose():
    def score(metric, **given):
        return Scorer(metric, judge="lexical").score(FUSED, scus=[FUSED], **given).score

    assert score("auto-normalized", word_limit=12) == score("auto")
    half = score("auto-normalized", references="A ferry sank off Ely today.")
    assert half == pytest.approx(score("auto") * np.exp(-0.5), abs=1e-6)


def test_rouge_has_precision_and_f_too():
    names = ("rouge-1", "rouge-1-p", "rouge-1-f")
    found = [Scorer(name).score("a b", references="a b c d").score for name in names]
    assert found == pytest.approx([0.5, 1, 2 / 3], abs=1e-5)


def test_unsupported_lists_what_each_system_made_up(corpus):
    build(corpus, scus=[FUSED])
    files = [output(FUSED, "honest.jsonl"), output(f"{FUSED} {INVENTED}", "liar.jsonl")]
    found = corpus.evaluate(files, unsupported=True, judge="literal")
    assert [(row["system"], row["text"]) for row in found] == [("liar", INVENTED)]
    supports = {r["system"]: r["score"] for r in found.ranking if r["metric"] == "support"}
    assert supports == {"honest": 1, "liar": 0.5}


def test_evaluated_systems_are_kept_until_they_are_removed(target):
    corpus = build(Corpus(target), scus=[SENTENCES[2], INVENTED])
    corpus.evaluate(output(SENTENCES[2], "mine.jsonl"), judge="lexical")
    said = "SELECT summary, label_source, is_present FROM summary_scu ORDER BY scu_uid"
    assert rows(corpus, said) == [("mine", "model", 1), ("mine", "model", 0)]
    corpus.build("in", prune=True)
    assert [row["system"] for row in corpus.evaluate(metric="rouge-1")] == ["mine"]
    corpus.remove(file="mine.jsonl")
    assert rows(corpus, said) == []
    assert not any(row["faults"] for row in corpus.check())


def test_a_kept_system_replaces_only_its_own_earlier_self(corpus):
    build(corpus, peers=[{"id": "bart", "text": FUSED}])
    for text in (INVENTED, WRONG):
        corpus.trace(output(text, "bart.txt"), judge="lexical")
    corpus.trace(output(SENTENCES[0], "other/bart.txt"), judge="lexical")
    peers = {r["summary"]: r["text"] for r in corpus.trace(judge="lexical") if r["role"] == "peer"}
    assert peers == {"bart": FUSED, "bart~2": WRONG, "bart~3": SENTENCES[0]}


@pytest.mark.parametrize("judge", ["embedding", "entailment"])
def test_the_models_tell_true_claims_from_wrong_and_invented_ones(pretrained, judge):
    summary = f"{SENTENCES[3]} {FUSED} {WRONG} {INVENTED}"
    claims = Scorer(judge=judge).trace(summary, documents=ARTICLE).claims
    assert [c.status for c in claims] == ["supported", "supported", "contradicted", "unsupported"]
    assert not any(each.is_link for each in claims[3].sources)


def test_the_demo_shows_a_claim_that_is_in_no_document(run):
    *true, invented = run("demo").stdout.split("traced by a model:")[1].split("\n\n")[1:4]
    assert all("source (" in each for each in true) and "no source" in invented
