"""Finds a summary's claims: its sentences and bullets, without headings or a writer's chatter."""

import re

from corpusdb.records import ENGLISH, Span
from corpusdb.text.cleaning import blanked
from corpusdb.text.layout import CLOSERS, STOPS
from corpusdb.text.markdown import prose
from corpusdb.text.words import STOP_WORDS, single_spaced

_SUMMARY = (
    r"(?:summary|summaries|summari[sz](?:ed|ing)|tl;?dr|recap|overview|synopsis|rundown|takeaways"
    r"|insights|highlights|bullets?|(?:key|main) (?:points|facts|ideas|details))"
)
_OPENER = r"(?:sure(?: thing)?|certainly|of course|okay|ok|absolutely|no problem)"
_PRESENTS = r"(?:here(?:'s|\u2019s| is| are)|below (?:is|are)|the following (?:is|are))"
# "Here is a summary:", which may stand before a claim on the same line.
_LEAD_IN = re.compile(
    rf"^[ \t>*_]*(?:{_OPENER}[,.!] +)?(?:(?:(?:based|drawing) [^:.\n]{{0,120}}, +)?{_PRESENTS}\b"
    rf"(?=[^:.\n]{{0,200}}\b{_SUMMARY}\b)[^:\n]{{0,400}}?"
    rf"|(?:(?:a|the|my|concise|brief|short|executive|final) ){{0,3}}{_SUMMARY})"
    r"[*_]*:[*_]*(?=\s|\Z)",
    re.IGNORECASE | re.MULTILINE,
)
_CHATTER = re.compile(
    rf"{_OPENER}[.!]?\Z|(?:{_OPENER}[,.!] )?(?:{_PRESENTS}\b[^.]{{0,200}}\b{_SUMMARY}\b"
    rf"|I(?:'d|'m|'ll|'ve| would| am| will| have| can)\b[^.]{{0,60}}\b(?:summari[sz]e|{_SUMMARY}))"
    r"|(?:please )?let me know if|(?:I )?hope (?:this|that)(?: summary)? helps|would you like me to"
    r"|feel free to ask|[(\[]?(?:word count: ?\d+|\d+ words)[)\]]?\.?\Z"
    rf"|(?=.*:\Z)(?:.*\b{_SUMMARY}\b|.*\b{_PRESENTS}\b)",
    re.IGNORECASE,
)
_TITLE = re.compile(r"^[ \t]*(\w[^\n]{0,80}?)[ \t]*\n(?=\s*\S)", re.MULTILINE)
_TITLE_WORDS = 10
_SENTENCE_END = re.compile(rf"[{STOPS}][{re.escape(CLOSERS)}]*\s*$", re.MULTILINE)


def find_claims(summary: str, language: str = ENGLISH) -> dict[Span, str]:
    """Return each claim in plain words, by its span in the summary."""
    text = _LEAD_IN.sub(lambda found: " " * len(found[0]), blanked(summary))
    # Where no line has a stop, a line without one is no sign of a heading.
    if _SENTENCE_END.search(text) or re.search(r"^\s*[-*\u2022] ", text, re.MULTILINE):
        text = _TITLE.sub(_blank_if_heading, text)
    text, spans = prose(text, language)
    claims = {span: single_spaced(text[slice(*span)]) for span in spans}
    return {span: claim for span, claim in claims.items() if not _CHATTER.match(claim)}


def _blank_if_heading(line: re.Match[str]) -> str:
    """Blank a short line in title case with no stop, if it stands apart from the line before."""
    words, before = line[1].split(), line.string[: line.start()].rstrip(" \t")
    stands_apart = not before.strip() or before.endswith("\n\n")
    goes_on = line.string[line.end() :].lstrip()[:1].islower() or words[-1].lower() in STOP_WORDS
    is_titled = all(not word[0].islower() or word in STOP_WORDS for word in words)
    is_open = line[1][-1].isalnum() and len(words) <= _TITLE_WORDS and not words[0][0].isdigit()
    is_heading = stands_apart and is_titled and is_open and not goes_on
    return " " * (len(line[0]) - 1) + "\n" if is_heading else line[0]
