"""What two claims share and where they differ: the evidence that verdicts weigh."""

from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein, Prefix

from simba_ls.repeats import turkish
from simba_ls.repeats.claims import Claim
from simba_ls.repeats.quantities import unmatched


class Replacement(NamedTuple):
    """Terms that stand in the same slot of the two sentences."""

    removed: set[str]
    inserted: set[str]


class Comparison:
    def __init__(self, short: Claim, long: Claim) -> None:
        self.short, self.long = short, long
        self.lexicon = short.lexicon
        self.only_short, self.only_long = short.content - long.content, long.content - short.content
        if self.lexicon.known:
            self._match_respellings()
        self.phrasing = short.phrasing_in(long)
        self.own_numbers = unmatched(short.numbers, long.numbers, self.lexicon)
        self.shared = len(short.content) - len(self.only_short)

    def names_differ(self) -> bool:
        return bool(self.only_short & self.short.names and self.only_long & self.long.names)

    def has_contrast(self) -> bool:
        """Whether one has "before" where the other has "after", or the like."""
        words = self.lexicon.contrast_words
        ours, theirs = self.short.folded & words, self.long.folded & words
        pairs = ((one, other) for one in ours - theirs for other in theirs - ours)
        return any(pair in self.lexicon.contrasts for pair in pairs)

    def same_polarity(self) -> bool:
        ours = sorted(map(self.short.negated_term, self.short.negations))
        theirs = sorted(map(self.long.negated_term, self.long.negations))
        if len(ours) == len(theirs):
            moved = (
                set(ours) - set(theirs) - self.only_short,
                set(theirs) - set(ours) - self.only_long,
            )
            return not all(moved)
        # The longer may go on to deny something that the shorter does not speak of.
        goes_on = len(self.only_long) - len(self.only_short) >= 2
        return goes_on and ours == [term for term in theirs if term not in self.only_long]

    def same_frame(self) -> bool:
        """Whether both have as many terms, and nearly the same function words."""
        short, long = self.short, self.long
        sizes = [len(claim.terms) - claim.terms.count("") for claim in (short, long)]
        allowed = 6 + max(len(short.words), len(long.words)) // 8
        return sizes[0] == sizes[1] and len(short.folded ^ long.folded) <= allowed

    def opposite_word(self) -> int | None:
        """The shorter's word that the other has the opposite of, if no other word differs."""
        if not len(self.only_short) == len(self.only_long) == 1:
            return None
        index = self.short.terms.index(min(self.only_short))
        pair = self.short.words[index].folded, self.long.word_of(min(self.only_long))
        is_opposite = pair in self.lexicon.opposites or set(pair) <= self.lexicon.frequencies
        return index if is_opposite else None

    def terms_rearranged(self) -> bool:
        """Whether the same terms are put to another use."""
        ours, theirs = Counter(self.short.terms), Counter(self.long.terms)
        more = {
            ours[t] > theirs[t]
            for t in self.short.content & self.long.content
            if ours[t] != theirs[t]
        }
        return len(more) == 2 or self._roles_swapped()

    def _roles_swapped(self) -> bool:
        """Whether two phrases traded places around a third: from A to B, and from B to A."""
        ours, theirs = self.short.sequence, self.long.sequence
        if self.lexicon.code == "tr" or sorted(ours) != sorted(
            theirs
        ):  # Turkish marks roles by case
            return False
        moved = [i for i, (one, other) in enumerate(zip(ours, theirs, strict=True)) if one != other]
        if not moved or not {ours[moved[0]], theirs[moved[0]]} <= self.short.content:
            return False
        ours, theirs = ours[moved[0] : moved[-1] + 1], theirs[moved[0] : moved[-1] + 1]
        return any(
            theirs == ours[second:] + ours[middle:second] + ours[:middle]
            and self.lexicon.conjunctions.isdisjoint(ours[middle:second])
            for second in range(2, len(ours))
            if ours[second] == theirs[0]
            for middle in range(1, second)
        )

    def replacements(self) -> list[Replacement]:
        ours, theirs = self.short.sequence, self.long.sequence
        found, our_end, their_end = [], 0, 0
        for run in LCSseq.editops(ours, theirs).as_matching_blocks():
            removed = self.only_short.intersection(ours[our_end : run.a])
            inserted = self.only_long.intersection(theirs[their_end : run.b])
            if removed and inserted:
                found.append(Replacement(removed, inserted))
            our_end, their_end = run.a + run.size, run.b + run.size
        return found

    def _match_respellings(self) -> None:
        for term in sorted(self.only_short):
            for other in sorted(self.only_long):
                if term[0] == other[0] and self._is_one_word(term, other):
                    self.only_short.remove(term)
                    self.only_long.remove(other)
                    break

    def _is_one_word(self, term: str, other: str) -> bool:
        """Whether two terms are spellings or forms of one word that the stemmer kept apart."""
        if self.lexicon.code == "tr":
            words = self.short.word_of(term), self.long.word_of(other)
            if turkish.differ_in_polarity(*words):
                return True
        letters = term.replace("-", ""), other.replace("-", "")
        if letters[0] == letters[1] or not "".join(letters).isalpha():
            return letters[0] == letters[1]
        shorter, common = min(len(term), len(other)), Prefix.similarity(term, other)
        one_letter_off = (common >= 3 or shorter >= 9) and Levenshtein.distance(
            term, other, score_cutoff=1
        ) == 1
        if term in self.short.names and other in self.long.names:
            return shorter >= 8 and one_letter_off and "-" in term
        is_longer_form = common == shorter >= 4 and abs(len(term) - len(other)) <= 3
        return is_longer_form or (shorter >= 6 - (len(term) != len(other)) and one_letter_off)
