import csv
import json

import pytest

from corpusdb import CorpusError
from corpusdb.pipeline import export as export_step
from tests.floods import DOC_2, rows
from tests.invented import document, write


def read_csv(file):
    with file.open(newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def test_jsonl_holds_the_judged_rows_of_the_view_in_order(built, tmp_path):
    assert built.export("sentences", "out.jsonl") == 5
    written = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    judged = "SELECT * FROM sentence_label WHERE label <> 'unjudged' ORDER BY document, position"
    assert written == built.query(judged)


def test_unjudged_sentences_are_written_on_request_and_called_so(built, tmp_path):
    built.export("sentences", "out.CSV", unjudged=True)
    assert [(row["text"], row["label"]) for row in read_csv(tmp_path / "out.CSV")] == rows(
        built, "SELECT text, label FROM sentence_label ORDER BY document, position"
    )


@pytest.mark.parametrize(("raw", "prefix"), [(False, "'"), (True, "")])
def test_text_that_looks_like_a_formula_stays_text(corpus, data, tmp_path, raw, prefix):
    formula = '=SUM(A1,"é") is the total'
    corpus.build(write(data, {DOC_2: document("X2", [formula])}))
    corpus.export("sentences", "out.csv", unjudged=True, raw=raw)
    assert read_csv(tmp_path / "out.csv")[-1]["text"] == prefix + formula


def test_a_failed_export_leaves_the_old_file(built, tmp_path, monkeypatch):
    def full_disk(stream, *_):
        stream.write("half")
        raise OSError(28, "No space left on device")

    write(tmp_path, {"out/old.csv": "old"})
    monkeypatch.setattr(export_step, "write_rows", full_disk)
    with pytest.raises(CorpusError, match="No space left"):
        built.export("sentences", "out/old.csv")
    assert {file.name: file.read_text() for file in (tmp_path / "out").iterdir()} == {
        "old.csv": "old"
    }


@pytest.mark.parametrize(
    ("to", "options", "message"),
    [
        ("out.xlsx", {}, "end the name in .jsonl"),
        ("gone/out.csv", {}, "cannot be written"),
        ("out.csv", {"dataset": "duc2006"}, "no dataset 'duc2006'"),
    ],
)
def test_mistakes_get_a_remedy(built, to, options, message):
    with pytest.raises(CorpusError, match=message):
        built.export("sentences", to, **options)
