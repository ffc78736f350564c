import json
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from benchmarks.server import local_cluster
from corpusdb import Corpus
from corpusdb.commands import all_commands
from corpusdb.db.queries import named_queries
from corpusdb.db.schema import metadata
from corpusdb.db.views import view_definitions
from corpusdb.resources import SAMPLE
from tests.floods import BOATS, LEVEE, MOVED
from tests.invented import write

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page.read_text() for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


def table_row(page, start):
    (row,) = [line for line in PAGES[page].splitlines() if re.match(rf"\| `{start}\b", line)]
    return row


@pytest.mark.parametrize("name", all_commands())
def test_each_command_is_listed_with_its_options(name):
    options = {
        word for p in all_commands()[name].params for word in p.opts if word.startswith("--")
    }
    listed = set(re.findall(r"--[\w-]+", table_row("commands.md", name)))
    assert listed == options - {"--db", "--debug", "--dataset", "--docset", "--jobs", "--scheduler"}


@pytest.mark.parametrize("view", view_definitions())
def test_each_view_is_listed_with_its_columns(built, view):
    with built.stream(f"SELECT * FROM {view}") as (columns, _):
        listed = table_row("schema.md", view).split(" | ")[-1].rstrip(" |")
        assert ["dataset", *listed.split(", ")] == columns


def test_each_table_is_listed():
    assert [
        name
        for name in metadata.tables
        if not re.search(rf"`{name}`|\{{ {name} :|  {name} \|\|", PAGES["schema.md"])
    ] == []


def test_the_diagram_shows_each_foreign_key_of_its_tables_and_no_other():
    drawn = re.findall(r"^ +(\w+) \|([|o])--o\{ (\w+) :", PAGES["schema.md"], re.M)
    assert drawn and sorted(drawn) == sorted(
        (key.referred_table.name, "o" if key.elements[0].parent.nullable else "|", table.name)
        for table in metadata.tables.values()
        for key in table.foreign_key_constraints
        if table.name in {holder for *_, holder in drawn}
    )


@pytest.mark.parametrize("query", named_queries().values(), ids=named_queries())
def test_each_named_query_is_listed_with_its_parameters(query):
    listed = re.findall(r"`(\w+)`", table_row("queries.md", query.name).split("|")[2])
    assert query.parameters == ["dataset", "docset", *listed]


def test_each_link_leads_to_a_file_and_a_heading():
    for page, text in PAGES.items():
        folder = ROOT if page == "README.md" else ROOT / "docs"
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            assert (folder / file).exists(), (page, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", PAGES[Path(file or page).name], re.M)
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in slugs, (page, anchor)


def test_the_jsonl_example_builds(corpus):
    (example,) = re.findall(r"```json\n(.*?)```", PAGES["own-data.md"], re.S)
    Path("mine.jsonl").write_text(json.dumps(json.loads(example)))
    assert corpus.build("mine.jsonl").ingest.warnings == []
    assert corpus.status().total["positive"] == 1


EXAMPLE = re.compile(r"```(sh|console|python)\n(.*?)```", re.S)
# These set up what the test has already.
SET_UP = ("make ", "source ", "pip ", "createdb ", "dask ")


@pytest.fixture
def own_files(tmp_path, demo_file):
    """The files that the examples speak of."""
    shutil.copytree(SAMPLE, "duc2006")
    shutil.copytree(SAMPLE / "docs", "duc2006_docs")
    shutil.copytree(ROOT / "queries", "queries")
    Corpus(demo_file).export("sentences", "labels.csv", no_text=True)
    texts = {"mine.txt": LEVEE, "first.txt": LEVEE, "second.txt": MOVED, "news/a.txt": BOATS}
    own = {"docset": "own", "documents": [LEVEE], "references": [MOVED]}
    texts |= {
        f"{name}.txt": f"{LEVEE}\n{line}\n{BOATS}\n" for name, line in (("bart", ""), ("t5", MOVED))
    }
    write(tmp_path, {**texts, "duc2007/own.jsonl": json.dumps(own)})
    story, days = f"{LEVEE} {MOVED} {BOATS}", [f"day{n}" for n in range(5)]
    tables = {
        "cnn_dailymail/train.jsonl": lambda day: {"id": day, "article": story, "highlights": MOVED},
        "outputs.jsonl": lambda day: {"id": day, "system": "lead", "summary": LEVEE},
        "spark/multi_news.jsonl": lambda day: {
            "id": day,
            "document": f"{story} It was {day}.",
            "summary": f"{MOVED} It was {day}.",
        },
        "spark/docsets.jsonl": lambda day: {"documents": [{"id": day, "text": story}]},
        "spark/spark-links.jsonl": lambda day: {
            "docset": day,
            "document": day,
            "start": 0,
            "end": 30,
        },
    }
    write(
        tmp_path, {k: "".join(f"{json.dumps(row(d))}\n" for d in days) for k, row in tables.items()}
    )


@pytest.mark.slow("the examples of the docs")
@pytest.mark.parametrize("page", sorted(page for page in PAGES if EXAMPLE.search(PAGES[page])))
def test_the_examples_of_a_page_run_as_written(request, page, own_files, run):
    text = PAGES[page]
    if page != "README.md":
        request.getfixturevalue("demo")
    with ExitStack() as stack:
        if "postgresql://USER@HOST/corpus" in text:
            Corpus(url := request.getfixturevalue("url")).demo()
            text = text.replace("postgresql://USER@HOST/corpus", url)
        if "tcp://HOST:8786" in text:
            cluster = stack.enter_context(local_cluster(1, threads=1))
            text = text.replace("tcp://HOST:8786", cluster.scheduler_address)
        for kind, example in EXAMPLE.findall(text):
            assert set(re.findall(r"://(?:\S+@)?([\w.]+)", example)) <= {"127.0.0.1"}
            if kind == "python":
                subprocess.run([sys.executable, "-c", example], check=True)
                continue
            for line in re.findall(r"^(?:\$ )?(.+)", example, re.M):
                program, *words = shlex.split(line, comments=True)
                if words[:1] == ["review"]:
                    continue  # It serves until it is stopped, and has tests of its own.
                if program == "corpusdb":
                    assert (result := run(*words)).exit_code == 0, (line, result.stderr)
                elif not line.startswith(SET_UP):
                    path = shutil.which(program) or pytest.skip(f"{program} is not installed")
                    done = subprocess.run([path, *words], capture_output=True, check=True)
                    assert done.stderr == b"", line
