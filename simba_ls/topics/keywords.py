"""From scored candidates to keywords: nouns only, and no word that merely echoes a phrase."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from simba_ls.model import Progress
from simba_ls.topics.candidates import Candidates
from simba_ls.topics.nouns import LIKELY, POSSIBLE, SAMPLES, Use, noun_chance, second_opinions
from simba_ls.topics.terms import STAGE
from simba_ls.topics.tokens import Floats, Integers, spread

_SHORTLIST = 3  # times the keywords wanted
_MOST_TRIED = 20  # the same


class Keyword(NamedTuple):
    candidate: int
    score: float
    starts: Integers  # the tokens at which it occurs, other than inside a longer keyword


class _Judged(NamedTuple):
    keyword: Keyword
    sample: list[Use]
    chance: float


def choose_keywords(
    candidates: Candidates, scores: Floats, limit: int, progress: Progress, trained: bool
) -> list[Keyword]:
    """The best keywords, best first. With `trained`, a pipeline may be asked about some."""
    ranked = np.argsort(-scores.round(9), kind="stable")[: _MOST_TRIED * limit + 100]
    possible = _possible_nouns(candidates, scores, ranked[scores[ranked] > 0], progress)
    shortlist = list(islice(possible, _SHORTLIST * limit + 10))
    chances = [judged.chance for judged in shortlist]
    if trained:
        chances = second_opinions([judged.sample for judged in shortlist], chances, progress)
    nouns = [
        judged.keyword._replace(score=judged.keyword.score * min(1, judged.chance + 0.3))
        for judged, chance in zip(shortlist, chances, strict=True)
        if chance >= LIKELY
    ]
    # Twice: the phrases that do not make the list give their words back.
    best = _without_overlaps(candidates, nouns)[:limit]
    kept = {keyword.candidate for keyword in best}
    nouns = [k for k in nouns if k.candidate in kept or candidates.lengths[k.candidate] == 1]
    return _without_overlaps(candidates, nouns)[:limit]


def _possible_nouns(
    candidates: Candidates, scores: Floats, ranked: Integers, progress: Progress
) -> Iterator[_Judged]:
    for done, candidate in enumerate(ranked.tolist()):
        progress(STAGE, done, len(ranked))
        if candidates.name(candidate) in candidates.terms.stopped:
            continue
        starts = candidates.starts(candidate)
        confirmed = starts[candidates.confirmed(candidate, starts)]
        if len(confirmed) < min(2, candidates.lengths[candidate]):
            continue
        sample = candidates.uses(candidate, spread(confirmed, SAMPLES))
        if (chance := noun_chance(sample)) >= POSSIBLE:
            score = float(scores[candidate]) * len(confirmed) / len(starts)
            yield _Judged(Keyword(candidate, score, confirmed), sample, chance)


def _without_overlaps(candidates: Candidates, keywords: list[Keyword]) -> list[Keyword]:
    """Each token goes to the longest keyword that holds it; the others lose that much score."""
    taken = np.zeros(len(candidates.tokens.word), bool)
    left = []
    for keyword in sorted(keywords, key=lambda k: -candidates.lengths[k.candidate]):
        held = keyword.starts[:, None] + np.arange(candidates.lengths[keyword.candidate])
        free = ~taken[held].any(axis=1)
        if free.any():
            taken[held[free]] = True
            score = keyword.score * float(free.mean())
            left.append(Keyword(keyword.candidate, score, keyword.starts[free]))
    return sorted(left, key=lambda keyword: (-round(keyword.score, 9), keyword.candidate))
