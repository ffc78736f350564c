"""Expresses metrics as whole-number objectives, for a fast search and for an integer program."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import chain, pairwise
from typing import Protocol, TypeVar

from corpusdb.summarize.problem import Extract
from corpusdb.summarize.program import Program, Variable

Concept = TypeVar("Concept", bound=Hashable)


class Objective(Protocol):
    useful: list[int]
    """The sentences that can add to a summary's value."""
    most: int
    """An upper bound on the value of any summary, however long."""

    def __call__(self, extract: Extract) -> float: ...

    def formulate(self, program: Program) -> None:
        """Add to a program the variables and constraints that make it maximize this objective."""


class Matching:
    """PEAK's numerator: the weight of the best one-to-one matching of propositions to SCUs.

    The program has a variable for each proposition and each SCU that it can match.
    """

    def __init__(
        self, sentences: Sequence[Sequence[Collection[int]]], weights: Mapping[int, int]
    ) -> None:
        """`sentences` lists each sentence's propositions, each as the uids that it can match."""
        ranked = sorted(weights, key=lambda uid: (-weights[uid], uid))
        rank = {uid: place for place, uid in enumerate(ranked)}
        self._weights = [weights[uid] for uid in ranked]
        self._edges: list[list[tuple[int, int]]] = []
        first = 0
        for sentence in sentences:
            numbered = enumerate(sentence, first)
            self._edges.append(sorted((rank[uid], p) for p, uids in numbered for uid in uids))
            first += len(sentence)
        self.useful = [number for number, sentence in enumerate(self._edges) if sentence]
        self.most = sum(self._weights[scu] for scu in {scu for scu, _ in chain(*self._edges)})

    def __call__(self, extract: Extract) -> float:
        # The weights are the SCUs' alone, so the sets that can be matched form a matroid, and
        # taking the heaviest first is exact.
        options: defaultdict[int, list[int]] = defaultdict(list)
        for number in extract:
            for scu, proposition in self._edges[number]:
                options[scu].append(proposition)
        holder: dict[int, int] = {}

        def place(scu: int, tried: set[int]) -> bool:
            for proposition in options[scu]:
                if proposition not in tried:
                    tried.add(proposition)
                    if proposition not in holder or place(holder[proposition], tried):
                        holder[proposition] = scu
                        return True
            return False

        return sum([self._weights[scu] for scu in sorted(options) if place(scu, set())])

    def formulate(self, program: Program) -> None:
        # Once the sentences are fixed, a bipartite matching needs no whole variables.
        of_scu: defaultdict[int, list[tuple[Variable, float]]] = defaultdict(list)
        for number, chosen in program.chosen.items():
            ends: defaultdict[Hashable, list[tuple[Variable, float]]] = defaultdict(list)
            for scu, proposition in self._edges[number]:
                program.reward(edge := program.variable(), self._weights[scu])
                # The row for a sentence and SCU is redundant, but tightens the relaxation.
                for row in (of_scu[scu], ends["scu", scu], ends["proposition", proposition]):
                    row.append((edge, 1))
            for row in ends.values():
                program.at_most([*row, (chosen, -1)])
        for row in of_scu.values():
            program.at_most(row, 1)


class Coverage:
    """An objective that pays for covering concepts, such as SCUs or bigrams.

    Each concept has a gain for its first use, its second use and so on.
    """

    def __init__(
        self, sentences: Iterable[Iterable[Concept]], gains: Mapping[Concept, Sequence[int]]
    ) -> None:
        """Each of a concept's `gains` must be no greater than the one before."""
        self._number: dict[Hashable, int] = {
            concept: number for number, concept in enumerate(gains)
        }
        self._gains = list(gains.values())
        self._totals = [[sum(steps[:n]) for n in range(len(steps) + 1)] for steps in self._gains]
        self._concepts = [
            [self._number[c] for c in concepts if c in gains] for concepts in sentences
        ]
        self.useful = [number for number, concepts in enumerate(self._concepts) if concepts]
        self.most = sum(map(sum, self._gains))

    def __call__(self, extract: Extract) -> float:
        totals, counts = self._totals, Counter(self._used(extract))
        return sum([totals[c][n if n < len(totals[c]) else -1] for c, n in counts.items()])

    def _used(self, extract: Extract) -> Iterable[int]:
        return chain.from_iterable([self._concepts[number] for number in extract])

    def formulate(self, program: Program) -> None:
        supply: defaultdict[int, list[tuple[Variable, float]]] = defaultdict(list)
        for concept, variable, count in self._supplies(program):
            supply[concept].append((variable, -min(count, len(self._gains[concept]))))
        for concept, row in supply.items():
            for gain in self._gains[concept]:
                program.reward(used := program.variable(), gain)
                row.append((used, 1))
            program.at_most(row)

    def _supplies(self, program: Program) -> Iterable[tuple[int, Variable, int]]:
        for number, chosen in program.chosen.items():
            yield from ((c, chosen, n) for c, n in Counter(self._concepts[number]).items())


def _clipped(references: Iterable[Iterable[Hashable]]) -> dict[Hashable, list[int]]:
    """Return each n-gram's gains. Its k-th use is a hit in each reference that has it k times."""
    counts: defaultdict[Hashable, list[int]] = defaultdict(list)
    for reference in references:
        for gram, count in Counter(reference).items():
            counts[gram].append(count)
    return {g: [sum(n > k for n in seen) for k in range(max(seen))] for g, seen in counts.items()}


def unigram_hits(sentences: Sequence[list[str]], references: Sequence[list[str]]) -> Coverage:
    """Return the numerator of ROUGE-1's recall, as an objective."""
    return Coverage(sentences, _clipped(references))


class BigramHits(Coverage):
    """The numerator of ROUGE-2's recall. As in ROUGE, a bigram may span two sentences."""

    def __init__(self, sentences: Sequence[list[str]], references: Sequence[list[str]]) -> None:
        super().__init__(map(pairwise, sentences), _clipped(map(pairwise, references)))
        self._ends = {
            number: (words[0], words[-1]) for number, words in enumerate(sentences) if words
        }
        firsts, lasts = ({ends[side] for ends in self._ends.values()} for side in (0, 1))
        self._joints: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for last, first in chain.from_iterable(map(pairwise, references)):
            if last in lasts and first in firsts:
                self._joints[last][first] = self._number[last, first]
        followers = set(chain(*self._joints.values()))
        self.useful = [
            number
            for number, (first, last) in self._ends.items()
            if self._concepts[number] or first in followers or last in self._joints
        ]

    def _used(self, extract: Extract) -> Iterable[int]:
        ends = [self._ends[number] for number in extract if number in self._ends]
        joints = (self._number.get((one[1], other[0])) for one, other in pairwise(ends))
        return chain(super()._used(extract), (each for each in joints if each is not None))

    def _supplies(self, program: Program) -> Iterable[tuple[int, Variable, int]]:
        # A joint is a unit of flow that leaves a sentence, bound for one with a certain first
        # token. It cannot pass a chosen sentence, so it ends at the next one.
        yield from super()._supplies(program)
        final = {self._ends[number][0]: number for number in program.chosen}
        bound_for: defaultdict[str, list[tuple[Variable, float]]] = defaultdict(list)
        moving: list[tuple[Variable, float]] = []
        for number, chosen in program.chosen.items():
            first, last = self._ends[number]
            if arriving := bound_for.pop(first, None):
                ending = program.variable()
                program.at_most([(ending, 1), (chosen, -1)])
                if final[first] > number:
                    bound_for[first] = [(program.variable(), 1)]
                program.equal([*arriving, (ending, -1), *((v, -1) for v, _ in bound_for[first])])
                moving.append((ending, -1))
            if len(moving) > 1:
                program.equal([*moving, (passing := program.variable(), -1)])
                moving = [(passing, 1)]
            if moving:
                program.at_most([*moving, (chosen, 1)], 1)
            leaving = []
            for token, concept in self._joints.get(last, {}).items():
                if final.get(token, -1) > number:
                    leaving.append((joint := program.variable(), 1.0))
                    bound_for[token].append((joint, 1))
                    yield concept, joint, 1
            if leaving:
                program.at_most([*leaving, (chosen, -1)])
                moving += leaving
