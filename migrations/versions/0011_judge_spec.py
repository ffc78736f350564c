"""Stores with each run how its judge was made."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

# The coefficients that came with earlier releases. A user's own file cannot be found again.
_BUNDLED = ("duc2006-b15b9416", "duc2006+pyrxsum+realsumm-69b8bf6b")


def upgrade() -> None:
    connection = op.get_bind()
    text = sa.Text(collation="C" if connection.dialect.name == "postgresql" else None)
    op.add_column("run", sa.Column("judge", text))
    runs = connection.execute(sa.text("SELECT id, settings FROM run WHERE step = 'autolabel'"))
    for key, settings in [(key, json.loads(stored)) for key, stored in runs]:
        if settings.get("coefficients") in _BUNDLED:
            name = "lexical" if settings["similarity"] == "lexical" else "embedding"
            name = name if settings["entailment"] == "none" else "entailment"
            spec = json.dumps({"name": name, "fitted": None, "device": None})
            update = sa.text("UPDATE run SET judge = :spec WHERE id = :key")
            connection.execute(update, {"spec": spec, "key": key})
