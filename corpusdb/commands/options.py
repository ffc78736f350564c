"""Defines the options that commands share, and opens the corpus and reports errors for them."""

import errno
import functools
import os
import shlex
import shutil
import sys
from collections.abc import Callable
from typing import Any

import click

from corpusdb.commands import interrupts, terminal
from corpusdb.errors import CorpusError
from corpusdb.judges import JUDGES
from corpusdb.metrics import METRICS, ROUGE_MEASURES

paths = click.argument("paths", nargs=-1, required=True, metavar="PATH...")
matcher = click.option(
    "--matcher",
    type=click.Choice(["span", "copeck"]),
    default="span",
    show_default=True,
    help="How to find a peer's words in the documents. span also finds sentences that were"
    " edited. copeck matches whole sentences, as Copeck and Szpakowicz (2005) did.",
)
docset = click.option(
    "--docset", multiple=True, metavar="ID", help="Use only this docset. Repeat it for more."
)
dataset = click.option(
    "--dataset",
    metavar="NAME",
    help="Store the docsets in this dataset.  [default: taken from the names of the files]",
)
datasets = click.option(
    "--dataset", multiple=True, metavar="NAME", help="Use only this dataset. Repeat it for more."
)
split = click.option(
    "--split", metavar="NAME", help="Use only the docsets of this split, such as test."
)
ottawa = click.option(
    "--ottawa", is_flag=True, help="Also read the labels in the University of Ottawa's .scu files."
)
prune = click.option(
    "--prune",
    is_flag=True,
    help="Also remove what was built from these paths before, and is no longer there.",
)
force = click.option(
    "--force",
    is_flag=True,
    help="Replace an output file even if corpusdb did not write it, or it has changed since.",
)
raw = click.option(
    "--raw",
    is_flag=True,
    help="In CSV and TSV, do not put a ' before text that a spreadsheet would run as a formula.",
)
_entailment = click.option(
    "--entailment/--no-entailment",
    default=None,
    help="Use the entailment judge, or rule it out. --entailment means --judge entailment.",
)
_device = click.option(
    "--device",
    metavar="NAME",
    help="Run the entailment model or cross-encoder on this device, such as cpu, cuda, cuda:1"
    " or mps.  [default: a GPU, if there is one]",
)
annotator = click.option(
    "--annotator",
    metavar="NAME",
    help="Record the verdicts under this name.  [default: your login name]",
)
model = click.option(
    "--model",
    metavar="FILE.json",
    help="Give the judge the coefficients in this file, which `fit` wrote.",
)
_ROUGE = f"{', '.join(ROUGE_MEASURES)} are ROUGE's recall; add -f for F, or -p for precision."
_BEST_JUDGE = "the best that is installed"
QUICK_JUDGE = "embedding if it is installed, or else lexical"
PEAK_SIMILARITY = "How the metric ap compares propositions. adw uses WordNet."
LEARNED = ("extractor", "pi-ilp", "pi-best")
words = click.option(
    "--words",
    type=click.IntRange(min=1),
    metavar="N",
    help="Limit each summary to N words.  [default: the docset's limit, or else 100]",
)
time_limit = click.option(
    "--time-limit",
    type=click.FloatRange(min=0, min_open=True),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="Give an integer program this long for each docset.",
)
seed = click.option(
    "--seed",
    type=int,
    default=0,
    metavar="N",
    help="The seed for all random choices.  [default: 0]",
)
background = click.option(
    "--background",
    metavar="DATASET",
    help="Count how rare each word is (its idf) in this dataset.  [default: in the other docsets]",
)
embedding = click.option(
    "--embedding/--no-embedding",
    default=None,
    help="Compute the features of pi-best that need the embedding model.  [default: if it is"
    " installed, unless --similarity is lexical]",
)

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def jobs(function: Callable[..., None]) -> Callable[..., None]:
    """Add --jobs and --scheduler to a command."""
    processes = click.option(
        "--jobs",
        type=click.IntRange(min=1),
        default=1,
        metavar="N",
        help="Work in N processes.  [default: 1]",
    )
    cluster = click.option(
        "--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address."
    )
    return processes(cluster(function))


def tables(function: Callable[..., None]) -> Callable[..., None]:
    """Add the options that say how a table is read."""
    column = columns("docset, document, reference, title, query or split")
    separator = click.option(
        "--separator",
        metavar="TEXT",
        help="Split a table's cell into several documents at this text.",
    )
    limit = click.option(
        "--limit",
        type=click.IntRange(min=1),
        metavar="N",
        help="Read only N rows in all, from each table in turn.",
    )
    return column(separator(limit(function)))


def language(about: str) -> _Decorator:
    """Return the option --language, with `about` as its help."""
    return click.option("--language", metavar="CODE", help=f"{about}  [default: detected]")


stored_language = language(
    "The language of the texts, such as de. Give auto to have it detected again."
)


def on_docsets(function: Callable[..., None]) -> Callable[..., None]:
    """Add the options that choose the docsets, and the processes that work on them."""
    return datasets(docset(jobs(function)))


def styles(*more: str) -> _Decorator:
    """Return the option --format, with `more` formats beside the usual ones."""
    return click.option(
        "--format",
        "style",
        type=click.Choice(["table", "csv", "tsv", "json", "jsonl", *more]),
        default="table",
        show_default=True,
        help="Print the rows in this format.",
    )


style = styles()


def threshold(default: float) -> _Decorator:
    """Return the option --threshold. `default` is only for its help: the value is None."""
    return click.option(
        "--threshold",
        type=click.FloatRange(0, 1),
        metavar="T",
        help="For the metric ap, a proposition matches an SCU only if their similarity is above T."
        f"  [default: {default}]",
    )


def similarity(about: str, *choices: str) -> _Decorator:
    """Return the option --similarity, with `about` as its help."""
    choice = click.Choice(choices or ["adw", "embedding", "lexical"])
    return click.option("--similarity", type=choice, help=about)


_NARROWS_JUDGE = "Without --judge, embedding and lexical also narrow the choice of judge."
_judge_similarity = similarity(
    "Narrow the choice of judge. lexical means --judge lexical, and embedding allows the embedding"
    " or the entailment judge.",
    "embedding",
    "lexical",
)


def _judge(about: str, default: str, can_chat: bool) -> _Decorator:
    names = ", ".join(name for name in JUDGES if can_chat or name != "chat")
    return click.option(
        "--judge",
        metavar="NAME",
        help=f"{about} NAME is one of {names}. lexical needs no download.  [default: {default}]",
    )


def judging(
    about: str,
    default: str = _BEST_JUDGE,
    similarity: _Decorator = _judge_similarity,
    can_chat: bool = True,
) -> _Decorator:
    """Return a decorator that adds --judge, --similarity, --entailment and --device.

    `about`, `default` and `can_chat` only word the help, since each command uses its judge in its
    own way. A command without --llm cannot use the chat judge.
    """
    judge = _judge(about, default, can_chat)
    return lambda function: judge(similarity(_entailment(_device(function))))


def search_judging(function: Callable[..., None]) -> Callable[..., None]:
    """Add --judge and --similarity to a command that searches for extracts."""
    judge = _judge("The judge for the metric auto.", _BEST_JUDGE, can_chat=False)
    about = (
        f"{PEAK_SIMILARITY} {_NARROWS_JUDGE}  [default: adw if it is installed, or else lexical]"
    )
    return judge(similarity(about)(function))


def fitness(about: str, default: str | None = "ap") -> _Decorator:
    """Return the option --metric, for a command that searches for extracts by one metric."""
    return click.option(
        "--metric",
        type=click.Choice(list(METRICS), case_sensitive=False),
        metavar="NAME",
        default=default,
        show_default=True,
        help=f"{about} ap is PEAK, auto estimates the pyramid score, and pyramid uses people's"
        f" sentence labels. {_ROUGE}",
    )


def llm(purpose: str = "act as the judge") -> _Decorator:
    """Return a decorator that adds --llm and --llm-model. `purpose` is what the model does."""
    server = click.option(
        "--llm",
        metavar="URL",
        help=f"Have the chat model at this address {purpose}. The server must speak OpenAI's"
        " protocol, and is sent your texts. Its key is read from $OPENAI_API_KEY.",
    )
    name = click.option(
        "--llm-model", metavar="NAME", help="The name of the model to ask for at --llm."
    )
    return lambda function: server(name(function))


def metrics(default: str) -> _Decorator:
    """Return the option --metric, for a command that takes several metrics."""
    return click.option(
        "--metric",
        multiple=True,
        type=click.Choice(list(METRICS), case_sensitive=False),
        metavar="NAME",
        help="Score by this metric. auto estimates the pyramid score, and auto-normalized adds a"
        " penalty for length. support says how well the documents bear a summary out. pyramid"
        f" is the score from people's annotations, and ap is PEAK. {_ROUGE} Repeat it for"
        f" more.  [default: {default}]",
    )


def scoring(function: Callable[..., None]) -> Callable[..., None]:
    """Add the options that say how the metrics judge a summary."""
    imports = click.option(
        "--imports/--no-imports",
        default=None,
        help="Let the metric ap use any ClausIE files and similarity matrices that were built."
        "  [default: imports]",
    )
    precedents = click.option(
        "--precedents/--no-precedents",
        default=None,
        help="Let the metric auto use the annotations of other peers as evidence.  [default:"
        " precedents]",
    )
    judge = judging(
        "The judge for the metrics auto, auto-normalized and support.",
        similarity=similarity(f"{PEAK_SIMILARITY} {_NARROWS_JUDGE}  [default: adw]"),
    )
    return judge(llm()(threshold(0.6)(imports(model(precedents(function))))))


def columns(roles: str) -> _Decorator:
    """Return the option --column. `roles` lists the roles for its help."""
    return click.option(
        "--column",
        multiple=True,
        metavar="ROLE=NAME",
        help=f"Say which column of a table holds what. ROLE is {roles}. Repeat it for more.",
    )


def outputs(function: Callable[..., None]) -> Callable[..., None]:
    """Add the argument and the options that say which systems' summaries to read."""
    files = click.argument("outputs", nargs=-1, metavar="[OUTPUT...]")
    system = click.option(
        "--system", multiple=True, metavar="NAME", help="Use only this system. Repeat it for more."
    )
    ids = click.option(
        "--ids",
        metavar="FILE",
        help="Read the docset of each line of an OUTPUT from this file.  [default: the order in"
        " which the docsets were built]",
    )
    return files(system(split(ids(columns("docset, system or summary")(function)))))


def resamples(default: int) -> _Decorator:
    """Return the option --resamples."""
    return click.option(
        "--resamples",
        type=click.IntRange(min=1),
        default=default,
        metavar="N",
        help=f"Draw N random samples for each interval or test.  [default: {default}]",
    )


def _bind(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, object]:
    if not pairs:
        return {}
    from corpusdb.db.queries import Untyped

    params: dict[str, object] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not (name and equals):
            raise click.UsageError(f"--param {pair!r} has no value; write it as NAME=VALUE")
        params[name] = Untyped(value)
    return params


params = click.option(
    "--param",
    "params",
    multiple=True,
    metavar="K=V",
    callback=_bind,
    help="Give the query's parameter :K the value V. Repeat it for more.",
)


def with_corpus(function: Callable[..., None]) -> Callable[..., None]:
    """Add --db and --debug, pass a `Corpus`, and turn any failure into one line and status 1."""

    @click.option(
        "--db",
        metavar="FILE|URL",
        help="Use the corpus in this SQLite file, or at this PostgreSQL URL.  [default:"
        " $CORPUSDB_URL, or else corpus.db]",
    )
    @click.option("--debug", is_flag=True, help="Show a traceback if the command fails.")
    @functools.wraps(function)
    def command(db: str | None, debug: bool, **options: Any) -> None:
        try:
            from corpusdb.corpus import Corpus

            function(Corpus(db, progress=terminal.BARS.update), **options)
            sys.stdout.flush()
        except BrokenPipeError:
            # `| head` has seen enough.
            _drop_output()
        except (click.ClickException, click.Abort):
            raise
        except (Exception, KeyboardInterrupt) as error:
            # A library may have turned the interrupt into an error of its own.
            if isinstance(error, KeyboardInterrupt) or interrupts.happened:
                interrupts.leave()
            if debug:
                raise
            terminal.note("error", _explained(error))
            if getattr(error, "errno", None) == errno.ENOSPC:
                _drop_output()
            sys.exit(1)
        finally:
            terminal.BARS.stop()

    return command


def _explained(error: Exception) -> str:
    if isinstance(error, CorpusError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory; run this again with more, or with fewer --jobs"
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"{error.filename or 'the output'}: {error.strerror}; free some space"
    cause = str(error).partition("\n")[0]
    return f"{type(error).__name__}: {cause}; run it again with --debug to see where"


def _drop_output() -> None:
    """Discard what is left of the output, or Python would complain as it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def suggest(*arguments: str) -> str:
    """Return a command line to suggest, with the --db of the running command."""
    db = click.get_current_context().params["db"]
    # A URL may hold a password.
    target = [] if not db else ["--db", "URL" if "://" in db else db]
    # `make demo` runs a script that is not on the user's PATH.
    script = sys.argv[0]
    is_off_path = os.path.basename(script) == "corpusdb" and not shutil.which("corpusdb")
    words = [script if is_off_path else "corpusdb", *arguments, *target]
    return " ".join(f'"{w}"' if w.startswith("SELECT") else shlex.quote(w) for w in words)
