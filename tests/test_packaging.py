import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def call(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def pip(*words):
    call(sys.executable, "-m", "pip", *words, "--no-deps", "--no-build-isolation", "--no-index")


def wheel(tmp_path):
    pip("wheel", ROOT, "--wheel-dir", tmp_path)
    return next(tmp_path.glob("*.whl"))


def git_url(tmp_path):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    # A copy, so that uncommitted work is tested too.
    copy = tmp_path / "repository"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "*.db"))
    settings = ("-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
    for words in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        call("git", *settings, *words, cwd=copy)
    return f"git+{copy.as_uri()}"


@pytest.mark.slow("packaging")
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_works_outside_the_checkout(tmp_path, data, source):
    site = tmp_path / "site"
    pip("install", source(tmp_path), "--target", site)
    environment = {**os.environ, "PYTHONPATH": str(site)}
    where = "from corpusdb import resources as r; print(r.QUERIES, r.MIGRATIONS, r.SAMPLE)"
    assert call(sys.executable, "-c", where, env=environment).count(str(site)) == 3

    script = site / "bin" / "corpusdb"
    assert "SCU of weight" in call(script, "demo", "--db", "demo.db", env=environment)
    call(script, "build", data, env=environment)
    assert "D9901" in call(script, "query", "coverage", env=environment)

    def news(*words):
        return call(script, *words, "--db", "news.db", env=environment)

    news("build", ROOT / "examples/news", "--autolabel", "--judge", "lexical")
    news("train")
    news("summarize", "--split", "test")
    ranking = news("evaluate", "--split", "test", "--judge", "lexical")
    assert ranking.index("oracle") < ranking.index("extractor") < ranking.index("lead")
