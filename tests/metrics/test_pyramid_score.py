from corpusdb.metrics.pyramid import PyramidScore, score_annotation
from corpusdb.records import SCU, Annotation, Contributor, Pyramid


def score(weights, found, references=4):
    def contributor(uid):
        return Contributor(uid, "", None, ())

    scus = (SCU(uid, "", None, (contributor(uid),) * n) for uid, n in enumerate(weights, 1))
    pyramid = Pyramid("", (), references, tuple(scus))
    return score_annotation(Annotation(pyramid, "", tuple(map(contributor, found))))


def test_mean_reference_size_rounds_half_up():
    # 10 / 4 = 2.5 gives the three heaviest SCUs, which weigh 9.
    assert score([4, 3, 2, 1], [2]).modified_score == 0.3333


def test_an_exact_tie_rounds_to_even():
    assert score([4] * 7 + [3, 1], [9], references=1).modified_score == 0.0312


def test_a_repeated_scu_counts_once():
    assert score([4, 3, 1], [1, 1, 3]) == PyramidScore(2, 1, 5, 0.7143, None)


def test_the_modified_score_is_not_capped():
    assert score([4, 3, 1], [1, 2, 3]).modified_score == 1.1429


def test_the_original_score_counts_repeats_and_non_matching_content():
    assert score([4, 3, 2, 1], [2, 2, 0]).original_score == 0.3333


def test_an_empty_peer_scores_zero():
    assert score([4, 3], []) == PyramidScore(0, 0, 0, 0.0, None)
