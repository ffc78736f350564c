import shutil

import numpy as np
import pytest
from scipy import sparse

from corpusdb import CorpusError
from corpusdb.text.similarity import SIMILARITIES, load_similarity
from corpusdb.text.walks import Walks
from corpusdb.text.wordnet import WordNet

ROWS = ["the doctor bought a car", "a volcano erupted", "", "the bank lent money"]
COLUMNS = ["a physician purchased an automobile", "the doctor bought a car", "doctors buy boats"]


_SLOW = pytest.mark.slow("models or WordNet")


@pytest.fixture(
    params=[pytest.param(s, marks=() if s == "lexical" else _SLOW) for s in SIMILARITIES]
)
def similarity(request):
    needs = {"adw": ["wordnet", "spacy_model"], "embedding": ["pretrained"]}
    for fixture in needs.get(request.param, []):
        request.getfixturevalue(fixture)
    return load_similarity(request.param)


def test_a_copy_scores_one_and_a_related_text_beats_an_unrelated_one(similarity):
    values = similarity.matrix(ROWS, COLUMNS)
    assert values.shape == (4, 3) and 0 <= values.min() <= values.max() < 1.000001
    assert values[0, 1] == pytest.approx(1, abs=1e-5)
    assert values[0, 2] > values[1, 2] + 0.1
    assert similarity.matrix([], COLUMNS).shape == (0, 3)
    assert similarity.matrix(ROWS, []).shape == (4, 0)


def test_a_pair_scores_the_same_alone_as_among_others(similarity):
    together = similarity.matrix(ROWS, COLUMNS)
    alone = [[similarity.matrix([row], [column])[0, 0] for column in COLUMNS] for row in ROWS]
    assert together == pytest.approx(np.array(alone), abs=1e-9)


@pytest.mark.parametrize("name", ["adw", "embedding"])
def test_a_paraphrase_with_no_word_in_common_is_an_edge(name, wordnet, spacy_model, pretrained):
    values = load_similarity(name).matrix(ROWS[:2], COLUMNS[:1], floor=0.5)
    assert values[0, 0] > 0.6 > values[1, 0]


def test_adw_takes_the_sense_that_the_other_text_calls_for(wordnet, spacy_model):
    # The commonest sense of "plant" is a factory.
    values = load_similarity("adw").matrix(
        ["the plant"], ["the flora", "industrial plants", "a poem"]
    )
    assert values[0, :2] == pytest.approx([1, 1]) and values[0, 2] < 0.4


def test_the_short_walk_ranks_as_full_pagerank_does():
    links = sparse.random_array((300, 300), density=0.03, rng=1) > 0
    graph = (links + links.T).astype(np.float32).tocsr()
    step = graph.toarray() / graph.sum(axis=0)
    exact = np.linalg.solve(np.eye(300) - 0.85 * step, 0.15 * np.eye(300)[:, 7])
    assert Walks(graph).signatures([7]).toarray()[0] == pytest.approx(exact, abs=0.002)


def test_a_damaged_wordnet_is_named(wordnet, tmp_path):
    shutil.copytree(wordnet, tmp_path / "dict", ignore=shutil.ignore_patterns("data.*"))
    with pytest.raises(CorpusError, match=r"data\.adj: No such file.*apt install"):
        WordNet(tmp_path / "dict")


def test_the_embedding_model_loads_from_a_folder(pretrained, tmp_path, monkeypatch):
    expected, folder = load_similarity("embedding").matrix(ROWS, COLUMNS), tmp_path / "mine"
    folder.mkdir()
    monkeypatch.setenv("CORPUSDB_EMBEDDING_MODEL", str(folder))
    with pytest.raises(CorpusError, match=r"has no tokenizer\.json; fill it with `hf download"):
        load_similarity("embedding")
    for file in pretrained[0]:
        (folder / file.name).write_bytes(file.read_bytes()[:100])
    with pytest.raises(CorpusError, match="mine: does not load"):
        load_similarity("embedding")
    for file in pretrained[0]:
        shutil.copy(file, folder / file.name)
    assert (load_similarity("embedding").matrix(ROWS, COLUMNS) == expected).all()
