"""What must hold for any input. Hypothesis is seeded; HYPOTHESIS_PROFILE=long tries far more."""

import csv
import io
import json
import re
import shutil
import tempfile
import unicodedata
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from corpusdb import Corpus
from corpusdb.db.database import Database
from corpusdb.formats.files.locations import Location
from corpusdb.formats.parsing.offsets import StatedPart, locate_parts
from corpusdb.formats.parsing.text_files import read_lines, read_text
from corpusdb.formats.parsing.values import normalize
from corpusdb.formats.readers.ducview import DucViewReader
from corpusdb.formats.readers.reader import InputFile, Reader, Source
from corpusdb.formats.readers.tables import table_rows
from corpusdb.formats.writers.parquet import write_parquet
from corpusdb.formats.writers.tables import write_rows
from corpusdb.matching.copeck import match_sentences
from corpusdb.matching.records import Peer, PeerPart, Sentence
from corpusdb.matching.span import match_spans
from corpusdb.metrics.peak import Node, peak_score
from corpusdb.summarize.objectives import Coverage, Matching
from corpusdb.summarize.problem import Budget
from corpusdb.summarize.quadratic import Quadratic, maximize
from corpusdb.text.words import squeeze
from tests.floods import rows
from tests.formats.readers import test_imports
from tests.invented import contributors, pan, pyramid, unmarked, write
from tests.samples import SAMPLES, company, read_all
from tests.summarize.test_solvers import check_against_brute_force, valid_extracts

STORABLE = st.characters(exclude_categories=["Cs"], exclude_characters="\0")
WORD = st.text("abcdefg\u00e9\u00df\U0001d400", min_size=3, max_size=7)
SENTENCE = st.lists(WORD, min_size=6, max_size=14).map(lambda own: f"The {' '.join(own)} ended.")
TROUBLE = [b"", b"\0", b"\xff", b"\r", b"\n", b"<", b'"', b"&#0;", b"-1", b"9" * 30, b"null", b"[]"]


@contextmanager
def folder():
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


@pytest.fixture(scope="module")
def empty_file(tmp_path_factory):
    Database(str(file := tmp_path_factory.mktemp("empty") / "corpus.db")).create()
    return file


@st.composite
def spoiled(draw):
    """A sample, some of whose pieces are replaced by trouble or by others of its own."""
    name = draw(st.sampled_from(sorted(SAMPLES)))
    pieces = re.findall(rb"\w+|.", SAMPLES[name], re.S)
    place = st.integers(0, len(pieces) - 1)
    new = st.sampled_from(TROUBLE) | st.sampled_from(pieces) | st.text(max_size=5).map(str.encode)
    for at, piece in draw(st.lists(st.tuples(place, new), min_size=1, max_size=4)):
        pieces[at] = piece
    return name, b"".join(pieces[: draw(st.none() | place)])


@given(spoiled())
def test_a_spoiled_file_is_read_or_refused_with_a_remedy(case):
    name, data = case
    with folder() as own:
        assert all("; " in i.message for i in read_all(write(own, {**company(name), name: data})))


@pytest.mark.slow("long property tests")
@given(spoiled())
def test_whatever_is_read_can_be_stored_and_is_sound(empty_file, case):
    name, data = case
    with folder() as own:
        corpus = Corpus(shutil.copy(empty_file, own))
        files = {**company(name), name: data, "D9901.M.100.A.1": "A peer."}
        corpus.build(write(own / "in", files), ottawa=True)
        assert [row for row in corpus.check() if row["faults"]] == []


@given(
    st.lists(st.text(STORABLE), max_size=5).map(lambda lines: '{"a": 1}\n' + "\r\n".join(lines)),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_reading_by_line_equals_reading_whole(text, encoding):
    def kept(lines):
        return [own for line in lines if (own := line.strip("\ufeff\x1a"))]

    data = text.encode(encoding)
    assert kept(read_lines(io.BytesIO(data), [])) == kept(read_text(data, []).split("\n"))


@given(st.lists(st.tuples(st.integers(0, 2), SENTENCE), min_size=1, max_size=5))
def test_an_annotation_is_read_as_it_was_marked(marks):
    marked = "\n".join(f"So [{uid}:{text}]" for uid, text in marks)
    issues = []
    read = DucViewReader().read(pan(pyramid(["[1:One] and [2:two]."]), marked), issues)
    assert (read.text, issues) == (unmarked(marked), [])
    found = [(c.scu_uid, p.label, p.start, p.end) for c in read.contributors for p in c.parts]
    wanted = [(uid, *p) for uid, own in sorted(contributors(marked).items()) for (p,) in own]
    assert found == wanted


@st.composite
def cut_text(draw, alphabet):
    text = draw(st.text(alphabet, min_size=1, max_size=60))
    start = draw(st.integers(0, len(text) - 1))
    return text, start, draw(st.integers(start + 1, len(text)))


@given(cut_text("ab \n"), st.none() | st.integers(-20, 90))
def test_a_repaired_part_is_the_occurrence_nearest_to_where_it_was_said_to_be(cut, stated):
    text, start, end = cut
    assume(label := squeeze(text[start:end]))
    issues = []
    (part,) = locate_parts(text, [StatedPart(label, stated, None, 1)], issues)
    assert (part.found, part.original_start, len(issues)) == (True, stated, 1)
    spaced = r"\s*".join(label)
    places = [found.span(1) for found in re.finditer(f"(?=({spaced}))", text)]
    assert (part.start, part.end) == min(places, key=lambda span: abs(span[0] - (stated or 0)))


@given(cut_text("ab\u00e9\U0001f30a "), st.sampled_from(["NFC", "NFD"]), st.booleans())
def test_offsets_in_other_units_or_spellings_cut_out_their_label(cut, form, is_utf16):
    text, start, end = cut

    def units(own):
        spelled = unicodedata.normalize(form, own)
        return len(spelled.encode("utf-16-le")) // 2 if is_utf16 else len(spelled)

    stated = StatedPart(text[start:end], units(text[:start]), units(text[:end]), 1)
    (part,) = locate_parts(saved := unicodedata.normalize(form, text), [stated], [])
    assert normalize(saved)[part.start : part.end] == text[start:end]


def as_source(texts):
    return [Sentence(n, n // 3, 1000 * n, text) for n, text in enumerate(texts, 1)]


@pytest.mark.parametrize("matcher", [match_spans, match_sentences])
@given(st.lists(SENTENCE, min_size=1, max_size=6), st.data())
def test_each_part_has_a_reason_or_places_within_sentences(matcher, texts, data):
    pieces = st.sampled_from([*texts, *" ".join(texts).split()]) | st.text(STORABLE, max_size=8)
    text = "A " + " ".join(data.draw(st.lists(pieces, max_size=12)))
    span = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted).map(tuple)
    spans = data.draw(st.lists(st.none() | span, max_size=4))
    parts = tuple(PeerPart(n, n, own) for n, own in enumerate(spans))
    labels = matcher(source := as_source(texts), [Peer(1, text, parts)])
    assert {place.contributor_part_id for place in labels.placements} == set(range(len(parts)))
    assert len({place[:2] for place in labels.placements}) == len(labels.placements)
    for place in (place for place in labels.placements if not place.reason):
        own = source[place.sentence_id - 1]
        assert own.start <= place.source_start < place.source_end <= own.start + len(own.text)
        assert 0 <= place.similarity <= 1
        assert own.id in {pick.sentence_id for pick in labels.picks}


@given(st.lists(SENTENCE, min_size=1, max_size=6, unique=True), st.data())
def test_words_of_a_copied_sentence_are_placed_at_their_own_offsets(texts, data):
    own = data.draw(st.sampled_from(source := as_source(texts)))
    words = [word.span() for word in re.finditer(r"\w+", own.text)][1:-1]
    first, last = sorted(data.draw(st.tuples(*[st.sampled_from(words)] * 2)))
    labels = match_spans(source, [Peer(1, own.text, (PeerPart(0, 0, (first[0], last[1])),))])
    places = [place[1:4] for place in labels.placements]
    assert (own.id, own.start + first[0], own.start + last[1]) in places


RESTORED = {"sentences": test_imports.JUDGED, "pairs": test_imports.PAIRS}
CELL = st.text(STORABLE) | st.text("=+-@'\t\r\n,;\" a")
TABLE = st.lists(st.fixed_dictionaries({"id": st.integers(0, 10**9), "text": CELL}), max_size=5)


@pytest.mark.parametrize("style", ["csv", "tsv", "json", "jsonl", "parquet"])
@given(TABLE)
def test_rows_come_back_as_they_were_written(style, table):
    if style == "parquet":
        write_parquet(stream := io.BytesIO(), {"id": int, "text": str}, table)
        data = stream.getvalue()
    else:
        if style in ("csv", "tsv"):
            # The reader evens out line ends and skips leading spaces, and a leading ' may be a
            # formula's guard, which is why --raw exists.
            table = [
                r | {"text": re.sub("[\r\x1a\ufeff]", "", r["text"]).lstrip("' ")} for r in table
            ]
        write_rows(stream := io.StringIO(), style, ["id", "text"], table, raw=False)
        data = stream.getvalue().encode()
    source = Source(InputFile(Location.of(f"a.{style}"), Reader, "", data))
    back = table_rows(source, lambda keys: "id" in keys)
    assert [{**row, "id": int(row["id"])} for _, row in back] == table


@given(TABLE, st.booleans())
def test_csv_is_exact_when_raw_and_holds_no_formula_when_not(table, raw):
    write_rows(stream := io.StringIO(), "csv", ["id", "text"], table, raw)
    back = [row["text"] for row in csv.DictReader(io.StringIO(stream.getvalue(), newline=""))]
    if raw:
        assert back == [row["text"] for row in table]
    else:
        assert not any(text.lstrip().startswith(tuple("=+-@")) for text in back)


@pytest.mark.slow("long property tests")
@given(
    st.lists(SENTENCE, min_size=2, max_size=5, unique=True),
    st.sampled_from(["csv", "tsv", "json", "jsonl", "parquet"]),
    st.text("=-a\u00e9,\"' /", min_size=1, max_size=6).filter(lambda name: name.strip("' ")),
    st.data(),
)
def test_an_export_without_text_restores_the_labels(empty_file, texts, style, name, data):
    mark = st.tuples(st.sampled_from(texts), st.integers(0, 2))
    marks = data.draw(st.lists(st.lists(mark, min_size=1, max_size=3), min_size=1, max_size=3))
    peers = [
        {"text": [text for text, _ in own], "scus": [{"uid": u, "text": t} for t, u in own if u]}
        for own in marks
    ]
    bare = {"docset": name.strip("' "), "documents": [" ".join(texts)]}
    lines = {"whole": {**bare, "scus": ["one", "two"], "peers": peers}, "bare": bare}
    with folder() as own:
        write(own, {f"{key}.jsonl": json.dumps(line) for key, line in lines.items()})
        maker, holder = (Corpus(shutil.copy(empty_file, own / f"{key}.db")) for key in lines)
        maker.build(own / "whole.jsonl")
        what = data.draw(st.sampled_from(sorted(RESTORED)))
        maker.export(what, own / f"labels.{style}", no_text=True)
        holder.build(own / "bare.jsonl", own / f"labels.{style}")
        for query in (test_imports.LINKS, RESTORED[what]):
            assert rows(holder, query) == rows(maker, query)


SIZE = 6
BUDGET = st.builds(
    Budget, st.lists(st.integers(1, 9), min_size=SIZE, max_size=SIZE), st.integers(1, 25)
)
WEIGHTS = st.fixed_dictionaries(dict.fromkeys(range(1, 6), st.integers(1, 4)))
UIDS = st.lists(st.integers(1, 5), max_size=3, unique=True)


@given(st.lists(st.lists(UIDS, max_size=3), min_size=SIZE, max_size=SIZE), WEIGHTS, BUDGET)
def test_the_ap_oracle_equals_brute_force(edges, weights, budget):
    def peak(extract):
        nodes = [Node((0, 0), dict.fromkeys(uids, 1)) for n in extract for uids in edges[n]]
        return peak_score(nodes, weights, 0.6).score * sum(weights.values())

    check_against_brute_force(Matching(edges, weights), budget, peak)


@given(st.lists(UIDS, min_size=SIZE, max_size=SIZE), WEIGHTS, BUDGET)
def test_the_coverage_oracle_equals_brute_force(uids, weights, budget):
    check_against_brute_force(
        Coverage(uids, {uid: [weight] for uid, weight in weights.items()}),
        budget,
        lambda extract: sum(weights[uid] for uid in {u for n in extract for u in uids[n]}),
    )


@given(st.lists(st.integers(-20, 20), min_size=SIZE**2, max_size=SIZE**2), BUDGET)
def test_the_pi_ilp_equals_brute_force(tenths, budget):
    square = np.reshape(tenths, (SIZE, SIZE)) / 10
    own, pairs = square.diagonal().copy(), np.triu(square, 1) + np.triu(square, 1).T
    budget = budget._replace(limit=max(budget.limit, *budget.lengths))
    found = maximize(Quadratic(own, pairs, budget), 30, 0, 2)
    values = {
        extract: sum(own[list(extract)]) + sum(pairs[pair] for pair in combinations(extract, 2))
        for extract in valid_extracts(budget)
    }
    assert found.proven
    assert found.value == pytest.approx(values[found.extract])
    assert found.value == pytest.approx(max(values.values()), abs=1e-3)
