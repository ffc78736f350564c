"""Defines `Scorer`, which scores summaries and traces their claims without a corpus."""

import json
import os
import threading
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from corpusdb.errors import CorpusError
from corpusdb.formats.files.limits import check_made_pyramid
from corpusdb.formats.inputs import split_sentences
from corpusdb.formats.readers.jsonl import read_docset
from corpusdb.formats.readers.summaries import make_summary
from corpusdb.judges.choice import make_judge
from corpusdb.labelling.pyramid_maker import PyramidMaker, PyramidOptions
from corpusdb.labelling.tracer import Tracer
from corpusdb.matching.records import Sentence
from corpusdb.metrics import metric_class
from corpusdb.metrics.metric import MetricInput, MetricOptions, check_options, make_metric
from corpusdb.records import (
    ENGLISH,
    Docset,
    Document,
    Pyramid,
    Section,
    TargetPyramid,
    TargetSCU,
)
from corpusdb.scorer.results import Score, Trace, score_of, trace_of
from corpusdb.text.languages import find_language, language_code, unread
from corpusdb.text.words import single_spaced

SCUs = Iterable[str | Mapping[str, Any]]
"""A list of SCUs. Each is its wording, or a dict with keys such as `label` and `weight`."""
References = str | Iterable[str]
Documents = str | Iterable[str | Mapping[str, Any]]
"""One document, or a list of them. Each is its text, or a dict with keys such as `id` and `text`.
"""

_MOST_KEPT = 4096
# The models are shared by the whole process, and set the number of its threads as they run.
_LOCK = threading.RLock()


class Scorer:
    """Scores summaries that you give as strings, and traces their claims to documents.

    It needs no corpus, and gives the scores that `corpusdb score` would give. Each model is loaded
    only once in a process. You can pickle a scorer, and call it from several threads.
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
        llm: str | None = None,
        llm_model: str | None = None,
    ) -> None:
        """Choose a metric and its judge.

        If the best judge is not installed, a simpler one is used, with a Python warning.

        Args:
            metric: `auto`, `auto-normalized`, `support`, or one of ROUGE's measures, such as
                `rouge-2` for recall and `rouge-2-f` for F.
            judge: The judge, such as `lexical` or `entailment`. By default it is the best that is
                installed.
            similarity: Narrows the choice of judge. `lexical` chooses the lexical judge, and
                `embedding` allows the embedding or the entailment judge.
            entailment: True chooses the entailment judge, and False rules it out.
            device: The device for the entailment model, such as `cpu` or `cuda`. By default it is
                any GPU.
            model: A file of coefficients that `fit` wrote, for the judge to use in place of its
                own.
            language: The language of the texts, such as `de`. By default it is detected from the
                references, SCUs or documents.
            llm: The address of a chat server that speaks OpenAI's protocol. Its model is then the
                judge, and your texts are sent to it.
            llm_model: The name of the model to ask for at `llm`.
        """
        if metric_class(metric).needs == "labels" or metric == "ap":
            raise CorpusError(f"{metric} needs a corpus; use `Corpus.score`, or auto or ROUGE here")
        given = {"judge": judge, "similarity": similarity, "entailment": entailment}
        others = {"device": device, "model": model, "llm": llm, "llm_model": llm_model}
        options = MetricOptions.of([metric], given | others)
        check_options([metric], options)
        self._metric, self._options = make_metric(metric, options, notes := list[str]()), options
        self._language = language_code(language) if language else None
        self._maker: PyramidMaker | None = None
        self._tracer = self._metric.tracer
        self._known: dict[str, MetricInput] = {}
        self._warned = set[str]()
        self._warn(notes)

    def score(
        self,
        text: str,
        *,
        scus: SCUs | None = None,
        references: References | None = None,
        documents: Documents | None = None,
        word_limit: int | None = None,
    ) -> Score:
        """Score one summary, and return a `Score`.

        `auto` needs `scus` or `references`, ROUGE needs `references`, and `support` needs
        `documents`.

        Args:
            text: The summary. An empty one scores 0.
            scus: The facts that the summary should have. Each is a string, or a dict with a `label`
                and a `weight`.
            references: One reference, or a list of them. If `auto` is given no `scus`, a model
                makes a pyramid from these.
            documents: The document that was summarized, or a list of them.
            word_limit: The number of words above which `auto-normalized` lowers the score. By
                default it is the mean length of the references.
        """
        return self.score_batch(
            [text],
            scus=[scus],
            references=[references],
            documents=[documents],
            word_limit=word_limit,
        )[0]

    def score_batch(
        self,
        texts: Iterable[str],
        *,
        scus: Iterable[SCUs | None] | None = None,
        references: Iterable[References | None] | None = None,
        documents: Iterable[Documents | None] | None = None,
        word_limit: int | None = None,
    ) -> list[Score]:
        """Score several summaries, and return a list with a `Score` for each.

        The scores are those that `score` gives, but summaries that share their SCUs or references
        are judged together, which is quicker.

        Args:
            texts: The summaries.
            scus: A list with the SCUs for each summary.
            references: A list with the reference, or the references, for each summary.
            documents: A list with the document, or the documents, for each summary.
            word_limit: The number of words above which `auto-normalized` lowers a score. By default
                it is the mean length of the references.
        """
        summaries = _listed(texts, "texts")
        columns = [
            [None] * len(summaries) if each is None else _listed(each, name, len(summaries))
            for name, each in (("scus", scus), ("references", references), ("documents", documents))
        ]
        groups, results = defaultdict[str, list[int]](list), dict[int, Score]()
        for number, (text, its_scus, its_references, its_documents) in enumerate(
            zip(summaries, *columns, strict=True)
        ):
            _require_string(text)
            groups[_as_line(its_scus, its_references, its_documents, word_limit)].append(number)
        with _LOCK:
            for line, numbers in groups.items():
                given = self._known.get(line) or self._prepare(line)
                tidied = [make_summary("", summaries[n]).text for n in numbers]
                if given.language == ENGLISH:
                    self._warn(self._metric.check_texts(("a summary", each) for each in tidied))
                scores, signed = self._metric.scorer(given)(tidied), self._metric.signature(given)
                for number, text, scored in zip(numbers, tidied, scores, strict=True):
                    results[number] = score_of(summaries[number], text, scored, given, signed)
        return [results[number] for number in range(len(summaries))]

    def trace(self, text: str, *, documents: Documents) -> Trace:
        """Find the sources of each claim in a summary, and check whether they support it.

        Return a `Trace`. The lexical judge finds the sources, but cannot check them.

        Args:
            text: The summary.
            documents: The document that was summarized, or a list of them.
        """
        _require_string(text)
        docset = _read(_as_line(None, None, documents, None))
        with _LOCK:
            if not self._tracer:
                notes = list[str]()
                self._tracer = Tracer(self._metric.judge or make_judge(self._options.judge, notes))
                self._warn(notes)
            sentences, language = self._sentences(docset.documents, self._tracer.judge.languages)
            tracer = self._tracer.in_language(language)
            (claims,) = tracer.trace([tidied := make_summary("", text).text], sentences)
        return trace_of(text, tidied, claims, docset.documents, sentences, tracer)

    def _sentences(
        self, documents: Sequence[Document], reads: Collection[str] | None
    ) -> tuple[list[Sentence], str]:
        """Return some documents' sentences, each with its position as id, and their language."""
        language = self._language_of([each.text for each in documents], "the judge", reads)
        sentences = [
            Sentence(position, number, start, each.text[start:end], bool(each.headline) > position)
            for number, each in enumerate(documents)
            for position, (start, end) in enumerate(split_sentences(each, language))
        ]
        if not sentences:
            raise CorpusError("there is nothing to trace a summary to; give documents=[...]")
        return sentences, language

    def _language_of(self, texts: Iterable[str], step: str, reads: Collection[str] | None) -> str:
        language = self._language or find_language(texts)
        if reads is not None and language not in reads:
            raise CorpusError(
                f"{unread([language], step, reads)}; use a ROUGE measure,"
                ' such as Scorer("rouge-2"). If the language is wrong, give language='
            )
        return language

    def _prepare(self, line: str) -> MetricInput:
        docset = _read(line)
        if self._metric.needs == "documents":
            sentences, language = self._sentences(docset.documents, self._metric.languages)
            given = MetricInput("", [], _target(None), {}, "", False, language=language)
            return given._replace(sentences=sentences)
        references = sorted(docset.references, key=lambda each: each.author)
        pyramid = docset.pyramid if self._metric.needs == "pyramid" else None
        if self._metric.needs == "references" and not references:
            raise CorpusError(f"{self._metric.name} needs references; give references=[...]")
        texts, reads = [each.text for each in references], self._metric.languages
        labels = (scu.label for scu in (pyramid.scus if pyramid else ()))
        language = self._language_of(texts or labels, self._metric.name, reads)
        if self._metric.needs == "pyramid" and not pyramid:
            pyramid = check_made_pyramid(self._pyramid_maker().make(references, language=language))
            if not pyramid.scus:
                raise CorpusError("there is nothing to score against; give scus or references")
        target = _target(pyramid)
        weights = dict(sorted((scu.uid, scu.weight) for scu in target.scus))
        maker = "model-made" if pyramid and pyramid.model else "people"
        if len(self._known) >= _MOST_KEPT:
            del self._known[next(iter(self._known))]
        given = MetricInput("", texts, target, weights, maker, False, language=language)
        self._known[line] = given._replace(word_limit=docset.word_limit)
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


def _require_string(text: object) -> None:
    if not isinstance(text, str):
        raise CorpusError(f"a summary is {text!r:.40}; give a string, decoded if need be")


def _read(line: str) -> Docset:
    return read_docset(Section(None, "document", None, json.loads(line)), [])


def _as_line(
    scus: SCUs | None, references: References | None, documents: Documents | None, limit: int | None
) -> str:
    """Return SCUs, references and documents as a line of JSONL, so that its reader checks them."""
    texts = {"references": references, "documents": documents}
    given = {"scus": scus, **{k: [v] if isinstance(v, str) else v for k, v in texts.items()}}
    fields: dict[str, object] = {k: _listed(v, k) for k, v in given.items() if v is not None}
    fields["word_limit"] = limit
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
