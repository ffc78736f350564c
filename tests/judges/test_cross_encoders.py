import json
from pathlib import Path

import pytest

from corpusdb import CorpusError, Scorer
from tests.floods import rows
from tests.invented import write

# A fact, the same in other words, its opposite, and other sentences of the article.
DOCSETS = {
    "de": (
        "Der Stadtrat hat den Bau einer neuen Brücke beschlossen.",
        "Der Rat der Stadt entschied, eine neue Brücke zu bauen.",
        "Der Stadtrat hat den Bau einer neuen Brücke abgelehnt.",
        "Am Montag regnete es den ganzen Tag. Die alte Brücke ist seit Jahren gesperrt. Viele"
        " Bürger kamen zu der Sitzung. Der Bürgermeister war nicht dabei. ",
    ),
    "es": (
        "El ayuntamiento aprobó la construcción de un puente nuevo.",
        "El consistorio dio luz verde a construir un nuevo puente.",
        "El ayuntamiento rechazó la construcción de un puente nuevo.",
        "El lunes llovió durante todo el día. El puente viejo lleva años cerrado. Muchos vecinos"
        " acudieron a la reunión. El alcalde no estuvo presente. ",
    ),
    "zh": (
        "市议会批准了修建一座新桥的计划。",
        "建造新桥的方案已获市议会通过。",
        "市议会否决了修建一座新桥的计划。",
        "星期一下了一整天的雨。旧桥已经关闭多年。许多市民参加了会议。市长没有出席。",
    ),
}


def build(corpus, *lines):
    corpus.build(write(Path("in"), {"a.jsonl": "\n".join(map(json.dumps, lines))}))
    return corpus


@pytest.mark.parametrize("language", DOCSETS)
def test_the_default_reads_other_languages(corpus, pretrained, language):
    fact, same, opposite, rest = DOCSETS[language]
    peers = [{"id": "same", "text": same}, {"id": "opposite", "text": opposite}]
    line = {"documents": [rest + same], "references": [fact], "peers": peers}
    build(corpus, {"docset": "a", **line}, {"docset": "b", **line, "documents": [rest + opposite]})
    corpus.autopyramid()
    corpus.autolabel()
    assert rows(corpus, "SELECT docset, scu_label, text FROM sentence_scu_auto") == [
        ("a", fact, same)
    ]
    scores = {row["summary"]: row for row in corpus.score(docset="a")}
    assert scores["same"]["score"] > 0.8 and scores["opposite"]["score"] < 0.1
    assert "judge:multilingual" in scores["same"]["signature"]
    true, false = (
        Scorer(language=language).trace(f"{fact}\n{opposite}", documents=rest + same).claims
    )
    assert (true.status, true.sources[0].text) == ("supported", same)
    assert false.status != "supported"


def test_references_are_grouped_by_what_they_say(corpus, pretrained):
    build(corpus, {"docset": "a", "references": DOCSETS["de"][:3]}).autopyramid()
    assert rows(corpus, "SELECT weight FROM scu_weight ORDER BY weight") == [(1,), (2,)]


def test_a_named_judge_keeps_to_english(corpus, pretrained):
    fact, same, _, rest = DOCSETS["de"]
    build(corpus, {"docset": "a", "documents": [rest], "scus": [fact], "peers": [same]})
    with pytest.raises(CorpusError, match="reads only English"):
        corpus.score(judge="entailment")


def test_a_model_of_the_hub_judges_unfitted_and_fit_calibrates_it(demo, pretrained):
    judge = {"judge": "cross-encoder:cross-encoder/nli-deberta-v3-xsmall"}
    scus = ["A ferry sank.", "A plane crashed."]
    found = Scorer(**judge).score("The ferry went down in minutes.", scus=scus)
    assert [scu.scu_label for scu in found.scus] == scus[:1]
    (row,) = demo.fit("mine.json", docset=["D9901", "D9902"], **judge)
    assert row["log_loss"] < row["uncalibrated_log_loss"]
    fitted = Scorer(model="mine.json", **judge).score("The ferry went down in minutes.", scus=scus)
    assert fitted.score != found.score and "calibration:" in fitted.signature
    with pytest.raises(CorpusError, match="calibrates nli-deberta-v3-xsmall"):
        Scorer(model="mine.json", judge="multilingual")
