"""A small good file for each reader, for the property tests and the fuzzer to spoil."""

import json
from contextlib import closing

from corpusdb.formats.files.locations import Rejected
from corpusdb.formats.files.spool import Spool
from corpusdb.formats.inputs import find_files, split_collections
from corpusdb.formats.parsing.columns import TableOptions
from corpusdb.pipeline.ingest.prepare import prepare_docsets
from tests import floods
from tests.formats.readers import (
    test_aligned,
    test_formats,
    test_imports,
    test_own_data,
    test_peak_files,
)
from tests.invented import tarred, zipped

_ROW = {
    **{"dataset": "local", "docset": "D9901", "document": "VWS20310312.0001", "char_start": 0},
    **{"char_end": 17, "label": "positive", "picks": 1, "text_sha256": "ab", "scus": "u1w3v1"},
}
_SMALL = {name: floods.FILES[name] for name in (floods.DOC_1, "peers/D9901.M.100.A.9")}
_ODD = "<!-- note --><![CDATA[a]]><X a=\"1\" b='2' c=3>&AMP; &#233; <ANNOTATION>x</ANNOTATION>"

ALIGNED = {f"mysumm/{name}": text for name, text in test_aligned.FILES.items()}
_TEXTS = {
    **{name: floods.FILES[name] for name in ("topics.sgml", "D9901-ABC.pyr", floods.PAN_2)},
    floods.DOC_1: floods.FILES[floods.DOC_1].replace("<P>", f"<P>{_ODD}", 1),
    "models/D9901.M.100.A.A": floods.FILES["models/D9901.M.100.A.A"],
    "D9901A/story.txt": f"Flood\n\n{floods.LEVEE} It\nwent on.Then it ended.\n",
    "tac_topics.xml": test_formats.TAC_TOPICS,
    "xml.pyr": test_formats.PYREVAL_XML,
    "table.pyr": test_formats.PYREVAL_TABLE,
    "mine.jsonl": json.dumps(test_own_data.LINE) + "\n",
    "a.scu": test_imports.OTTAWA,
    "labels.csv": f"{','.join(_ROW)}\n{','.join(map(str, _ROW.values()))}\n",
    "labels.json": json.dumps([_ROW]),
    **test_peak_files.FILES,
    **{name: text for name, text in ALIGNED.items() if "/idle" not in name and "/wide" not in name},
}
SAMPLES = {name: text.encode() for name, text in _TEXTS.items()} | {
    "a.zip": zipped(_SMALL),
    "a.tar": tarred(_SMALL, "w")[:3072],
}


def company(name):
    """The files without which a sample would not be read."""
    return ALIGNED if name in ALIGNED else {}


def read_all(folder):
    """What `ingest` does short of storing. Returns the refusals."""
    with closing(Spool()) as spool:
        files, rejected = find_files([str(folder)], spool)
        files, unsplit = split_collections(files, [], ["--ottawa"], spool, TableOptions())
        entries = [*rejected, *unsplit, *prepare_docsets({0: files})[0]]
    return [e.issue for e in entries if isinstance(e, Rejected) and e.issue.outcome == "refused"]
