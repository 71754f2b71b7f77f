"""Each language's cue phrases. A language without a data file has none."""

import os
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from simba_ls.language.languages import FULL_DEPTH
from simba_ls.model import Sentence

DATA = os.path.join(os.path.dirname(__file__), "data")


class Phrases:
    """A list of phrases to look for among folded words. A * at either end matches any letters."""

    def __init__(self, listed: str = "") -> None:
        phrases = [" ".join(phrase.split()) for phrase in listed.split(",") if phrase.strip()]
        self._endings = tuple(phrase[1:] for phrase in phrases if phrase[0] == "*")
        self._beginnings = tuple(p[:-1] for p in phrases if p[-1] == "*" and " " not in p)
        self._by_first_word: dict[str, tuple[str, ...]] = {}
        for phrase in phrases:
            first = phrase.partition(" ")[0]
            text = phrase[:-1] if phrase[-1] == "*" else phrase + " "
            self._by_first_word[first] = (*self._by_first_word.get(first, ()), text)

    def at(self, words: Sequence[str], index: int = 0) -> bool:
        if index >= len(words):
            return False
        word = words[index]
        if phrases := self._by_first_word.get(word):
            return (" ".join(words[index : index + 6]) + " ").startswith(phrases)
        return word.startswith(self._beginnings) or word.endswith(self._endings)

    def find(self, words: Sequence[str]) -> list[int]:
        """Where the phrases start."""
        if self._beginnings or self._endings:
            return [index for index in range(len(words)) if self.at(words, index)]
        firsts = self._by_first_word
        if firsts.keys().isdisjoint(words):
            return []
        return [i for i, word in enumerate(words) if word in firsts and self.at(words, i)]

    def __bool__(self) -> bool:
        return bool(self._by_first_word)

    def is_exactly(self, words: Sequence[str]) -> bool:
        return bool(words) and " ".join(words) + " " in self._by_first_word.get(words[0], ())


class Cues(NamedTuple):
    """data/en.toml says what each list is for."""

    connectives: Phrases = Phrases()
    leaning_openers: Phrases = Phrases()
    demonstratives: Phrases = Phrases()
    times: Phrases = Phrases()
    document_names: Phrases = Phrases()
    pointers: Phrases = Phrases()
    places: Phrases = Phrases()
    labels: Phrases = Phrases()
    boilerplate: Phrases = Phrases()
    persons: Phrases = Phrases()
    continuations: Phrases = Phrases()
    details: Phrases = Phrases()
    opinions: Phrases = Phrases()
    changes: Phrases = Phrases()
    asking: Phrases = Phrases()
    verbs: Phrases = Phrases()
    relatives: Phrases = Phrases()
    orders: Phrases = Phrases()
    articles: Phrases = Phrases()
    pronouns: Phrases = Phrases()
    definers: Phrases = Phrases()
    participles: Phrases = Phrases()
    purposes: Phrases = Phrases()
    overviews: Phrases = Phrases()
    reasons: Phrases = Phrases()
    asides: Phrases = Phrases()
    aside_words: Phrases = Phrases()
    side_pages: Phrases = Phrases()
    reporting: Phrases = Phrases()
    days: Phrases = Phrases()
    definer_comes_last: bool = False
    front_pages: tuple[str, ...] = ()
    overview_title: str | None = None


@cache
def cues_of(language: str) -> Cues:
    if language not in FULL_DEPTH:
        return Cues()
    with open(os.path.join(DATA, f"{language}.toml"), "rb") as file:
        table = tomllib.load(file)
    table["front_pages"] = tuple(name.strip() for name in table["front_pages"].split(","))
    for name, default in Cues._field_defaults.items():
        if isinstance(default, Phrases):
            table[name] = Phrases(table.get(name, ""))
    return Cues(**table)


def folded(sentence: Sentence) -> list[str]:
    return [word.folded for word in sentence.words]
