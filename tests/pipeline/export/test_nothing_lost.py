"""No output takes the place of an input or of the corpus, and no draft stays."""

import json
import os
from pathlib import Path

import pytest

from corpusdb.formats.files.atomic import atomic_file
from tests.floods import LEVEE, MOVED

LINE = json.dumps({"docset": "ferry", "documents": [LEVEE], "references": [MOVED]})


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("kept", ["in.jsonl", "corpus.db"])
@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("export sentences --to out.csv", "out.csv"),
        ("export sentences --to out.csv", "out.csv.card.json"),
        ("query coverage --to out.csv", "out.csv"),
        ("report --to out.html", "out.html"),
        ("fit --to out.json", "out.json"),
    ],
)
def test_no_name_of_an_input_or_the_corpus_is_written_to(corpus, run, words, name, kept, link):
    Path("in.jsonl").write_text(LINE)
    corpus.build("in.jsonl")
    link(kept, name)
    result = run(*words.split())
    assert (result.exit_code, "give --to another name" in result.stderr) == (1, True)
    assert os.path.samefile(name, kept)


def test_a_model_made_pyramid_that_was_built_is_not_written_over(corpus, run):
    Path("in.jsonl").write_text(LINE + "\n" + LINE.replace("ferry", "other"))
    corpus.build("in.jsonl")
    corpus.autopyramid(similarity="lexical", docset="ferry", to="ferry.pyr")
    corpus.build("ferry.pyr")
    result = run("autopyramid", "--similarity", "lexical", "--docset", "other", "--to", "ferry.pyr")
    assert (result.exit_code, "is an input" in result.stderr) == (1, True)


def test_the_next_export_sweeps_up_a_dead_draft_but_no_live_one(built):
    dead, users = Path(".old.csv.123.part"), Path(".notes.part")
    dead.touch()
    users.touch()
    with atomic_file(Path("live.csv")) as stream:
        built.export("sentences", "new.csv")
        stream.write(b"whole")
    assert (list(Path().glob(".*.part")), Path("live.csv").read_bytes()) == ([users], b"whole")
