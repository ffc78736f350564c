"""`Scorer`, which scores strings against SCUs or references, with no corpus."""

import json
import os
import threading
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from corpusdb.errors import CorpusError
from corpusdb.formats.files.limits import check_made_pyramid
from corpusdb.formats.parsing.values import storable
from corpusdb.formats.readers.jsonl import read_docset
from corpusdb.formats.readers.summaries import make_summary
from corpusdb.labelling.pyramid_maker import PyramidMaker, PyramidOptions
from corpusdb.metrics import metric_class
from corpusdb.metrics.metric import MetricInput, MetricOptions, check_options, make_metric
from corpusdb.records import ENGLISH, Pyramid, Scored, Section, Span, TargetPyramid, TargetSCU
from corpusdb.text.cleaning import blanked
from corpusdb.text.languages import find_language, language_code, unread
from corpusdb.text.words import single_spaced

SCUs = Iterable[str | Mapping[str, Any]]
"""Each SCU's label, or its fields as the JSONL form has them, such as `label` and `weight`."""
References = str | Iterable[str]

_MOST_KEPT = 4096
# The models are shared by the whole process, and set the number of its threads as they run.
_LOCK = threading.RLock()


class FoundSCU(NamedTuple):
    """An SCU that a summary has, by a model, and the summary's sentence that expresses it."""

    scu_uid: int
    scu_label: str
    weight: int
    confidence: float
    text: str
    char_start: int
    char_end: int


@dataclass(frozen=True, slots=True)
class Score:
    """A summary's score, the SCUs that were found in it, and those that were not."""

    score: float
    scus: tuple[FoundSCU, ...]
    missed: tuple[TargetSCU, ...]
    signature: str

    def __float__(self) -> float:
        return self.score


class Scorer:
    """Gives strings the scores that `corpusdb score` gives a docset's peers.

    Each model is loaded once in a process. It may be called from several threads, and pickled.
    """

    def __init__(
        self,
        metric: str = "auto",
        *,
        judge: str | None = None,
        similarity: str | None = None,
        entailment: bool | None = None,
        device: str | None = None,
        model: str | os.PathLike[str] | None = None,
        language: str | None = None,
    ) -> None:
        """Choose a metric and its judge. Anything that is not installed gets a Python warning.

        Args:
            metric: `auto`, or one of ROUGE's measures such as `rouge-2`.
            judge: `lexical`, `embedding` or `entailment`. By default the best that is installed.
            similarity: `lexical` or `embedding`, as another way to choose the judge.
            entailment: Whether that judge is the entailment one.
            device: Where the entailment model runs, such as `cpu` or `cuda`. By default any GPU.
            model: A file of coefficients that `fit` wrote, in place of the bundled ones.
            language: A code such as `de`. By default it is found from the references, or the SCUs.
        """
        if metric_class(metric).needs != "references" and metric != "auto":
            raise CorpusError(f"{metric} needs a corpus; use `Corpus.score`, or auto or ROUGE here")
        given = {"judge": judge, "similarity": similarity, "entailment": entailment}
        options = MetricOptions.of([metric], given | {"device": device, "model": model})
        check_options([metric], options)
        self._metric, self._options = make_metric(metric, options, notes := list[str]()), options
        self._language = language_code(language) if language else None
        self._maker: PyramidMaker | None = None
        self._known: dict[str, MetricInput] = {}
        self._warned = set[str]()
        self._warn(notes)

    def score(
        self, text: str, *, scus: SCUs | None = None, references: References | None = None
    ) -> Score:
        """Return a summary's score.

        Args:
            text: The summary. An empty one scores 0.
            scus: The SCUs: each a label, or a dict with a `label` and a `weight`.
            references: One reference or several. With no `scus`, a model makes a pyramid of them.
        """
        return self.score_batch([text], scus=[scus], references=[references])[0]

    def score_batch(
        self,
        texts: Iterable[str],
        *,
        scus: Iterable[SCUs | None] | None = None,
        references: Iterable[References | None] | None = None,
    ) -> list[Score]:
        """Return the score of each of some summaries, which never depends on the others.

        Args:
            texts: The summaries. Those that share their SCUs or references are judged together.
            scus: For each summary, its SCUs.
            references: For each summary, its reference or a list of them.
        """
        summaries = _listed(texts, "texts")
        columns = [
            [None] * len(summaries) if each is None else _listed(each, name, len(summaries))
            for name, each in (("scus", scus), ("references", references))
        ]
        groups, results = defaultdict[str, list[int]](list), dict[int, Score]()
        for number, (text, *standard) in enumerate(zip(summaries, *columns, strict=True)):
            if not isinstance(text, str):
                raise CorpusError(f"a summary is {text!r:.40}; give a string, decoded if need be")
            groups[_as_line(*standard)].append(number)
        with _LOCK:
            for line, numbers in groups.items():
                given = self._known.get(line) or self._prepare(line)
                tidied = [make_summary("", summaries[n]).text for n in numbers]
                if given.language == ENGLISH:
                    self._warn(self._metric.check_texts(("a summary", each) for each in tidied))
                scores, signed = self._metric.scorer(given)(tidied), self._metric.signature(given)
                for number, text, scored in zip(numbers, tidied, scores, strict=True):
                    results[number] = _result(summaries[number], text, scored, given, signed)
        return [results[number] for number in range(len(summaries))]

    def _prepare(self, line: str) -> MetricInput:
        docset = read_docset(Section(None, "", None, json.loads(line)), [])
        references = sorted(docset.references, key=lambda each: each.author)
        pyramid = docset.pyramid if self._metric.needs == "pyramid" else None
        if self._metric.needs == "references" and not references:
            raise CorpusError(f"{self._metric.name} needs references; give references=[...]")
        texts, reads = [each.text for each in references], self._metric.languages
        labels = (scu.label for scu in (pyramid.scus if pyramid else ()))
        language = self._language or find_language(texts or labels)
        if reads is not None and language not in reads:
            raise CorpusError(
                f"{unread([language], self._metric.name, reads)}; use a ROUGE measure,"
                ' such as Scorer("rouge-2"). If the language is wrong, give language='
            )
        if self._metric.needs == "pyramid" and not pyramid:
            pyramid = check_made_pyramid(self._pyramid_maker().make(references))
            if not pyramid.scus:
                raise CorpusError("there is nothing to score against; give scus or references")
        target = _target(pyramid)
        weights = dict(sorted((scu.uid, scu.weight) for scu in target.scus))
        maker = "model-made" if pyramid and pyramid.model else "people"
        if len(self._known) >= _MOST_KEPT:
            del self._known[next(iter(self._known))]
        self._known[line] = MetricInput("", texts, target, weights, maker, False, language=language)
        return self._known[line]

    def _pyramid_maker(self) -> PyramidMaker:
        if not self._maker:
            # As in `autopyramid`, the grouping takes no fitted file.
            options = PyramidOptions(replace(self._options.judge, fitted=None))
            self._maker = PyramidMaker(options, notes := list[str]())
            self._warn(notes)
        return self._maker

    def _warn(self, notes: Iterable[str]) -> None:
        for note in sorted(set(notes) - self._warned):
            self._warned.add(note)
            warnings.warn(note, stacklevel=3)


def _listed(values: Iterable[Any], name: str, count: int | None = None) -> list[Any]:
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise CorpusError(f"{name} is {values!r:.40}; give a list")
    if len(listed := list(values)) != count and count is not None:
        raise CorpusError(f"{name} has {len(listed)} entries for {count} texts; give one for each")
    return listed


def _as_line(scus: SCUs | None, references: References | None) -> str:
    """Return SCUs and references as a line of the JSONL form, whose reader checks them."""
    given = {
        "scus": scus,
        "references": [references] if isinstance(references, str) else references,
    }
    fields = {name: _listed(each, name) for name, each in given.items() if each is not None}
    return json.dumps(fields, default=lambda value: getattr(value, "tolist", value.__repr__)())


def _target(pyramid: Pyramid | None) -> TargetPyramid:
    scus = (
        TargetSCU(
            scu.uid,
            single_spaced(scu.label),
            scu.weight,
            tuple(
                single_spaced(" ".join(part.label for part in each.parts))
                for each in scu.contributors
                if each.parts
            ),
        )
        for scu in (pyramid.scus if pyramid else ())
    )
    return TargetPyramid(tuple(scus), pyramid.reference_count if pyramid else 1)


def _result(text: str, tidied: str, scored: Scored, given: MetricInput, signed: str) -> Score:
    scus, found = {scu.uid: scu for scu in given.pyramid.scus}, []
    # The words of a summary may be in its reasoning too.
    blocks = Indel.opcodes(tidied, blanked(storable(text))).as_matching_blocks()
    for uid, confidence, *span in sorted(scored.matches, key=lambda m: (m.char_start, m.scu_uid)):
        scu, (start, end) = scus.pop(uid), _untidied(blocks, *span)
        found.append(FoundSCU(uid, scu.label, scu.weight, confidence, text[start:end], start, end))
    return Score(scored.score, tuple(found), tuple(scus.values()), signed)


def _untidied(blocks: Sequence[Any], start: int, end: int) -> Span:
    """Return a span's offsets in the caller's text, given the blocks that tidying left alone."""
    inside = [each for each in blocks if each.a < end and start < each.a + each.size] or blocks
    first, last = inside[0], inside[-1]
    return first.b + max(start - first.a, 0), last.b + min(end - last.a, last.size)
