import json
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from lxml import etree

from corpusdb import Corpus, CorpusError, Scorer
from corpusdb.labelling.grouping import group_units
from tests import floods
from tests.floods import rows
from tests.invented import write

LEXICAL = {"similarity": "lexical"}
REFERENCES = [
    "The river broke the eastern levee, and residents were moved to schools.",
    "The eastern levee broke.\nInsurers <expect> heavy\x0b & lasting losses.",
    "Thousands of residents moved to schools. A river broke through the levee.",
]
SCUS = "SELECT scu_uid, scu_label, weight, model FROM scu_weight ORDER BY 1"


def build(corpus, references=REFERENCES, name="floods", **more):
    documents = [f"{floods.LEVEE} {floods.MOVED} {floods.WEATHER}"]
    line = {"docset": name, "documents": documents, "references": references, **more}
    write(Path("in"), {"a.jsonl": json.dumps(line)})
    assert corpus.build("in").ingest.refused == []


def test_a_group_never_holds_two_units_of_one_reference():
    similarity = np.array([[1, 0.9, 0.8, 0], [0.9, 1, 0.7, 0], [0.8, 0.7, 1, 0], [0, 0, 0, 1]])
    assert group_units(similarity, [0, 0, 1, 2], 0.5, lambda *_: False) == [[0, 2], [1], [3]]
    assert group_units(similarity, [0, 1, 2, 3], 0.5, lambda *_: False) == [[0, 1, 2], [3]]


def test_a_group_never_holds_two_units_that_are_apart():
    similarity = np.array([[1, 0.9, 0.8], [0.9, 1, 0.7], [0.8, 0.7, 1]])
    assert group_units(similarity, [0, 1, 2], 0.5, lambda *pair: {*pair} == {1, 2}) == [[0, 1], [2]]


@pytest.mark.parametrize(
    "other",
    [
        "Ticket prices did not rise by 5 percent on Monday.",
        "Ticket prices fell by 5 percent on Monday.",
        "Ticket prices rose by 9 percent on Monday.",
        "Ticket prices rose by 5 percent on Friday.",
    ],
)
def test_units_that_conflict_are_not_grouped(corpus, other):
    build(corpus, ["Ticket prices rose by 5 percent on Monday."] * 2 + [other])
    corpus.autopyramid(**LEXICAL)
    assert [row[1:3] for row in rows(corpus, SCUS)][1:] == [(other, 1)]


def test_the_models_group_paraphrases_and_part_opposites(corpus, pretrained):
    texts = ["The firm's profits soared.", "The company's earnings rose sharply."]
    build(corpus, [*texts, "The firm's profits evaporated."])
    corpus.autopyramid()
    assert [(weight, "evaporated" in label) for _, label, weight, _ in rows(corpus, SCUS)] == [
        (2, False),
        (1, True),
    ]


def test_the_order_of_the_references_changes_nothing(corpus):
    texts = ["The ferry sank in fog.", "The ferry sank near a pier.", "Fog hid a pier. Men swam."]
    made = set()
    for order in permutations(texts):
        build(corpus, order)
        corpus.autopyramid(**LEXICAL)
        made.add(tuple(rows(corpus, SCUS)))
    assert len(made) == 1


@pytest.mark.parametrize(
    ("limit", "most", "message"),
    [
        ("labelling.pyramid_maker.MOST_UNITS", 5, "6 units"),
        ("formats.files.limits.SCUS", 2, "3 SCUs"),
        ("formats.files.limits.PARTS", 5, "parts"),
        ("formats.files.limits.REFERENCES", 2, "3 references"),
        ("formats.files.limits.PYRAMID_CHARACTERS", 200, "characters"),
    ],
)
def test_a_pyramid_over_a_limit_is_refused_and_the_others_are_made(
    corpus, run, monkeypatch, limit, most, message
):
    build(corpus)
    build(corpus, ["The ferry sank."], "small")
    monkeypatch.setattr(f"corpusdb.{limit}", most)
    result = run("autopyramid", "--judge", "lexical")
    assert result.exit_code == 1
    assert "for floods" in result.stderr and f"{message}, and the limit is {most}" in result.stderr
    assert rows(corpus, "SELECT DISTINCT docset FROM scu_weight") == [("small",)]
    with pytest.raises(CorpusError, match=message):
        Scorer(judge="lexical").score("The levee broke.", references=REFERENCES)


def test_the_parse_is_used_if_installed_unless_lexical_is_asked_for(
    corpus, spacy_model, pretrained
):
    build(corpus, REFERENCES[:1])
    asked = {}, {"parse": False}, LEXICAL, LEXICAL | {"parse": True}
    signatures = (corpus.autopyramid(**each).signature for each in asked)
    assert ["units:en_core" in each for each in signatures] == [True, False, False, True]


def test_with_no_parser_it_warns_and_stops_only_if_asked_to_parse(corpus, base_install):
    build(corpus)
    assert any("--no-parse" in warning for warning in corpus.autopyramid().warnings)
    with pytest.raises(CorpusError, match="parsing needs spacy"):
        corpus.autopyramid(parse=True)


@pytest.mark.parametrize("similarity", ["lexical", "embedding", "adw"])
def test_documents_and_references_become_a_labelled_corpus(
    corpus, similarity, pretrained, wordnet, spacy_model
):
    build(corpus)
    result = corpus.autopyramid(similarity=similarity)
    found = rows(corpus, SCUS)
    assert [(weight, model) for *_, weight, model in found] == [
        (n, result.signature) for n in (3, 2, 1)
    ]
    assert "levee" in found[0][1] and "schools" in found[1][1]
    corpus.autolabel(**LEXICAL)
    links = rows(corpus, "SELECT text, scu_uid FROM sentence_scu_auto ORDER BY 2")
    assert links == [(floods.LEVEE, 1), (floods.MOVED, 2)]
    assert set(floods.labels(corpus).values()) == {"unjudged"}


def test_it_is_marked_in_scores_status_and_cards(corpus, run):
    build(corpus, peers=[floods.LEVEE])
    assert "3 SCUs" in run("autopyramid", "--similarity", "lexical").stdout
    assert "pyramid:model-made" in corpus.score(**LEXICAL)[0]["signature"]
    assert "SCUs made by a model" in run("status").stdout
    assert list(
        corpus.export("pairs", "a.csv", unjudged=True).card["model_made_pyramids"].values()
    ) == [1]


def test_a_written_pyr_is_valid_and_reads_back_still_marked(corpus, tmp_path):
    build(corpus)
    corpus.autopyramid(**LEXICAL)
    result = corpus.autopyramid(to="floods.pyr", **LEXICAL)
    assert (result.made, result.unchanged, result.files) == (0, 1, [Path("floods.pyr")])
    tree = etree.parse("floods.pyr")
    assert tree.docinfo.internalDTD.validate(tree)

    other = Corpus(tmp_path / "other.db")
    other.build("floods.pyr")
    assert rows(other, "SELECT * FROM ingest_report") == []
    assert rows(other, SCUS) == rows(corpus, SCUS)
    references = "SELECT author, text FROM summary_text ORDER BY 1"
    assert rows(other, references) == rows(corpus, references)


def test_a_docset_s_name_cannot_lead_out_of_the_folder(corpus):
    build(corpus, name="../up")
    (file,) = corpus.autopyramid(to="out", **LEXICAL).files
    assert file.parent == Path("out") and file.exists()


def test_people_s_pyramids_and_files_are_left_alone(built, data):
    before = rows(built, SCUS)
    result = built.autopyramid(**LEXICAL)
    assert (result.made, result.kept, rows(built, SCUS)) == (0, 1, before)
    build(built)
    with pytest.raises(CorpusError, match="is an input"):
        built.autopyramid(to=data / "D9901-ABC.pyr", **LEXICAL)


def test_it_outlasts_a_new_peer_but_not_new_references_or_people_s_pyramid(corpus):
    build(corpus)
    corpus.autopyramid(**LEXICAL)
    corpus.autolabel(**LEXICAL)
    links = "SELECT count(*) FROM sentence_scu_auto"
    build(corpus, peers=["It rained."])
    assert (len(rows(corpus, SCUS)), rows(corpus, links)) == (3, [(2,)])
    build(corpus, REFERENCES[:1])
    assert (rows(corpus, SCUS), rows(corpus, links)) == ([], [(0,)])
    corpus.autopyramid(**LEXICAL)
    assert [weight for _, _, weight, _ in rows(corpus, SCUS)] == [1, 1]
    build(corpus, REFERENCES[:1], scus=["A levee broke"])
    assert rows(corpus, SCUS) == [(1, "A levee broke", 1, None)]


def test_people_s_pyr_outranks_a_model_s(corpus, data, tmp_path):
    corpus.build(data / "models")
    corpus.autopyramid(to=data / "auto", **LEXICAL)
    other = Corpus(tmp_path / "other.db")
    assert other.build(data / "auto", data / "D9901-ABC.pyr").ingest.stored == 2
    assert [(label[:4], model) for _, label, _, model in rows(other, SCUS)] == [("fact", None)] * 4


def test_other_settings_replace_it(corpus):
    build(corpus)
    corpus.autopyramid(**LEXICAL)
    assert corpus.autopyramid(threshold=1, **LEXICAL).scus == len(rows(corpus, SCUS)) == 6


def test_with_no_references_it_says_what_to_add(corpus):
    build(corpus, [])
    with pytest.raises(CorpusError, match="no chosen docset has references"):
        corpus.autopyramid(**LEXICAL)
    with pytest.raises(CorpusError, match="autopyramid"):
        corpus.autolabel(**LEXICAL)
