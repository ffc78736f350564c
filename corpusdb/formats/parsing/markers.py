"""Takes out the marks that other tools put between sentences."""

import re

_SENTENCE_LINK = re.compile(
    r'<a (?:size="\d+" )?name="\d+">\[\d+\]</a>\s+<a href="#\d+" id="?\d+"?>([^<]*)', re.I
)
_EMPTY_PAGE = re.compile(r'<body bgcolor="white">\s*</body>', re.I)


def blank_markers(text: str) -> str:
    """Return `text` with a line end, padded to the same length, for each mark of a sentence's end.

    They are PEGASUS's `<n>`, PreSumm's `<q>`, and the pairs `<t> </t>` and `<S> </S>`.
    """
    if "<" not in text:
        return text
    # With its end tag, <q> is HTML's. Without theirs, the other two may be anything.
    tags = [
        "<n>",
        *["<q>"] * ("</q>" not in text),
        *(f"</?{t}>" for t in "tS" if f"</{t}>" in text),
    ]
    return re.sub("|".join(tags), lambda found: "\n".ljust(len(found[0])), text)


def without_markers(text: str) -> str:
    """Return `text` with each marked sentence on a line of its own."""
    if (blanked := blank_markers(text)) == text:
        return text
    return "\n".join(filter(None, map(str.strip, blanked.split("\n"))))


def without_rouge_html(text: str) -> str:
    """Return the sentences of a summary in the HTML form of ROUGE and SEE, or else `text`."""
    sentences = _SENTENCE_LINK.findall(text)
    return "\n".join(sentences) if sentences or _EMPTY_PAGE.search(text) else text
