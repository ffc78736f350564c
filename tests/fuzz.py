"""Fuzzes the readers, outside CI: `make fuzz`. Each fault that it finds belongs in a test.

`pump` repeats each piece of each sample, and lists what is then slow to read. Any other arguments
go to atheris, which stops at the first exception.
"""

import inspect
import re
import signal
import sys
import tempfile
from pathlib import Path

from tests.invented import write
from tests.samples import SAMPLES, company, read_all

NAMES = list(SAMPLES)
PIECE = re.compile(rb"<!--|<!\[CDATA\[|\w+|.", re.S)
FILLERS = (b" ", b"\n", b".", b"1", b'"', b"---\n")
PUMPED_BYTES, SECONDS = 90_000, 2


def read(folder, name, data):
    own = folder / str(NAMES.index(name))
    read_all(write(own, {name: data} if own.exists() else {**company(name), name: data}))


def pumped(data):
    """Each filler and each run of up to six pieces, repeated, with the rest and with less of it."""
    spans, seen = [piece.span() for piece in PIECE.finditer(data)], set()
    for first, (start, _) in enumerate(spans):
        runs = [(b"", data[start:end], end) for _, end in spans[first : first + 6]]
        runs += [(data[max(start - 6, 0) : start + 1], filler, start) for filler in FILLERS]
        for around, run, end in runs:
            if (shape := re.sub(rb"\w+", b"a", around + b"|" + run)) not in seen:
                seen.add(shape)
                head, tail = data[:start] + run * (PUMPED_BYTES // len(run)), data[end:]
                yield from ((run, head + own) for own in (tail, b"", tail.replace(b">", b"", 1)))


def pump(folder, names):
    signal.signal(signal.SIGALRM, lambda *_: sys.exit(f"over {SECONDS} seconds"))
    faults = 0
    for name in names or (name for name in NAMES if not name.endswith((".zip", ".tar"))):
        for run, data in pumped(SAMPLES[name]):
            try:
                signal.alarm(SECONDS)
                read(folder, name, data)
                signal.alarm(0)
            except (SystemExit, Exception) as error:
                print(f"{name}, with {run!r} repeated: {error!r:.100}", flush=True)
                faults += 1
    signal.alarm(0)
    return faults


def functions(module):
    own = [v for v in vars(module).values() if getattr(v, "__module__", "") == module.__name__]
    methods = [method for each in own if inspect.isclass(each) for method in vars(each).values()]
    found = filter(inspect.isfunction, own + methods)
    return [each for each in found if each.__code__.co_filename == module.__file__]


def fuzz(folder, arguments):
    import atheris

    for name, module in list(sys.modules.items()):
        if name.startswith(("corpusdb.formats", "corpusdb.text", "corpusdb.pipeline.ingest")):
            for function in functions(module):
                atheris.instrument_func(function)
    seeds = {str(n): bytes([n]) + SAMPLES[name] for n, name in enumerate(NAMES)}
    arguments = [sys.argv[0], str(write(folder / "seeds", seeds)), "-timeout=10", *arguments]
    atheris.Setup(arguments, lambda data: read(folder, NAMES[sum(data[:1]) % len(NAMES)], data[1:]))
    atheris.Fuzz()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        if sys.argv[1:2] == ["pump"]:
            sys.exit(bool(pump(Path(name), sys.argv[2:])))
        fuzz(Path(name), sys.argv[1:])
