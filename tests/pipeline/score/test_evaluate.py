import csv
import gzip
import io
import json
from pathlib import Path
from statistics import fmean

import pytest
from lxml import etree

from corpusdb import CorpusError
from corpusdb.db.views import view_definitions
from tests.floods import change
from tests.invented import write, zipped

FACTS = {
    "m": "The ferry sank near the old pier",
    "b": "A comet lit the northern sky",
    "z": "Bakers raised the price of rye bread",
    "a": "The orchestra toured seven island towns",
    "k": "Wolves returned to the upper valley",
    "c": "The museum bought a bronze lantern",
    "q": "Engineers drained the flooded railway tunnel",
}
MORE = "Nobody had expected it."
SYSTEMS = {
    "good": {name: f"{fact}. {MORE}" for name, fact in FACTS.items()},
    "half": {name: f"{fact}." for name, fact in FACTS.items()},
    "poor": {name: f"{' '.join(fact.split()[:3])} is news." for name, fact in FACTS.items()},
}
ROWS = [(docset, name, text) for name, own in SYSTEMS.items() for docset, text in own.items()]
ROUGE = {"metric": "rouge-2", "resamples": 500}


def table(rows=ROWS, head=("docset", "system", "summary"), delimiter=","):
    csv.writer(stream := io.StringIO(), delimiter=delimiter).writerows([head, *rows])
    return stream.getvalue()


def lines(name, end="\n"):
    return "".join(text + end for text in SYSTEMS[name].values())


def articles(names=FACTS):
    rows = [(n, f"It was a long day. {SYSTEMS['good'][n]}", SYSTEMS["good"][n]) for n in names]
    return table(rows, ("id", "article", "highlights"))


@pytest.fixture
def news(corpus, tmp_path):
    corpus.build(write(tmp_path, {"news/test.csv": articles(), "out.csv": table()}) / "news")
    return corpus


def test_systems_are_ranked_by_the_mean_of_what_score_gives(news):
    good, half, poor = rows = news.evaluate("out.csv", **ROUGE)
    write(Path("."), {f"{name}.txt": text for name, text in SYSTEMS["half"].items()})
    scores = [news.score(f"{n}.txt", docset=n, metric="rouge-2")[0]["score"] for n in FACTS]
    assert [(r["system"], r["rank"], r["versus"], r["docsets"]) for r in rows] == [
        *(("good", 1, "half", 7), ("half", 2, "poor", 7), ("poor", 3, None, 7))
    ]
    assert (
        half["low"] < half["score"] == pytest.approx(fmean(scores)) and half["score"] < half["high"]
    )
    assert (good["p_uncorrected"], good["p"], poor["p"]) == (2 / 128, 4 / 128, None)
    assert (poor["words"], rows.warnings) == (5, [])


def test_a_baseline_is_what_all_are_tested_against_and_a_seed_fixes_the_table(news):
    rows = news.evaluate("out.csv", baseline="half", seed=3, **ROUGE)
    assert [row["versus"] for row in rows] == ["half", None, "half"]
    assert rows == news.evaluate("out.csv", baseline="half", seed=3, **ROUGE)
    few = (news.evaluate("out.csv", metric="rouge-2", resamples=5, seed=n) for n in (3, 4))
    assert next(few) != next(few)
    with pytest.raises(CorpusError, match="did you mean half"):
        news.evaluate("out.csv", baseline="halve", **ROUGE)


FOLDERS = {f"in/{system}/{docset}.txt": text for docset, system, text in ROWS}
FORMS = {
    "as a spreadsheet saves it": {
        "in/o.csv": (
            "System\n\n" + table(ROWS[::-1], ("ID", " Model", "Summary"), ";") + ";;\n"
        ).encode("utf-16")
    },
    "compressed": {"in/o.tsv.gz": gzip.compress(table(delimiter="\t").encode())},
    "docsets in capitals": {"in/o.csv": table([(d.upper(), s, t) for d, s, t in ROWS])},
    "json": {
        "in/o.json": json.dumps([{"id": d, "system": s, "prediction": [t]} for d, s, t in ROWS])
    },
    "a table for each system": {
        f"in/{name}.csv": table(own.items(), ("docset", "text")) for name, own in SYSTEMS.items()
    },
    "tables with no ids": {
        f"in/{name}.csv": table(zip(own.values()), ["summary"]) for name, own in SYSTEMS.items()
    },
    "lines": {
        "in/good.txt": lines("good", "\r\n") + "\r\n",
        "in/half.out": lines("half", "\n\n"),
        "in/poor": lines("poor").strip(),
    },
    "lines of one name": {f"in/{name}/test.hypo": lines(name) for name in SYSTEMS},
    "folders": FOLDERS | {"in/good/.DS_Store": b"\0", "in/good/README.md": "Our run."},
    "zipped folders": {"in/all.zip": zipped(FOLDERS)},
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_outputs_gives_the_same_table(news, tmp_path, form):
    write(tmp_path, FORMS[form])
    rows = news.evaluate("in", **ROUGE)
    assert (rows, rows.warnings) == (news.evaluate("out.csv", **ROUGE), [])


def test_a_column_for_each_system_is_read_when_they_are_named(news):
    wide = [(name, *(own[name] for own in SYSTEMS.values())) for name in FACTS]
    Path("wide.csv").write_text(table(wide, ("id", *SYSTEMS)))
    with pytest.raises(CorpusError, match="id, good, half, poor; name it with --column summary="):
        news.evaluate("wide.csv", **ROUGE)
    named = news.evaluate("wide.csv", column={"summary": list(SYSTEMS)}, **ROUGE)
    assert named == news.evaluate("out.csv", **ROUGE)


FAULTS = {
    "o.csv:23: repeats the summary of m by good, which in/o.csv:2": {
        "o.csv": table([*ROWS, ROWS[0]])
    },
    "o.csv:23: the corpus has no docset 'x'": {"o.csv": table([*ROWS, ("x", "good", "A.")])},
    "o.csv:23: has no system": {"o.csv": table([*ROWS, ("m", "", "A.")])},
    "a/x.txt: is named for no docset": {"a/m.txt": "A.", "a/x.txt": "B."},
    "o.txt: has 8 lines for 7 docsets": {"o.txt": lines("good") + "More."},
    "o.txt: has 6 lines for 7 docsets": {"o.txt": lines("good").partition("\n")[2]},
    "could have its summary in summary or prediction": {
        "o.csv": table(ROWS, ("id", "summary", "prediction"))
    },
    "share no docset: one has no summary of b": {"one/m.txt": "A.", "two/b.txt": "B."},
    "o.csv: has no rows": {"o.csv": table([])},
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_in_the_outputs_is_named(news, tmp_path, message):
    write(tmp_path / "in", FAULTS[message])
    with pytest.raises(CorpusError, match=message):
        news.evaluate("in", **ROUGE)


def test_a_missing_summary_takes_its_docset_from_all_and_an_empty_one_scores_nothing(news):
    Path("out.csv").write_text(table([("b", "good", ""), *ROWS[2:]]))
    rows = news.evaluate("out.csv", **ROUGE)
    assert rows.warnings == [
        "good has an empty summary of b, which scores 0",
        "good has no summary of m, so all systems are compared on 6 of 7 docsets",
    ]
    assert {row["docsets"] for row in rows} == {6} and rows[0]["score"] == pytest.approx(5 / 6)


def test_lines_follow_the_table_as_last_built_or_else_the_ids(news, tmp_path):
    write(tmp_path, {"good.txt": lines("good"), "ids": "\n".join(FACTS)})
    news.build(write(tmp_path, {"news/test.csv": articles(sorted(FACTS))}) / "news")
    assert "good.txt: may be out of order" in news.evaluate("good.txt", **ROUGE).warnings[0]
    assert news.evaluate("good.txt", ids="ids", **ROUGE)[0]["score"] == 1
    change(news.file, "UPDATE source_file SET position = NULL")
    with pytest.raises(CorpusError, match="kept no order of the rows"):
        news.evaluate("good.txt", **ROUGE)


def test_a_split_says_which_docsets_the_lines_are_of(news, tmp_path):
    more = table([("t", "It rained all day.", "It rained.")], ("id", "article", "highlights"))
    news.build(write(tmp_path, {"news/train.csv": more, "good.txt": lines("good")}) / "news")
    assert news.evaluate("good.txt", split="Test", **ROUGE)[0]["score"] == 1


def test_stored_peers_are_ranked_by_people_too(demo):
    means = "SELECT peer, avg(modified_score) AS mean FROM peer_score GROUP BY 1 ORDER BY 2 DESC"
    assert [(r["system"], r["score"]) for r in demo.evaluate(metric="pyramid")] == [
        (row["peer"], pytest.approx(row["mean"])) for row in demo.query(means)
    ]


def test_a_new_system_is_placed_among_the_peers_and_changes_no_label(demo):
    views = [v for v in view_definitions() if "sentence" in v or v == "peer_score"]
    before = [demo.query(f"SELECT * FROM {view}") for view in views]
    second = demo.evaluate(**ROUGE)[1]
    texts = demo.query("SELECT * FROM summary_text WHERE author = :a", {"a": second["system"]})
    Path("new.json").write_text(json.dumps(texts))
    (row,) = demo.evaluate("new.json", **ROUGE)
    assert (row["score"], row["peer_rank"], row["peers"]) == (second["score"], 2, 5)
    assert demo.evaluate("new.json", baseline=second["system"], **ROUGE)[1]["p"] == 1
    assert [demo.query(f"SELECT * FROM {view}") for view in views] == before


def test_missed_scus_are_the_weightiest_that_people_did_not_find(demo):
    rows = demo.evaluate(metric="pyramid", missed=True, system="4", docset="D9901", top=99)
    found = demo.query("SELECT * FROM contributor_source WHERE docset = 'D9901' AND peer = '4'")
    scus = demo.query("SELECT * FROM scu_weight WHERE docset = 'D9901'")
    assert {r["scu_uid"] for r in rows} == {r["scu_uid"] for r in scus} - {
        r["scu_uid"] for r in found
    }
    assert [row["weight"] for row in rows] == sorted((r["weight"] for r in rows), reverse=True)
    linked = demo.query("SELECT * FROM sentence_scu WHERE docset = 'D9901' AND scu_uid = 1")
    assert rows[0]["sentence"] in {row["text"] for row in linked}
    assert rows[0]["label_source"] == "annotated"


def test_a_missed_scu_with_no_link_gets_the_judges_sentence(news, run):
    news.autopyramid(similarity="lexical")
    rows = news.evaluate("out.csv", system="half", similarity="lexical", missed=True)
    assert {(r["scu_label"], r["sentence"], r["label_source"]) for r in rows} == {
        (MORE, MORE, "model")
    }
    shown = run("evaluate", "out.csv", "--similarity", "lexical", "--missed")
    assert "Holm" in shown.stderr and MORE in shown.stdout and "versus" in shown.stdout


def test_names_stay_text_in_the_tables_and_the_plot(news, run):
    name = r"[a]_b|<i>&\input{x} $5% --"
    Path("out.csv").write_text(table([(d, name if s == "good" else s, t) for d, s, t in ROWS]))
    words = "evaluate", "out.csv", "--metric", "rouge-2", "--plot", "plot.svg", "--format"
    markdown, latex = (run(*words, style).stdout for style in ("markdown", "latex"))
    assert (
        r"| \[a]\_b\|\<i\>\&\\input{x} \$5% -- | 10.3 | **1.0000 [1.0000, 1.0000]** |" in markdown
    )
    assert r"{[}a{]}\_b\textbar{}\allowbreak{}\textless{}i\textgreater{}\&" in latex
    assert r"\textbackslash{}input\{x\} \$5\% -{}- & " in latex
    assert all("Holm" in each and "stat:recall" in each for each in (markdown, latex))
    assert name in etree.parse("plot.svg").getroot().itertext()
    with pytest.raises(CorpusError, match=r"end it in \.svg"):
        news.evaluate("out.csv", plot="out.csv")


@pytest.mark.slow("the plot extra")
def test_a_plot_may_be_a_pdf_or_a_png(news):
    for file, start in ("a.pdf", b"%PDF"), ("a.PNG", b"\x89PNG"):
        news.evaluate("out.csv", plot=file, **ROUGE)
        assert Path(file).read_bytes().startswith(start)


def test_a_table_whose_ids_have_an_unknown_name_is_never_silently_taken_in_order(corpus):
    corpus.build(write(Path("in"), {"news.csv": articles()}))

    def evaluated(rows, **options):
        Path("mine.csv").write_text(table(rows, ("slug", "output")))
        return corpus.evaluate("mine.csv", **ROUGE, **options)

    own = list(SYSTEMS["good"].items())
    with pytest.raises(CorpusError, match=r"docsets in slug, in another order.*--column docset="):
        evaluated(own[::-1])
    assert evaluated(own[::-1], column={"docset": "slug"})[0]["score"] == 1
    ranking = evaluated([(f"{name}?", text) for name, text in own])
    assert ranking[0]["score"] == 1 and "taken in order" in " ".join(ranking.warnings)
