"""Finds the dateline that opens a wire story, which peers keep or drop at will."""

import re

# "OSLO _", "LOWER VALE, Vt. (AP) --", "PORT ELM, March 3 (Xinhua) --"
_DATELINE = re.compile(
    r"""
    (?:Mc|De|La)?[A-Z]{2}[A-Z.'\ -]{0,40}
    (?:,\ [A-Z][\w.]*(?:\ [A-Z\d][\w.]*){0,2}){0,3}
    (?:\ ?\([\w\ .-]{2,20}\)?\ ?(?:_|-{1,2}|\u2013|\u2014)|\ (?:_|--|\u2013|\u2014))
    \s*(?=\W*\w)
    """,
    re.VERBOSE,
)


def dateline_length(sentence: str) -> int:
    """Return how many characters of `sentence` are a dateline."""
    found = _DATELINE.match(sentence)
    return found.end() if found else 0
