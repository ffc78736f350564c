"""The automatic metrics against people and the real PEAK, on the licensed data."""

import shutil

import numpy as np
import pytest
from scipy.stats import spearmanr

from benchmarks import peak, shared
from benchmarks.agreement import DUC_2007, mean_pearson
from corpusdb import Corpus
from corpusdb.text.similarity import load_similarity
from tests.floods import rows

pytestmark = pytest.mark.usefixtures("licensed_data")


def test_auto_beats_rouge_2_on_duc_2007(duc_file, wordnet, pretrained):
    corpus = Corpus(shutil.copy(duc_file, "duc.db"))
    auto, rouge = (
        mean_pearson(corpus, corpus.score(dataset=DUC_2007, jobs=2, **options), DUC_2007)
        # The entailment model would take minutes here; `benchmarks.judges` measures it.
        for options in ({"entailment": False}, {"metric": "rouge-2"})
    )
    assert auto >= rouge + 0.15 > 0.6


def test_the_real_clausie_files_and_matrix_serve_every_source_sentence(corpus, base_install):
    assert corpus.build(shared.D0903).ingest.skipped == 0
    assert rows(corpus, "SELECT count(*) FROM imported_similarity") == [(56 * 953,)]
    with open("all.txt", "w") as stream:
        stream.write("\n".join(text for (text,) in rows(corpus, "SELECT text FROM document_text")))
    assert corpus.score("all.txt", docset="D0903-A", metric="ap")[0]["score"] == 1
    assert rows(corpus, "SELECT DISTINCT kind FROM passage_proposition") == [("imported",)]


def test_most_of_our_propositions_are_near_clausie_s(spacy_model):
    agreement = peak.clausie_agreement(list(peak.clausie_lines()))
    assert min(agreement["nearly the same words"]) > 0.65


def test_adw_ranks_pairs_much_as_the_real_one(wordnet, spacy_model):
    matrix = peak.real_matrix()
    texts = [p.text for p in matrix.columns[1::20]], [p.text for p in matrix.rows[1::2]]
    real = np.array(matrix.values).T[1::20, 1::2]
    assert spearmanr(load_similarity("adw").matrix(*texts).ravel(), real.ravel())[0] > 0.55
