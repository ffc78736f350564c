"""The table of steps, by the name that their runs carry: what `check` and `remove` need to know."""

from typing import Literal, NamedTuple


class StepRows(NamedTuple):
    """The table in which a step leaves rows for each docset of a run, and how they are shown."""

    table: str | None = None
    one_for_each: Literal["sentence", "body sentence", "docset"] = "docset"
    latest_only: bool = False
    """The views show only a docset's latest run, so a newer one outdates what read the last."""
    is_pooled: bool = False
    """Its rows speak of all its docsets at once, so it cannot lose only some."""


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
"""A step with nothing to say, such as a metric's scores, needs no line."""

POOLED = [name for name, rows in STEPS.items() if rows.is_pooled]
