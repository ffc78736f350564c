"""--jobs, an executor of the caller's, and a Dask cluster on loopback all give the same rows."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from benchmarks.server import free_port, local_cluster
from corpusdb import Corpus, CorpusError
from corpusdb.pipeline.engine import cluster as cluster_module
from corpusdb.pipeline.engine.workers import Workers
from corpusdb.resources import DEMO_DATASET, SAMPLE
from tests.floods import by_docset
from tests.processes import finish, start, until

LEXICAL = {"similarity": "lexical"}


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2, threads=2) as running:
        yield running


def every_step(corpus, **where):
    corpus.build(SAMPLE, dataset=DEMO_DATASET, **where)
    corpus.autolabel(**LEXICAL, **where)
    corpus.experiment(**LEXICAL, **where)
    return by_docset(corpus)


def test_two_jobs_give_the_same_rows(corpus, worked_file):
    assert every_step(corpus, jobs=2) == by_docset(Corpus(worked_file))


def test_dask_gives_the_same_rows_though_a_worker_is_killed(cluster, worked_file):
    killed = []

    def kill_a_busy_worker(stage, done, total):
        if (stage, done) == ("Generating summaries", 1):
            workers = cluster.scheduler.workers.values()
            busy = max(workers, key=lambda worker: len(worker.processing))
            killed.append(cluster.workers[busy.name].pid)
            os.kill(killed[0], signal.SIGKILL)

    corpus = Corpus(progress=kill_a_busy_worker)
    assert every_step(corpus, scheduler=cluster.scheduler_address) == by_docset(Corpus(worked_file))
    assert len(killed) == 1


def die_once(mark):
    if not mark.exists():
        mark.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return os.getpid()


def test_dask_repeats_the_task_that_a_worker_died_in(cluster, tmp_path):
    with Workers(scheduler=cluster.scheduler_address) as workers:
        (pid,) = workers.map(die_once, [tmp_path / "died"])
    assert (tmp_path / "died").exists() and pid != os.getpid()


def test_the_command_takes_a_scheduler(cluster, run, demo_file, corpus):
    result = run("build", SAMPLE, "--dataset", "demo", "--scheduler", cluster.scheduler_address)
    assert (result.exit_code, by_docset(corpus)) == (0, by_docset(Corpus(demo_file)))


def test_a_worker_of_another_release_is_refused(cluster, corpus, monkeypatch):
    monkeypatch.setattr(cluster_module, "__version__", "0.0.1")
    with pytest.raises(CorpusError, match=r"this is 0\.0\.1; install the same on both"):
        corpus.demo(scheduler=cluster.scheduler_address)


@pytest.mark.slow("Dask")
def test_a_scheduler_that_is_not_there_gets_one_line(run, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 0.5)
    result = run("build", SAMPLE, "--scheduler", f"tcp://127.0.0.1:{free_port()}")
    (line,) = result.stderr.splitlines()
    assert ("no Dask scheduler answers" in line, list(tmp_path.iterdir())) == (True, [])


@pytest.mark.slow("Dask")
def test_a_scheduler_that_goes_away_gets_one_line(demo):
    pause = "from corpusdb.commands import terminal as t; t.BARS.update = lambda *_: input('?\\n')"
    with local_cluster(1, threads=1) as own:
        words = "label", "--matcher", "copeck", "--scheduler", own.scheduler_address
        process = start(*words, before=pause, stdin=subprocess.PIPE)
        assert process.stdout.readline() == "?\n"
    process.stdin.write("\n" * 9)
    status, (line,) = finish(process)
    assert (status, "the scheduler is gone" in line) == (1, True)
    assert demo.label("copeck").labelled == 3


def test_without_its_extra_a_scheduler_names_it(run, base_install):
    assert 'pip install ".[dask]"' in run("demo", "--scheduler", "tcp://127.0.0.1:1").stderr


def test_a_task_needs_neither_the_files_nor_the_corpus(corpus, data, built):
    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *task):
            work, argument = pickle.loads(pickle.dumps(task))
            hidden = data.rename(data.with_name("hidden"))
            (future := super().submit(work, argument)).result()
            hidden.rename(data)
            return future

    other = Corpus("other.db")
    with Elsewhere() as executor:
        other.build(data, scheduler=executor)
    assert by_docset(other) == by_docset(built)


def test_a_process_that_dies_gets_a_remedy(tmp_path):
    with pytest.raises(CorpusError, match="a worker died"), Workers(2) as workers:
        list(workers.map(die_once, [tmp_path / "died"]))


def wait_for_ever(mark):
    if mark:
        mark.write_text(str(os.getpid()))
        time.sleep(3600)


def test_a_failure_ends_the_tasks_that_are_running(tmp_path):
    mark = tmp_path / "pid"
    with pytest.raises(KeyboardInterrupt), Workers(2) as workers:
        for _ in workers.map(wait_for_ever, [None, mark]):
            until(lambda: mark.exists() and mark.read_text())
            raise KeyboardInterrupt
    with pytest.raises(ProcessLookupError):
        os.kill(int(mark.read_text()), 0)


def test_only_a_few_docsets_are_loaded_ahead():
    loaded = []
    with Workers(2) as workers:
        results = workers.map(abs, (loaded.append(n) or -n for n in range(50)))
        assert (next(results), len(loaded)) == (0, 5)
        assert list(results) == list(range(1, 50))


def has_torch(_):
    return "torch" in sys.modules


@pytest.mark.parametrize(("gpus", "used"), [(0, False), (1, False), (0, True)])
def test_workers_are_not_forked_from_a_process_with_a_gpu(monkeypatch, gpus, used):
    torch = Mock(
        accelerator=Mock(device_count=lambda: gpus), cuda=Mock(is_initialized=lambda: used)
    )
    monkeypatch.setitem(sys.modules, "torch", torch)
    with Workers(2) as workers:
        (inherited,) = workers.map(has_torch, [None])
    assert inherited == (multiprocessing.get_start_method() == "fork" and not (gpus or used))


def test_starting_workers_does_not_import_pytorch(monkeypatch):
    monkeypatch.delitem(sys.modules, "torch", raising=False)
    with Workers(2) as workers:
        workers.start()
    assert "torch" not in sys.modules


@pytest.mark.parametrize("method", ["forkserver", "spawn"])
def test_a_script_with_no_main_guard_gets_a_message(tmp_path, method):
    (script := tmp_path / "script.py").write_text(
        "import multiprocessing, corpusdb\n"
        f"multiprocessing.set_start_method({method!r}, force=True)\n"
        "corpusdb.Corpus().demo(jobs=2)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (done.returncode, '__name__ == "__main__"' in done.stderr.splitlines()[-1]) == (1, True)
