"""The words of a language that decide verdicts, from data/."""

import os
import re
import tomllib
from collections.abc import Callable
from functools import cache
from itertools import permutations
from typing import Any, TypeVar

from simba_ls.language.languages import get_language
from simba_ls.model import Word, WordKind
from simba_ls.repeats.turkish import negated_root

_Fact = TypeVar("_Fact")
_DATA = os.path.join(os.path.dirname(__file__), "data")
_TURKISH_ROOT = 5  # letters; a word's start is a better search term than its Snowball stem
_MOST_WORDS = 500_000
_AMOUNT = re.compile(
    r"([-−]?\d+(?:[.,:]\d+)*)"
    r"( ?%| ?[kmgt]i?b?|[mnµ]?s|h|d|min|[ck]?m|kg|px|x|[ap]m|-[^\W\d]+|['’][^\W\d]+)?",
    re.IGNORECASE,
)


def split_amount(text: str) -> tuple[str, str] | None:
    """The digits and the unit of a word such as 30, 30s, 512Mi or 30-day."""
    match = _AMOUNT.fullmatch(text)
    return (match[1], (match[2] or "").strip(" -").lower()) if match else None


class Lexicon:
    def __init__(self, code: str) -> None:
        self.code = code
        self._language = get_language(code)
        data: dict[str, Any] = {}
        path = os.path.join(_DATA, f"{code}.toml")
        # Without these lists a stop word may be a negation, so every word has to count.
        self.known = os.path.exists(path)
        if self.known:
            with open(path, "rb") as file:
                data = tomllib.load(file)

        def words(name: str) -> frozenset[str]:
            return frozenset(data.get(name, "").split())

        def values(name: str) -> dict[str, float]:
            return {word: float(v) for word, v in (entry.split("=") for entry in words(name))}

        def pairs(name: str) -> set[tuple[str, ...]]:
            return {pair for line in data.get(name, ()) for pair in permutations(line.split(), 2)}

        self.negations = words("negations")
        self.negative_endings = tuple(words("negative_endings"))
        self.conditions = words("conditions")
        self.opening_conditions = words("opening_conditions")
        self.auxiliaries = words("auxiliaries")
        self.version_leads = words("version_leads")
        self.relatives = words("relatives")
        self.conjunctions = words("conjunctions")
        self.contrasts = pairs("contrasts")
        self.contrast_words = {word for word, _ in self.contrasts}
        self.opposites = pairs("opposites")
        self.fillers = words("fillers")
        self.addressing = words("addressing")
        self.parts = words("parts")
        self.labels = words("labels") | self.parts
        self.labels_after = words("labels_after")
        self.numbers = values("numbers")
        self.weak_numbers = words("weak_numbers")
        self.number_joiners = words("number_joiners")
        self.frequencies = words("frequencies")
        self.capitalises_nouns = bool(data.get("capitalises_nouns"))
        self._synonyms = {
            self._language.stem(word): self._language.stem(line.split()[0])
            for line in data.get("synonyms", ())
            for word in line.split()
        }
        self.units = {self._term(word): size for word, size in values("units").items()}
        self.term_of = _PerWord(self._term_of).__getitem__
        self.term_or_word = _PerWord(lambda word: self.term_of(word) or word.folded).__getitem__
        self.negates = _PerWord(self._negates).__getitem__
        self.may_be_number = _PerWord(self._may_be_number).__getitem__

    def _is_negation(self, folded: str) -> bool:
        return folded in self.negations or folded.endswith(self.negative_endings)

    def _negates(self, word: Word) -> bool:
        is_negative_verb = self.code == "tr" and negated_root(word.folded) is not None
        return word.kind is not WordKind.IDENTIFIER and (
            is_negative_verb or self._is_negation(word.folded)
        )

    def _may_be_number(self, word: Word) -> bool:
        is_numeric = split_amount(word.text) or self.number_in(word.folded) is not None
        return bool(is_numeric) and not self.term_of(word)

    def number_in(self, folded: str) -> float | None:
        """The value of a spelled-out number, such as thirty or twenty-five."""
        if folded in self.numbers or "-" not in folded:
            return self.numbers.get(folded)
        parts = [self.numbers.get(part) for part in folded.split("-")]
        return None if None in parts else sum(filter(None, parts))

    def _term_of(self, word: Word) -> str:
        """What a word is compared by: empty for function words, numbers and negations."""
        folded = word.folded
        if not self.known:
            return "" if word.kind is WordKind.NUMBER else folded
        if word.kind is WordKind.IDENTIFIER:
            return "" if split_amount(word.text) else folded
        if word.kind in (WordKind.STOP, WordKind.NUMBER) or folded in self.fillers:
            return ""
        if self._is_negation(folded) or self.number_in(folded) is not None:
            return ""
        return folded if word.kind is WordKind.SYMBOL else self._term(folded, word.stem)

    def _term(self, folded: str, stem: str | None = None) -> str:
        stem = stem or self._language.stem(folded)
        if stem in self._synonyms:
            return self._synonyms[stem]
        if self.code == "tr":
            return (negated_root(folded) or stem)[:_TURKISH_ROOT]
        return stem


class _PerWord(dict[Word, _Fact]):
    """A fact about words, worked out once for each. Lookups run at C speed."""

    def __init__(self, find: Callable[[Word], _Fact]) -> None:
        self._find = find

    def __missing__(self, word: Word) -> _Fact:
        if len(self) >= _MOST_WORDS:
            self.clear()
        fact = self[word] = self._find(word)
        return fact


def _is_prose(word: Word) -> bool:
    return word.kind is WordKind.STOP or (word.kind is WordKind.CONTENT and len(word.text) > 1)


is_prose = _PerWord(_is_prose).__getitem__
get_lexicon = cache(Lexicon)
