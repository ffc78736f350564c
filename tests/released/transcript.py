"""Records what each command does to a corpus, so that two releases can be compared.

`python -m tests.released.transcript [PATH...]` prints the transcript of the demo, or of a build of
other files. It uses only the commands and SQL, so PYTHONPATH may name any checkout of corpusdb.
"""

import csv
import hashlib
import io
import json
import os
import re
import shlex
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from click.testing import CliRunner

from corpusdb import __version__
from corpusdb.commands import cli
from corpusdb.resources import SAMPLE

HERE = Path(__file__).parent
# The columns of release 0.5.0, since a later one may add to a view. The checksum of a learned
# system's summary is left out: it covers the last bits of weights, which differ by processor.
COLUMNS = json.loads((HERE / "columns.json").read_text())
ADDED = {"label_source", "span_start", "span_end"}
WITHOUT_OPTIONAL_PARTS = {"CORPUSDB_SPACY_MODEL": "/nowhere", "CORPUSDB_WORDNET": "/nowhere"}

AFTER_BUILDING = """
    label --matcher copeck
    label
    status --format jsonl
    score --metric pyramid --metric rouge-2 --metric rouge-l --format jsonl
    score --metric auto --metric ap --similarity lexical --explain --format jsonl
    score mine.txt --docset {docset} --metric pyramid --metric auto --similarity lexical
    rouge mine.txt --ref mine.txt --format jsonl
    autopyramid --similarity lexical
    autolabel --similarity lexical
    fit --to fitted.json --similarity lexical {some} --format jsonl
    oracle --metric pyramid {some} --format jsonl
    oracle --metric rouge-1 --docset {docset} --words 30 --format jsonl
    oracle --metric rouge-su4 --docset {docset} --words 30 --format jsonl
    oracle --metric auto --similarity lexical --docset {docset} --words 30 --format jsonl
    generate --metric pyramid --similarity lexical --count 5 {some} --format jsonl
    train --system pi-best {some} --format jsonl
    experiment --similarity lexical --words 40 {some} --format jsonl
    summarize mine.txt --format jsonl
    export sentences --to out.csv --no-text --split 80/10/10
    export pairs --to out.jsonl --folds 2
    export spans --to out.tsv
    export summaries --to out.json
    export model-labelled --to out.csv
    export training --to out.csv
    export scu --to out.zip
    export listing --to out.txt
    report --to out.html
    check --format jsonl
    remove --run 3 --format jsonl
    remove --dataset {dataset} --format jsonl
"""
_OWN_DOCSET = {
    "docset": "ferry",
    "documents": ["The ferry sank near the pier on Monday. All forty passengers were rescued."],
    "references": ["A ferry sank in fog, and all were rescued.", "The ferry sank on Monday."],
    "peers": ["The ferry sank near the pier."],
}
_MINE = "The river broke through the levee on Monday. Four thousand residents were moved.\n"


def of_demo():
    """The transcript's lines for the bundled sample, with one docset that has no pyramid."""
    Path("ferry.jsonl").write_text(json.dumps(_OWN_DOCSET))
    commands = AFTER_BUILDING.format(docset="D9901", dataset="demo", some="--dataset demo")
    return transcript(f"demo\nbuild ferry.jsonl\n{commands}")


def transcript(commands):
    """Run commands in this folder. Yield each, its output, and the rows that it adds and drops."""
    Path("mine.txt").write_text(_MINE)
    before, state = Counter(), None
    for command in filter(None, map(str.strip, commands.splitlines())):
        words = shlex.split(command)
        result = CliRunner().invoke(cli, words, catch_exceptions=False)
        yield f"$ {command} (status {result.exit_code})"
        if "jsonl" in words:
            yield from (
                f"> {_line(json.loads(row).values())}" for row in result.stdout.splitlines()
            )
        if "--to" in words:
            yield f"wrote {_written(Path(words[words.index('--to') + 1]))}"
        if state == (state := _digest(Path("corpus.db").read_bytes())):
            continue
        after = Counter(_stored_rows())
        dropped = sorted((before - after).elements())
        yield f"dropped {len(dropped)} rows {_digest(repr(dropped).encode())}"
        yield from (f"+{row}" for row in sorted((after - before).elements()))
        before = after


def _written(file):
    """A digest of an export, without the columns that later releases have added."""
    if file.suffix == ".html":
        return "a page"
    data = file.read_bytes()
    if file.suffix in (".csv", ".tsv"):
        table = csv.DictReader(io.StringIO(data.decode()), delimiter=",\t"[file.suffix == ".tsv"])
    elif file.suffix == ".jsonl":
        table = map(json.loads, data.splitlines())
    else:
        return _digest(_portable(data))
    kept = [{name: row[name] for name in row if name not in ADDED} for row in table]
    return _digest(_portable(json.dumps(kept).encode()))


def _stored_rows():
    with closing(sqlite3.connect("corpus.db")) as plain:
        for name, columns in COLUMNS.items():
            rows = [_line(row) for row in plain.execute(f"SELECT {columns} FROM {name}")]
            # Each long view is one line, or the transcript would be megabytes.
            if len(rows) > 60:
                rows = [f"{len(rows)} rows {_digest(repr(sorted(rows)).encode())}"]
            yield from (f"{name} {row}" for row in rows)


def _line(values):
    return "|".join(map(_cell, values))


@lru_cache(maxsize=1 << 17, typed=True)
def _cell(value):
    if isinstance(value, float):
        return f"{round(value, 6) + 0:g}"
    text = _portable(str(value).encode()).decode()
    is_prose = len(text) > 40 and not text.startswith("{")
    return f"{text[:16]!r}~{_digest(text.encode())}" if is_prose else text.replace("\n", "\\n")


def _portable(data):
    """Without the release's number, this machine's folders, or a float's last digits."""
    for varying, name in ((SAMPLE, "SAMPLE"), (Path.cwd(), "HERE"), (__version__, "VERSION")):
        data = data.replace(str(varying).encode(), name.encode())
    return re.sub(rb"\d\.\d{8,}(?:e-\d+)?", lambda found: b"%.6f" % float(found[0]), data)


def _digest(data):
    return hashlib.sha256(data).hexdigest()[:8]


def main(paths):
    built = shlex.join(["build", *map(os.path.abspath, paths), "--ottawa"])
    some = "--docset D0703-A --docset D0706-A --docset D0726-A"
    rest = AFTER_BUILDING.format(docset="D0703-A", dataset="duc2007-update", some=some)
    os.environ.update(WITHOUT_OPTIONAL_PARTS)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for line in transcript(f"{built}\n{built}\n{rest}") if paths else of_demo():
            print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
