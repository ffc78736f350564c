import json
import shutil
from itertools import product
from pathlib import Path
from statistics import fmean

import pytest
from scipy import stats

from corpusdb import Corpus, CorpusError
from corpusdb.report import tables
from corpusdb.resources import SAMPLE
from tests.floods import rows
from tests.invented import write

BASELINES = ("tfidf", "lexrank", "icsi", "js-gen")
METRICS = ("rouge-1", "rouge-2", "ap-60", "ap-70")
CORRELATIONS = ("pearson", "spearman", "ndcg")


@pytest.fixture(scope="module")
def finished(demo_file, tmp_path_factory):
    corpus = Corpus(shutil.copy(demo_file, tmp_path_factory.mktemp("experiment")))
    return corpus, corpus.experiment(similarity="lexical")


def per_docset(corpus, table, system, metric):
    sql = "SELECT value FROM experiment_docset WHERE (table_number, system, metric) = (:t, :s, :m)"
    found = corpus.query(f"{sql} ORDER BY docset", {"t": table, "s": system, "m": metric})
    return [row["value"] for row in found]


def test_there_is_one_row_for_each_table_system_and_metric(finished):
    corpus, result = finished
    assert [(row["table"], row["system"], row["metric"]) for row in result] == [
        *product([1], ("r-ub", "ap-ub"), METRICS),
        *product([2], (*BASELINES, "pi-ilp", "pi-best"), (*METRICS, "auto")),
        *product([3], (*BASELINES, "pi-ilp"), CORRELATIONS),
        *product([4], METRICS[:2], CORRELATIONS),
    ]
    stored = "SELECT table_number, system, metric, value, p, versus FROM experiment_result"
    assert rows(corpus, f"{stored} ORDER BY cell_id") == [tuple(row.values()) for row in result]


def test_each_cell_is_a_mean_with_a_paired_test_against_the_best_baseline(finished):
    corpus, result = finished
    for row in result:
        table, system, metric = row["table"], row["system"], row["metric"]
        own = per_docset(corpus, table, system, metric)
        assert row["value"] == pytest.approx(fmean(own))
        column = {
            r["system"]: r["value"] for r in result if (r["table"], r["metric"]) == (table, metric)
        }
        rival = max(set(column) & set(BASELINES) or set(column) - {system}, key=column.get)
        if row["p"] is None:
            assert row["value"] == column[rival]
        elif own != (theirs := per_docset(corpus, table, row["versus"], metric)):
            assert column[row["versus"]] == column[rival]
            assert row["p"] == pytest.approx(stats.ttest_rel(own, theirs).pvalue)


def test_no_system_passes_an_upper_bound_and_the_figures_are_those_of_score(finished):
    corpus, _ = finished
    for bound, metric in (("r-ub", "rouge-2"), ("ap-ub", "ap-60")):
        most = per_docset(corpus, 1, bound, metric)
        for system in (*BASELINES, "pi-ilp", "pi-best"):
            own = per_docset(corpus, 2, system, metric)
            assert [one <= other for one, other in zip(own, most, strict=True)] == [True] * 3
    files = {f"{r['docset']}.M.100.A.1": r["text"] for r in corpus.summarize(system="pi-ilp")}
    write(Path(), files)
    scored = corpus.score(files, metric="ap", similarity="lexical", threshold=0.7)
    assert [row["score"] for row in scored] == per_docset(corpus, 2, "pi-ilp", "ap-70")


def test_an_interrupted_experiment_takes_up_where_it_stopped(finished, demo, monkeypatch):
    for where in ("Computing features", "Generating summaries", "Summarizing docsets by pi-ilp"):

        def interrupt(stage, done, total, where=where):
            if (stage, done) == (where, 2):
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            Corpus(demo.file, progress=interrupt).experiment(similarity="lexical")
        assert rows(demo, "SELECT * FROM experiment_result") == []
        counts = rows(demo, "SELECT count(*) FROM training_summary")
        assert counts == [(300 if "pi-ilp" in where else 0,)]

    done = ("features.describe", "generate.training_summaries", "pi_models._fit", "oracle._search")
    for name in done:
        monkeypatch.setattr(f"corpusdb.pipeline.summarize.{name}", lambda *_: 1 / 0)
    assert demo.experiment(similarity="lexical") == finished[1]
    monkeypatch.setattr(
        "corpusdb.pipeline.summarize.systems.SystemInput.summarize", lambda *_: 1 / 0
    )
    assert demo.experiment(similarity="lexical") == finished[1]
    assert rows(demo, "SELECT count(*) FROM experiment_cell") == [(len(finished[1]),)]


def test_the_command_runs_on_a_base_install_in_two_processes(demo, base_install, run):
    result = run("experiment", "--jobs", 2, "--format", "json")
    assert "using --similarity lexical for ap" in result.stderr
    assert all(row["value"] is not None for row in json.loads(result.stdout))
    assert run("experiment", "--format", "markdown").stdout.count("\n| pi-ilp |") == 2
    assert run("experiment", "--format", "latex").stdout.count(r"\end{tabular}") == 4


def test_markdown_and_latex_mark_the_best_and_only_a_significant_lead():
    cells = [
        ("icsi", 0.3, None),
        ("tfidf", 0.1, 0.01),
        ("pi-ilp", 0.4, 0.2),
        ("pi-best", 0.5, 0.05),
    ]
    own = [
        {"table": 2, "system": name, "metric": "ap-60", "value": value, "p": p, "versus": "icsi"}
        for name, value, p in [*cells, ("js-gen", None, None)]
    ]
    assert tables.markdown(own).splitlines()[4:] == [
        *("| icsi | 0.3000 |", "| tfidf | 0.1000 |", "| pi-ilp | 0.4000 |"),
        *("| pi-best | **0.5000**\\* |", "| js-gen | n/a |"),
    ]
    assert "pi-ilp & 0.4000 \\\\\npi-best & \\textbf{0.5000}\\rlap{*} \\\\" in tables.latex(own)


def test_the_report_plots_the_tables_until_a_docset_changes(finished, corpus, tmp_path):
    def page(**options):
        corpus.report("page.html", **options)
        return Path("page.html").read_text()

    shutil.copy(finished[0].file, corpus.file)
    assert page().count('aria-label="Table ') == 4 + 5 + 3 + 3
    assert f">{finished[1][0]['value']:.4f}" in page()
    assert "Experiment on" not in page(docset="D9901")
    reference = next(SAMPLE.glob("references/D9901*"))
    more = write(tmp_path / "more", {f"{reference.name[:-1]}H": "Another reference."})
    corpus.build(more, dataset="demo")
    assert "Experiment on" not in page()


def test_one_topic_is_too_few(built):
    with pytest.raises(CorpusError, match="two or more unrelated topics"):
        built.experiment(similarity="lexical")
