import json
import os
import re
import subprocess
import sys
from itertools import chain, pairwise
from unittest.mock import Mock

import numpy as np
import pytest

from corpusdb import CorpusError, Scorer
from corpusdb.text.models.entailment import MODEL, Entailment, load_entailment
from tests import floods

PAIRS = [
    ("The cat chased the old dog away.", "A dog was chased."),
    ("The cat chased the old dog away.", "The cat did not chase the dog."),
    (f"{floods.LEVEE} {floods.MOVED}", "People left home."),
    (floods.BRIDGE, "A bridge fell."),
    (floods.WEATHER, "A bridge fell."),
    (" ".join([floods.BOATS] * 12), "Volunteers helped."),
]


@pytest.fixture
def tiny(pretrained, tmp_path, monkeypatch):
    """Saves a small random classifier in the folder that the environment names."""
    import torch
    import transformers

    def save(seed, labels=("NEUTRAL", "ENTAILMENT", "CONTRADICTION"), head=True, longest=512):
        torch.manual_seed(seed)
        tokenizer = transformers.AutoTokenizer.from_pretrained(pretrained[1][0].parent)
        sizes = {"hidden_size": 8, "num_attention_heads": 1, "intermediate_size": 8}
        config = transformers.BertConfig(
            vocab_size=len(tokenizer),
            num_hidden_layers=1,
            max_position_embeddings=longest,
            id2label=dict(enumerate(labels)),
            **sizes,
        )
        kind = transformers.BertForSequenceClassification if head else transformers.BertModel
        for part in (tokenizer, kind(config)):
            part.save_pretrained(tmp_path / "mine")

    monkeypatch.setenv(MODEL.variable, str(tmp_path / "mine"))
    return save


def test_it_tells_what_follows_from_what_only_shares_words(pretrained):
    model = load_entailment()
    follows, denied = model.judge(PAIRS[:2])[:, 0]
    assert follows > 1 and denied < -1
    marked, plain = (
        model.judge([("It rained.", f"It snowed. {word} It rained.")]) for word in ("[SEP]", "sep")
    )
    assert (marked == plain).all()


@pytest.mark.parametrize("sentences", [40, 80], ids=["one window", "two"])
def test_the_end_of_a_long_premise_is_read(pretrained, sentences):
    premise = "The market opened early on Monday. " * sentences + PAIRS[0][0]
    assert load_entailment().judge([(premise, PAIRS[0][1])])[0, 0] > 1


@pytest.mark.parametrize(
    ("longest", "premise", "claim", "pieces"),
    [(512, 200, 300, 1), (66, 300, 40, 1), (66, 300, 70, 2), (66, 0, 70, 2), (1024, 1500, 9, 1)],
)
def test_a_long_pair_loses_no_word(tiny, monkeypatch, longest, premise, claim, pieces):
    tiny(seed=1, longest=longest)
    model, seen = Entailment("cpu"), {}
    odds = model._odds

    def watched(encoded):
        for each, answer in zip(encoded, answers := odds(encoded), strict=True):
            text = model._tokenizer.decode(each["input_ids"]).removeprefix("[CLS]")
            window, piece, _ = (tuple(part.split()) for part in text.split("[SEP]"))
            seen.setdefault(piece, {})[window] = answer.tolist()
        return answers

    monkeypatch.setattr(model, "_odds", watched)
    # Each is one token.
    words = sorted(w[1:] for w in model._tokenizer.vocab if re.fullmatch("▁[a-z]{5}", w))
    (answer,) = model.judge([(" ".join(words[:premise]), " ".join(words[-claim:]))]).tolist()
    assert (len(seen), list(chain(*seen))) == (pieces, words[-claim:])
    for windows in seen.values():
        assert set(chain(*windows)) == set(words[:premise])
        assert (len(windows) == 1) == (premise + claim < longest or not premise)
        assert all(later[0] in earlier for earlier, later in pairwise(windows))
    assert answer == min(max(windows.values()) for windows in seen.values())


def test_the_default_type_of_pytorch_changes_no_answer(pretrained):
    import torch

    pairs = [PAIRS[0], (" ".join(f"Boat {n} left." for n in range(50)), "Boat 3 left.")]
    expected = load_entailment("cpu").judge(pairs)
    torch.set_default_dtype(torch.bfloat16)
    try:
        assert (Entailment("cpu").judge(pairs) == expected).all()
        assert torch.get_default_dtype() == torch.bfloat16
    finally:
        torch.set_default_dtype(torch.float32)


@pytest.mark.slow("PyTorch")
@pytest.mark.parametrize("instructions", ["avx512_vnni", "avx2"])
@pytest.mark.parametrize("fault", ["missing", TypeError, RuntimeError])
def test_without_the_private_operators_it_runs_in_full_precision(monkeypatch, instructions, fault):
    torch = pytest.importorskip("torch")
    from corpusdb.text.models import speedups

    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {instructions: True})
    if fault == "missing":
        monkeypatch.delattr(torch, "_int_mm")
        monkeypatch.setattr(torch.ops, "onednn", object())
    else:
        monkeypatch.setattr(torch, "_int_mm", Mock(side_effect=fault))
        monkeypatch.setattr(torch.ops, "onednn", Mock(qlinear_pointwise=Mock(side_effect=fault)))
    model, values = torch.nn.Sequential(torch.nn.Linear(64, 64)), torch.rand(3, 64)
    expected = model(values)
    speedups.quantize(model)
    assert model(values).equal(expected)


def test_an_answer_does_not_depend_on_its_batch(pretrained):
    model = load_entailment("cpu")
    alone = np.concatenate([model.judge([pair]) for pair in PAIRS])
    assert model.judge(PAIRS * 3)[: len(PAIRS)] == pytest.approx(alone, abs=2e-4)


@pytest.mark.parametrize("instructions", ["avx512_vnni", "avx2"])
def test_the_speedups_keep_the_library_s_own_answers(pretrained, monkeypatch, instructions):
    import torch
    import transformers

    from corpusdb.text.models import speedups

    folder = pretrained[1][0].parent
    texts = transformers.AutoTokenizer.from_pretrained(folder)(PAIRS, padding=True)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder, dtype="float32")

    def logits():
        with torch.inference_mode():
            return model(**texts.convert_to_tensors("pt")).logits.numpy()

    plain = logits()
    speedups.skip_far_positions(model)
    assert logits() == pytest.approx(plain, abs=1e-3)
    # On a processor without them, the whole model would take minutes.
    is_fast, encoder = torch.cpu.get_capabilities().get(instructions), model.base_model.encoder
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {instructions: True})
    speedups.quantize(encoder if is_fast else encoder.layer[0])
    assert 0 < np.abs(logits() - plain).mean() < 0.15


def test_a_run_is_not_current_under_another_revision_of_a_model(built, tiny):
    def work():
        return built.score()[0], built.autolabel(entailment=True)

    tiny(seed=1)
    (first, _), (_, again) = work(), work()
    assert "|entailment:mine@" in first["signature"] and again.unchanged == 1
    assert "|similarity:all-MiniLM-L6-v2@" in first["signature"]
    tiny(seed=2)
    second, labelled = work()
    assert second["signature"] != first["signature"] and labelled.labelled == 1
    assert second["score"] != first["score"]


def test_a_folder_that_holds_no_such_classifier_is_refused(tiny):
    tiny(seed=1, labels=("bad", "good"))
    with pytest.raises(CorpusError, match="mine: has no label `entailment`"):
        load_entailment()
    tiny(seed=1, head=False)
    with pytest.raises(CorpusError, match=r"mine: does not load .it has no weights for classifier"):
        load_entailment()


def test_a_failed_download_stops_with_the_remedy(built, pretrained, tmp_path):
    def score(*words, **more):
        line = [sys.executable, "-m", "corpusdb", "score", "--format", "jsonl", *words]
        settings = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
        return subprocess.run(line, env=settings | more, capture_output=True, text=True)

    assert "set CORPUSDB_EMBEDDING_MODEL to a folder" in score().stderr
    folder = {"CORPUSDB_EMBEDDING_MODEL": str(pretrained[0][0].parent)}
    failed = score(**folder)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert (
        f"set {MODEL.variable} to a folder" in failed.stderr
        and "--judge embedding" in failed.stderr
    )
    assert json.loads(score("--no-entailment", **folder).stdout.splitlines()[0])["score"] > 0


def test_the_device_is_checked_even_if_the_scores_are_stored(built, run, pretrained):
    assert built.score(device="CPU") == built.score(jobs=2, device="cpu")
    for name, cause in (("abacus", "has no such device"), ("xla", "was built without it")):
        result = run("score", "--device", name)
        assert result.exit_code == 1 and cause in result.stderr and "give cpu" in result.stderr
    assert "not used here" in built.score(similarity="lexical", device="cuda").warnings[0]


@pytest.mark.parametrize("labels", [("LABEL_0", "LABEL_1"), ("hallucinated", "consistent")])
def test_a_cross_encoder_may_have_two_labels(tiny, tmp_path, labels):
    def score(own):
        tiny(0, own)
        return Scorer(judge=f"cross-encoder:{tmp_path / 'mine'}").score(
            "It fell.", scus=["It sank."]
        )

    found, opposite = score(labels), score(("entailment", "not_entailment"))
    assert found.score + opposite.score == pytest.approx(1, abs=1e-3) and found.score != 0.5
    with pytest.raises(CorpusError, match="has no label `entailment`"):
        score(("LABEL_0", "LABEL_1", "LABEL_2"))
