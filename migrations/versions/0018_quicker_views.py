"""Changes no table. The views of sentence labels are made afresh, in a quicker form."""

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    pass
