"""The words of a language that decide verdicts, from data/."""

import os
import tomllib
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import permutations
from typing import Any, TypeVar

from simba_ls.language.languages import get_language
from simba_ls.model import Word, WordKind
from simba_ls.repeats.numerals import UNIT_SYMBOLS, read_numeral
from simba_ls.repeats.turkish import negated_root, without_case

_Fact = TypeVar("_Fact")
_DATA = os.path.join(os.path.dirname(__file__), "data")
_TURKISH_ROOT = 5  # letters; a word's start is a better search term than its Snowball stem
_MOST_WORDS = 500_000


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
        self.endings = words("endings")
        self.qualifying_phrases: list[str] = data.get("qualifying_phrases", [])
        self.self_references = tuple(f"{opening} " for opening in data.get("self_references", ()))
        self.bounds = pairs("bounds")
        self.negative_prefixes = words("negative_prefixes")
        self.negation_helpers = words("negation_helpers")
        self.origins, self.destinations = words("origins"), words("destinations")
        self.agents = words("agents")
        self.months = words("months")
        self.measure_links = words("measure_links")
        self.measures_before = words("measures_before") | set("$€£¥₺")
        self.fillers = words("fillers")
        self.addressing = words("addressing")
        self.parts = words("parts")
        self.labels = words("labels") | self.parts
        self.labels_after = tuple(words("labels_after"))
        self.numbers = values("numbers")
        self.weak_numbers = words("weak_numbers")
        self.number_joiners = words("number_joiners")
        self.frequencies = words("frequencies")
        self.capitalises_nouns = bool(data.get("capitalises_nouns"))
        self._synonyms = {
            self._language.stem(word): self._language.stem(line.split()[0])
            for line in (*data.get("synonyms", ()), *data.get("irregular", "").split(","))
            for word in line.split()
        }
        self._measures = {
            self._language.stem(word): line.split()[0]
            for line in data.get("measures", ())
            for word in line.split()[1:]
        }
        self.sizes = UNIT_SYMBOLS | {"week": 604_800, "month": 2_592_000, "year": 31_536_000}
        self._qualifiers = set(map(self._language.stem, words("qualifiers")))
        self.qualifies = _PerWord(self._qualifies).__getitem__
        self.measure_in = lru_cache(_MOST_WORDS)(self._measure_in)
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

    def _qualifies(self, word: Word) -> bool:
        return self._language.stem(word.folded) in self._qualifiers

    def _may_be_number(self, word: Word) -> bool:
        if word.folded[0].isalpha():
            return self.number_in(word.folded) is not None
        return read_numeral(word.folded) is not None

    def _measure_in(self, folded: str) -> str | None:
        """The one name of a unit, however it is written."""
        folded = folded.partition("'")[0]
        return folded if folded in UNIT_SYMBOLS else self._measures.get(self._language.stem(folded))

    def number_in(self, folded: str) -> float | None:
        """The value of a spelled-out number, such as thirty or twenty-five."""
        if folded in self.numbers:
            return self.numbers[folded]
        if self.code == "tr":
            return self.numbers.get(without_case(folded))
        if "-" not in folded:
            return None
        parts = [self.numbers.get(part) for part in folded.split("-")]
        return None if None in parts else sum(filter(None, parts))

    def _term_of(self, word: Word) -> str:
        """What a word is compared by: empty for function words, numbers and negations."""
        folded = word.folded
        if self._may_be_number(word):
            return ""
        if not self.known or word.kind in (WordKind.IDENTIFIER, WordKind.SYMBOL):
            return folded
        if word.kind is not WordKind.CONTENT or folded in self.fillers or self._is_negation(folded):
            return ""
        return self._term(folded, word.stem)

    def _term(self, folded: str, stem: str) -> str:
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
    is_variable = len(word.text) == 1 and word.text < "\u3000"  # one Chinese sign is a word
    return word.kind is WordKind.STOP or (word.kind is WordKind.CONTENT and not is_variable)


is_prose = _PerWord(_is_prose).__getitem__
get_lexicon = cache(Lexicon)
