"""`build --autolabel`: pyramids where there are none, and then sentence labels, in one go."""

from collections.abc import Collection

from corpusdb.metrics.judges.choice import JudgeChoice
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.needs import having
from corpusdb.pipeline.docset.selection import first_few, select_docsets
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.label.autolabel import AutolabelResult, AutolabelStep
from corpusdb.pipeline.label.autopyramid import AutopyramidResult, AutopyramidStep, open_and_kept


class ModelLabelling:
    """The two model steps. Their options are checked before any file is read."""

    def __init__(self, similarity: str | None, entailment: bool | None, device: str | None) -> None:
        self._choice = JudgeChoice(similarity, entailment, None, device)

    def run(
        self, runner: Runner, names: Collection[tuple[str, str]]
    ) -> tuple[AutopyramidResult, AutolabelResult]:
        """Bring both steps up to date on the docsets with these datasets and names."""
        with runner.database.read() as connection:
            chosen = [each for each in select_docsets(connection) if each[:2] in names]
            ready, kept = open_and_kept(connection, chosen)
            able = needs.PYRAMID.holders(connection).union(each.id for each in ready)
            sources = having(connection, chosen, needs.DOCUMENTS)
        if bare := [each.docset for each in sources if each.id not in able]:
            runner.warnings.append(f"no references or SCUs for {first_few(bare)}, so no labels")
        similarity = "lexical" if self._choice.tier == "lexical" else "embedding"
        making, labelling = (
            AutopyramidStep(similarity, None, runner.warnings),
            AutolabelStep(self._choice),
        )
        labelling.announce(runner, [each for each in sources if each.id in able])
        unchanged = runner.run(making, ready).unchanged
        counts = making.made, len(unchanged), len(kept), making.scus
        made = AutopyramidResult(*counts, [], making.signature, list(runner.warnings))
        return made, labelling.label(runner, sources)
