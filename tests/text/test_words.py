"""The quick ways to fold, count and match words give what the plain ways give."""

import unicodedata

from hypothesis import example, given
from hypothesis import strategies as st

from corpusdb.judges.regression.features import Features
from corpusdb.records import TargetPyramid, TargetSCU
from corpusdb.text.words import count_words, fold, letters_of, split_words

TEXTS = st.text(
    st.sampled_from("aZ9 _-.\n\xa0\u2019\u2014\xe9\u0130\u4e2d\u0301") | st.characters()
)


@given(TEXTS)
@example("".join(map(chr, range(0x410, 0x450))) + " \u2014 a.")
def test_folding_keeps_offsets_and_only_plain_letters(text):
    plain = "".join(
        unicodedata.normalize("NFD", char.lower())[0] if char.isalnum() else " " for char in text
    )
    assert fold(text) == plain and letters_of(text) == plain.replace(" ", "")


@given(TEXTS)
def test_the_words_that_are_counted_are_those_that_are_split(text):
    assert count_words(text, "en") == len(split_words(text))


def test_runs_of_letters_never_cross_from_one_word_or_sentence_to_the_next():
    features = Features(TargetPyramid((TargetSCU(1, "mill x", 1),), 1), None)
    table = features.of_sentences(["mill x", "mi ll", "mil", "l", "", "mills", "x"])
    shares = table[:, 0, features.names.index("letter_recall")]
    # The label has " mil", "mill", "ill " and " x ".
    assert shares.round(6).tolist() == [1, 0, 0.25, 0, 0, 0.5, 0.25]
