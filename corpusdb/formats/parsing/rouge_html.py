"""Reads a summary from the HTML form that ROUGE and NIST's evaluation tool SEE use."""

import re

_SENTENCE_LINK = re.compile(
    r'<a (?:size="\d+" )?name="\d+">\[\d+\]</a>\s+<a href="#\d+" id="?\d+"?>([^<]*)', re.I
)
_EMPTY_PAGE = re.compile(r'<body bgcolor="white">\s*</body>', re.I)


def without_rouge_html(text: str) -> str:
    """Return the sentences of a summary in the HTML form of ROUGE and SEE, or else `text`."""
    sentences = _SENTENCE_LINK.findall(text)
    return "\n".join(sentences) if sentences or _EMPTY_PAGE.search(text) else text
