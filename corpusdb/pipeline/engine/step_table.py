"""Lists the steps, with what `check` and `remove` need to know about the rows that each stores."""

from typing import Literal, NamedTuple


class StepRows(NamedTuple):
    """The table in which a step leaves rows for each docset of a run, and how they are shown."""

    table: str | None = None
    one_for_each: Literal["sentence", "body sentence", "docset"] = "docset"
    latest_only: bool = False
    """Whether the views show only a docset's latest run. A new run then outdates what read the old.
    """
    is_pooled: bool = False
    """Whether the result depends on all the docsets together, so that removing one removes the run.
    """


STEPS = {
    "label": StepRows(latest_only=True),
    "autolabel": StepRows("scu_prediction", "sentence", latest_only=True),
    "features": StepRows("sentence_feature", "body sentence", latest_only=True),
    "generate": StepRows("sentence_target", "body sentence", latest_only=True),
    "oracle": StepRows("extracted_summary"),
    "summarize": StepRows("extracted_summary"),
    "train": StepRows(is_pooled=True),
    "experiment": StepRows("experiment_score", is_pooled=True),
}
"""The steps by the name of their runs. A step that the defaults suit needs no line."""

POOLED = [name for name, rows in STEPS.items() if rows.is_pooled]
