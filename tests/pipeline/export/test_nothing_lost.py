"""No output takes the place of somebody's file or shows a private corpus, and no draft stays."""

import json
import os
import stat
from pathlib import Path

import pytest

from corpusdb import CorpusError
from corpusdb.db.database import Database
from corpusdb.formats.files.ledger import LEDGER
from corpusdb.pipeline.engine.outputs import Outputs
from corpusdb.pipeline.export.destination import Destination
from tests.floods import LEVEE, MOVED
from tests.invented import write

LINE = json.dumps({"docset": "ferry", "documents": [LEVEE], "references": [MOVED]})


def opened(corpus, name):
    (outputs := Outputs(Database(str(corpus.file)))).claim(None, Path(name))
    return outputs.open(Path(name))


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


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
    result = run(*words.split(), "--force")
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
    with opened(built, "live.csv") as stream:
        built.export("sentences", "new.csv")
        stream.write(b"whole")
    assert (list(Path().glob(".*.part")), Path("live.csv").read_bytes()) == ([users], b"whole")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("export extractive --to out/", "out/train.jsonl"),
        ("export extractive --to out/", "out/README.md"),
        ("export extractive --style matchsum --to a.jsonl", "a.index.jsonl"),
        ("export sentences --to a.parquet", "a.parquet.card.json"),
        ("export scu --to a.zip", "a.zip"),
        ("export pyr --to out", "out/D9901.pyr"),
        ("export pan --to out", "out/pan.card.json"),
        ("query coverage --to a.csv", "a.csv"),
        ("report", "report.html"),
        ("autopyramid --judge lexical --to out", "out/ferry.pyr"),
        ("evaluate --metric rouge-1 --docset D9901 --plot a.svg", "a.svg"),
    ],
)
def test_only_an_unchanged_file_of_ours_is_replaced_without_force(built, run, words, name):
    built.build(write(Path(), {"in.jsonl": LINE}) / "in.jsonl")
    write(Path(), {name: "my only copy"})
    for cause in ("no record of writing it", "has changed"):
        before = files()
        result = run(*words.split())
        assert (result.exit_code, files()) == (1, before)
        assert all(part in result.stderr for part in (name, cause, "--force"))
        assert run(*words.split(), "--force").exit_code == run(*words.split()).exit_code == 0
        assert Path(name).read_bytes() != before[Path(name)]
        Path(name).write_bytes(Path(name).read_bytes() + b"\n")


@pytest.mark.parametrize("words", ["demo --to a.html", "fit --to a.json"])
def test_a_file_is_refused_before_any_work(run, words, request):
    if "fit" in words:
        request.getfixturevalue("built")
    Path(words.split()[-1]).write_text("mine")
    before = files()
    assert "--force" in run(*words.split()).stderr and files() == before


def test_a_file_that_appears_during_the_work_is_kept(built):
    with pytest.raises(CorpusError, match="--force"), opened(built, "a.csv"):
        Path("a.csv").write_text("mine")
    assert Path("a.csv").read_text() == "mine"


@pytest.mark.parametrize(("what", "to"), [("pairs", "a.csv"), ("pairs", "a/"), ("pan", "a")])
def test_a_card_stands_in_for_the_ledger_unless_it_was_edited(built, what, to):
    def export_as_an_older_release():
        card = built.export(what, to).card_path
        for ledger in Path().rglob(LEDGER):
            ledger.unlink()
        return card

    export_as_an_older_release()
    card = export_as_an_older_release()
    card.write_text(card.read_text().replace('  "format"', '  "licence": "mine",\n  "format"', 1))
    with pytest.raises(CorpusError, match=card.name):
        built.export(what, to)


@pytest.mark.parametrize("has_ledger", [True, False])
def test_an_export_runs_again_after_a_kill_before_its_card(built, monkeypatch, has_ledger):
    built.export("sentences", "a.csv")
    if not has_ledger:
        os.remove(LEDGER)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Destination, "card_text", lambda *_: 1 / 0)
        built.export("pairs", "a.csv")
    assert built.export("spans", "a.csv")


def test_an_edited_split_of_an_earlier_export_is_not_deleted(built):
    built.export("sentences", "out/", split="0/100")
    Path("out/test.jsonl").write_text("mine")
    built.export("sentences", "out/")
    assert Path("out/test.jsonl").read_text() == "mine"


def test_build_does_not_see_the_ledger(built):
    built.export("pyr", "out")
    built.build("out")
    assert not built.query(f"SELECT 1 FROM source_file WHERE path LIKE '%{LEDGER}'")


def test_a_link_is_written_through_and_a_pipe_never(built):
    built.report(write(Path("far"), {"notes.txt": ""}) / "real.html")
    os.symlink("far/real.html", "link.html")
    os.symlink("far/absent.html", "dead.html")
    os.mkfifo("pipe.html")
    built.report("link.html")
    with pytest.raises(CorpusError, match="leads nowhere"):
        built.report("dead.html")
    with pytest.raises(CorpusError, match="a pipe"):
        built.report("pipe.html", force=True)
    assert Path("link.html").is_symlink() and Path("pipe.html").is_fifo()


@pytest.mark.parametrize(
    ("own", "file", "folder"), [(0o600, 0o600, 0o700), (0o660, 0o640, 0o750), (0o444, 0o644, 0o755)]
)
def test_new_outputs_are_no_more_readable_than_the_corpus(built, own, file, folder):
    built.file.chmod(own)
    built.export("extractive", "new/out/")
    assert {mode("new"), mode("new/out")} == {folder}
    assert set(map(mode, Path("new/out").iterdir())) == {file}
    with opened(built, "a.csv"):
        assert list(map(mode, Path().glob(".*.part"))) == [0o600]


@pytest.mark.parametrize("kept", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode(built, kept):
    built.file.chmod(0o640)
    built.report("a.html")
    os.chmod("a.html", kept)
    built.report("a.html")
    assert mode("a.html") == kept
