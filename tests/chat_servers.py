"""Chat servers on loopback: a mock, and a real one."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

KEY = "sk-invented-key-0123456789"


def reply(text, end="stop"):
    message = {"role": "assistant", "content": text}
    return 200, {"choices": [{"index": 0, "message": message, "finish_reason": end}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers["Authorization"], body))
        answers = self.server.answers
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        status, said = answer(body) if callable(answer) else answer
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(said).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def mock_chat(monkeypatch):
    """A server on loopback that gives its `answers` in turn, and the last for ever."""
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answers = [], []
        url = f"http://127.0.0.1:{server.server_port}/v1"
        server.options = {"llm": url, "llm_model": "tiny"}
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def real_chat():
    """The options for a real server on loopback, whose model is too small to judge well."""
    from huggingface_hub import snapshot_download

    model = snapshot_download(
        "HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=["*.json", "*.txt", "model.*"]
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        host, port = free.getsockname()
    command = [Path(sys.executable).with_name("transformers"), "serve", model, "--device", "cpu"]
    command += ["--host", host, "--port", str(port), "--default-seed", "0"]
    with subprocess.Popen(
        command, env=os.environ | {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}
    ) as server:
        try:
            while server.poll() is None and not is_listening(host, port):
                time.sleep(0.2)
            assert server.poll() is None
            yield {"llm": f"http://{host}:{port}/v1", "llm_model": model}
        finally:
            server.kill()


def is_listening(*address):
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0
