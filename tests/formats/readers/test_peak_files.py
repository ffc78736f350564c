from pathlib import Path

import pytest

from corpusdb.errors import BrokenFileError
from corpusdb.formats.readers.clausie import read_peak
from tests import floods
from tests.floods import rows
from tests.invented import write

CLAUSIE = (
    '1;;"river"\t"broke"\t"levee";;"levee"\t"failed";;'
    "The river broke through the eastern levee -LRB- early -RRB- on Wednesday .\n"
    f'3;;"residents"\t"were moved"\t"to schools";;{floods.MOVED} {floods.BOATS}\n'
    f"0;;{floods.WEATHER}\n"
)
SCUS = (
    '&"dike" "burst"&"AT&T" "lost" "lines"&3&\n&"people" "left"&2&\n'
    '&"span" "fell"&1&\n&"cost" "rose"&1&\n'
)
MATRIX = (
    '5\t3\n"people"\t"left"\t\n"dike"\t"burst"\t\n"AT&T"\t"lost"\t"lines"\t\n"span"\t"fell"\t\n'
    '"cost"\t"rose"\t\n----------\n'
    '"levee"\t"failed"\t\n"residents"\t"were moved"\t"to schools"\t\n"river"\t"broke"\t"levee"\t\n'
    "=========\n0.1\t0.65\t0.2\t\n0.9\t0.1\t0.8\t\n0.7\t0.1\t0.1\t\n0.61\t0.1\t0.1\t\n0.1\t0.1\t0.6\t\n"
)
FILES = {
    "input_clausIE/VWS20310312.0001_clausIE": CLAUSIE,
    "pyramid/D9901-ABC_peak.txt": SCUS,
    "matrixSim": MATRIX,
}


def score(corpus, text, **options):
    write(Path(), {"mine": text})
    return corpus.score("mine", docset="D9901", metric="ap", **options)


@pytest.mark.parametrize("is_later", [False, True])
def test_ap_runs_on_imports_alone(corpus, data, base_install, is_later):
    if is_later:
        corpus.build(data)
        assert "imports:none" in score(corpus, floods.LEVEE, similarity="lexical")[0]["signature"]
    write(data, FILES)
    result = corpus.build([data / name for name in FILES] if is_later else data).ingest
    assert (result.refused, result.warnings) == ([], [])

    # The first proposition could have SCU 1 too, but the heaviest matching gives it SCU 3.
    found = score(corpus, floods.LEVEE, explain=True)
    assert [(row["scu_uid"], row["confidence"]) for row in found] == [(1, 0.8), (3, 0.61)]
    assert found[0]["score"] == 4 / 7 and "imports:used" in found[0]["signature"]
    assert score(corpus, floods.LEVEE, threshold=0.7)[0]["score"] == 3 / 7
    assert score(corpus, f"{floods.MOVED}\n{floods.BOATS}\n{floods.WEATHER}")[0]["score"] == 2 / 7
    assert score(corpus, f"{floods.LEVEE[:-1]}, {floods.WEATHER}")[0]["score"] == 4 / 7
    assert score(corpus, floods.LEVEE, imports=False, similarity="lexical")[0]["score"] == 0


def test_a_changed_matrix_changes_the_scores(corpus, data, base_install):
    corpus.build(write(data, FILES))
    assert score(corpus, floods.LEVEE)[0]["score"] == 4 / 7
    corpus.build(write(data, {"matrixSim": MATRIX.replace("0.61", "0.3")}))
    assert rows(corpus, "SELECT * FROM summary_metric") == []
    assert score(corpus, floods.LEVEE)[0]["score"] == 3 / 7


def test_a_damaged_file_keeps_what_it_gave(corpus, data, base_install):
    corpus.build(write(data, FILES))
    (problem,) = corpus.build(write(data, {"matrixSim": MATRIX[:-20]})).ingest.refused
    assert "matrixSim:1: promises 5 by 3" in str(problem)
    assert score(corpus, floods.LEVEE)[0]["score"] == 4 / 7


def test_scu_propositions_of_another_pyramid_are_not_used(corpus, data):
    corpus.build(write(data, {"pyramid/D9901-ABC_peak.txt": SCUS.replace("&3&", "&2&")}))
    warnings = score(corpus, floods.LEVEE, similarity="lexical").warnings
    assert any("not the pyramid's" in warning for warning in warnings)
    assert rows(corpus, "SELECT * FROM passage_proposition WHERE kind = 'imported'") == []


def test_a_matrix_between_two_docsets_is_left_out_with_a_warning(corpus, data):
    write(data, {"matrixSim": MATRIX, "models/D9902.M.100.A.A": "Another topic."})
    (problem,) = corpus.build(data).ingest.warnings
    assert "matrixSim" in problem.path and "not whose" in problem.issue.message


def test_brackets_ampersands_and_missing_objects_are_read():
    first, _, last = read_peak(CLAUSIE)
    assert "( early )" in first.sentence and first.propositions[1][:3] == ("levee", "failed", "")
    assert last.propositions == ()
    assert [each.subject for each in read_peak(SCUS)[0].propositions] == ["dike", "AT&T"]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("\n", 1, "is empty"),
        (CLAUSIE + "stray words\n", 4, "COUNT;;"),
        ('1;;"a"\t"b"\t"c"\n', 1, "COUNT;;"),
        ("1;;a b c;;A b c .\n", 1, "is not a proposition"),
        (SCUS + '&"a" "b"&\n', 5, "WEIGHT"),
        (MATRIX.replace("0.9\t", ""), 13, "has 2 similarities, not 3"),
        (MATRIX.replace("0.9", "NaN"), 13, "from 0 to 1"),
    ],
)
def test_a_broken_line_is_named(text, line, message):
    with pytest.raises(BrokenFileError, match=message) as caught:
        read_peak(text)
    assert caught.value.line == line
