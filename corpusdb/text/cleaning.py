"""Removes the reasoning, special tokens and markers that tools and models leave in a text."""

import re
from collections.abc import Iterable, Iterator

_THOUGHT = r"(?:seed:)?(?:think|thinking|thoughts?|reasoning)"
_REASONING = re.compile(
    rf"(?P<opens><{_THOUGHT}>|(?-i:\[THINK\])|\u25c1think\u25b7|<\|(?:begin_of_thought|start_thinking)\|>"
    r"|<\|channel\|>analysis<\|message\|>)"
    rf"|</{_THOUGHT}>|(?-i:\[/THINK\])|\u25c1/think\u25b7|<\|(?:end_of_thought|end_thinking)\|>"
    r"|<\|channel\|>final<\|message\|>|assistantfinal",
    re.IGNORECASE,
)
_ROLE = r"(?:assistant|model|user|system)"
_MARK = re.compile(
    r"(?P<line>NEWLINE_CHAR)"
    r"""|(?P<block>(?i:</?(?:br|p)(?: +[a-z-]+=(?:"[^"<>]*+"|'[^'<>]*+'|[\w%-]++))*+ *+/?>))"""
    r"|(?P<end><[nq]>|</?[tS]>|</s>|\[SEP\]|\[unused2\])"
    rf"|(?:<start_of_turn>|<\|im_start\|>){_ROLE}(?=\s|\Z)"
    rf"|<\|start_header_id\|>{_ROLE}<\|end_header_id\|>"
    r"|<(?:s|(?i:pad|unk|mask|[bes]os|cls|sep)|mask_\d|(?:start|end)_of_turn|/?answer)>"
    r"|<(?:extra_id_|unused)\d{1,4}>|<[|\uff5c][\w\u2581]{1,40}[|\uff5c]>"
    r"|\[(?:CLS|PAD|UNK|MASK|BOS|EOS|/?INST|unused\d{1,3})\]"
)
# A text with none of these has no mark, and they are far quicker to look for.
_SIGNS = {
    **{sign: re.compile(sign) for sign in ("\u25c1", "NEWLINE_CHAR", "assistantfinal")},
    "<": re.compile(r"<[\w/|\uff5c]"),
    "[": re.compile(r"\[(?:/?[A-Z]{3,5}\]|unused)"),
}
_NAMED = re.compile(r"\s+(?:special\s+)?(?:token|tag|symbol|marker|element|embedding|vector)s?\b")
_QUOTES = ("``", '""', "''", "\u201c\u201d", "\u2018\u2019")
_IN_A_SENTENCE = re.compile(r"[a-z,] [^ ]++ [a-z]|[a-z,] [^ ]{1,30}[,.;)](?!\S)")

Cut = tuple[int, int, str]
"""A stretch to take out, and the white space that stands for it."""


def clean(text: str, sentence_end: str = "\n") -> str:
    """Return a text with plain line ends, and no reasoning, special tokens or markers.

    A marker of a sentence's end becomes `sentence_end`, and `<br>` or `<p>` a blank line.
    """
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    cuts = _cuts(text, sentence_end)
    return replaced(text, cuts).strip() if cuts else text


def blanked(text: str) -> str:
    """Return a text cleaned as by `clean`, but padded with white space so that offsets stay."""
    return replaced(text, [(a, b, space.ljust(b - a)) for a, b, space in _cuts(text, "\n")])


def replaced(text: str, cuts: Iterable[Cut]) -> str:
    """Return a text with each cut replaced by its white space. The cuts must be in order."""
    pieces, at = list[str](), 0
    for start, end, space in cuts:
        pieces += text[at:start], space
        at = end
    return "".join(pieces) + text[at:]


def _cuts(text: str, sentence_end: str) -> list[Cut]:
    """Return each run of marks, with the white space around them, in order."""
    if not any(start in text and sign.search(text) for start, sign in _SIGNS.items()):
        return []
    runs, at = list[tuple[int, int, list[str]]](), 0
    for start, end, kind in sorted([*_reasoning(text), *_marks(text)]):
        if end <= at:
            continue
        if (before := text[at:start].rstrip()) or not runs:
            runs.append((at + len(before), end, []))
        at = end
        while at < len(text) and text[at].isspace():
            at += 1
        runs[-1] = runs[-1][0], at, runs[-1][2]
        runs[-1][2].append(kind)
    cuts = []
    for start, end, kinds in runs:
        lines = text.count("\n", start, end) + kinds.count("line") + 2 * ("block" in kinds)
        is_end = "end" in kinds and "block" not in kinds
        cuts.append((start, end, sentence_end if is_end else "\n" * min(lines, 2) or " "))
    return cuts


def _marks(text: str) -> Iterator[Cut]:
    # With its end tag, <q> is HTML's. Without theirs, the other two may be anything.
    plain = {"<q>": "</q>" in text, "<t>": "</t>" not in text, "<S>": "</S>" not in text}
    for mark in _MARK.finditer(text):
        if not (plain.get(mark[0]) or _is_spoken_of(text, *mark.span())):
            yield *mark.span(), mark.lastgroup or "token"


def _reasoning(text: str) -> Iterator[Cut]:
    """Yield each block of a model's reasoning. Its opening or its closing tag may be missing."""
    opened, is_cased = None, not text.islower()
    for tag in _REASONING.finditer(text):
        start, end = tag.span()
        is_inside = start > 1 and is_cased and _IN_A_SENTENCE.match(text, start - 2, end + 2)
        if opened is None and (is_inside or _is_spoken_of(text, start, end)):
            continue
        if not tag["opens"]:
            yield opened or 0, end, "token"
            opened = None
        elif opened is None:
            opened = start
    if opened is not None and text[:opened].rstrip(" \t")[-1:] in ".!?>]\n":
        yield opened, len(text), "token"


def _is_spoken_of(text: str, start: int, end: int) -> bool:
    """Return whether a mark is the text's subject, as in "the [CLS] token"."""
    if text[start - 1 : start] + text[end : end + 1] in _QUOTES:
        return True
    return text[start - 1 : start] == " " and bool(_NAMED.match(text, end))
