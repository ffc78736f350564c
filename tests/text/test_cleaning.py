import time

import pytest

from corpusdb.formats.readers.plain_text import make_document
from corpusdb.text.cleaning import blanked, clean
from corpusdb.text.pieces import summary_sentences

MILL, SALE = "The mill closed in May.", "A sale is planned."


@pytest.mark.parametrize(
    "text",
    [
        f"<think>It says: {SALE}</think> {MILL}",
        f"Let me see. {SALE}\n</think>\n\n{MILL}",
        f"<think>I must end with `</think>` here.\n</think>{MILL}",
        f"<THINKING>{SALE}</THINKING>{MILL}",
        f"[THINK]{SALE}[/THINK]{MILL}",
        f"{MILL}\n<think>But wait, {SALE}",
        f"<|channel|>analysis<|message|>{SALE}<|end|><|channel|>final<|message|>{MILL}<|return|>",
        f"<pad> {MILL}</s><pad><pad>",
        f"</s><s>{MILL}</s>",
        f"[CLS] {MILL} [SEP] [PAD]",
        f"<|im_start|>assistant\n{MILL}<|im_end|>",
        f"<start_of_turn>model\n{MILL}<end_of_turn><eos>",
        f'<p class="lead">{MILL}</p>',
        "The mill <pad> closed in May.",
    ],
)
def test_reasoning_and_special_tokens_are_no_part_of_a_text(text):
    assert clean(text) == make_document("x", text).text == MILL
    assert len(blanked(text)) == len(text) and blanked(text).split() == MILL.split()


def test_a_reply_that_never_stops_reasoning_is_empty():
    assert clean(f"<think>It says: {MILL}") == ""


@pytest.mark.parametrize(
    "text",
    [
        "If a<b and b>c, or a<p and q>r, then List<S> holds.",
        "We pool the [CLS] token, and the <br> tag stays.",
        "The model reasons between <think> and </think>, and then it answers.",
        "It stopped. `</think>` was missing.",
        "He said <q>no</q>.",
    ],
)
def test_text_that_only_looks_like_a_mark_stays(text):
    assert clean(text) == text


@pytest.mark.parametrize("mark", ["<br>", "<BR /><br/>", "</p><p>", " <n> ", "</s> <s>"])
def test_a_break_ends_a_documents_sentence_that_has_no_stop(mark):
    assert make_document("x", f"the mill closed{mark}a sale").text == "the mill closed\n\na sale"


@pytest.mark.parametrize("end", ["\n", "\r\n", " NEWLINE_CHAR "])
def test_turns_stay_apart(end):
    turns = [
        "Ann: are we still on for the trip to the lake",
        "bo: yes we leave on saturday",
        "Ann: ok",
    ]
    assert make_document("x", end.join(turns)).text.split("\n\n") == turns


def test_a_colon_in_wrapped_prose_starts_no_turn():
    lines = ["The mill closed in May for two", "reasons: wool was dear, and the", "roof had gone."]
    assert make_document("x", "\n".join(lines)).text == " ".join(lines)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("- Mill closes\n- workers told", ["Mill closes", "workers told"]),
        (
            "Mill closes in May\nWorkers told by post",
            ["Mill closes in May", "Workers told by post"],
        ),
        (f"Summary\n1. {MILL} 2. {SALE}", ["Summary", MILL, SALE]),
        (f"The home side won it by 3 to\n1. {SALE}", ["The home side won it by 3 to 1.", SALE]),
        ("The mill was sold in May to Dr.\nHale.", ["The mill was sold in May to Dr. Hale."]),
        ("It was sold to a well-\nknown firm.", ["It was sold to a well-known firm."]),
        (f"the mill closed<br>{SALE}", ["the mill closed", SALE]),
    ],
)
def test_a_summarys_line_ends_a_sentence_unless_it_is_wrapped(text, sentences):
    assert summary_sentences(text) == sentences


@pytest.mark.parametrize(
    "unit",
    [" ", "\n", "<p ", '<p a="', "<think>", "</think> ", "<pad> ", "a-", "a-\n", "- ", ". ", ")"],
)
def test_hostile_text_is_cleaned_in_linear_time(unit):
    start, text = time.process_time(), f"<s>A{unit * (60_000 // len(unit))}\nB"
    summary_sentences(text), make_document("x", text)
    assert time.process_time() - start < 3
