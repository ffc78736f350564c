import os
import shutil
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from benchmarks import server as postgres
from benchmarks import shared
from corpusdb import Corpus, CorpusError
from corpusdb.commands import cli
from corpusdb.resources import DEMO_DATASET, SAMPLE
from corpusdb.text.models import embedding, entailment, parser
from corpusdb.text.wordnet_files import find_wordnet, not_found
from tests import floods
from tests.invented import write

pytest_plugins = ["tests.chat_servers"]
_SEEDED = settings(derandomize=True, database=None, deadline=None)
settings.register_profile(
    "quick", _SEEDED, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


# A test that takes one of these fixtures is slow, and needs more than the `test` extra.
_SLOW_FIXTURES = {
    "server": "PostgreSQL",
    "cluster": "Dask",
    "real_chat": "a chat server",
    "browser": "Chromium",
    "datasets": "the datasets library",
    "hub": "the hub's library",
    "licensed_data": "the licensed data",
    **dict.fromkeys(("pretrained", "spacy_model", "wordnet"), "models or WordNet"),
}
_collected = {}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        for fixture in sorted(_SLOW_FIXTURES.keys() & item.fixturenames)[:1]:
            item.add_marker(pytest.mark.slow(_SLOW_FIXTURES[fixture]))
    if config.option.markexpr == "not slow":
        reasons = Counter(
            mark.args[0] for item in items if (mark := item.get_closest_marker("slow"))
        )
        # With xdist it is the workers that collect.
        getattr(config, "workeroutput", _collected)["left_out"] = reasons.most_common()


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    _collected.update(getattr(node, "workeroutput", {}))


def pytest_terminal_summary(terminalreporter):
    if left_out := _collected.get("left_out"):
        terminalreporter.section("left out; `make test-slow` runs them")
        for reason, count in left_out:
            terminalreporter.line(f"{count:4} tests: {reason}")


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
def licensed_data():
    if not shared.is_present():
        pytest.skip(shared.MISSING)


@pytest.fixture(scope="session")
def duc_file(tmp_path_factory, licensed_data):
    """A corpus built from DUC 2006 and 2007."""
    file = tmp_path_factory.mktemp("duc") / "duc.db"
    assert Corpus(file).build(shared.DUC).ingest.refused == []
    return file


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("demo") / "demo.db"
    Corpus(file).build(SAMPLE, dataset=DEMO_DATASET)
    return file


@pytest.fixture
def demo(corpus, demo_file):
    """The bundled sample, in the `corpus` fixture's file."""
    shutil.copy(demo_file, corpus.file)
    return corpus


@pytest.fixture(scope="session")
def worked_file(tmp_path_factory, demo_file):
    """The demo after every step."""
    corpus = Corpus(shutil.copy(demo_file, tmp_path_factory.mktemp("worked")))
    corpus.autolabel(similarity="lexical")
    corpus.experiment(similarity="lexical")
    return corpus.file


@pytest.fixture
def worked(corpus, worked_file):
    shutil.copy(worked_file, corpus.file)
    return corpus


@pytest.fixture(scope="session")
def server():
    with postgres.running(postgres.find_initdb() or pytest.skip(postgres.MISSING)) as running:
        yield running


@pytest.fixture
def url(server):
    """An empty database on a real PostgreSQL server."""
    return server.new_database()


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow("PostgreSQL"))])
def target(request):
    """A value for --db, of each kind in turn."""
    return request.getfixturevalue("url") if request.param == "postgres" else "corpus.db"


@pytest.fixture
def wordnet():
    return find_wordnet() or pytest.skip(not_found())


@pytest.fixture
def spacy_model():
    try:
        return parser.find_model()
    except CorpusError as error:
        pytest.skip(str(error))


@pytest.fixture
def pretrained():
    """The embedding and entailment models, downloaded if need be."""
    try:
        return embedding.MODEL.paths(), entailment.MODEL.paths()
    except CorpusError as error:
        pytest.skip(str(error))


@pytest.fixture
def base_install(monkeypatch, tmp_path):
    """As if no extra were installed, and no WordNet."""
    monkeypatch.setattr("corpusdb.text.models.pretrained.find_spec", lambda name: None)
    monkeypatch.setenv("CORPUSDB_EMBEDDING_MODEL", "not/loaded")
    monkeypatch.setenv("CORPUSDB_WORDNET", str(tmp_path / "nowhere"))
