"""What our solvers and baselines are set against: plain formulations, and sumy."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import Any

import pulp

from corpusdb.summarize.problem import Extract, Solution
from corpusdb.summarize.program import Program
from corpusdb.summarize.quadratic import Quadratic
from corpusdb.summarize.terms import is_content, tokens


def matching_by_ilp(
    propositions: Sequence[Collection[int]], weights: Mapping[int, int], solver: Any
) -> float:
    """One summary's AP weight, with a variable for each proposition and SCU."""
    problem = pulp.LpProblem("matching", pulp.LpMaximize)
    pairs = [(p, uid) for p in range(len(propositions)) for uid in weights]
    used = {(p, u): problem.add_variable(f"e{p}_{u}", 0, 1, pulp.LpInteger) for p, u in pairs}
    gains = {(p, uid): weights[uid] * (uid in propositions[p]) for p, uid in pairs}
    problem += pulp.lpSum(gain * used[pair] for pair, gain in gains.items())
    for p in range(len(propositions)):
        problem += pulp.lpSum(used[p, uid] for uid in weights) <= 1
    for uid in weights:
        problem += pulp.lpSum(used[p, uid] for p in range(len(propositions))) <= 1
    problem.solve(solver)
    return sum(gain * round(used[pair].varValue or 0) for pair, gain in gains.items())


def textbook_ilp(problem: Quadratic, seconds: float) -> Solution:
    """The paper's program: every pair has a variable and three constraints."""
    program = Program(problem.budget, range(len(problem.own)))
    for number, chosen in program.chosen.items():
        program.reward(chosen, problem.own[number])
    for (i, one), (j, other) in combinations(program.chosen.items(), 2):
        program.reward(both := program.variable(whole=True), problem.pairs[i, j])
        program.at_most([(both, 1), (one, -1)])
        program.at_most([(both, 1), (other, -1)])
        program.at_most([(one, 1), (other, 1), (both, -1)], 1)
    extract, bound, proven = program.solve((), seconds, 1e-5)
    return Solution(extract, problem(extract), bound, proven)


def sumy_ratings(system: str, texts: Sequence[str]) -> list[float]:
    """sumy's rating of each sentence, given our tokens and stop words."""
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.luhn import LuhnSummarizer

    ratings: list[float] = []

    class Words:
        @staticmethod
        def to_words(numbered: str) -> list[str]:
            return tokens(numbered.partition(" ")[2])

    def keep(sentences: Any, _: int, rating: Any, *more: Any) -> Extract:
        ratings.extend(
            rating[s] if isinstance(rating, dict) else rating(s, *more) for s in sentences
        )
        return ()

    summarizer = LuhnSummarizer() if system == "tfidf" else LexRankSummarizer()
    summarizer.stop_words = {t for text in texts for t in tokens(text) if not is_content(t)}
    # sumy shows its ratings only to this method. The numbers keep equal sentences apart.
    summarizer._get_best_sentences = keep
    sentences = [Sentence(f"{number} {text}", Words) for number, text in enumerate(texts)]
    summarizer(ObjectDocumentModel([Paragraph(sentences)]), 1)
    return ratings
