"""Reads a table cell that holds a list of tokens, turns, sentences, paragraphs or texts."""

import ast
import json
import re
from contextlib import suppress
from typing import Any

Text = str | list[str]
"""A text, or its sentences."""

FORMS = SENTENCES, PARAGRAPHS, TEXTS = "sentences", "paragraphs", "texts"
"""What the items of a list may be. The list's shape alone does not tell which they are."""

_STRING = re.compile(r"""(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")""")
_LIST = re.compile(rf"\[\s*(?:{_STRING.pattern}[,\s]*+)*+\]")
_NESTED = re.compile(r"""\[\s*[\[{]\s*["'\[]""")
_SPEAKERS = ("speaker", "speaker_name", "speaker_id", "role")
_SPEECHES = ("content", "text", "utterance", "message")
# Thai, Chinese and Japanese have no spaces to tell a sentence by.
_NO_WORD = re.compile(r"\w[.!?\u3002\uff01\uff1f]\Z|[\u0e00-\u0eff\u3040-\u9fff]{7}")


def as_list(value: Any) -> list[Any] | None:
    """Return the list that a cell holds, however it was saved, or None if it holds none."""
    if isinstance(value, str) and _LIST.fullmatch(value):
        with suppress(ValueError):
            return list(json.loads(value))
        # NumPy writes no commas, and Python would join what it wrote into one string.
        with suppress(ValueError, SyntaxError):
            return list(map(ast.literal_eval, _STRING.findall(value)))
    elif isinstance(value, str) and _NESTED.match(value):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError):
                return list(parse(value))
    elif isinstance(value, dict) and value and all(type(v) is list for v in value.values()):
        # Hugging Face's `datasets` saves a list of objects as an object of lists.
        with suppress(ValueError):
            rows = zip(*value.values(), strict=True)
            return [dict(zip(value, row, strict=True)) for row in rows]
    return value if isinstance(value, list) else None


def cell_items(value: Any) -> tuple[list[Any], bool]:
    """Return a cell's items, and whether they are a list that needs one of the `FORMS` to be read.

    Tokens and dialogue turns need none. They are joined, since they can only be one text.
    """
    if (listed := as_list(value)) is None:
        value = value.get("text", value) if isinstance(value, dict) else value
        return [value] * (value is not None and value == value), False
    items = [each for each in listed if each is not None and each == each]
    if (whole := _one_text(items)) is not None:
        return [whole], False
    items = [each.get("text", each) if isinstance(each, dict) else each for each in items]
    return [(isinstance(e, list) and _one_text(e)) or e for e in items if e is not None], True


def is_text(value: Any) -> bool:
    """Return whether an item is a `Text`."""
    return all(type(each) is str for each in (value if isinstance(value, list) else [value]))


def joined(text: Text) -> str:
    """Return a text, with a line for each sentence if it is a list of them."""
    return text if isinstance(text, str) else "\n".join(text)


def in_form(items: list[Text], form: str) -> list[Text]:
    """Return the text or texts that a list's items make, if the list has the given form."""
    if form == TEXTS:
        return items
    if form == PARAGRAPHS and all(isinstance(each, str) for each in items):
        return ["\n\n".join(map(joined, items))]
    return [[s for each in items for s in ([each] if isinstance(each, str) else each)]]


def _one_text(items: list[Any]) -> Text | None:
    if all(isinstance(each, dict) for each in items):
        turns = [{str(key).lower(): value for key, value in each.items()} for each in items]
        if all(map(_speaker, turns)) and all(turn.keys() & _SPEECHES for turn in turns):
            return "\n\n".join(filter(None, map(_turn, turns)))
    elif all(isinstance(each, list) for each in items):
        if _are_tokens([token for each in items for token in each]):
            return [" ".join(each) for each in items]
    elif _are_tokens(items):
        return " ".join(items)
    return None


def _speaker(turn: dict[str, Any]) -> str | None:
    return next((key for key in _SPEAKERS if key in turn), None)


def _turn(turn: dict[str, Any]) -> str:
    said = next((turn[key] for key in _SPEECHES if turn.get(key)), "")
    words = (joined(said) if is_text(said) else str(said)).split()
    who = turn[_speaker(turn) or ""]
    return " ".join([f"{who}:"] * (who not in (None, "")) + words) if words else ""


def _are_tokens(items: list[Any]) -> bool:
    if len(items) < 3 or not is_text(items):
        return False
    # A tokenizer leaves a space in a few tokens, and a full stop after abbreviations.
    spaced = sum(" " in each.strip() for each in items)
    return 20 * spaced <= len(items) > 2 * sum(bool(_NO_WORD.search(each)) for each in items)
