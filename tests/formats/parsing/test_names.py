import pytest

from corpusdb.formats.parsing import names


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("100.D0601.M.250.A.1.pan", ("D0601", 250, "1", "100")),
        ("D0701.M.250.A.13.pan", ("D0701", 250, "13", None)),
        ("D0703-A.M.100.A.35.PAN", ("D0703-A", 100, "35", None)),
        ("119.D0647.M.250.B.01.pan", ("D0647", 250, "1", "119")),
        ("d311.m.250.i.b", ("D311", 250, "B", None)),
        ("D0601.M.250.A.0.txt", ("D0601", 250, "0", None)),
    ],
)
def test_summary_names(name, expected):
    assert names.summary_name(name) == names.SummaryName(*expected)


@pytest.mark.parametrize(
    ("name", "docset"),
    [
        ("D0601.pyr", "D0601"),
        ("D0701-AGHI.pyr", "D0701"),
        ("D0703-A-ACDJ.pyr", "D0703-A"),
        ("D0703-B.pyr", "D0703-B"),
        ("D06011.pyr", None),
        ("floods.pyr", None),
    ],
)
def test_reference_authors_are_not_a_subset(name, docset):
    assert names.pyramid_docset(name) == docset


def test_folders_drop_the_assessor():
    assert names.folder_docset("D0601A") == ("D0601", True)
    assert names.folder_docset("D0703A-B") == ("D0703-B", True)
    assert names.folder_docset("D1001A_Some Title") == ("D1001", False)
    assert names.folder_docset("duc2006_docs") is None


def test_datasets_follow_from_docset_names():
    docsets = ["D311", "D0601", "D0703", "D0703-A", "D0903-A", "D9901", "floods"]
    expected = ["duc2005", "duc2006", "duc2007", "duc2007-update", "tac2009", "local", "local"]
    assert list(map(names.dataset_of, docsets)) == expected
