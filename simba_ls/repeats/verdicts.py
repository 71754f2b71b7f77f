"""What two similar sentences are to each other. The answer depends on those two alone."""

from collections import Counter
from os.path import commonprefix
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

from simba_ls.model import GroupKind, Sentence
from simba_ls.repeats import turkish
from simba_ls.repeats.claims import Claim
from simba_ls.repeats.quantities import Number, same_amount, unmatched

# A pair is a candidate when one sentence has this share of the other's terms...
SHARE = 0.7
# ...and at most this many times as many.
MOST_TIMES_LARGER = 3.0


class Verdict(NamedTuple):
    kind: GroupKind
    # Within one file, a writer who varies a sentence usually means the difference.
    across_files_only: bool = False


def judge(one: Sentence, other: Sentence) -> Verdict | None:
    return judge_claims(Claim(one), Claim(other))


def judge_claims(one: Claim, other: Claim) -> Verdict | None:
    if one.sentence.key == other.sentence.key:
        return Verdict(GroupKind.EXACT)
    if one.lexicon is not other.lexicon:
        return None
    if (len(one.content), one.sentence.key) > (len(other.content), other.sentence.key):
        one, other = other, one
    size = len(one.content)
    shared = len(one.content & other.content)
    if not size or shared < size * SHARE - 1e-9 or len(other.content) > size * MOST_TIMES_LARGER:
        return None
    return _Pair(one, other).verdict()


class _Pair:
    def __init__(self, short: Claim, long: Claim) -> None:
        self.short, self.long = short, long
        self.lexicon = short.lexicon
        self.only_short, self.only_long = _without_respellings(short, long)
        self.shared = len(short.content) - len(self.only_short)

    def verdict(self) -> Verdict | None:
        short, long = self.short, self.long
        if self.shared < 10 and self.only_short & short.names and self.only_long & long.names:
            return None
        if self._contrast():
            return None
        numbers = unmatched(short.numbers, long.numbers, self.lexicon)
        if all(numbers):
            return self._quantity_conflict(*numbers)
        if not self._same_polarity():
            return None if any(numbers) else self._polarity_conflict()
        if self._has_opposites():
            return None if any(numbers) else self._opposite_conflict()
        if self._roles_swapped():
            return None
        return self._repeat(*numbers)

    def _contrast(self) -> bool:
        words = self.lexicon.contrast_words
        ours, theirs = self.short.folded & words, self.long.folded & words
        pairs = ((one, other) for one in ours - theirs for other in theirs - ours)
        return any(pair in self.lexicon.contrasts for pair in pairs)

    def _same_polarity(self) -> bool:
        short, long = self.short, self.long
        if not short.negations and not long.negations:
            return True
        # The longer sentence may go on to deny something that the shorter does not speak of.
        theirs = [long.negated_term(index) for index in long.negations]
        ours = [short.negated_term(index) for index in short.negations]
        if len(ours) != len(theirs):
            return sorted(ours) == sorted(t for t in theirs if t not in self._extra_clause_terms())
        return sorted(ours) == sorted(theirs) or not (
            set(ours) - set(theirs) - self.only_short and set(theirs) - set(ours) - self.only_long
        )

    def _extra_clause_terms(self) -> set[str]:
        return self.only_long if len(self.only_long) - len(self.only_short) >= 2 else set()

    def _polarity_conflict(self) -> Verdict | None:
        plain, negated = sorted((self.short, self.long), key=lambda claim: len(claim.negations))
        if len(negated.negations) - len(plain.negations) != 1:
            return None
        if self.only_short or self.only_long:
            return None
        kept = [plain.negated_term(index) for index in plain.negations]
        added = [i for i in negated.negations if negated.negated_term(i) not in kept]
        if len(added) != 1 or negated.picks_a_case(added[0]):
            return None
        return Verdict(GroupKind.CONFLICT)

    def _has_opposites(self) -> bool:
        return len(self.only_short) == len(self.only_long) == 1 and bool(self._opposite_word())

    def _opposite_word(self) -> list[int]:
        theirs = self.long.folded - self.short.folded
        lexicon = self.lexicon
        return [
            index
            for index, word in enumerate(self.short.words)
            if self.short.terms[index] in self.only_short
            and any(
                (word.folded, other) in lexicon.opposites
                or {word.folded, other} <= lexicon.frequencies
                for other in theirs
            )
        ]

    def _opposite_conflict(self) -> Verdict | None:
        index = self._opposite_word()[0]
        if self.short.picks_a_case(index):
            return None
        return Verdict(GroupKind.CONFLICT, across_files_only=True)

    def _quantity_conflict(self, ours: list[Number], theirs: list[Number]) -> Verdict | None:
        if any(number.is_label for number in ours + theirs) or len(ours) != len(theirs):
            return None
        units = {number.unit for number in ours + theirs} & self.lexicon.units.keys()
        if len(ours) > 2 or (self.only_short | self.only_long) - units:
            return None
        if not self._same_polarity() or same_amount(ours[0], theirs[0], self.lexicon):
            return None
        return Verdict(GroupKind.CONFLICT)

    def _roles_swapped(self) -> bool:
        """Whether words traded places within one frame: from A to B, and from B to A."""
        ours, theirs = self.short.sequence, self.long.sequence
        if len(ours) != len(theirs) or self.lexicon.code == "tr":  # its endings carry the roles
            return False
        moved = [i for i, (one, other) in enumerate(zip(ours, theirs, strict=True)) if one != other]
        if len(moved) < 2 or len(moved) > 4 or moved[-1] - moved[0] < len(moved):
            return False
        if sorted(ours[i] for i in moved) != sorted(theirs[i] for i in moved):
            return False
        return not self.lexicon.conjunctions.intersection(ours[moved[0] : moved[-1]])

    def _repeat(self, our_numbers: list[Number], their_numbers: list[Number]) -> Verdict | None:
        short, long = self.short, self.long
        missing = len(self.only_short) + len(our_numbers)
        extra = len(self.only_long) + len(their_numbers)
        phrasing = len(short.word_pairs & long.word_pairs) / max(1, len(short.word_pairs))
        if not missing and not extra:
            return Verdict(GroupKind.REWORDED) if phrasing >= 0.3 or self.shared >= 6 else None
        if not self.lexicon.known or (missing and extra and self._fills_one_frame()):
            return None
        figures = sum(not (n.is_weak or n.is_label or n in our_numbers) for n in short.numbers)
        evidence = self.shared + 2 * min(figures, 2) - 2 * missing
        if short.is_technical or long.is_technical:
            enough = (evidence >= 5 and phrasing >= 0.8) or (evidence >= 8 and phrasing >= 0.6)
        else:
            enough = evidence >= 3 and evidence + 10 * phrasing >= 9.5 and phrasing >= 0.3
        if not enough:
            return None
        kind = (
            GroupKind.CONTAINED
            if extra > 2 * missing + bool(missing) or not extra
            else GroupKind.REWORDED
        )
        return Verdict(kind, across_files_only=True)

    def _fills_one_frame(self) -> bool:
        """Whether the two differ by a word or two in one slot, as parallel statements do."""
        ours, theirs = self.short.sequence, self.long.sequence
        for gap in _gaps(ours, theirs):
            removed = self.only_short.intersection(ours[gap[0] : gap[1]])
            inserted = self.only_long.intersection(theirs[gap[2] : gap[3]])
            if removed and inserted and (removed & self.short.names and inserted & self.long.names):
                return True
            if removed and inserted and len(self.only_long) <= len(inserted) <= 2:
                return True
        return False


def _gaps(ours: list[str], theirs: list[str]) -> list[tuple[int, int, int, int]]:
    """The stretches between the runs that two sequences share."""
    gaps, our_end, their_end = [], 0, 0
    for run in LCSseq.editops(ours, theirs).as_matching_blocks():
        if run.a > our_end or run.b > their_end:
            gaps.append((our_end, run.a, their_end, run.b))
        our_end, their_end = run.a + run.size, run.b + run.size
    return gaps


def _without_respellings(short: Claim, long: Claim) -> tuple[set[str], set[str]]:
    """The terms that only one sentence has, apart from other spellings and forms of one word."""
    ours, theirs = short.content - long.content, long.content - short.content
    if ours and theirs and short.lexicon.known:
        for term in sorted(ours):
            for other in sorted(theirs):
                if term[0] == other[0] and _one_word(term, other, short, long):
                    ours.discard(term)
                    theirs.discard(other)
                    break
    return ours, theirs


def _one_word(term: str, other: str, short: Claim, long: Claim) -> bool:
    if term in short.names and other in long.names and min(len(term), len(other)) < 8:
        return False
    if short.lexicon.code == "tr":
        word = short.words[short.terms.index(term)].folded
        other_word = long.words[long.terms.index(other)].folded
        for negative, positive in ((word, other_word), (other_word, word)):
            if (root := turkish.negated_root(negative)) and turkish.is_positive_of(positive, root):
                return True
    if not (term.isalpha() and other.isalpha()):
        return term.replace("-", "") == other.replace("-", "")
    common = len(commonprefix((term, other)))
    if common == min(len(term), len(other)) >= 4 and abs(len(term) - len(other)) <= 3:
        return True
    return (
        common >= 3 and min(len(term), len(other)) >= 5 and Levenshtein.distance(term, other) == 1
    )


def says_all(kept: Sentence, removed: Sentence) -> bool:
    """Whether a reader who has `kept` loses nothing without `removed`, which repeats it."""
    if kept.key == removed.key:
        return True
    ours, theirs = Claim(removed), Claim(kept)
    if Counter(ours.sequence) == Counter(theirs.sequence):
        return True
    # Words added inside it, or a condition around it, would narrow what is said.
    return f" {removed.key} " in f" {kept.key} " and not (
        (theirs.folded - ours.folded) & ours.lexicon.conditions
    )
