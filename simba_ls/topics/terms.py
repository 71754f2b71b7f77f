"""The words of some sentences as terms: one number for all the forms of a noun."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import IntEnum

import numpy as np

from simba_ls.language.languages import get_language
from simba_ls.language.words import read_words
from simba_ls.model import Progress, WordKind
from simba_ls.topics.grammar import get_grammar, keyword_form
from simba_ls.topics.tokens import Tokens

STAGE = "Finding topics"
_RAREST_BASE = 0.02  # of its inflection's uses; a rarer one is a slip or another word


class Role(IntEnum):
    """What a term may be in a keyword."""

    NONE = 0
    LINK = 1  # the "de" of "sistema de tipos"
    MODIFIER = 2
    VAGUE = 3  # the head of a phrase
    FULL = 4  # a keyword on its own


_ROLES = {"word": Role.FULL, "vague": Role.VAGUE, "adjective": Role.MODIFIER}


class Terms:
    def __init__(self, tokens: Tokens, stop_words: Iterable[str], progress: Progress) -> None:
        forms = [keyword_form(word, language) for word, language in tokens.vocabulary]
        uses: dict[str, Counter[str]] = {language: Counter() for _, language in tokens.vocabulary}
        counts = np.bincount(tokens.word).tolist()
        for (_, language), form, count in zip(tokens.vocabulary, forms, counts, strict=True):
            if form:
                uses[language][form] += count
        bases = {language: _bases(uses[language], language, progress) for language in uses}
        self.stopped = {
            (language, phrase)
            for text in stop_words
            for language in uses
            for phrase in _stopped(text, language, bases[language])
        }

        numbers = {("", ""): 0}
        roles = [Role.NONE]
        table: list[int] = []
        for (word, language), form in zip(tokens.vocabulary, forms, strict=True):
            if len(table) % 2000 == 0:
                progress(STAGE, len(table), len(forms))
            is_link = word.kind is WordKind.STOP and word.folded in get_grammar(language).links
            name = (language, bases[language][form] if form else word.folded)
            if (form or is_link) and name not in numbers:
                numbers[name] = len(numbers)
                roles.append(Role.LINK if is_link else self._role(*name))
            table.append(numbers[name] if form or is_link else 0)
        self.names = list(numbers)  # the language and base of each term
        self.roles = np.array(roles, np.int8)  # of each term
        self.is_common = np.array([base in get_grammar(code).common for code, base in self.names])
        inflected = [
            bool(form) and form != self.names[n][1] for form, n in zip(forms, table, strict=True)
        ]
        self.is_inflected = np.array(inflected)[tokens.word]
        self.of_token = np.array(table, np.int64)[tokens.word]

    def _role(self, language: str, base: str) -> Role:
        if (language, (base,)) in self.stopped or base in get_language(language).stop_words:
            return Role.NONE
        return _ROLES.get(get_grammar(language).word_class(base), Role.NONE)


def _bases(uses: Mapping[str, int], language: str, progress: Progress) -> dict[str, str]:
    """The base of each form: the shortest that is itself in use, or that most forms point to."""
    grammar = get_grammar(language)
    options: dict[str, list[str]] = {}
    for form in sorted(uses, key=len):
        if len(options) % 2000 == 0:
            progress(STAGE, len(options), len(uses))
        is_root = any(form + ending in uses for ending in grammar.root_signs)
        options[form] = [form] if is_root or grammar.is_conjugated(form) else grammar.bases(form)
    pointers = Counter(base for found in options.values() for base in set(found))
    bases: dict[str, str] = {}
    for form, found in options.items():
        used = (base for base in found[:-1] if uses.get(base, 0) >= _RAREST_BASE * uses[form])
        base = next(used, None) or max(found[::-1], key=pointers.__getitem__)
        bases[form] = bases.get(base, base)
    return bases


def _stopped(text: str, language: str, bases: Mapping[str, str]) -> Iterable[tuple[str, ...]]:
    """The series of bases that a user's stop word or phrase stands for, however it is inflected."""
    grammar = get_grammar(language)
    phrases: list[tuple[str, ...]] = [()]
    for word in read_words(text, language)[:4]:  # no keyword has four words
        form = keyword_form(word, language) or word.folded
        options = {form, *grammar.bases(form)}
        same = {
            base
            for other, base in bases.items()
            if other[:2] == form[:2] and options.intersection(grammar.bases(other))
        }
        phrases = [(*phrase, base) for phrase in phrases for base in same or options]
    return phrases
