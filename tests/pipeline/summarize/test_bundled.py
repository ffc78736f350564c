import json
import shutil
from pathlib import Path

from corpusdb.pipeline.summarize.bundled import FILE
from corpusdb.resources import SAMPLE
from corpusdb.summarize.best_features import GRAM_TERMS, SENTENCE_TERMS
from corpusdb.summarize.features import SourceSentence
from corpusdb.summarize.ordering import reading_order


def test_a_folder_is_summarized_on_a_base_install_with_no_corpus(corpus, base_install):
    shutil.copytree(SAMPLE / "docs" / "D9901A", "news")
    (row,) = corpus.summarize("news", words=60)
    assert (row["system"], corpus.file.exists()) == ("pi-best", False)
    assert 50 < row["words"] <= 60 and "model:bundled" in row["signature"]
    assert row["text"].startswith("HARROWMERE")


def test_no_half_of_a_quotation_is_taken(corpus, base_install):
    Path("a.txt").write_text(
        'She said, "The river rose all night. It broke the levee." The town was flooded by noon.'
    )
    assert corpus.summarize("a.txt")[0]["text"] == "The town was flooded by noon."


def test_it_stands_in_until_a_model_is_trained(demo, base_install):
    (row,) = demo.summarize(docset="D9901", words=40)
    assert "model:bundled" in row["signature"] and [row] == demo.summarize(docset="D9901", words=40)
    demo.generate(similarity="lexical", count=3, words=40)
    model = demo.train(system="pi-best").model
    assert f"model:{model}|" in demo.summarize(docset="D9901", words=40)[0]["signature"]


def test_the_weights_are_numbers_by_the_names_of_features_and_no_text():
    data = json.loads(FILE.read_text())
    terms = {*SENTENCE_TERMS, *GRAM_TERMS["bigrams"], "ap", "labels", "words"}
    assert list(data) == ["datasets", "embedding", "lexical"]
    for weights in data["embedding"], data["lexical"]:
        assert {name.partition(": ")[2] for name in weights} == terms
        assert all(isinstance(weight, float) for weight in weights.values())


def test_the_lead_takes_the_first_sentence_of_each_document(demo):
    firsts = "SELECT text FROM sentence_label WHERE docset = 'D9901' AND position = 1"
    (row,) = demo.summarize(system="lead", docset="D9901", words=110)
    assert {" ".join(r["text"].split()) for r in demo.query(firsts)} <= set(row["text"].split("\n"))


def test_an_opening_comes_first_and_a_pronoun_stays_with_its_document():
    sentences = [
        SourceSentence("a", 9, "Repairs will cost a million."),
        SourceSentence("b", 0, "A flood hit Ely, the mayor said."),
        SourceSentence("b", 5, "Nothing else happened."),
        SourceSentence("b", 20, "She asked for help."),
        SourceSentence("c", 0, "But others doubted that."),
    ]
    assert reading_order(sentences, (0, 1, 3, 4)) == (1, 3, 4, 0)
