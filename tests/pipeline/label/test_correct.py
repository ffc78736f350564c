import csv
import json
from pathlib import Path

import pandas
import pytest

from corpusdb import Corpus, CorpusError
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, rows

PEER = {"id": "p", "text": LEVEE, "scus": [{"uid": 1, "text": "eastern levee"}]}
SCUS = ["A levee broke", "Boats sank", {"label": "A bridge fell", "weight": 2}]
LINKS = "SELECT text, scu_label, label_source FROM sentence_scu ORDER BY position, scu_uid"
LABELS = "SELECT label, weight_sum, label_source FROM sentence_label ORDER BY position"
STATUSES = "SELECT status FROM correction_history ORDER BY made_at"
WHERE = {"docset": "flood", "document": "d", "annotator": "ann"}


def build(corpus, text=f"{LEVEE} {BOATS} {BRIDGE}", scus=SCUS, peers=(PEER,)):
    line = {"docset": "flood", "documents": [{"id": "d", "text": text}], "scus": scus}
    Path("in").mkdir(exist_ok=True)
    Path("in/a.jsonl").write_text(json.dumps(line | {"peers": peers}))
    corpus.build("in", prune=True)
    return corpus


@pytest.fixture
def flood(corpus):
    return build(corpus)


def test_verdicts_come_first_in_every_view_and_move_no_score(target):
    flood = build(Corpus(target))
    theirs = [rows(flood, f"SELECT * FROM {view}") for view in ("peer_score", "scu_span")]
    flood.correct(**WHERE, position=0, scu=1, label="negative")
    flood.correct(**WHERE, position=1, scu=1, label="negative")
    flood.correct(**WHERE, position=2, scu=3, label="positive", note="plain")
    assert rows(flood, LINKS) == [(BRIDGE, "A bridge fell", "corrected")]
    assert rows(flood, LABELS) == [
        *(("negative", 0, "corrected"), ("unjudged", 0, None), ("positive", 2, "corrected"))
    ]
    flood.export("pairs", "pairs.json")
    pairs = json.loads(Path("pairs.json").read_text())
    assert [
        (p["position"], p["label"], p["sentence_label"])
        for p in pairs
        if p["label_source"] == "corrected"
    ] == [*((0, "negative", "negative"), (1, "negative", "unjudged"), (2, "positive", "positive"))]
    assert rows(flood, "SELECT links, positive, negative FROM topic_coverage") == [(1, 1, 1)]
    assert [rows(flood, f"SELECT * FROM {view}") for view in ("peer_score", "scu_span")] == theirs
    assert not any(row["faults"] for row in flood.check())


def test_a_withdrawn_verdict_leaves_its_history_and_no_label(flood):
    before = rows(flood, LINKS)
    for _ in range(2):
        flood.correct(**WHERE, position=0, scu=1, label="negative")
    flood.correct(**WHERE, position=0, scu=1, withdraw=True)
    assert rows(flood, LINKS) == before
    assert [(r["label"], r["status"], r["annotator"]) for r in flood.correct()] == [
        *(("negative", "replaced", "ann"), ("withdrawn", "withdrawn", "ann"))
    ]


def test_verdicts_reach_a_training_set_of_model_labels(corpus):
    flood = build(corpus, scus=[LEVEE], peers=[])
    flood.autolabel(similarity="lexical")
    flood.correct(**WHERE, position=0, scu=1, label="negative")
    flood.correct(**WHERE, position=1, scu=1, label="positive")
    flood.export("extractive", "ours.jsonl")
    row = json.loads(Path("ours.jsonl").read_text())
    assert (row["label"], row["model_label"]) == ([0, 1, None], [0, 0, 0])
    flood.export("extractive", "memsum.jsonl", style="memsum", labels="model")
    assert json.loads(Path("memsum.jsonl").read_text())["indices"] == [[1]]
    assert flood.export("sentences", "sentences.csv") == 2
    assert row["corrected"] == [1, 1, 0]
    assert json.loads(Path("ours.jsonl.card.json").read_text())["counts"]["corrected"] == 2


CHANGES = {
    "a sentence before it": ({"text": f"{MOVED} {LEVEE}\n\n{BOATS} {BRIDGE}"}, "current"),
    "joined to the next": ({"text": [LEVEE, f"{BOATS} {BRIDGE}"]}, "current"),
    "cut after its words": (
        {"text": [LEVEE, *BOATS.rsplit(" ", 3)[:1], " ".join(BOATS.split()[-3:]), BRIDGE]},
        "current",
    ),
    "SCUs renumbered": ({"scus": [SCUS[0], "Rain fell", *SCUS[1:]]}, "current"),
    "its words changed": (
        {"text": f"{LEVEE} {BOATS[:-1]}, it was wrongly said. {BRIDGE}"},
        "sentence gone",
    ),
    "said twice": ({"text": f"{BOATS} {LEVEE} {BOATS}"}, "sentence gone"),
    "another SCU with its uid": ({"scus": [SCUS[0], "Rain fell"]}, "SCU gone"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_verdict_stays_with_its_sentence_and_scu_or_with_none(flood, change):
    flood.correct(**WHERE, position=1, scu=2, label="positive", words=BOATS.split()[0])
    changes, status = CHANGES[change]
    build(flood, **changes).label("copeck")
    assert rows(flood, STATUSES) == [(status,)]
    corrected = [(text[:5], label) for text, label, how in rows(flood, LINKS) if how == "corrected"]
    assert corrected == [(BOATS[:5], "Boats sank")] * (status == "current")
    assert any("is gone are kept" in each for each in flood.status().warnings) == (not corrected)
    assert rows(build(flood), STATUSES) == [("current",)]


def test_prune_keeps_the_verdicts_of_a_docset_that_is_gone_and_remove_counts_them(flood):
    flood.correct(**WHERE, position=1, scu=2, label="positive")
    Path("in/a.jsonl").write_text(json.dumps({"docset": "other", "documents": [MOVED]}))
    flood.build("in", prune=True)
    assert rows(flood, STATUSES) == [("docset gone",)]
    assert flood.export("corrections", "kept.csv") == 1
    taken = build(flood).remove(docset="flood", dry_run=True)
    assert ("corrections", "1") in [(row["what"], row["name"]) for row in taken]
    assert rows(flood, STATUSES) == [("current",)]
    flood.remove(dataset="local")
    assert rows(flood, STATUSES) == []


@pytest.mark.parametrize("no_text", [False, True])
@pytest.mark.parametrize("name", ["c.csv", "c.jsonl", "c.parquet"])
def test_exported_verdicts_are_built_back_with_their_history(flood, name, no_text):
    flood.correct(**WHERE, position=0, scu=1, label="positive")
    flood.correct(**WHERE, position=0, scu=1, label="negative", note="=no levee")
    flood.correct(**WHERE, position=2, scu=3, label="positive", words="stone bridge")
    flood.export("corrections", name, no_text=no_text)
    is_packed = name.endswith("parquet")
    written = pandas.read_parquet(name).to_csv() if is_packed else Path(name).read_text()
    assert ("levee" in written) != no_text
    for _ in range(2):
        again = Corpus("again.db")
        assert again.build(name, "in").ingest.refused == []
    history = "SELECT made_at, annotator, status, span_end" + ", note, text" * (not no_text)
    for query in LINKS, LABELS, f"{history} FROM correction_history ORDER BY 1":
        assert rows(again, query) == rows(flood, query)


def edited(file, number, **cells):
    table = list(csv.DictReader(Path(file).read_text().splitlines()))
    table[number] |= cells
    with open(file, "w", newline="") as stream:
        (writer := csv.DictWriter(stream, table[0], delimiter=";")).writeheader()
        writer.writerows(table)


@pytest.mark.parametrize(
    ("what", "no_text"), [("pairs", False), ("pairs", True), ("corrections", False)]
)
def test_an_edited_export_is_for_correct_which_takes_only_what_changed(flood, what, no_text, run):
    flood.correct(**WHERE, position=2, scu=3, label="positive")
    flood.export(what, "in/out.csv", no_text=no_text)
    edited("in/out.csv", -1, label="Negative")
    assert "`corpusdb correct`" in run("build", "in").stderr
    (row,) = flood.correct("in/out.csv", annotator="bo")
    assert (row["position"], row["label"], row["status"], row["annotator"]) == (
        2,
        "negative",
        "current",
        "bo",
    )
    assert flood.correct("in/out.csv", annotator="bo") == []


HEAD = "Our verdicts\n\nDocset;Document;Position;SCU;Label;Note\nFLOOD;D;1.0;2;Yes;ok\n;;;;;\n"


def test_a_table_is_read_as_a_spreadsheet_saves_it(flood, run):
    Path("v.csv").write_text(HEAD, "utf-16")
    assert "current" in run("correct", "v.csv").stdout
    assert rows(flood, LINKS)[1] == (BOATS, "Boats sank", "corrected")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("flood;d;9;1;no;", "v.csv:6: d has no position 9; give 0 to 2"),
        ("flood;e;0;1;no;", "v.csv:6: flood has no document 'e'"),
        ("flood;d;0;7;no;", "v.csv:6: flood has no SCU 7"),
        ("flod;d;0;1;no;", "did you mean flood"),
        ("flood;d;0;1;maybe;", "v.csv:6: has the label 'maybe'"),
        ("flood;d;1;2;no;", "v.csv:6: contradicts v.csv:4"),
        ("flood;d;0;1;withdrawn;", "has no verdict to withdraw"),
    ],
)
def test_one_bad_row_refuses_the_file(flood, line, message):
    Path("v.csv").write_text(HEAD + line)
    with pytest.raises(CorpusError, match=message):
        flood.correct("v.csv")
    assert flood.correct() == []


PAIR = "SELECT label, label_source FROM sentence_pair WHERE position = 0 AND scu_uid = 1"


def say(corpus, annotator, label=None, **more):
    where = WHERE | {"annotator": annotator, "position": 0, "scu": 1}
    corpus.correct(**where, label=label, withdraw=not label, **more)
    return rows(corpus, PAIR)[0]


def test_the_label_is_the_adjudicated_or_the_majoritys_and_a_tie_has_none(target):
    flood = build(Corpus(target))
    assert say(flood, "ann", "negative") == ("negative", "corrected")
    assert say(flood, "bo", "positive") == ("unjudged", None)
    assert rows(flood, LABELS)[0] == ("unjudged", 0, None) and rows(flood, LINKS) == []
    assert say(flood, "cy", "positive") == ("positive", "corrected")
    assert say(flood, "Ann", "negative", adjudicate=True) == ("negative", "corrected")
    assert say(flood, "dee", "positive")[0] == "negative"
    assert rows(build(flood), STATUSES) == [("current",)] * 5
    with pytest.raises(CorpusError, match="nobody withdraws another's"):
        say(flood, "bo", adjudicate=True)
    assert say(flood, "ann", adjudicate=True)[0] == "positive"
    assert {row["annotator"] for row in flood.correct()} == {"ann", "bo", "cy", "dee"}


def test_one_table_may_hold_several_peoples_verdicts(flood):
    Path("v.csv").write_text(
        "docset,document,position,scu,label,who\nflood,d,0,1,yes,ann\nflood,d,0,1,no,bo\n"
    )
    assert "evenly split on 1" in flood.correct("v.csv").warnings[0]


def without(file, column):
    pandas.read_csv(file, sep=None, engine="python").drop(columns=column).to_csv(file, index=False)


@pytest.mark.parametrize(
    "column", [[], "votes", "label_source", "verdicts_for", ["votes", "label_source"]]
)
@pytest.mark.parametrize(("row", "label"), [(0, "negative"), (1, "positive"), (4, "positive")])
def test_only_the_changed_row_of_pairs_counts_and_it_can_be_put_back(flood, column, row, label):
    flood.correct(**WHERE, position=2, scu=3, label="positive")
    flood.export("pairs", "p.csv", unjudged=True)
    was = pandas.read_csv("p.csv")["label"][row]
    # A verdict since the export is no change to the file.
    flood.correct(**WHERE, position=0, scu=3, label="positive")
    before = rows(flood, "SELECT * FROM sentence_pair")
    without("p.csv", column)
    edited("p.csv", row, label=label)
    assert [each["label"] for each in flood.correct("p.csv", annotator="ann")] == [label]
    assert flood.correct("p.csv", annotator="ann") == []
    without("p.csv", [])
    edited("p.csv", row, label=was)
    assert len(flood.correct("p.csv", annotator="ann")) == 1
    assert rows(flood, "SELECT * FROM sentence_pair") == before


def test_a_fresh_export_takes_back_no_verdict_of_an_earlier_one(flood):
    say(flood, "bo", "positive"), say(flood, "cy", "positive")
    flood.export("pairs", "p.csv")
    edited("p.csv", 0, label="negative")
    flood.correct("p.csv", annotator="ann")
    flood.export("pairs", "again.csv")
    assert flood.correct("again.csv", annotator="ann") == []


def test_a_relabelled_row_of_corrections_can_be_put_back(flood):
    say(flood, "ann", "positive")
    flood.export("corrections", "c.csv")
    exported = Path("c.csv").read_bytes()
    edited("c.csv", 0, label="negative")
    flood.correct("c.csv", annotator="ann")
    Path("c.csv").write_bytes(exported)
    flood.correct("c.csv", annotator="ann")
    assert rows(flood, PAIR) == [("positive", "corrected")]


def test_with_no_terminal_peoples_work_is_removed_only_with_yes(flood, run):
    say(flood, "ann", "positive")
    for words in ("--docset", "flood"), ("--dataset", "local"):
        refused = run("remove", *words)
        assert refused.exit_code == 1 and "corrections: 1" in refused.stderr
    assert rows(flood, STATUSES) == [("current",)]
    assert run("remove", "--docset", "flood", "--yes").exit_code == 0 and flood.correct() == []


def test_agreeing_in_an_edited_export_is_not_dropped_in_silence(flood):
    flood.correct(**WHERE, position=0, scu=1, label="negative")
    flood.export("pairs", "pairs.csv")
    for annotator, is_warned in ("ann", False), ("bo", True):
        warnings = flood.correct("pairs.csv", annotator=annotator).warnings
        assert any("not recorded as your agreement" in each for each in warnings) == is_warned
