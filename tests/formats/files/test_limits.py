"""Input past a limit is refused, and hostile paths do no harm."""

import bz2
import gzip
import io
import json
import lzma
import stat
import struct
import tarfile
import zipfile
import zlib
from functools import cache
from pathlib import Path

import pytest

from corpusdb import CorpusError
from corpusdb.formats.files import limits
from corpusdb.formats.files.limits import MB
from tests.floods import BOATS, DOC_1, FILES, PAN_1, PYRAMID, rows
from tests.invented import document, pan, pyr, pyramid, tarred, write, zipped
from tests.processes import finish, limited, start
from tests.samples import SAMPLES, company

HUGE = 1200
MEMBER = "D9901A/VWS20310312.0009"
OPENING = b"<DOC><DOCNO>X</DOCNO><TEXT>"


def header(name, size, kind=tarfile.REGTYPE):
    member = tarfile.TarInfo(name)
    member.size, member.type = size, kind
    return member.tobuf(tarfile.GNU_FORMAT)


def bomb(compress, start=OPENING, megabytes=HUGE, end=b""):
    """Streams may be joined, so one megabyte is compressed only once."""
    return compress(start) + compress(b"a" * MB) * megabytes + compress(end)


def zip_bomb(method, data, size):
    """A member whose compressed bytes and stated size are these."""
    archive = bytearray(zipped({MEMBER: data}, zipfile.ZIP_STORED))
    for at in (8, archive.rindex(b"PK\1\2") + 10):
        struct.pack_into("<H", archive, at, method)
        struct.pack_into("<I", archive, at + 14, size)
    return bytes(archive)


def deflated():
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(b"a" * MB) + packer.flush(zlib.Z_FULL_FLUSH)
    return block * HUGE + packer.flush()


def laughs():
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
    return f'<!DOCTYPE pyramid [<!ENTITY e0 "ha">{entities}]>' + PYRAMID.replace("#4", "&e11;")


LONG_PEER = f"{BOATS} " * (MB // len(BOATS))
WHOLE = header(MEMBER, HUGE * MB)
BOMBS = {
    "entities.pyr": laughs,
    "deep.pyr": lambda: "<pyramid>" + "<a>" * 100_000,
    "deep.jsonl": lambda: '{"docset": "a", "documents": ' + "[" * 100_000,
    "deep.json": lambda: '[{"text_sha256": ' + "[" * 100_000,
    "member.zip": lambda: zip_bomb(zipfile.ZIP_DEFLATED, deflated(), HUGE * MB),
    "understated.zip": lambda: zip_bomb(zipfile.ZIP_DEFLATED, deflated(), 1000),
    "member.tar.gz": lambda: bomb(gzip.compress, WHOLE),
    "larger.tar.xz": lambda: bomb(lzma.compress, header(MEMBER, 5000 * MB), 5000),
    "members.tar.gz": lambda: bomb(gzip.compress, header(MEMBER, 9 * MB), 9) * 200,
    "name.tar.gz": lambda: bomb(gzip.compress, header("x", HUGE * MB, tarfile.GNUTYPE_LONGNAME)),
    "tail.tar.bz2": lambda: bomb(bz2.compress, bytes(1024), 50_000),
    "empties.tar.xz": lambda: lzma.compress(header("x", 0) * 2048) * 500,
    f"{MEMBER}.gz": lambda: bomb(gzip.compress),
    f"{MEMBER}.bz2": lambda: bomb(bz2.compress),
    "line.jsonl.gz": lambda: bomb(gzip.compress, b'{"documents": ["'),
    "nested.zip": lambda: zipped({f"{n}/VWS20310312.0009.xz": _packed() for n in range(50)}),
    "D9901.M.100.A.7": lambda: LONG_PEER,
    "D9901.M.100.A.8.pan": lambda: pan(PYRAMID, f"[1:The levee] {LONG_PEER}"),
    "peer.jsonl": lambda: json.dumps({"docset": "a", "peers": [LONG_PEER]}),
    "D9901A/sentence": lambda: document("X", ["word " * (MB // 5)]),
    "D9901A/sentence.txt": lambda: "Mr. X, " * 20_000,
    "D9901A/document": lambda: document("X", [LONG_PEER] * 5),
    "D9901A/name": lambda: document("X" * 5000, [BOATS]),
    "scus.jsonl": lambda: json.dumps({"docset": "a", "scus": ["x"] * 5000}),
}


@cache
def _packed():
    return bomb(lzma.compress, megabytes=10)


@pytest.mark.slow("huge inputs and time-outs")
@pytest.mark.parametrize("name", BOMBS)
def test_input_past_a_limit_is_refused_within_a_gigabyte_and_the_rest_goes_in(corpus, data, name):
    bad = name.replace("D9901A", "D9902A")
    write(data, {bad: BOMBS[name]()})
    # The cap on CPU time is no measure of speed: without the limits these take many minutes.
    caps = f"{limited('AS', 1024 * MB)}; {limited('CPU', 60)}"
    status, said = finish(start("build", data, before=caps))
    errors = [line for line in said if line.startswith("error")]
    assert (status, len(errors)) == (1, 1), said
    assert bad in errors[0] and "memory" not in errors[0]
    assert rows(corpus, "SELECT docset, documents, positive FROM topic_coverage") == [
        ("D9901", 2, 4)
    ]


def pumped(name, piece, filler):
    text = SAMPLES[name].decode()
    assert piece in text
    return {**company(name), name: text.replace(piece, filler * (90_000 // len(filler)) + piece, 1)}


# Found by tests/fuzz.py. Each took minutes, for ever, or raised an error of Python's own.
FOUND = [
    pumped(DOC_1, "</TEXT>", "<!--"),
    pumped(DOC_1, "</TEXT>", "<![CDATA["),
    {DOC_1: document("X", ["<X" + ' a="1"' * 99])},
    pumped("tac_topics.xml", "</topic>", "<docsetC>"),
    pumped("D9901A/story.txt", "Then", "."),
    pumped("mysumm/documents.txt", "early", " "),
    pumped("D9901-ABC.pyr", "failed", "\n"),
    pumped("D9901-ABC.pyr", "D[0-9]", "[0-9]+"),
    {"a.pyr": pyr(pyramid(["[1:A]"], regex="((a{9999}){9999}){9999}"))},
    pumped("pyramid/D9901-ABC_peak.txt", "3&", "3"),
]


def test_what_the_fuzzer_found_is_read_or_refused(tmp_path):
    for number, files in enumerate(FOUND):
        write(tmp_path / "found" / str(number), files)
    caps = f"{limited('AS', 1024 * MB)}; {limited('CPU', 30)}"
    status, said = finish(start("build", "found", before=caps))
    errors = [line for line in said if line.startswith("error")]
    assert (status, [line for line in errors if not line.startswith("error: found/")]) == (1, [])


def test_a_member_that_is_too_large_does_not_take_the_others_with_it(corpus):
    rest = tarred({DOC_1: FILES[DOC_1]}, "w")
    Path("a.tgz").write_bytes(bomb(gzip.compress, header(MEMBER, 300 * MB), 300, rest))
    result = corpus.build("a.tgz").ingest
    assert ([each.path for each in result.refused], result.stored) == ([f"a.tgz/{MEMBER}"], 1)


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_of_the_rarer_methods_is_read_whole(corpus, method):
    Path("a.zip").write_bytes(zipped(FILES, method))
    assert corpus.build("a.zip").ingest.stored == len(FILES)
    assert corpus.status().total["positive"] == 4


def test_archives_nest_only_so_deep(corpus):
    packed = zipped(FILES)
    for depth in range(1, limits.ARCHIVE_DEPTH + 1):
        Path(f"{depth}.zip").write_bytes(packed)
        packed = zipped({"inner.zip": packed})
    Path("deeper.zip").write_bytes(packed)
    assert "archives deep" in str(corpus.ingest("deeper.zip").refused[0])
    assert corpus.ingest(f"{limits.ARCHIVE_DEPTH}.zip").stored == len(FILES)


def test_folders_nest_only_so_deep(corpus, data):
    write(data, {"a/" * 120 + DOC_1: FILES[DOC_1]})
    assert [each.issue.kind for each in corpus.ingest(data).refused] == ["too-deep"]


def test_a_huge_file_on_disk_is_refused_unread(corpus, data):
    with (data / "D9902.pyr").open("wb") as file:
        file.write(pyr(PYRAMID).encode())
        file.truncate(100_000 * MB)
    assert "is over 16 MB" in str(corpus.ingest(data).refused[0])


def test_a_summary_at_the_limit_is_traced_and_one_past_it_is_not_scored(corpus, data):
    peer = f"[1:{BOATS}] {LONG_PEER}"[: limits.SUMMARY_CHARACTERS]
    assert corpus.build(write(data, {PAN_1: pan(PYRAMID, peer)})).ingest.refused == []
    write(data, {"long": LONG_PEER})
    with pytest.raises(CorpusError, match=r"long: a summary has 1,0.* the limit is 100,000"):
        corpus.rouge(data / "long", ref=data / "long")


def test_jsonl_is_read_line_by_line(corpus, monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 200)
    monkeypatch.setattr(limits, "FILE_BYTES", 300)
    monkeypatch.setattr(limits, "BAD_LINES", 2)
    good = [json.dumps({"docset": n, "documents": [BOATS]}) for n in range(3)]
    lines = [good[0], "x" * 500, good[1], "a\0b", "bad", good[2]]
    Path("a.jsonl").write_text("\n".join(lines))
    refused = corpus.ingest("a.jsonl").refused
    assert [(each.issue.line, each.issue.kind) for each in refused] == [
        *((2, "too-large"), (4, "binary"), (5, "too-large"))
    ]
    assert rows(corpus, "SELECT docset FROM topic_coverage") == [("0",), ("1",)]


def test_a_members_name_or_link_never_leads_out_of_its_archive(corpus, tmp_path):
    (secret := tmp_path / "D9905.M.100.A.A").write_text("A secret.")
    names = ["../../D9902A/one", f"{tmp_path}/D9902A/two", "..\\D9902A\\three", "C:/D9902A/four"]
    files = {name: document(f"X{n}", [BOATS]) for n, name in enumerate(names)}
    (folder := tmp_path / "deep" / "in").mkdir(parents=True)
    with tarfile.open(folder / "a.tar", "w") as tar, zipfile.ZipFile(folder / "a.zip", "w") as zip_:
        for name, text in files.items():
            (member := tarfile.TarInfo(name)).size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
            zip_.writestr(zipfile.ZipInfo(name), text)
        for kind in (tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.FIFOTYPE):
            link = tarfile.TarInfo(f"D9905.M.100.A.{kind.decode()}")
            link.type, link.linkname = kind, str(secret)
            tar.addfile(link)
        (link := zipfile.ZipInfo(secret.name)).external_attr = (stat.S_IFLNK | 0o777) << 16
        zip_.writestr(link, str(secret))
    before = set(tmp_path.rglob("*"))
    result = corpus.build(folder).ingest
    assert (result.stored, result.skipped, result.refused) == (8, 4, [])
    assert set(tmp_path.rglob("*")) - before == {corpus.file}
    assert rows(corpus, "SELECT * FROM summary") == []
    for (path,) in rows(corpus, "SELECT path FROM source_file"):
        assert Path(path).resolve().relative_to(folder).parts[0] in ("a.tar", "a.zip")


def test_links_that_go_round_or_multiply_are_passed_over(corpus, data, tmp_path):
    write(tmp_path, {"outside/D9902.M.100.A.A": BOATS})
    (data / "self").symlink_to("self")
    (data / "up").symlink_to("..")
    for n in range(30):
        (data / f"n{n}").mkdir()
        for other in {*range(30)} - {n}:
            (data / f"n{n}" / f"to{other}").symlink_to(f"../n{other}")
    result = corpus.build(data).ingest
    assert (result.stored, result.refused) == (len(FILES), [])
