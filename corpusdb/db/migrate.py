"""Runs the Alembic migrations, and checks a database's revision without loading Alembic."""

import glob
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect

from corpusdb.errors import CorpusError
from corpusdb.resources import MIGRATIONS, QUERIES

if TYPE_CHECKING:
    from alembic.config import Config

HEAD = "0004"


def alembic_config(connection: Connection | None = None) -> "Config":
    """Alembic's settings. There is no alembic.ini, since a wheel would not find it."""
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> None:
    """Bring the schema to the newest revision, within the connection's transaction."""
    from alembic import command

    command.upgrade(alembic_config(connection), "head")


def view_definitions() -> dict[str, str]:
    """Each view's SQL by name, in an order in which they can be made."""
    files = sorted((QUERIES / "views").glob("*.sql"))
    return {file.stem.partition("_")[2]: file.read_text("utf-8") for file in files}


def is_blank(connection: Connection) -> bool:
    """Whether a schema may be made here. A server's database may hold other people's tables."""
    tables = inspect(connection).get_table_names()
    return not tables if connection.dialect.name == "sqlite" else "alembic_version" not in tables


def known_revision(connection: Connection, name: str) -> str:
    """The schema's revision. A database that no release up to this one made is refused."""
    if not {"alembic_version", "docset"} <= set(inspect(connection).get_table_names()):
        raise CorpusError(f"{name}: is not a corpusdb corpus; name one, or a new file, with --db")
    revision = str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
    if revision != HEAD and not any(
        (MIGRATIONS / "versions").glob(f"{glob.escape(revision)}_*.py")
    ):
        raise CorpusError(
            f"{name}: has schema {revision}, and this release knows only up to {HEAD};"
            " install a newer corpusdb"
        )
    return revision


def check_revision(connection: Connection, name: str) -> None:
    """Refuse a database that does not have this release's schema."""
    if (revision := known_revision(connection, name)) != HEAD:
        raise CorpusError(
            f"{name}: has schema {revision}, and this release uses {HEAD};"
            " run `corpusdb upgrade` on it"
        )
