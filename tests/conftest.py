import os

import pytest
from click.testing import CliRunner

from benchmarks import shared
from corpusdb import Corpus
from corpusdb.commands import cli
from tests import floods
from tests.invented import write


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"with CI=true nothing may skip. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CORPUSDB_URL", raising=False)


@pytest.fixture
def corpus(tmp_path):
    return Corpus(tmp_path / "corpus.db")


@pytest.fixture
def data(tmp_path):
    """A folder that holds one small docset."""
    return write(tmp_path / "data", floods.FILES)


@pytest.fixture
def built(corpus, data):
    corpus.build(data)
    return corpus


@pytest.fixture
def run():
    """Runs a command line. Its default corpus is the `corpus` fixture's."""
    return lambda *words: CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False)


@pytest.fixture(scope="session")
def duc_file(tmp_path_factory):
    """A corpus built from DUC 2006 and 2007."""
    if not shared.is_present():
        pytest.skip(shared.MISSING)
    file = tmp_path_factory.mktemp("duc") / "duc.db"
    assert Corpus(file).build(shared.DUC).ingest.refused == []
    return file
