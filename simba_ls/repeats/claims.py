"""What a sentence says, in the pieces that a verdict compares."""

from functools import cached_property
from itertools import compress, count, pairwise

from simba_ls.language.words import word_spans
from simba_ls.model import Sentence, WordKind
from simba_ls.repeats import turkish
from simba_ls.repeats.lexicon import get_lexicon
from simba_ls.repeats.quantities import Number, read_numbers


def terms_of(sentence: Sentence) -> tuple[str, ...]:
    """The distinct terms by which a sentence is searched for."""
    terms = dict.fromkeys(map(get_lexicon(sentence.language).term_of, sentence.words))
    terms.pop("", None)
    return tuple(terms)


class Claim:
    """Most pairs are settled by their terms, so everything else is worked out on demand."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.words = sentence.words
        self.lexicon = get_lexicon(sentence.language)
        self.terms = list(map(self.lexicon.term_of, self.words))  # one for each word
        self.content = set(self.terms) - {""}
        self.sequence = list(map(self.lexicon.term_or_word, self.words))

    def phrasing_in(self, other: "Claim") -> float:
        """The share of its pairs of neighbouring words that `other` has too."""
        pairs = set(pairwise(self.sequence))
        return len(pairs.intersection(pairwise(other.sequence))) / max(1, len(pairs))

    @cached_property
    def is_technical(self) -> bool:
        """Whether it instructs, refers or lists: such text reuses a few terms for many points."""
        lexicon, sentence = self.lexicon, self.sentence
        words = zip(self.words, self.terms, strict=True)
        return (
            sentence.block.text[sentence.text_end - 1].isalnum()
            or not lexicon.addressing.isdisjoint(word.partition("'")[0] for word in self.folded)
            or any(word.kind is WordKind.IDENTIFIER and term for word, term in words)
            or any(self.words[n.words.start - 1].folded in lexicon.parts for n in self.numbers)
        )

    @cached_property
    def folded(self) -> set[str]:
        return {word.folded for word in self.words}

    @cached_property
    def names(self) -> set[str]:
        """The terms that pick out one particular thing: proper names, identifiers and code."""
        capitals_count = not self.lexicon.capitalises_nouns and not self.sentence.text.isupper()
        return {
            term
            for index, (term, word) in enumerate(zip(self.terms, self.words, strict=True))
            if term
            and (
                word.kind is WordKind.IDENTIFIER
                or (capitals_count and word.text[0 if index else -1].isupper())
            )
        }

    @cached_property
    def numbers(self) -> list[Number]:
        return list(read_numbers(self.words, self.lexicon))

    @cached_property
    def negations(self) -> list[int]:
        """Which words negate."""
        found = compress(count(), map(self.lexicon.negates, self.words))
        return [index for index in found if self.terms[index] or not self._is_answer(index)]

    def _is_answer(self, index: int) -> bool:
        """Whether a word is a clause of its own, as in "No, but it will be"."""
        edges = {*self.clause_starts, len(self.words)}
        return index in edges and index + 1 in edges

    @cached_property
    def qualifiers(self) -> set[str]:
        """Words such as "only", "rarely" and "denied", which take back part of the rest."""
        key = f" {self.sentence.key} "
        phrases = {phrase for phrase in self.lexicon.qualifying_phrases if f" {phrase} " in key}
        return phrases.union(word.stem for word in filter(self.lexicon.qualifies, self.words))

    @cached_property
    def origins(self) -> set[str]:
        """The terms that something comes from."""
        return self._terms_marked(self.lexicon.origins)

    @cached_property
    def destinations(self) -> set[str]:
        return self._terms_marked(self.lexicon.destinations)

    def _terms_marked(self, markers: frozenset[str]) -> set[str]:
        """A marker is the preposition before a term or, in Turkish, the term's ending."""
        words = enumerate(word.folded for word in self.words)
        if self.lexicon.code == "tr":
            return {self.terms[index] for index, word in words if word.endswith(tuple(markers))} - {
                ""
            }
        following = (self.terms[index + 1 :] for index, word in words if word in markers)
        return {next(filter(None, terms), "") for terms in following} - {""}

    def word_of(self, term: str) -> str:
        return self.words[self.terms.index(term)].folded

    def negated_term(self, index: int) -> str:
        """The term that the negation at `index` bears on."""
        nearest = self.terms[index::-1] if self.lexicon.code == "tr" else self.terms[index:]
        return next(filter(None, nearest), "")

    def picks_a_case(self, index: int) -> bool:
        """Whether a word is in a condition or a restriction, rather than in what is claimed."""
        lexicon, words = self.lexicon, self.words
        if lexicon.code == "tr" and turkish.is_subordinate(words[index].folded):
            return True
        if words[index].folded == "not" and not self.follows_auxiliary(index):
            return True
        if index == 0 and words[0].folded == "no" and lexicon.code == "en":
            # "No enabling it changes nothing" may be an answer that lacks its comma.
            return words[1].text[0].isupper() or words[1].text.endswith("ing")
        start = max(first for first in self.clause_starts if first <= index)
        before = [word.folded for word in words[start:index]]
        if lexicon.conditions.intersection(before) or lexicon.opening_conditions & {*before[:1]}:
            return True
        # "Users who are not admins" restricts; "note that backups are not kept" claims.
        last_content = max((i for i in range(start, index) if self.terms[i]), default=-1)
        following = [word.folded for word in words[last_content + 1 : index]]
        return last_content >= 0 and bool(following) and following[0] in lexicon.relatives

    def follows_auxiliary(self, index: int) -> bool:
        before = [word.folded for word in self.words[max(0, index - 2) : index]]
        auxiliaries = self.lexicon.auxiliaries
        return not auxiliaries or any(word in auxiliaries or "'" in word for word in before)

    @cached_property
    def clause_starts(self) -> list[int]:
        text = self.sentence.block.text
        gaps = (text[a[1] : b[0]] for a, b in pairwise(word_spans(self.sentence)))
        return [0, *(index for index, gap in enumerate(gaps, 1) if set(gap) & set(",;:()—."))]
