"""The sentences that contradict a chosen few, found without building an index."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from simba_ls.model import Documents, GroupKind, Sentence
from simba_ls.repeats.claims import Claim, terms_of
from simba_ls.repeats.grouping import MOST_VERSIONS
from simba_ls.repeats.statements import can_conflict, says_enough, stands_in_prose
from simba_ls.repeats.verdicts import SHARE, judge_claims


def conflicts_of(chosen: Sequence[Sentence], documents: Documents) -> list[tuple[Sentence, ...]]:
    """For each chosen sentence, the first copy of every wording that conflicts with it."""
    claims = [Claim(sentence) for sentence in chosen]
    holders: dict[str, list[int]] = {}
    for position, claim in enumerate(claims):
        for term in claim.content:
            holders.setdefault(term, []).append(position)
    wanted = set(holders)
    found: list[dict[str, Sentence]] = [{} for _ in chosen]
    for sentence in chain.from_iterable(document.sentences for document in documents.values()):
        terms = terms_of(sentence)
        # Sentences in conflict share nearly all their terms, which few others do with any.
        shared, need = wanted.intersection(terms), len(terms) * SHARE
        if len(shared) < need or not says_enough(sentence, terms) or not stands_in_prose(sentence):
            continue
        counts = Counter(chain.from_iterable(map(holders.__getitem__, shared)))
        for position, count in counts.items():
            is_open = count >= need and len(found[position]) < MOST_VERSIONS
            if is_open and _conflicts(claims[position], sentence):
                found[position].setdefault(sentence.key, sentence)
    return [tuple(others.values()) if len(others) < MOST_VERSIONS else () for others in found]


def _conflicts(claim: Claim, other: Sentence) -> bool:
    verdict = judge_claims(claim, Claim(other))
    if verdict is None or verdict.kind is not GroupKind.CONFLICT:
        return False
    is_far_enough = not verdict.across_files_only or other.path != claim.sentence.path
    return is_far_enough and can_conflict([claim.sentence], [other])
