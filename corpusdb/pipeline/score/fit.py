"""Runs `fit`, which fits a judge to a corpus's annotations and tests it on held-out topics."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from corpusdb.errors import CorpusError
from corpusdb.judges import judge_class
from corpusdb.judges.choice import make_judge, narrow
from corpusdb.judges.cross_encoder import CrossEncoderJudge
from corpusdb.judges.judge import fingerprints
from corpusdb.judges.regression import fitting
from corpusdb.judges.regression.coefficient_file import TIERS, CoefficientFile
from corpusdb.judges.regression.examples import Annotated, Examples
from corpusdb.judges.regression.lexical import LexicalJudge
from corpusdb.judges.regression.weights import Coefficients
from corpusdb.judges.spec import JudgeSpec
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.held_out import trainable
from corpusdb.pipeline.docset.languages import readable
from corpusdb.pipeline.docset.needs import ANNOTATIONS, having
from corpusdb.pipeline.docset.precedents import load_annotated_peers
from corpusdb.pipeline.docset.selection import StoredDocset, select_docsets
from corpusdb.pipeline.docset.topic_groups import fitting_folds
from corpusdb.pipeline.engine.outputs import Outputs
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.engine.workers import Progress
from corpusdb.pipeline.score.calibrate import calibrate
from corpusdb.records import Precedent, TargetPyramid

COLUMNS = ("tier", "docsets", "pearson", "average_precision", "log_loss")


def fit(
    runner: Runner,
    to: Path,
    docsets: Collection[str],
    datasets: Collection[str],
    spec: JudgeSpec,
    seed: int,
    held_out: Collection[str],
    force: bool,
) -> Rows:
    """Fit a judge and the simpler judges that it builds on, and write their coefficients.

    Return how each judge does on unseen topics. Each dataset of `held_out` is a fold of its own.
    """
    if to.suffix.lower() != ".json":
        raise CorpusError(f"{to}: coefficients are written as JSON; end the name in .json")
    if issubclass(judge_class(spec.names[0]), CrossEncoderJudge):
        return calibrate(runner, to, docsets, datasets, spec, seed, held_out, force)
    with runner.database.read() as connection:
        (outputs := Outputs(runner.database, force)).claim(connection, to)
        chosen = having(connection, select_docsets(connection, docsets, datasets), ANNOTATIONS)
        told, remedy = None if docsets else runner.warnings, "choose others with --docset"
        chosen = readable(connection, chosen, "fit", LexicalJudge.languages, told, remedy)
        chosen = trainable(connection, chosen, runner.warnings)
        folds = fitting_folds(connection, chosen, seed, held_out)
        golds = [load_gold_standard(connection, docset.id) for docset in chosen]
    digests = [fingerprints(each.pyramid, (r.text for r in each.references)) for each in golds]
    by_content = [
        sorted({p for d, own in zip(chosen, digests, strict=True) if d.docset in fold for p in own})
        for fold in folds
    ]
    # Made with the bundled coefficients, whose warnings do not concern the new ones.
    judge = make_judge(narrow(spec, runner.warnings), [])
    if not isinstance(judge, LexicalJudge):
        raise CorpusError(
            f"--judge {spec.names[0]} has nothing to fit; give one of {', '.join(TIERS)}"
        )
    best, device, tiers = judge.tier, judge.spec.device, dict[str, list[Coefficients]]()
    names = {part: model.name for part, model in judge.pretrained.items()}
    revisions = {part: model.revision for part, model in judge.pretrained.items()}
    file = CoefficientFile(sorted({d.dataset for d in chosen}), names, by_content, tiers, revisions)
    rows = []
    # Opened first, so that a bad path does not cost a whole fit.
    with outputs.open_text(to) as stream:
        for tier in TIERS[: TIERS.index(best) + 1]:
            if tier != "entailment":
                title, compute = f"Reading docsets for {tier}", partial(_examples, tier, device)
                examples = [e for *_, e in runner.each_docset(title, chosen, _annotated, compute)]
            else:
                _read_ahead(runner, examples, tiers["embedding"])
            tiers[tier] = list(_fit_folds(digests, examples, by_content, tier, runner.progress))
            unseen = [tiers[tier][file.fold_of(own)] for own in digests]
            figures = fitting.evaluate(examples, unseen, tier)
            rows.append({"tier": tier, "docsets": len(chosen), **figures})
        stream.write(file.to_json())
    return Rows(COLUMNS, rows, runner.warnings)


def _read_ahead(runner: Runner, examples: Sequence[Examples], sets: list[Coefficients]) -> None:
    """Have the workers ask the entailment model, which is most of the work."""
    usual = fitting.usual_docsets(examples)
    tasks = ((each, partial(each.read_ahead, sets, each in usual)) for each in examples)
    for done, (each, questions) in enumerate(runner.workers.call(tasks), 1):
        each.questions = questions
        runner.progress("Reading docsets for entailment", done, len(examples))


def _fit_folds(
    digests: Sequence[list[str]],
    examples: Sequence[Examples],
    folds: list[list[str]],
    tier: str,
    progress: Progress,
) -> Iterator[Coefficients]:
    """Yield the coefficients from all docsets, and then those from all but each fold."""
    for done, fold in enumerate([[], *folds]):
        progress(f"Fitting {tier}", done, len(folds) + 1)
        seen = [each for own, each in zip(digests, examples, strict=True) if not {*own} & {*fold}]
        yield fitting.fit(seen, tier)
    progress(f"Fitting {tier}", len(folds) + 1, len(folds) + 1)


_Loaded = tuple[TargetPyramid, list[Annotated], Sequence[Precedent]]


def _examples(tier: str, device: str | None, loaded: _Loaded) -> Examples:
    pyramid, peers, precedents = loaded
    return Examples(pyramid, peers, tier, precedents, device)


def _annotated(connection: Connection, docset: StoredDocset) -> _Loaded:
    annotated = load_annotated_peers(connection, docset)
    peers = [Annotated(row["text"], found, row["modified_score"]) for row, found in annotated]
    gold = load_gold_standard(connection, docset.id, with_precedents=True)
    return gold.pyramid, peers, gold.precedents or ()
