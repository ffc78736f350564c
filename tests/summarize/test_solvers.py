"""The exact solvers against brute force, on small random cases, and the GA."""

import subprocess
import sys
from itertools import combinations, pairwise
from random import Random

import numpy as np
import pulp
import pytest

from benchmarks.peers import matching_by_ilp
from corpusdb.metrics.peak import Node, peak_score
from corpusdb.metrics.rouge import Rouge
from corpusdb.summarize.generation import mean_overlap, training_summaries
from corpusdb.summarize.genetic import POPULATION, Evolution
from corpusdb.summarize.objectives import BigramHits, Coverage, Matching, unigram_hits
from corpusdb.summarize.oracle import evolved, exact
from corpusdb.summarize.problem import Budget
from corpusdb.summarize.quadratic import Quadratic, maximize

SEEDS = range(25)


def valid_extracts(budget):
    numbers = range(len(budget.lengths))
    every = (own for size in range(len(numbers) + 1) for own in combinations(numbers, size))
    return [own for own in every if budget.words(own) <= budget.limit]


def random_budget(random, size, limit=None):
    return Budget([random.randint(1, 9) for _ in range(size)], limit or random.randint(4, 22))


def random_edges(random, size, scus):
    weights = {uid: random.randint(1, 4) for uid in range(1, scus + 1)}
    return weights, [
        [random.sample(sorted(weights), random.randint(0, 3)) for _ in range(random.randint(0, 3))]
        for _ in range(size)
    ]


def check_against_brute_force(objective, budget, truth):
    values = {own: truth(own) for own in valid_extracts(budget)}
    assert {own: objective(own) for own in values} == pytest.approx(values, abs=0.01)
    found = exact(objective, budget, 30, 0, range(len(budget.lengths)))
    assert found.proven
    assert found.bound == found.value == pytest.approx(max(values.values()), abs=0.01)
    assert values[found.extract] == pytest.approx(found.value, abs=0.01)
    assert evolved(objective, budget, objective.useful, 0, 10).value <= found.value


@pytest.mark.parametrize("seed", SEEDS)
def test_exact_ap_equals_brute_force_over_the_scorer_of_peak(seed):
    weights, edges = random_edges(random := Random(seed), 9, 8)

    def peak(extract):
        nodes = [Node((0, 0), dict.fromkeys(uids, 1)) for n in extract for uids in edges[n]]
        return peak_score(nodes, weights, 0.6).score * sum(weights.values())

    check_against_brute_force(Matching(edges, weights), random_budget(random, 9), peak)


@pytest.mark.parametrize("seed", SEEDS)
def test_exact_coverage_of_scus_equals_brute_force(seed):
    weights, edges = random_edges(random := Random(seed), 9, 10)
    uids = [[uid for each in own for uid in each] for own in edges]
    check_against_brute_force(
        Coverage(uids, {uid: [weight] for uid, weight in weights.items()}),
        random_budget(random, 9),
        lambda extract: sum(weights[uid] for uid in {u for n in extract for u in uids[n]}),
    )


@pytest.mark.parametrize(("measure", "hits"), [("rouge-1", unigram_hits), ("rouge-2", BigramHits)])
@pytest.mark.parametrize("seed", SEEDS)
def test_exact_rouge_equals_brute_force_over_the_text(seed, measure, hits):
    # With so few words, many bigrams span two sentences. ROUGE sees no token in the last word.
    random, rouge, words = Random(seed), Rouge(stem=False), [*"abcde", "\u00e9"]
    texts = [" ".join(random.choices(words, k=random.randint(1, 4))) for _ in range(9)]
    references = [" ".join(random.choices(words, k=12)) for _ in range(3)]
    objective = hits(list(map(rouge.tokens, texts)), list(map(rouge.tokens, references)))

    def by_rouge(extract):
        summary = "\n".join(texts[number] for number in extract)
        return rouge.score(summary, references, measure).recall * objective.most

    budget = Budget([len(text.split()) for text in texts], random.randint(3, 12))
    check_against_brute_force(objective, budget, by_rouge)


def test_the_fast_matching_equals_an_ilp_for_each_summary():
    weights, edges = random_edges(Random(1), 12, 9)
    matching, solver = Matching(edges, weights), pulp.HiGHS(msg=False, threads=1)
    for extract in combinations(range(0, 12, 2), 4):
        own = [uids for number in extract for uids in edges[number]]
        assert matching(extract) == matching_by_ilp(own, weights, solver)


@pytest.mark.slow("huge inputs and time-outs")
def test_after_a_time_out_the_summary_is_valid_unproven_and_no_worse_than_the_ga():
    weights, edges = random_edges(random := Random(0), 600, 200)
    matching, budget = Matching(edges, weights), random_budget(random, 600, 30)
    late = exact(matching, budget, 1e-6, 3, range(600))
    assert not late.proven
    assert budget.words(late.extract) <= budget.limit
    assert (
        evolved(matching, budget, matching.useful, 3).value <= late.value == matching(late.extract)
    )
    assert late.value <= exact(matching, budget, 60, 3, range(600)).value <= late.bound


def test_where_nothing_fits_the_empty_summary_is_proven():
    matching = Matching([[[1]]], {1: 2})
    assert exact(matching, Budget([5], 4), 1, 0, [0])[:4] == ((), 0, 0, True)
    assert evolved(matching, Budget([5], 4), [0], 0).extract == ()


def random_quadratic(seed, size, limit=None):
    numbers = np.random.default_rng(seed)
    pairs = np.triu(numbers.normal(numbers.choice([-0.4, 0, 0.4]), 0.6, (size, size)), 1)
    pairs *= numbers.random((size, size)) < 0.7
    budget = random_budget(Random(seed), size, limit or 9 + seed % 14)
    return Quadratic(numbers.normal(0.5, 1, size), pairs + pairs.T, budget)


@pytest.mark.parametrize("core", [1, 50])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_pi_ilp_equals_brute_force_with_pairs_of_either_sign(seed, core, monkeypatch):
    # The local search would find these optima by itself.
    monkeypatch.setattr(
        "corpusdb.summarize.quadratic._local_search", lambda own, _: ((0,), np.zeros(11))
    )
    monkeypatch.setattr("corpusdb.summarize.quadratic._GROWTH", 0)
    problem = random_quadratic(seed, 11)
    values = {
        own: sum(problem.own[list(own)]) + sum(problem.pairs[p] for p in combinations(own, 2))
        for own in valid_extracts(problem.budget)
    }
    found = maximize(problem, 30, 0, core)
    assert found.proven
    assert found.value == pytest.approx(max(values.values()), abs=1e-4)
    assert found.value == pytest.approx(values[found.extract])
    for number, most in enumerate(problem.most_with_each()):
        assert max(value for own, value in values.items() if number in own) <= most + 1e-9


def test_a_pi_ilp_that_runs_out_of_time_keeps_its_warm_start_and_an_honest_bound():
    problem = random_quadratic(1, 30, 25)
    late, best = maximize(problem, 1e-9, 0, 10), maximize(problem, 60, 0)
    assert (late.proven, late.pruned, best.proven) == (False, 20, True)
    assert problem.budget.words(late.extract) <= 25
    assert 0.9 * best.value < late.value <= best.value + 1e-9 < late.bound


def test_the_ga_keeps_valid_distinct_summaries_and_never_loses_its_best():
    weights, edges = random_edges(random := Random(0), 200, 60)
    matching, budget = Matching(edges, weights), random_budget(random, 200, 40)
    evolution = Evolution(matching, budget, range(200), 0)
    assert len(evolution.population) == POPULATION == 100
    bests = [evolution.run(5).value for _ in range(20)]
    assert all(one <= other for one, other in pairwise(bests))
    assert bests[0] < bests[-1] >= 0.9 * exact(matching, budget, 60, 0, range(200)).value
    assert len(set(evolution.population)) == len(evolution.population) <= POPULATION
    for extract in evolution.seen:
        assert budget.words(extract) <= 40
        assert list(extract) == sorted(set(extract))


def test_the_ga_follows_its_seed():
    budget = random_budget(Random(0), 80, 30)
    one, same, other = (Evolution(sum, budget, range(80), seed) for seed in (1, 1, 2))
    for each in (one, same, other):
        each.run(3)
    assert one.seen == same.seen != other.seen


def test_training_summaries_are_spread_in_score_and_less_alike_than_the_last_population():
    weights, edges = random_edges(random := Random(0), 300, 60)
    matching, budget = Matching(edges, weights), random_budget(random, 300, 30)
    made = training_summaries(matching, budget, list(range(300)), 0, 100)
    (evolution := Evolution(matching, budget, range(300), 0)).run(50)
    assert len(set(made)) == 100
    assert matching(made[0]) == max(evolution.seen.values()) > 3 * matching(made[-1])
    alike, last = (mean_overlap(list(map(set, own))) for own in (made, evolution.population))
    assert alike < last / 3
    assert mean_overlap([{1, 2}, {2, 3}, {4}]) == pytest.approx(0.5 / 3)


def test_a_program_is_solved_after_highs_was_used_with_more_threads():
    code = """if True:
        import highspy
        from corpusdb.summarize.problem import Budget
        from corpusdb.summarize.program import Program
        other = highspy.Highs()
        other.setOptionValue("output_flag", False)
        other.setOptionValue("threads", 3)
        other.maximize(other.addBinary())
        program = Program(Budget([1, 1], 1), [0, 1])
        program.reward(program.chosen[1], 2)
        print(tuple(program.solve((0,), 10, 1e-6)))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "((1,), 2.0, True)\n"
