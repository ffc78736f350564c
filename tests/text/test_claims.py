import pytest

from corpusdb.text.claims import find_claims

FIRST, SECOND = "The ferry sank off Ely.", "All 40 passengers were saved."


@pytest.mark.parametrize(
    "summary",
    [
        f"{FIRST} {SECOND}",
        f"Here is a summary:\n\n- {FIRST}\n- {SECOND}",
        f"Sure! Here's a concise summary of the article: {FIRST} {SECOND}",
        f"## The wreck\n\n1. {FIRST}\n2. {SECOND}\n\nLet me know if you need more.",
        f"**Summary:** {FIRST}\n{SECOND}\n\n(12 words)",
        f"Ferry Disaster Averted\n\n{FIRST} {SECOND}",
        f"<think>The user wants two sentences.</think>{FIRST} {SECOND}",
    ],
)
def test_headings_and_a_writers_chatter_are_no_claims(summary):
    found = find_claims(summary)
    assert list(found.values()) == [FIRST, SECOND]
    assert [summary[start:end] for start, end in found] == [FIRST, SECOND]


def test_a_sentence_that_only_looks_like_chatter_is_a_claim():
    summary = "The judge gave a summary of the case. Here is where the ferry sank, police said."
    assert len(find_claims(summary)) == 2


def test_bullets_need_no_stop():
    assert list(find_claims("- Ferry Sinks\n- All Saved").values()) == ["Ferry Sinks", "All Saved"]
