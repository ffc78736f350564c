import json
from pathlib import Path

import pytest

from corpusdb import CorpusError
from corpusdb.judges.regression.coefficient_file import read_coefficients
from corpusdb.judges.regression.entailment import EntailmentJudge
from corpusdb.judges.spec import JudgeSpec
from tests.floods import rows


@pytest.mark.parametrize(
    ("judge", "flags"),
    [
        ("lexical", {"similarity": "lexical"}),
        ("embedding", {"similarity": "embedding", "entailment": False}),
        ("entailment", {"entailment": True}),
    ],
)
def test_the_other_flags_select_the_same_judges(judge, flags):
    assert JudgeSpec.from_options(**flags) == JudgeSpec.from_options(judge) == JudgeSpec((judge,))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"judge": "lexical", "entailment": True}, "ask for different judges"),
        ({"judge": "embedding", "similarity": "lexical"}, "ask for different judges"),
        ({"judge": "oracle"}, "no judge is named 'oracle'; give --judge one of lexical"),
        ({"similarity": "adw"}, "no judge is named 'adw'"),
        ({"judge": "lexical", "metric": "rouge-2"}, "--judge is for --metric auto"),
    ],
)
def test_options_that_name_no_one_judge_are_refused(built, flags, message):
    with pytest.raises(CorpusError, match=message):
        built.score(**flags)


def test_beside_judge_similarity_is_for_peak_alone(built, pretrained):
    found = built.score(metric=["auto", "ap"], judge="lexical", similarity="embedding")
    kinds = {(row["metric"], "|similarity:lexical|" in row["signature"]) for row in found}
    assert kinds == {("auto", True), ("ap", False)}


def test_a_base_install_gets_the_lexical_judge_only_as_a_default(built, base_install, monkeypatch):
    monkeypatch.delenv("CORPUSDB_ENTAILMENT_MODEL", raising=False)
    (warning,) = built.score().warnings
    assert warning.startswith("using --judge lexical")
    with pytest.raises(CorpusError, match="pip install"):
        built.score(similarity="embedding")


def test_the_spec_is_stored_with_the_run_but_does_not_outdate_it(demo):
    demo.fit("mine.json", judge="lexical")
    demo.autolabel(model="mine.json")
    ((stored,),) = rows(demo, "SELECT judge FROM run WHERE step = 'autolabel'")
    assert JudgeSpec.from_json(stored) == JudgeSpec(
        ("lexical",), Path("mine.json").absolute(), is_default=True
    )
    assert demo.autolabel(model=Path("mine.json").rename("moved.json")).labelled == 0


def test_a_stored_spec_can_name_no_server():
    stored = json.loads(JudgeSpec(("entailment",), None, "cuda:1").to_json())
    spec = JudgeSpec.from_json(json.dumps(stored | {"llm": "http://localhost:1/v1"}))
    assert spec == JudgeSpec(("entailment",), None, "cuda:1")


def test_the_bundled_coefficients_name_the_pinned_revisions(pretrained):
    pinned = {part: model.revision for part, model in EntailmentJudge.pretrained.items()}
    assert read_coefficients(None).revisions == pinned


def test_coefficients_that_were_fitted_with_another_revision_say_so(demo, pretrained):
    demo.fit("mine.json", judge="embedding")
    assert demo.score(model="mine.json").warnings == []
    data = json.loads(Path("mine.json").read_text())
    assert data["revisions"] == {"embedding": read_coefficients(None).revisions["embedding"]}
    Path("mine.json").write_text(json.dumps(data | {"revisions": {"embedding": "0ld"}}))
    assert "fitted with all-MiniLM-L6-v2@0ld, not" in demo.score(model="mine.json").warnings[0]
