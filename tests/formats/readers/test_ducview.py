import re
import unicodedata

import pytest

from corpusdb.errors import BrokenFileError
from corpusdb.formats.readers.ducview import DucViewReader
from tests.floods import PEER_1, PYRAMID, REFERENCES
from tests.invented import pan, pyr, pyramid, unmarked


def read(source):
    issues = []
    return DucViewReader().read(source, issues), issues


def peer_with(marked, change):
    head, annotation = pan(PYRAMID, marked).split("<annotation>")
    return read(f"{head}<annotation>{change(annotation)}")


def shift(by):
    return lambda xml: re.sub(r'(start|end)="(\d+)"', lambda m: f'{m[1]}="{int(m[2]) + by}"', xml)


def spans(annotation):
    return [(part.start, part.end) for each in annotation.contributors for part in each.parts]


@pytest.mark.parametrize("regex", [r"-+\nD9901.*\n-+\n", r"-*D9901\S+", None, "(", "nowhere"])
def test_references_are_cut_out_whatever_the_regex(regex):
    found, _ = read(pyr(pyramid(REFERENCES, regex=regex)))
    assert [(r.author, found.text[r.start : r.end]) for r in found.references] == list(
        zip("ABC", map(unmarked, REFERENCES), strict=True)
    )
    assert [scu.weight for scu in found.scus] == [3, 2, 1, 1]


def test_unnamed_references_are_cut_at_dashes():
    source = re.sub(r"D9901\S+</line>\s*<line>-+", "", pyr(pyramid(REFERENCES, regex=None)))
    assert read(source)[0].reference_count == 3


def test_references_with_no_headers_are_counted_with_a_warning():
    source = pyr(pyramid(REFERENCES, regex=None)).replace("----------", "==========")
    found, issues = read(source)
    assert found.reference_count == 3
    assert [issue.kind for issue in issues] == ["reference-count"]


def test_a_label_that_omits_a_line_break_needs_no_repair():
    annotation, issues = peer_with("It [1:broke \nthrough].", str)
    assert (spans(annotation), issues) == ([(3, 17)], [])


def test_late_offsets_are_repaired_and_the_originals_kept():
    annotation, (issue,) = peer_with("a levee, [1:a levee], a levee", shift(1))
    (part,) = annotation.contributors[0].parts
    assert (part.start, part.end, part.original_start, part.original_end) == (9, 16, 10, 17)
    assert (issue.outcome, issue.kind) == ("repaired", "offsets")
    assert "<part " in pan(PYRAMID, "[1:a]").split("\n")[issue.line - 1]


def test_a_large_drift_is_learned_from_the_parts_that_occur_once():
    annotation, _ = peer_with("[1:once] [2:flood] flood flood", shift(7))
    assert spans(annotation) == [(0, 4), (5, 10)]


@pytest.mark.parametrize(
    "offsets", ['start="3" end="1"', 'start="x" end=""', 'start="900" end="905"']
)
def test_impossible_offsets_are_repaired(offsets):
    annotation, _ = peer_with("It [1:broke].", lambda x: x.replace('start="3" end="8"', offsets))
    assert spans(annotation) == [(3, 8)]


def test_a_label_absent_from_the_text_is_kept_with_a_warning():
    annotation, (issue,) = peer_with("It [1:broke].", lambda x: x.replace('="broke"', '="other"'))
    (part,) = annotation.contributors[0].parts
    assert (part.label, part.start, part.end, part.found) == ("other", 3, 8, False)
    assert issue.outcome == "warning"


def test_parts_are_sorted():
    def swap(xml):
        return re.sub(r"(<part .*/>)(\s*)(<part .*/>)", r"\3\2\1", xml)

    assert spans(peer_with("[1:It] then [1+:broke].", swap)[0]) == [(0, 2), (8, 13)]


def test_decomposed_accents_read_as_composed_ones():
    marked = "The café's [1:façade fell]."
    decomposed, _ = peer_with(unicodedata.normalize("NFD", marked), str)
    composed, _ = peer_with(marked, str)
    assert (decomposed.text, spans(decomposed)) == (composed.text, spans(composed))


def test_a_repeated_pyramid_reads_the_same_and_errors_keep_their_lines():
    reader, source = DucViewReader(), pan(PYRAMID, PEER_1)
    assert reader.read(source, []) == reader.read(source, [])
    broken = source.replace('<peerscu uid="1"', '<peerscu uid="one"')
    with pytest.raises(BrokenFileError) as caught:
        reader.read(broken, [])
    assert 'uid="one"' in broken.split("\n")[caught.value.line - 1]


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        (pyr(PYRAMID)[:-40], "bad-xml"),
        (pyr(PYRAMID.replace('uid="2"', 'uid="1"')), "duplicate-uid"),
        ("<pyramid><text/></pyramid>", "no-scus"),
        (f"<peerAnnotation>{PYRAMID}</peerAnnotation>", "not-ducview"),
        ("<html/>", "not-ducview"),
    ],
)
def test_broken_files_are_refused(source, kind):
    with pytest.raises(BrokenFileError) as caught:
        read(source)
    assert caught.value.kind == kind


@pytest.mark.parametrize("use", ["A levee failed.</line>", 'fact 1"'])
def test_an_external_entity_is_never_loaded(tmp_path, use):
    secret = tmp_path / "secret.txt"
    secret.write_text("hush")
    doctype = f'<!DOCTYPE pyramid [<!ENTITY leak SYSTEM "{secret.as_uri()}">]>\n'
    with pytest.raises(BrokenFileError) as caught:
        read(doctype + PYRAMID.replace(use, f"&leak;{use}"))
    assert caught.value.kind == "entity"
    assert "hush" not in str(caught.value)


def test_an_external_dtd_is_never_loaded(tmp_path):
    dtd = tmp_path / "pyramid.dtd"
    dtd.write_text("not a DTD, so loading it would be an error")
    found, _ = read(f'<!DOCTYPE pyramid SYSTEM "{dtd.as_uri()}">\n{PYRAMID}')
    assert len(found.scus) == 4


def test_of_the_versions_that_ducview_appended_the_last_is_read():
    first, last = (pan(PYRAMID, marked) for marked in (unmarked(PEER_1), PEER_1))
    reader, issues = DucViewReader(), []
    reader.read(first, [])
    assert reader.read(first + first + last, issues) == read(last)[0] != read(first)[0]
    assert [issue.kind for issue in issues] == ["appended"]
    with pytest.raises(BrokenFileError) as refusal:
        read(first + last[:-30])
    assert refusal.value.line > first.count("\n")
