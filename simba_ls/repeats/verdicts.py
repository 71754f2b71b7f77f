"""What two similar sentences are to each other. The answer depends on those two alone."""

from itertools import pairwise
from typing import NamedTuple

from simba_ls.model import GroupKind, Sentence
from simba_ls.repeats.claims import Claim
from simba_ls.repeats.comparison import Comparison

# A pair is a candidate when one sentence has this share of the other's terms...
SHARE = 0.7
# ...and at most this many times as many.
MOST_TIMES_LARGER = 3.0
_LEAST_PHRASING = 0.35
# A sentence with fewer terms in common than this is about whatever it names.
_ENOUGH_TO_OUTWEIGH_NAMES = 9


class Verdict(NamedTuple):
    kind: GroupKind
    # Within one file, a writer who varies a sentence usually means the difference.
    across_files_only: bool = False


def judge(one: Sentence, other: Sentence) -> Verdict | None:
    return judge_claims(Claim(one), Claim(other))


def judge_claims(one: Claim, other: Claim) -> Verdict | None:
    if one.sentence.key == other.sentence.key:
        return Verdict(GroupKind.EXACT)
    if (len(one.content), one.sentence.key) > (len(other.content), other.sentence.key):
        one, other = other, one
    size, shared = len(one.content), len(one.content & other.content)
    is_candidate = (
        shared >= size * SHARE - 1e-9 and 0 < len(other.content) <= size * MOST_TIMES_LARGER
    )
    if not is_candidate or one.lexicon is not other.lexicon:
        return None
    if len(one.content ^ other.content) > 2 and one.phrasing_in(other) < _LEAST_PHRASING:
        return None  # most candidates: a long sentence that happens to use the same terms
    pair = Comparison(one, other)
    if pair.has_opposite_bound():
        return Verdict(GroupKind.CONFLICT, across_files_only=True)
    if pair.has_contrast() or one.qualifiers != other.qualifiers:
        return None
    if pair.shared < _ENOUGH_TO_OUTWEIGH_NAMES and pair.names_differ():
        return None
    if all(pair.own_numbers):
        return _quantity_conflict(pair)
    if not pair.same_polarity():
        return _polarity_conflict(pair)
    if (opposite := pair.opposite_word()) is not None:
        is_claimed = (
            one.follows_auxiliary(opposite) or one.words[opposite].folded in one.lexicon.frequencies
        )
        is_conflict = (
            is_claimed and _differs_in_nothing_else(pair) and not one.picks_a_case(opposite)
        )
        return Verdict(GroupKind.CONFLICT, across_files_only=True) if is_conflict else None
    return _repeat(pair)


def says_all(kept: Sentence, removed: Sentence) -> bool:
    """Whether a reader who has `kept` loses nothing without `removed`, which repeats it."""
    return kept.key == removed.key or _includes(Claim(kept), Claim(removed))


def _includes(whole: Claim, part: Claim) -> bool:
    ours, theirs = ([word.folded for word in claim.words] for claim in (part, whole))
    if sorted(ours) == sorted(theirs):
        return True
    # Words added inside it, or a few at an end ("only senior", "in Scotland"), would narrow it.
    for start in range(len(theirs) - len(ours) + 1):
        if theirs[start : (end := start + len(ours))] == ours:
            opens = start in whole.clause_starts or theirs[start - 1] in part.lexicon.conjunctions
            closes = end in (*whole.clause_starts, len(theirs)) or len(theirs) - end > 3
            return opens and closes and not (whole.folded - part.folded) & part.lexicon.conditions
    return False


def _quantity_conflict(pair: Comparison) -> Verdict | None:
    ours, theirs = pair.own_numbers
    if any(number.is_label for number in ours + theirs) or not len(ours) == len(theirs) <= 2:
        return None
    if pair.only_short or pair.only_long or not pair.same_polarity() or not pair.same_frame():
        return None
    # One file that counts differently twice is giving two examples; a measure is a rule.
    return Verdict(GroupKind.CONFLICT, across_files_only=not ours[0].measure or len(ours) > 1)


def _polarity_conflict(pair: Comparison) -> Verdict | None:
    other_terms = (pair.only_short | pair.only_long) - pair.lexicon.negation_helpers
    if other_terms or not _differs_in_nothing_else(pair):
        return None
    plain, negated = sorted((pair.short, pair.long), key=lambda claim: len(claim.negations))
    kept = set(map(plain.negated_term, plain.negations))
    added = [index for index in negated.negations if negated.negated_term(index) not in kept]
    if not len(added) == len(negated.negations) - len(plain.negations) == 1:
        return None
    if not negated.negated_term(added[0]) or negated.picks_a_case(added[0]):
        return None
    other_words = (plain.folded ^ negated.folded) - pair.lexicon.auxiliaries
    openings = {plain.words[0].folded, negated.words[0].folded}
    if other_words & pair.lexicon.conjunctions or (openings <= other_words and added != [0]):
        return None  # the sentence was rebuilt, not just negated
    return Verdict(GroupKind.CONFLICT, across_files_only=len(other_words) > 3)


def _differs_in_nothing_else(pair: Comparison) -> bool:
    return not any(pair.own_numbers) and pair.same_frame()


def _repeat(pair: Comparison) -> Verdict | None:
    short, long = pair.short, pair.long
    missing = len(pair.only_short) + len(pair.own_numbers[0])
    extra = len(pair.only_long) + len(pair.own_numbers[1])
    if not missing and not extra:
        is_close = pair.phrasing >= 0.3 or pair.shared >= 5
        return Verdict(GroupKind.REWORDED) if is_close and not pair.terms_rearranged() else None
    if not pair.lexicon.known or not _is_close_enough(pair, missing) or _is_parallel(pair):
        return None
    says_more = not extra or len(long.words) - len(short.words) > 4 * missing
    kind = GroupKind.CONTAINED if says_more else GroupKind.REWORDED
    return Verdict(kind, across_files_only=extra < 3 or not _includes(long, short))


def _is_close_enough(pair: Comparison, missing: int) -> bool:
    """Weigh the terms and figures that two sentences share, and how much of their phrasing."""
    # One unmatched term may be a synonym. Two in a row say something else.
    if any(pair.only_short.issuperset(two) for two in pairwise(filter(None, pair.short.terms))):
        return False
    figures = [n for n in pair.short.numbers if not (n.is_weak or n.is_label)]
    shared_figures = sum(number not in pair.own_numbers[0] for number in figures)
    evidence = pair.shared + 2 * min(shared_figures, 2) - missing
    if pair.short.is_technical or pair.long.is_technical:
        evidence -= missing
        return (evidence >= 5 and pair.phrasing >= 0.8) or (evidence >= 8 and pair.phrasing >= 0.6)
    if evidence < 5 and pair.phrasing < 0.8 and len(pair.only_long) > 2.5 * pair.shared:
        return False
    return (
        evidence >= 3 and pair.phrasing >= _LEAST_PHRASING and evidence + 10 * pair.phrasing >= 8.5
    )


def _is_parallel(pair: Comparison) -> bool:
    """Whether one frame is filled with different things."""
    if any(not any(map(str.isalnum, term)) for term in pair.only_short ^ pair.only_long):
        return len(pair.only_long) <= 1  # C and C++, or a grade of A and of A+
    if not pair.only_short:
        # A name put before a term narrows it: "the node", and "the Windows node".
        added = pair.only_long & pair.long.names
        narrows = (
            before in added and term in pair.short.content and index not in pair.long.clause_starts
            for index, (before, term) in enumerate(pairwise(pair.long.terms[1:]), 2)
        )
        return len(pair.only_long) <= 2 and any(narrows)
    slots = pair.replacements()
    renamed = (
        slot.removed & pair.short.names and slot.inserted & pair.long.names for slot in slots
    )
    if pair.phrasing >= 0.65 and any(renamed):
        return True
    adds_nothing = pair.only_long <= {term for slot in slots for term in slot.inserted}
    return adds_nothing and all(len(slot.inserted) <= 2 for slot in slots)
