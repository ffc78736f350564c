import json
import re
import shlex
from pathlib import Path

import pytest

from corpusdb.commands import cli
from corpusdb.db.queries import named_queries
from corpusdb.db.schema import metadata
from corpusdb.db.views import view_definitions

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page.read_text() for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


def table_row(page, start):
    (row,) = [line for line in PAGES[page].splitlines() if re.match(rf"\| `{start}\b", line)]
    return row


@pytest.mark.parametrize("name", cli.commands)
def test_each_command_is_listed_with_its_options(name):
    options = {word for p in cli.commands[name].params for word in p.opts if word.startswith("--")}
    listed = set(re.findall(r"--[\w-]+", table_row("commands.md", name)))
    assert listed == options - {"--db", "--debug"}


@pytest.mark.parametrize("view", view_definitions())
def test_each_view_is_listed_with_its_columns(built, view):
    with built.stream(f"SELECT * FROM {view}") as (columns, _):
        listed = table_row("schema.md", view).split(" | ")[-1].rstrip(" |")
        assert ["dataset", *listed.split(", ")] == columns


def test_each_table_is_listed():
    assert [name for name in metadata.tables if f"`{name}`" not in PAGES["schema.md"]] == []


def test_the_diagrams_show_each_foreign_key_and_no_other():
    drawn = re.findall(r"^ +(\w+) \|([|o])--o\{ (\w+) :", PAGES["schema.md"], re.M)
    assert sorted(drawn) == sorted(
        (key.referred_table.name, "o" if key.elements[0].parent.nullable else "|", table.name)
        for table in metadata.tables.values()
        for key in table.foreign_key_constraints
    )


@pytest.mark.parametrize("query", named_queries().values(), ids=named_queries())
def test_each_named_query_is_listed_with_its_parameters(query):
    listed = re.findall(r"`(\w+)`", table_row("queries.md", query.name).split("|")[2])
    assert query.parameters == ["dataset", "docset", *listed]


def test_each_link_leads_to_a_file_and_a_heading():
    for page, text in PAGES.items():
        folder = ROOT if page == "README.md" else ROOT / "docs"
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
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


def test_the_examples_run_on_the_demo(run, capsys):
    run("demo")
    text = "\n".join(PAGES.values())
    shell = "".join(re.findall(r"```sh\n(.*?)```", text, re.S))
    commands = re.findall(r"^corpusdb ((?!build).*)", shell, re.M)
    assert len(commands) > 5
    for command in commands:
        assert run(*shlex.split(command, comments=True)).exit_code == 0, command
    for example in re.findall(r"```python\n(.*?)```", text, re.S):
        exec(example)
    assert "4 " in capsys.readouterr().out
