"""The words and phrases that could be keywords, and where each occurs."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from simba_ls.model import BlockKind, Progress
from simba_ls.topics.grammar import get_grammar
from simba_ls.topics.nouns import Use
from simba_ls.topics.terms import STAGE, Role, Terms
from simba_ls.topics.tokens import Flags, Groups, Integers, Tokens, spread

_SPELLING_SAMPLES = 60
_PLAIN_FORM_SHARE = 0.4  # of the commonest form's uses, for a shorter form to be shown instead


class Candidates:
    """Candidates are numbered: the terms first, then the phrases of two and of three words.

    An occurrence has a `candidate`, and the `token` at which it starts. A phrase's occurrences
    may run across punctuation until `confirmed` has looked at them.
    """

    def __init__(self, tokens: Tokens, stop_words: Iterable[str], progress: Progress) -> None:
        self.tokens = tokens
        self.terms = terms = Terms(tokens, stop_words, progress)
        role = terms.roles[terms.of_token]
        starts = [np.flatnonzero(role == Role.FULL)]
        numbers = [terms.of_token[starts[0]]]
        sizes = [len(terms.names)]
        for length, found in enumerate(self._phrase_starts(role), 2):
            progress(STAGE, length, 4)
            keys = terms.of_token[found]
            for offset in range(1, length):  # numbered afresh, so that the product stays small
                keys = keys * len(terms.names) + terms.of_token[found + offset]
                _, keys, counts = np.unique(keys, return_inverse=True, return_counts=True)
                found, keys = found[counts[keys] > 1], keys[counts[keys] > 1]
            starts.append(found)
            numbers.append(keys + sum(sizes))
            sizes.append(len(counts))
        self.token, self.candidate = np.concatenate(starts), np.concatenate(numbers)
        self.lengths = np.repeat([1, 2, 3], sizes)  # of each candidate, in words
        self.occurrences = Groups(self.candidate, len(self.lengths))

    def _phrase_starts(self, role: NDArray[np.int8]) -> Iterator[Integers]:
        term, sentence = self.terms.of_token, self.tokens.sentence
        head_first = np.array([get_grammar(code).head_first for code, _ in self.terms.names])
        for reach in (1, 2):
            first = np.flatnonzero(role[:-reach] >= Role.MODIFIER)
            first = first[role[first + reach] >= Role.MODIFIER]
            last, middle = first + reach, first + reach - 1
            leads = head_first[term[first]]
            head = np.where(leads, first, last)
            fits: Flags = (sentence[first] == sentence[last]) & (role[head] >= Role.VAGUE)
            fits &= (role[middle] >= Role.LINK) & (term[middle] != term[last])
            fits &= (term[first] != term[last]) & ((reach == 1) | (term[first] != term[middle]))
            fits &= np.maximum(role[first], role[last]) == Role.FULL
            # Before its head a plural or a case marks a word of another phrase.
            fits &= leads | ~(self.terms.is_inflected[first] | self.terms.is_inflected[middle])
            yield first[fits]

    def starts(self, candidate: int) -> Integers:
        return self.token[self.occurrences[candidate]]

    def confirmed(self, candidate: int, starts: Integers) -> Flags:
        if self.lengths[candidate] == 1:
            return np.ones(len(starts), bool)
        return np.array([use.is_unbroken for use in self.uses(candidate, starts)], bool)

    def uses(self, candidate: int, starts: Integers) -> list[Use]:
        length = int(self.lengths[candidate])
        return [Use(sentence, first, length) for sentence, first in self.tokens.places(starts)]

    def name(self, candidate: int) -> tuple[str, tuple[str, ...]]:
        """Its language, and the base of each of its words."""
        terms = self.terms.of_token[self.starts(candidate)[0] :][: self.lengths[candidate]]
        names = [self.terms.names[term] for term in terms.tolist()]
        return names[0][0], tuple(base for _, base in names)

    def spelling(self, candidate: int, starts: Integers) -> str:
        """Its least inflected usual form, with capitals only if it has them inside sentences."""
        if self.lengths[candidate] == 1:  # a word is spelled the same inside a phrase
            starts = self.starts(candidate)
        uses = self.uses(candidate, spread(starts, _SPELLING_SAMPLES))
        grammar = get_grammar(uses[0].sentence.language)
        forms = [" ".join(grammar.bare(word.folded) for word in use.words) for use in uses]
        form = _plain_form(Counter(forms), " ".join(self.name(candidate)[1]))
        inside: Counter[str] = Counter()
        anywhere: Counter[str] = Counter()
        for use, used in zip(uses, forms, strict=True):
            if used == form:
                text = " ".join(grammar.bare(word.text) for word in use.words)
                anywhere[text] += 1
                if use.first > 0 and use.sentence.block.kind is not BlockKind.HEADING:
                    inside[text] += 2 if text.islower() else 1
        text = (inside or anywhere).most_common(1)[0][0]
        is_common_noun = form in anywhere or len(set(forms)) > 1  # a name has one form
        if not inside and is_common_noun and text.istitle() and not grammar.capitalises_nouns:
            return form
        return text


def _plain_form(counts: Counter[str], base: str) -> str:
    most = max(counts.values())
    if base in counts and len(counts) > 2 and " " not in base:
        return base  # among many inflections, none may be usual
    usual = (form for form, count in counts.items() if count >= _PLAIN_FORM_SHARE * most)
    return min(usual, key=lambda form: (len(form), -counts[form], form))
