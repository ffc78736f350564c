"""The options that commands share, and how any command opens the corpus and fails."""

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
    help="span follows edited sentences; copeck is the whole-sentence method of the 2005 paper.",
)
docset = click.option("--docset", multiple=True, metavar="ID", help="Only this docset. Repeatable.")
dataset = click.option(
    "--dataset", metavar="NAME", help="Store under this name, not the one NIST's names imply."
)
datasets = click.option(
    "--dataset", multiple=True, metavar="NAME", help="Only this dataset. Repeatable."
)
split = click.option(
    "--split", metavar="NAME", help="Only the docsets of this split, such as test."
)
ottawa = click.option(
    "--ottawa", is_flag=True, help="Also read Ottawa's .scu files, as a run of their own."
)
prune = click.option(
    "--prune", is_flag=True, help="Also drop what came from under these paths and is gone."
)
force = click.option(
    "--force", is_flag=True, help="Replace a file that corpusdb did not write, or that has changed."
)
raw = click.option(
    "--raw", is_flag=True, help="In CSV and TSV, put no ' before text that looks like a formula."
)
judge = click.option(
    "--judge",
    metavar="NAME",
    help=f"The model that reads the texts: {', '.join(JUDGES)}. lexical needs no download."
    "  [default: the best that is installed, but embedding for sentence labels]",
)
_entailment = click.option(
    "--entailment/--no-entailment", default=None, help="The same as --judge entailment, or not it."
)
_device = click.option(
    "--device",
    metavar="NAME",
    help="Run the entailment model on cpu, cuda, cuda:1 or mps.  [default: a GPU, if there is one]",
)
annotator = click.option(
    "--annotator", metavar="NAME", help="Whose verdicts they are.  [default: your login name]"
)
model = click.option("--model", metavar="FILE.json", help="Coefficients that `fit` wrote.")
_ROUGE = f"{', '.join(ROUGE_MEASURES)}: ROUGE's recall. Add -f for F, or -p for precision."
LEARNED = ("extractor", "pi-ilp", "pi-best")
fitness = click.option(
    "--metric",
    type=click.Choice(list(METRICS), case_sensitive=False),
    metavar="NAME",
    default="ap",
    show_default=True,
    help=f"Any that `score` takes. ap is PEAK, and pyramid is people's sentence labels. {_ROUGE}",
)
words = click.option(
    "--words",
    type=click.IntRange(min=1),
    metavar="N",
    help="The word limit.  [default: the docset's, or 100]",
)
time_limit = click.option(
    "--time-limit",
    type=click.FloatRange(min=0, min_open=True),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="For an integer program, on each docset.",
)
seed = click.option(
    "--seed", type=int, default=0, metavar="N", help="The seed of all random choices."
)
background = click.option(
    "--background",
    metavar="DATASET",
    help="Take idf from its documents.  [default: the other docsets']",
)
embedding = click.option(
    "--embedding/--no-embedding",
    default=None,
    help="Compute the embedding features of pi-best.  [default: unless --similarity is lexical]",
)

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def jobs(function: Callable[..., None]) -> Callable[..., None]:
    """--jobs and --scheduler."""
    processes = click.option(
        "--jobs", type=click.IntRange(min=1), default=1, metavar="N", help="Use N processes."
    )
    cluster = click.option("--scheduler", metavar="ADDRESS", help="Compute on this Dask cluster.")
    return processes(cluster(function))


def tables(function: Callable[..., None]) -> Callable[..., None]:
    """The options that say how a table is read."""
    column = columns("docset, document, reference, title, query or split")
    separator = click.option(
        "--separator", metavar="TEXT", help="What stands between the documents in one cell."
    )
    limit = click.option(
        "--limit", type=click.IntRange(min=1), metavar="N", help="Read only N rows of the tables."
    )
    return column(separator(limit(function)))


def language(about: str) -> _Decorator:
    """--language."""
    return click.option("--language", metavar="CODE", help=f"{about}  [default: found]")


stored_language = language("The texts' language, such as de. auto takes back an earlier one.")


def on_docsets(function: Callable[..., None]) -> Callable[..., None]:
    """The options of a command that runs steps: which docsets, and on which workers."""
    return datasets(docset(jobs(function)))


def styles(*more: str) -> _Decorator:
    """--format."""
    return click.option(
        "--format",
        "style",
        type=click.Choice(["table", "csv", "tsv", "json", "jsonl", *more]),
        default="table",
        show_default=True,
        help="How to print the rows.",
    )


style = styles()


def threshold(default: float) -> _Decorator:
    """--threshold, which is None unless it is given."""
    return click.option(
        "--threshold",
        type=click.FloatRange(0, 1),
        metavar="T",
        help=f"For ap: an edge needs a greater similarity.  [default: {default}]",
    )


def similarity(about: str, *choices: str) -> _Decorator:
    """--similarity, whose default the step works out."""
    choice = click.Choice(choices or ["adw", "embedding", "lexical"])
    return click.option("--similarity", type=choice, help=about)


peak_similarity = similarity("For ap. The last two also choose the judge.  [default: adw]")
_judge_similarity = similarity("Another way to choose the judge.", "embedding", "lexical")


def judging(similarity: _Decorator = _judge_similarity) -> _Decorator:
    """--judge and --device, with the two other flags that choose a judge."""
    return lambda function: judge(similarity(_entailment(_device(function))))


def llm(purpose: str = "to be the judge") -> _Decorator:
    """--llm and --llm-model."""
    server = click.option(
        "--llm",
        metavar="URL",
        help=f"Send the texts to this server of OpenAI's chat protocol, {purpose}. Its key is read"
        " from $OPENAI_API_KEY.",
    )
    name = click.option("--llm-model", metavar="NAME", help="The model that the server is to use.")
    return lambda function: server(name(function))


def metrics(default: str) -> _Decorator:
    """--metric, for the commands that take several."""
    return click.option(
        "--metric",
        multiple=True,
        type=click.Choice(list(METRICS), case_sensitive=False),
        metavar="NAME",
        help="auto: the content that a summary has. auto-normalized: the same, with a penalty for"
        " length. support: whether the documents support it. ap: PEAK. pyramid: people's own score."
        f" {_ROUGE} Repeatable.  [default: {default}]",
    )


def scoring(function: Callable[..., None]) -> Callable[..., None]:
    """The options that say how `ap` and `auto` judge a summary."""
    imports = click.option(
        "--imports/--no-imports",
        default=None,
        help="For ap: use stored ClausIE files and matrices.  [default: imports]",
    )
    precedents = click.option(
        "--precedents/--no-precedents",
        default=None,
        help="For auto: take other peers' annotations as evidence.  [default: precedents]",
    )
    return judging(peak_similarity)(llm()(threshold(0.6)(imports(model(precedents(function))))))


def columns(roles: str) -> _Decorator:
    """--column."""
    return click.option(
        "--column",
        multiple=True,
        metavar="ROLE=NAME",
        help=f"A table's column for {roles}. Repeatable.",
    )


def outputs(function: Callable[..., None]) -> Callable[..., None]:
    """The argument and options that say which systems' summaries are meant."""
    files = click.argument("outputs", nargs=-1, metavar="[OUTPUT...]")
    system = click.option(
        "--system", multiple=True, metavar="NAME", help="Only this system. Repeatable."
    )
    ids = click.option(
        "--ids", metavar="FILE", help="The docset of each line.  [default: as they were built]"
    )
    return files(system(split(ids(columns("docset, system or summary")(function)))))


def resamples(default: int) -> _Decorator:
    """--resamples."""
    return click.option(
        "--resamples",
        type=click.IntRange(min=1),
        default=default,
        metavar="N",
        help=f"For each interval and test.  [default: {default}]",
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
    "--param", "params", multiple=True, metavar="K=V", callback=_bind, help="Bind :K. Repeatable."
)


def with_corpus(function: Callable[..., None]) -> Callable[..., None]:
    """Add --db and --debug, pass a `Corpus`, and turn any failure into one line and status 1."""

    @click.option(
        "--db", metavar="FILE|URL", help="The corpus.  [default: $CORPUSDB_URL or corpus.db]"
    )
    @click.option("--debug", is_flag=True, help="Show a traceback on failure.")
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
    """Python would complain again as it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def suggest(*arguments: str) -> str:
    """A command line that works on the corpus of the running command."""
    db = click.get_current_context().params["db"]
    # A URL may hold a password.
    target = [] if not db else ["--db", "URL" if "://" in db else db]
    # `make demo` runs a script that is not on the user's PATH.
    script = sys.argv[0]
    is_off_path = os.path.basename(script) == "corpusdb" and not shutil.which("corpusdb")
    words = [script if is_off_path else "corpusdb", *arguments, *target]
    return " ".join(f'"{w}"' if w.startswith("SELECT") else shlex.quote(w) for w in words)
