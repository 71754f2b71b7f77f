"""The sentences that contradict a chosen few, found without building an index."""

from collections import Counter
from collections.abc import Sequence
from heapq import nsmallest
from itertools import chain

from simba_ls.model import Documents, GroupKind, Progress, Sentence
from simba_ls.repeats.claims import Claim, terms_of
from simba_ls.repeats.grouping import MOST_VERSIONS
from simba_ls.repeats.statements import can_conflict, says_enough, stands_in_prose
from simba_ls.repeats.verdicts import judge_claims

_MOST_TRIED = 200  # for one sentence; with more near copies than that it is a form
_MOST_DIFFERENT = 2  # terms on each side: a unit, an opposite, a negative form


def conflicts_of(
    chosen: Sequence[Sentence], documents: Documents, progress: Progress
) -> list[tuple[Sentence, ...]]:
    """For each chosen sentence, the first copy of every wording that conflicts with it."""
    claims = [Claim(sentence) for sentence in chosen]
    # Sentences in conflict differ in few terms, so each has one of the other's rarest few.
    frequency = Counter(chain.from_iterable(claim.content for claim in claims))
    holders: dict[str, list[int]] = {}
    for position, claim in enumerate(claims):
        for term in nsmallest(_MOST_DIFFERENT + 1, claim.content, key=frequency.__getitem__):
            holders.setdefault(term, []).append(position)
    known, tried = set(frequency), [0] * len(chosen)
    found: list[dict[str, Sentence]] = [{} for _ in chosen]
    for done, document in enumerate(documents.values()):
        progress("Looking for conflicts", done, len(documents))
        for sentence in document.sentences:
            terms = set(terms_of(sentence))
            if len(terms - known) > _MOST_DIFFERENT:
                continue
            for position in {p for term in terms for p in holders.get(term, ())}:
                claim = claims[position]
                if len(found[position]) >= MOST_VERSIONS or tried[position] >= _MOST_TRIED:
                    continue
                is_near = len(terms ^ claim.content) <= 2 * _MOST_DIFFERENT
                if not is_near or sentence.key == chosen[position].key:
                    continue
                tried[position] += 1
                if _conflicts(claim, sentence):
                    found[position].setdefault(sentence.key, sentence)
    return [tuple(others.values()) if len(others) < MOST_VERSIONS else () for others in found]


def _conflicts(claim: Claim, other: Sentence) -> bool:
    verdict = judge_claims(claim, Claim(other))
    if verdict is None or verdict.kind is not GroupKind.CONFLICT:
        return False
    if not says_enough(other, terms_of(other)) or not stands_in_prose(other):
        return False
    is_far_enough = not verdict.across_files_only or other.path != claim.sentence.path
    return is_far_enough and can_conflict([claim.sentence], [other])
