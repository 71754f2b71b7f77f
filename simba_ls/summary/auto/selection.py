"""Choosing the sentences that cover the most, within a budget and without saying a thing twice."""

import heapq
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from simba_ls.model import Progress, Sentence, Word, WordKind
from simba_ls.summary.auto.texts import STAGE
from simba_ls.summary.budget import Budget

_SAME_SHARE = 0.7  # of the shorter sentence's terms
_RECENT_HOLDERS = 40  # a repeat also shares rarer terms, so a common one need not list everything


class Candidate(NamedTuple):
    source: Sentence
    text: str  # shorter than the source's, if it was simplified
    words: Sequence[Word]
    prior: float = 1.0


class Objective(NamedTuple):
    """What a summary is worth: the sum of the concepts in it."""

    concepts: Callable[[Sequence[Word]], Iterable[Hashable]]
    worth: Callable[[Hashable, int], float]  # of a concept that has been said so many times before
    length_power: float  # below 1, it favours full sentences over many short ones
    same_file: float = 1.0  # a factor for a file that has been quoted
    lowest_filler: float = 0.0  # against a sentence that did not fit; a lesser one is not padding


class Said:
    """The sentences chosen so far, in any section."""

    def __init__(self) -> None:
        self._keys: set[str] = set()
        self._sizes: list[int] = []
        self._holders: dict[str, deque[int]] = {}

    def add(self, sentence: Sentence) -> None:
        terms = _terms(sentence)
        for term in terms:
            self._holders.setdefault(term, deque(maxlen=_RECENT_HOLDERS)).append(len(self._sizes))
        self._sizes.append(len(terms))
        self._keys.update((sentence.key, sentence.text))  # each language folds in its own way

    def __contains__(self, sentence: Sentence) -> bool:
        if sentence.key in self._keys or sentence.text in self._keys:
            return True
        terms = _terms(sentence)
        shared = Counter(chain.from_iterable(self._holders.get(term, ()) for term in terms))
        return any(
            count >= _SAME_SHARE * min(len(terms), self._sizes[number])
            for number, count in shared.items()
            if count > 1
        )


def _terms(sentence: Sentence) -> set[str]:
    return {word.stem for word in sentence.words if word.kind is not WordKind.STOP}


def select(
    candidates: Sequence[Candidate],
    already: Sequence[Candidate],
    objective: Objective,
    budget: Budget,
    said: Said,
    progress: Progress,
) -> list[Candidate]:
    """The candidates to add to a section, the most valuable first. They are added to `said`."""
    if not budget.amount:
        return []
    covered = Counter(c for candidate in already for c in objective.concepts(candidate.words))
    quoted = {candidate.source.path for candidate in already}
    concepts: dict[int, Mapping[Hashable, int]] = {}
    # When only sentences are counted, length is free, but the longest are not the best.
    power = objective.length_power * (0.7 if budget.in_sentences else 1)
    worth = objective.worth

    def density(number: int) -> float:
        candidate = candidates[number]
        gain = sum(
            [
                worth(concept, covered.get(concept, 0) + again)
                for concept, count in concepts[number].items()
                for again in range(count)
            ]
        )
        gain *= candidate.prior * (objective.same_file if candidate.source.path in quoted else 1)
        return float(gain / len(candidate.text.split()) ** power)

    heap = []
    for number, candidate in enumerate(candidates):
        progress(STAGE, number, len(candidates))
        concepts[number] = Counter(objective.concepts(candidate.words))
        heap.append((-density(number), number))
    heapq.heapify(heap)

    chosen: list[Candidate] = []
    room, floor = budget.amount, 0.0
    # Worth only falls as the summary grows, so a stale figure is an upper bound.
    while heap and room:
        progress(STAGE, budget.amount - room, budget.amount)
        _, number = heapq.heappop(heap)
        candidate, value = candidates[number], density(number)
        cost = budget.cost(candidate.text)
        if heap and value < -heap[0][0] and (cost <= room or objective.lowest_filler):
            heapq.heappush(heap, (-value, number))
        elif value < floor:
            break
        elif candidate.source in said:
            continue
        elif cost > room:
            floor = max(floor, objective.lowest_filler * value * bool(quoted))
        else:
            chosen.append(candidate)
            said.add(candidate.source)
            covered.update(concepts[number])
            quoted.add(candidate.source.path)
            room -= cost
    return chosen
