"""What two claims share and where they differ: the evidence that verdicts weigh."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein, Prefix

from simba_ls.repeats import turkish
from simba_ls.repeats.claims import Claim
from simba_ls.repeats.quantities import Number, unmatched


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
        self.own_numbers = self._own_numbers()
        # A unit is compared with its number: 12% is twelve percent, and 5 mg is not 5 g.
        for own, claim in ((self.only_short, short), (self.only_long, long)):
            own -= {claim.terms[index] for number in claim.numbers for index in number.words}
        self.shared = len(short.content) - len(self.only_short)

    def _own_numbers(self) -> tuple[list[Number], list[Number]]:
        short, long = self.short, self.long
        ours, theirs = ([n for n in claim.numbers if not n.is_weak] for claim in (short, long))
        own = unmatched(short.numbers, long.numbers, self.lexicon)
        if any(own) or len(ours) != len(theirs) or short.terms != long.terms:
            return own
        # The same figures in the same frame may have traded places.
        traded = [
            (a, b)
            for a, b in zip(ours, theirs, strict=True)
            if any(unmatched([a], [b], self.lexicon))
        ]
        return [a for a, _ in traded], [b for _, b in traded]

    def names_differ(self) -> bool:
        return bool(self.only_short & self.short.names and self.only_long & self.long.names)

    def has_contrast(self) -> bool:
        """Whether one has "before" where the other has "after", or the like."""
        short, long, lexicon = self.short, self.long, self.lexicon
        ours, theirs = (claim.folded & lexicon.contrast_words for claim in (short, long))
        if any(pair in lexicon.contrasts for pair in product(ours - theirs, theirs - ours)):
            return True
        if lexicon.code != "tr" or short.terms[-1] != long.terms[-1] or not self.same_polarity():
            return False
        moods = {turkish.mood(claim.words[-1].folded) for claim in (short, long)}
        return len(moods) > 1 and (
            None not in moods or not moods.isdisjoint(("can", "did", "don't"))
        )

    def has_opposite_bound(self) -> bool:
        """Whether "at least 8" stands against "at most 8", and no other word differs."""
        ours, theirs = self.short.folded - self.long.folded, self.long.folded - self.short.folded
        before = {self.short.words[number.words.start - 1].folded for number in self.short.numbers}
        return (*ours, *theirs) in self.lexicon.bounds and len(ours) == 1 and ours <= before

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
        """Whether, numbers apart, both have as many terms, and nearly the same function words."""
        short, long, helpers = self.short, self.long, self.lexicon.negation_helpers

        def size(claim: Claim) -> int:
            counted = {index for number in claim.numbers for index in number.words}
            terms = (term for index, term in enumerate(claim.terms) if index not in counted)
            return sum(bool(term) and term not in helpers for term in terms)

        allowed = 7 + max(len(short.words), len(long.words)) // 8
        return size(short) == size(long) and len(short.folded ^ long.folded) <= allowed

    def opposite_word(self) -> int | None:
        """The shorter's word that the other has the opposite of, if no other term differs."""
        if not len(self.only_short) == len(self.only_long) == 1:
            return None
        index, lexicon = self.short.terms.index(min(self.only_short)), self.lexicon
        pair = self.short.words[index].folded, self.long.word_of(min(self.only_long))
        plain, longer = sorted(pair, key=len)
        is_prefixed = len(plain) > 3 and longer.removesuffix(plain) in lexicon.negative_prefixes
        is_listed = pair in lexicon.opposites or set(pair) <= lexicon.frequencies
        return index if is_prefixed or is_listed else None

    def terms_rearranged(self) -> bool:
        """Whether the same terms are put to another use."""
        ours, theirs = Counter(self.short.terms), Counter(self.long.terms)
        more = {
            ours[t] > theirs[t]
            for t in self.short.content & self.long.content
            if ours[t] != theirs[t]
        }
        return len(more) == 2 or self._turned_around() or self._roles_swapped()

    def _turned_around(self) -> bool:
        """Whether a direction is reversed, a doer has become the done-to, or one is a question."""
        short, long, lexicon = self.short, self.long, self.lexicon
        for one, other in ((short, long), (long, short)):
            if (one.origins - other.origins) & (other.destinations - one.destinations):
                return True
        in_same_order = list(filter(None, short.terms)) == list(filter(None, long.terms))
        if lexicon.code == "tr":  # where endings, not order, tell who did what to whom
            kept = {
                short.terms[i] for i, word in enumerate(short.words) if word.folded in long.folded
            }
            reinflected = short.content - kept - {short.terms[-1]}
            return not in_same_order and (len(reinflected) > 1 or bool(reinflected & short.names))
        openings = {short.words[0].folded, long.words[0].folded}
        asks = len(openings) == 2 and openings & lexicon.auxiliaries & short.folded & long.folded
        only_adds = short.folded <= long.folded or long.folded <= short.folded
        is_passive = only_adds and (short.folded ^ long.folded) & lexicon.agents
        return in_same_order and bool(asks or is_passive)

    def _roles_swapped(self) -> bool:
        """Whether two phrases traded places around a third: A calls B, and B calls A."""
        ours, theirs = self.short.sequence, self.long.sequence
        if self.lexicon.code == "tr" or sorted(ours) != sorted(theirs):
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
        is_longer_form = (
            common == shorter >= 4 and max(term, other, key=len)[common:] in self.lexicon.endings
        )
        return is_longer_form or (shorter >= 6 - (len(term) != len(other)) and one_letter_off)
