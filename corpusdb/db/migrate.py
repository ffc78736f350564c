"""Runs the Alembic migrations, and checks a database's revision without loading Alembic."""

import glob
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DBAPIError

from corpusdb import __version__
from corpusdb.db import views
from corpusdb.db.failures import NOT_A_CORPUS
from corpusdb.db.schema import metadata
from corpusdb.db.views import view_definitions
from corpusdb.errors import CorpusError
from corpusdb.resources import MIGRATIONS

if TYPE_CHECKING:
    from alembic.config import Config

HEAD = "0018"
# The tables and views that each revision after the first brought.
_ADDED = {
    "0002": "absence imported_scu imported_sentence summary_sentence scu_span sentence_pair"
    " sentence_scu_ottawa summary_score summary_source",
    "0003": "imported_proposition imported_similarity metric_score metric_scu passage"
    " passage_comparison proposition proposition_similarity scu_prediction passage_proposition"
    " proposition_edge sentence_pair_auto sentence_scu_auto summary_metric summary_scu_auto",
    "0004": "candidate_sentence candidate_summary experiment_cell experiment_score"
    " extracted_sentence extracted_summary held_out_docset learned_model learned_weight"
    " sentence_feature sentence_target experiment_docset experiment_result model_weight"
    " system_summary training_sentence training_summary training_summary_sentence",
    "0006": "run_input",
    "0008": "sentence_example",
    "0009": "model_reply docset_topic scu_contributor",
    "0010": "correction peer_draft verdict correction_history",
    "0014": "study_entry study_history",
    "0015": "claim claim_sentence metric_absence traced_summary claim_source summary_claim"
    " summary_scu",
    "0016": "chat_verdict",
}


def alembic_config(connection: Connection | None = None) -> "Config":
    """Return Alembic's settings. There is no alembic.ini, since a wheel would not find it."""
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> None:
    """Bring the schema to the newest revision, within the connection's transaction."""
    from alembic import command

    with views.renewed(connection):
        command.upgrade(alembic_config(connection), "head")


def relations(connection: Connection) -> set[str]:
    """Return the names of all tables and views, including the users' own."""
    inspector = inspect(connection)
    return {*inspector.get_table_names(), *inspector.get_view_names()}


def is_blank(connection: Connection) -> bool:
    """Return whether a corpus may be made here. A server may hold other people's tables."""
    names = relations(connection)
    return not names if connection.dialect.name == "sqlite" else "alembic_version" not in names


def require_free_names(connection: Connection, name: str, revision: str | None) -> None:
    """Refuse to go on from `revision` if a user's table or view has a name that we need."""
    needed = {each for at in _ADDED if at > (revision or "") for each in _ADDED[at].split()}
    if revision is None:
        needed = {*metadata.tables, *view_definitions()}
    if taken := sorted(each for each in relations(connection) if each.lower() in needed):
        raise CorpusError(
            f"{name}: has its own {', '.join(taken)}, and corpusdb needs that name; rename yours,"
            " then run this again"
        )


def no_corpus(name: str) -> CorpusError:
    """Return the error for a file that is not there, or a database that is still empty."""
    return CorpusError(
        f"{name}: no such corpus; make one with `corpusdb build PATH` or `corpusdb demo`, or name"
        " another with --db"
    )


def known_revision(connection: Connection, name: str) -> str:
    """Return the schema's revision. Refuse a database that is no corpus, or is too new."""
    if not {"alembic_version", "docset"} <= relations(connection):
        raise no_corpus(name) if is_blank(connection) else CorpusError(f"{name}: {NOT_A_CORPUS}")
    revision = str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
    if revision != HEAD and not any(
        (MIGRATIONS / "versions").glob(f"{glob.escape(revision)}_*.py")
    ):
        raise CorpusError(
            f"{name}: has schema {revision}{_last_writer(connection)}, and corpusdb {__version__}"
            f" knows only up to {HEAD}; install a newer corpusdb"
        )
    return revision


def _last_writer(connection: Connection) -> str:
    try:
        version = connection.exec_driver_sql("SELECT version FROM run ORDER BY id DESC").scalar()
    except DBAPIError:
        return ""
    return f", last used by corpusdb {version}" if version not in (None, __version__) else ""


def check_revision(connection: Connection, name: str) -> None:
    """Refuse a database that does not have this release's schema."""
    if (revision := known_revision(connection, name)) != HEAD:
        raise CorpusError(
            f"{name}: has schema {revision}, and this release uses {HEAD};"
            " run `corpusdb upgrade` on it"
        )
