"""Makes a pyramid from references: cuts them into units, and groups those that say the same."""

from collections.abc import Callable, Sequence

from corpusdb import moved
from corpusdb.errors import CorpusError
from corpusdb.metrics.grouping import judged_groups
from corpusdb.metrics.judges.choice import JudgeChoice
from corpusdb.metrics.judges.judge import MakeJudge
from corpusdb.records import MODEL_MADE, SCU, Contributor, Part, Pyramid, Reference, Summary
from corpusdb.text.facts.clause import Fact
from corpusdb.text.facts.cutting import facts_of

THRESHOLDS = {"adw": 0.55, "embedding": 0.55, "lexical": 0.25}
"""Chosen on DUC 2006."""
RULE = "-" * 10
MOST_UNITS = 10_000
"""To be grouped in one docset. Their similarities then take gigabytes."""


class TooManyUnitsError(CorpusError):
    """Some references are too long to group."""


def make_pyramid(
    references: Sequence[Summary],
    similarity: str,
    threshold: float,
    model: str,
    cut: Callable[[str], list[Fact]] = facts_of,
    judge: MakeJudge | None = None,
) -> Pyramid:
    """An SCU's label is its most central unit. `model` marks each SCU.

    The units are `cut` by rules unless another way is given, and the judge is the lexical one.
    """
    text, places = _lay_out(references)
    # In order of text, so that neither the references' order nor their names break a tie.
    order = sorted(range(len(references)), key=lambda number: references[number].text)
    units = [(number, fact) for number in order for fact in cut(references[number].text)]
    if len(references) > 1 and len(units) > MOST_UNITS:
        raise TooManyUnitsError(
            f"the references have {len(units):,} units, and the limit is {MOST_UNITS:,}; give"
            " fewer or shorter ones"
        )
    labels, owners = [fact.text for _, fact in units], [number for number, _ in units]
    judge = judge or JudgeChoice("lexical", False, None).maker("")
    groups, scus = judged_groups(labels, owners, similarity, threshold, judge), []
    for uid, group in enumerate(sorted(groups, key=lambda own: (-len(own), min(own))), 1):
        contributors = (
            Contributor(uid, labels[n], None, _parts(text, places[owners[n]].start, units[n][1]))
            for n in sorted(group)
        )
        scus.append(SCU(uid, labels[group[0]], MODEL_MADE + model, tuple(contributors)))
    return Pyramid(text, places, len(places), tuple(scus))


def _lay_out(references: Sequence[Summary]) -> tuple[str, tuple[Reference, ...]]:
    """One text with a header above each reference, as DUCView has it."""
    text, places = "", list[Reference]()
    for each in references:
        is_taken = any(place.author == each.author for place in places)
        author = f"{each.author}-{len(places) + 1}" if is_taken else each.author
        text += f"{RULE}\n{author}\n{RULE}\n"
        places.append(Reference(author, author, len(text), len(text) + len(each.text)))
        text += f"{each.text}\n"
    return text, tuple(places)


def _parts(text: str, at: int, fact: Fact) -> tuple[Part, ...]:
    spans = ((at + start, at + end) for start, end in fact.spans)
    return tuple(Part(text[start:end], start, end, start, end, True) for start, end in spans)


moved.serve(__name__)
