"""Which commit of a model is used, and what is said without one, against a hub on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from corpusdb import CorpusError
from corpusdb.text.models.pretrained import Pretrained, _from_hub

PINNED, NEWER = "a" * 40, "b" * 40
FILES = ("tokenizer.json", "onnx/model.onnx")
MODEL = Pretrained("the test", "owner/model", PINNED, "CORPUSDB_TEST_MODEL", (), FILES)


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, self.path.partition("?")[0]
        hub.asked.append(path)
        commit = PINNED if PINNED in path else NEWER
        if "/tree/" in path:
            answer = [{"type": "file", "path": f, "size": 2, "oid": commit} for f in hub.files]
        elif path.startswith("/api/"):
            answer = {"id": "", "sha": commit, "siblings": [{"rfilename": f} for f in hub.files]}
        else:
            answer = {}
        body = json.dumps(answer).encode()
        self.send_response(hub.status.get(commit, 200))
        headers = {"X-Repo-Commit": commit, "ETag": commit, "Content-Length": len(body)}
        for name, value in (headers | hub.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """Serves any model at two commits, unless `status` has an error for one. Nothing is cached."""
    library = pytest.importorskip("huggingface_hub")
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.files, server.status, server.headers = [], FILES, {}, {}
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(library, "model_info", library.HfApi(address).model_info)
        settings = {
            "ENDPOINT": address,
            "HUGGINGFACE_CO_URL_TEMPLATE": address + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "cache"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
        }
        for name, value in settings.items():
            monkeypatch.setattr(library.constants, name, value)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
    _from_hub.cache_clear()


def test_the_pinned_commit_is_used_and_then_needs_no_network(hub):
    assert NEWER in MODEL._download(None)[0].parts
    assert (MODEL.signature, MODEL.warnings()) == ("model@aaaaaaaaaaaa", [])
    _from_hub.cache_clear()
    hub.asked.clear()
    assert (MODEL.signature, hub.asked) == ("model@aaaaaaaaaaaa", [])
    assert f"owner/model --revision {PINNED} --force" in str(MODEL.damaged(ValueError()))


@pytest.mark.parametrize("headers", [{}, {"X-Error-Code": "RevisionNotFound"}])
def test_another_commit_is_used_with_a_warning_even_offline(hub, monkeypatch, headers):
    hub.status, hub.headers = {PINNED: 404}, headers
    (warning,) = MODEL.warnings()
    assert "using revision bbbbbbbbbbbb" in warning and f"--revision {PINNED}" in warning
    hub.asked.clear()
    assert (MODEL.signature, hub.asked) == ("model@bbbbbbbbbbbb", [])
    _from_hub.cache_clear()
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert (MODEL.warnings(), hub.asked) == ([warning], [])


def test_a_fault_is_not_taken_for_a_missing_commit(hub):
    hub.status = {PINNED: 503}
    with pytest.raises(CorpusError, match=r"cannot download .* connect to the network"):
        MODEL.paths()


def test_a_model_of_the_user_s_is_not_pinned(hub, monkeypatch):
    monkeypatch.setenv(MODEL.variable, "owner/other")
    assert (MODEL.signature, MODEL.warnings()) == ("other@bbbbbbbbbbbb", [])
    monkeypatch.setenv(MODEL.variable, str(MODEL.paths()[0].parent))
    assert MODEL.warnings() == []


def test_a_file_that_a_model_lacks_is_named(hub, monkeypatch):
    hub.files = FILES[:1]
    monkeypatch.setenv(MODEL.variable, "owner/other")
    with pytest.raises(CorpusError, match=r"other: has no onnx/model\.onnx, .* set CORPUSDB_TEST"):
        MODEL.paths()


@pytest.mark.parametrize(("name", "status"), [("a/typo", 401), ("a/typo", 404), ("a/b/c", 200)])
def test_a_name_that_does_not_exist_is_no_network_fault(hub, monkeypatch, name, status):
    hub.status = {NEWER: status}
    monkeypatch.setenv(MODEL.variable, name)
    with pytest.raises(CorpusError, match=r"is no folder, nor a model .* check the name"):
        MODEL.paths()
