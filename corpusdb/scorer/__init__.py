"""`Scorer`, which scores strings and traces them to their documents, with no corpus."""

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
"""Each SCU's label, or its fields as the JSONL form has them, such as `label` and `weight`."""
References = str | Iterable[str]
Documents = str | Iterable[str | Mapping[str, Any]]
"""Each document's text, or its fields as the JSONL form has them, such as `id` and `text`."""

_MOST_KEPT = 4096
# The models are shared by the whole process, and set the number of its threads as they run.
_LOCK = threading.RLock()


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
        llm: str | None = None,
        llm_model: str | None = None,
    ) -> None:
        """Choose a metric and its judge. Anything that is not installed gets a Python warning.

        Args:
            metric: `auto`, `auto-normalized`, `support`, or one of ROUGE's measures, such as
                `rouge-2` for recall and `rouge-2-f` for F.
            judge: Such as `lexical` or `chat`. By default the best that is installed.
            similarity: `lexical` or `embedding`, as another way to choose the judge.
            entailment: Whether that judge is the entailment one.
            device: Where the entailment model runs, such as `cpu` or `cuda`. By default any GPU.
            model: A file of coefficients that `fit` wrote, in place of the bundled ones.
            language: A code such as `de`. By default it is found from the references, or the SCUs.
            llm: The address of a server of OpenAI's chat protocol, to be the judge.
            llm_model: The model that the server is to use.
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
        """Return a summary's score.

        Args:
            text: The summary. An empty one scores 0.
            scus: The SCUs: each a label, or a dict with a `label` and a `weight`.
            references: One reference or several. With no `scus`, a model makes a pyramid of them.
            documents: For `support`: the document that was summarized, or several.
            word_limit: For `auto-normalized`: the length to aim at, in place of the references'.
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
        """Return the score of each of some summaries, which never depends on the others.

        Args:
            texts: The summaries. Those that share their SCUs or references are judged together.
            scus: For each summary, its SCUs.
            references: For each summary, its reference or a list of them.
            documents: For each summary, its document or a list of them.
            word_limit: For `auto-normalized`: the length to aim at, in place of the references'.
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
        """Return where each claim of a summary comes from, and whether the documents support it.

        Args:
            text: The summary.
            documents: The document that was summarized, or several.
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
    """Return what a summary is set against as a line of the JSONL form, whose reader checks it."""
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
