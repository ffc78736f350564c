import csv
import json
from pathlib import Path

import numpy as np

from corpusdb.judges.choice import make_judge
from corpusdb.judges.judge import Claims, Judge
from corpusdb.judges.spec import LEXICAL, JudgeSpec
from corpusdb.labelling.linker import Linker, context
from corpusdb.records import TargetPyramid, TargetSCU
from tests.floods import rows
from tests.invented import write

SCU = "The river broke the eastern levee"
PYRAMID = TargetPyramid((TargetSCU(1, SCU, 1, ()),), 1)
FILLER = [f"Shop {number} sold bread at noon." for number in range(20)]


def features(sentences, documents, judged):
    found = context(np.array(judged)[:, None], sentences, documents, PYRAMID)
    return {name: column.ravel() for name, column in found.items()}


def test_a_link_has_the_span_of_its_words_in_views_and_exports(corpus):
    sentence = "While most people slept, the river broke the eastern levee, and nobody was hurt."
    documents = [" ".join([*FILLER[:2], sentence, *FILLER[2:]])]
    line = {"docset": "d", "documents": documents, "scus": [SCU]}
    corpus.build(write(Path("in"), {"a.jsonl": json.dumps(line)}))
    corpus.autolabel(similarity="lexical")
    ((start, end),) = rows(corpus, "SELECT span_start, span_end FROM sentence_scu_auto")
    ((text,),) = rows(corpus, "SELECT text FROM document_text")
    assert text[start:end] == "the river broke the eastern levee"
    spanned = "SELECT DISTINCT is_link FROM sentence_pair_auto WHERE span_end IS NOT NULL"
    assert rows(corpus, spanned) == [(1,)]
    corpus.export("model-labelled", "links.csv")
    (row,) = csv.DictReader(Path("links.csv").read_text("utf-8-sig").splitlines())
    assert (int(row["span_start"]), int(row["span_end"])) == (start, end)


def test_no_context_makes_a_link_of_a_denial():
    sentences = ["The river did not break the eastern levee.", *FILLER]
    linker = Linker(make_judge(LEXICAL, []))
    chances, threshold = linker.link(sentences, [1] * len(sentences), Claims(PYRAMID))
    assert chances.max() < threshold


def test_the_sentence_before_counts_only_in_its_own_document():
    sentences = ["The river rose.", "It broke the eastern levee."]
    together, apart = (features(sentences, each, [0.1, 0.5]) for each in ([1, 1], [1, 2]))
    assert together["before"][1] > 0 == apart["before"][1] == together["before"][0]


def test_the_best_link_speaks_for_sentences_like_it_but_not_for_itself():
    sentences = ["The Ely dyke, a levee, broke.", "The Ely dyke gave way.", *FILLER[:1]]
    best, alike, other = features(sentences, [1, 2, 3], [0.9, 0, 0])["feedback"]
    assert alike > 0.1 and max(best, other) < 1e-9


def test_the_better_judge_reads_only_the_candidates():
    read = []

    class Noting(Judge):
        def support(self, texts, claims):
            read.extend(texts)
            return np.full((len(texts), 1), 0.9)

    sentences = [*FILLER, "The river rose.", "A levee broke.", "The eastern river."]
    Linker(Noting(JudgeSpec(("noting",)))).judged(sentences, Claims(PYRAMID))
    assert read == sentences[-3:]


def test_an_scu_that_no_document_has_gets_no_link():
    linker = Linker(make_judge(LEXICAL, []))
    chances, threshold = linker.link(
        ["Shops by the eastern gate shut.", *FILLER], [1] * 21, Claims(PYRAMID)
    )
    assert 0 < chances.max() < threshold


def test_a_stray_word_in_common_makes_no_link():
    absent = ["Two other boys were hurt near the river", "Right now, shops are still shut by law"]
    sentences = [f"{SCU}.", "We stay two weeks at a time.", "It is still there.", *FILLER[:3]]
    chances, threshold = Linker(make_judge(LEXICAL, [])).link(
        sentences, [1] * 6, Claims.of([SCU, *absent])
    )
    assert (chances.max(axis=0) >= threshold).tolist() == [True, False, False]
