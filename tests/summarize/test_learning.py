"""Features, baselines, the two learners and the measures, on arrays and records."""

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import jensenshannon

from benchmarks.peers import sumy_ratings
from corpusdb.summarize import pi
from corpusdb.summarize.baselines import ICSI, JSGen, LexRank, TfIdf
from corpusdb.summarize.best_features import extra_features
from corpusdb.summarize.evaluation import correlations, paired_p
from corpusdb.summarize.features import (
    SENTENCE_FEATURES,
    Described,
    Overlaps,
    SourceSentence,
    eligible,
    pagerank,
    sentence_features,
    tfidf_vectors,
)
from corpusdb.summarize.nested import MOST_TRIED, make_plan, nested
from corpusdb.summarize.problem import Budget, Search
from corpusdb.summarize.terms import Background, terms_of

NONE = Background(0, {})
SENTENCES = [
    SourceSentence("a", 0, "The river flooded towns.", "River town", ("river flooded towns",)),
    SourceSentence("a", 1, "Boats sailed in 1884.", "River town", ("Boats sailed",)),
    SourceSentence(
        "b", 0, "The river flooded farms.", "", ("river flooded", "river flooded farms")
    ),
]


def test_the_papers_features_by_hand():
    found = sentence_features(SENTENCES, Background(3, dict.fromkeys(terms_of(["river"]), 3)))
    rare = np.log(4) + 1
    assert {name: list(found[name]) for name in SENTENCE_FEATURES[:7]} == {
        "length": [4, 4, 4],
        "sentence_position": [0, 1, 0],
        "title_overlap": pytest.approx([2 / 3, 0, 0]),
        "unigram_frequency": [2.5, 1.5, 2.5],
        "bigram_frequency": [2.5, 1.5, 2.5],
        "unigram_tfidf": pytest.approx([1 + 1.5 * rare, 1.5 * rare, 1 + 1.5 * rare]),
        "bigram_tfidf": pytest.approx([2.5 * rare, 1.5 * rare, 2.5 * rare]),
    }
    assert found["centrality"][0] == pytest.approx(found["centrality"][2])
    assert found["centrality"].sum() == pytest.approx(3)
    assert found["proposition_centrality"].sum() == pytest.approx(4)
    assert list(found["proposition_centrality"].argsort()) == [1, 0, 2]


def test_the_extra_features_by_hand():
    def embed(texts):
        return np.array([[1.0, 0] if "river" in text else [0, 1.0] for text in texts])

    found = extra_features(SENTENCES, "river farms", NONE, embed)
    assert list(found["propositions"]) == [1, 1, 2]
    assert found["proposition_support"] == pytest.approx([2 / 3, 0, 2 / 3 + 4 / 9])
    assert found["proposition_topic"] == pytest.approx([3**-0.5, 0, 2**-0.5 + 2 * 3**-0.5])
    assert found["topic_similarity"] == pytest.approx([6**-0.5, 0, 2 * 6**-0.5])
    assert list(found["digit_share"]) == [0, 0.25, 0]
    assert list(found["embedding_support"]) == list(found["embedding_topic"]) == [1, 0, 1]


def test_pagerank_solves_the_equation_of_the_whole_graph():
    vectors = tfidf_vectors(["red fox", "red hen", "fox hen barn", "barn owl", "red owl owl"], NONE)
    graph = (vectors @ vectors.T).toarray() - np.eye(5)
    walk = (graph / graph.sum(axis=1, keepdims=True)).T
    expected = np.linalg.solve(np.eye(5) - 0.85 * walk, np.full(5, 0.15))
    assert pagerank(vectors) == pytest.approx(expected, abs=1e-4)


def test_overlaps_count_shared_grams_for_each_pair():
    overlaps = Overlaps([sentence.text for sentence in (*SENTENCES, SENTENCES[0])])
    assert list(overlaps.sums((0, 2)).values()) == [2, 2, 1]
    assert list(overlaps.sums((0, 1, 2, 3)).values()) == [7, 7, 4]
    assert overlaps.weighted([1, 10, -100], [0, 2]).tolist() == [[0, -78], [-78, 0]]


def test_the_filter_drops_short_sentences_and_copies_unless_all_are_short():
    long = "One two three four five."
    assert eligible([long, "Too short - by far.", long.upper()]) == [True, False, False]
    assert eligible(["Short one.", "Short two."]) == [True, True]


@pytest.mark.slow("sumy")
@pytest.mark.parametrize(("name", "system"), [("tfidf", TfIdf), ("lexrank", LexRank)])
def test_tfidf_and_lexrank_rate_sentences_as_sumy_does(demo, name, system):
    texts = [row["text"] for row in demo.query("SELECT text FROM sentence_label")]
    ours = system([SourceSentence("a", n, text) for n, text in enumerate(texts)]).ratings
    assert len(set(ours)) > 10
    assert list(ours) == pytest.approx(sumy_ratings(name, texts))


def test_each_baseline_has_its_own_scoring_function():
    assert TfIdf(SENTENCES).score((0, 2)) == 10
    assert ICSI(SENTENCES).score((0, 2)) == 2 + 2 + 1 + 1
    assert LexRank(SENTENCES).score((0, 1)) == sum(LexRank(SENTENCES).ratings[:2])
    divergence = jensenshannon([1, 1, 1, 0, 0, 0, 0], [2, 2, 1, 1, 1, 1, 1], base=2) ** 2
    assert JSGen(SENTENCES).score((0,)) == pytest.approx(-divergence)


@pytest.mark.parametrize("system", [ICSI, JSGen])
def test_icsi_and_js_gen_pass_over_a_sentence_that_repeats_another(system):
    sentences = [*SENTENCES[:2], SourceSentence("b", 0, "So the river flooded.")]
    search = Search(Budget([4, 4, 4], 8), [0, 1, 2], 0, 10)
    assert system(sentences).summarize(search).extract == (0, 1)


TRUTH = np.array([0.2, -0.1, 0.5, 0.3, 0, 0.1, -0.2, 1, 0.7, 0.05, 0.1, -0.4])


def invented_topics(count=5):
    """Each docset has a level of its own, which rises with its features."""
    numbers = np.random.default_rng(0)
    rows = [numbers.random((40, len(TRUTH))) + level for level in range(count)]
    return [[pi.Examples(own, own @ TRUTH + 3 * level**2)] for level, own in enumerate(rows)]


def test_least_squares_finds_weights_of_either_sign_under_the_docsets_levels():
    fitted = list(pi.fit(invented_topics(), make_plan(5, 0)))
    assert [each.held_out for each in fitted] == [None, 0, 1, 2, 3, 4]
    for each in fitted:
        assert each.choice == {"scaling": "centred"}
        assert [each.weights[name] for name in pi.FEATURES] == pytest.approx(TRUTH, abs=1e-6)


def test_a_topics_scores_move_neither_the_weights_nor_the_settings_of_its_own_fold():
    topics = invented_topics()
    before = list(pi.fit(topics, make_plan(5, 0)))
    topics[2] = [topics[2][0]._replace(scores=-1000 * topics[2][0].scores)]
    for one, other in zip(before, pi.fit(topics, make_plan(5, 0)), strict=True):
        assert (one == other) == (one.held_out == 2)


def test_a_trial_sees_neither_its_own_topic_nor_the_held_out_one():
    topics, plan = [{"bits": np.array(2**n)} for n in range(4)], make_plan(4, 0)
    found = {outer: own for outer, *own in nested(topics, lambda n, s: [(n, s["bits"])], plan)}
    assert found[1] == [{"bits": 13}, [(0, 12), (2, 9), (3, 5)]]
    assert found[None] == [{"bits": 15}, [(0, 14), (1, 13), (2, 11), (3, 7)]]
    assert len(make_plan(99, 0).tried) == MOST_TRIED
    assert make_plan(99, 0).tried != make_plan(99, 1).tried


def pi_on_sentences(**weights):
    docset = Described(SENTENCES, sentence_features(SENTENCES, NONE))
    system = pi.PiILP(docset, dict.fromkeys((*pi.FEATURES, "intercept"), 0) | weights)
    return system.summarize(Search(Budget([4, 4, 4], 8), [0, 1, 2], 0, 10))


def test_pi_joins_alike_sentences_or_parts_them_by_the_sign_of_a_pair_weight():
    own = {"length": 1, "title_overlap": 1, "intercept": 2}
    assert pi_on_sentences(**own, trigram_overlap=1)[::3] == ((0, 2), True)
    apart = pi_on_sentences(**own, trigram_overlap=-1)
    assert (apart.extract, apart.value, apart.bound) == ((0, 1), *[pytest.approx(10 + 2 / 3)] * 2)


def test_a_pi_that_rates_every_sentence_below_nothing_still_gives_a_summary():
    assert pi_on_sentences(length=-1)[:4] == ((0, 1), -8, None, False)


def test_past_the_largest_pool_nothing_is_proven(monkeypatch):
    monkeypatch.setattr(pi, "LARGEST_POOL", 2)
    assert pi_on_sentences(length=1)[2:] == (None, False, 1)


def test_correlations_and_the_paired_test():
    guesses, truths = [0.3, 0.1, 0.9, 0.4], [1, 0, 2, 4]
    ndcg = (2 + 4 / np.log2(3) + 1 / 2) / (4 + 2 / np.log2(3) + 1 / 2)
    assert correlations(guesses, truths) == pytest.approx(
        {"pearson": stats.pearsonr(guesses, truths)[0], "spearman": 0.8, "ndcg": ndcg}
    )
    assert correlations(guesses, [1] * 4) == correlations([], []) == {}
    assert correlations([1] * 4, truths)["pearson"] == 0
    assert paired_p(guesses, truths) == pytest.approx(stats.ttest_rel(guesses, truths).pvalue)
    assert (paired_p([1], [2]), paired_p(truths, truths)) == (None, 1)
