import json
import re
import shlex
from contextlib import ExitStack
from pathlib import Path

import pytest

from benchmarks.server import local_cluster
from corpusdb import Corpus
from corpusdb.commands import all_commands
from tests.chat_servers import reply
from tests.floods import LEVEE, MOVED
from tests.judges.test_chat import quoting
from tests.manual import BLOCK, PAGES, ROOT, RUNNABLE, copy_bundled_files, is_shown, run_page

FIRST_PAGES = ["README.md", "docs/tutorial.md"]
GUIDES = [
    page
    for page, text in sorted(PAGES.items())
    if page not in FIRST_PAGES and any(kind in RUNNABLE for kind, _ in BLOCK.findall(text))
]


@pytest.mark.parametrize("page", FIRST_PAGES)
def test_the_first_pages_show_what_their_commands_print(page):
    copy_bundled_files()
    assert run_page(PAGES[page]) >= 5


@pytest.mark.slow("the examples of the docs")
@pytest.mark.parametrize("page", GUIDES)
def test_the_examples_of_a_page_run_as_written(request, page, mock_chat):
    def answer(body):
        asked = body["messages"][-1]["content"]
        return quoting(body) if asked.startswith("Judge") else reply(json.loads(asked)["summary"])

    copy_bundled_files()
    Path("mine.csv").write_text(f'slug,body,gist\nflood,"{LEVEE} {MOVED}","{MOVED}"\n')
    mock_chat.answers.append(answer)
    text = PAGES[page].replace("http://localhost:8000/v1", mock_chat.options["llm"])
    if "(support 0." in text:
        request.getfixturevalue("pretrained")
    with ExitStack() as stack:
        if "postgresql://USER@HOST/corpus" in text:
            Corpus(url := request.getfixturevalue("url")).demo()
            text = text.replace("postgresql://USER@HOST/corpus", url)
        if "tcp://HOST:8786" in text:
            cluster = stack.enter_context(local_cluster(1, threads=1))
            text = text.replace("tcp://HOST:8786", cluster.scheduler_address)
        run_page(text)


def test_output_that_differs_from_the_manual_is_noticed():
    printed = "a  1\nb  2\nc  3\n"
    assert all(is_shown(each, printed) for each in ("a 1\n...", "...\nb ...\n...", "...\nc 3"))
    assert not any(is_shown(each, printed) for each in ("a 1", "a 2\n...", "...\nc 3\nb 2\n..."))


def test_no_command_stands_in_a_block_that_is_not_run():
    others = [
        b for text in PAGES.values() for kind, b in BLOCK.findall(text) if kind not in RUNNABLE
    ]
    assert others and not [each for each in others if re.search(r"^(\$ )?corpusdb ", each, re.M)]


def test_the_jsonl_example_builds(corpus):
    (example,) = re.findall(r"```json\n(.*?)```", PAGES["docs/own-data.md"], re.S)
    Path("mine.jsonl").write_text(json.dumps(json.loads(example)))
    assert corpus.build("mine.jsonl").ingest.warnings == []
    assert corpus.status().total["positive"] == 1


@pytest.mark.parametrize("name", all_commands())
def test_the_examples_in_help_have_options_that_exist(name):
    examples = re.findall(
        rf"^ +corpusdb {name}\b(.*)", (command := all_commands()[name]).help, re.M
    )
    assert examples
    for words in map(shlex.split, examples):
        command.make_context(name, words)


def test_help_says_where_to_start_and_lists_each_command_on_one_line(run):
    lines = run("--help").stdout.splitlines()
    assert all(each in "\n".join(lines[:24]) for each in ("corpusdb demo", "tutorial"))
    listed = [line.split()[0] for line in lines[lines.index("Options:") :] if line[:2] == "  "]
    assert [word for word in listed if word[0] != "-"] == list(all_commands())


def test_each_link_leads_to_a_file_and_a_heading():
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            target = ((ROOT / page).parent / file if file else ROOT / page).resolve()
            assert target.exists(), (page, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in slugs, (page, anchor)


def test_the_readme_leads_to_each_page_and_repeats_only_figures_that_stand_there():
    readme, figures = PAGES["README.md"], PAGES["docs/figures.md"]
    assert [page for page in PAGES if page.startswith("docs") and f"({page}" not in readme] == []
    table = readme.partition("## How well")[2].partition("## Limits")[0]
    shown = re.findall(r"\d[\d,.]*\d", table)
    assert shown and [each for each in shown if each not in figures] == []


def test_make_bench_runs_each_benchmark():
    recipe = re.findall(r"-m benchmarks\.(\w+)", (ROOT / "Makefile").read_text())
    # One is another benchmark's baseline, and one prints weights to copy into the code.
    others = ("presumm", "inferred_links")
    files = (each for each in (ROOT / "benchmarks").glob("*.py") if each.stem not in others)
    assert {each.stem for each in files if "__main__" in each.read_text()} == set(recipe)
