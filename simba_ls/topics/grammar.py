"""What tells a language's nouns from its other words, and their forms from each other.

The facts are in data/, one file for each language; data/README.md explains the keys.
"""

import os
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Any

from simba_ls.model import Word, WordKind

_DATA = os.path.join(os.path.dirname(__file__), "data")
_NAME = re.compile(r"[^\W\d_][^\W_]*(?:['’]\w+)?")
_NAME_SIGN = re.compile(r"[a-z][A-Z]|^[A-Z]{2}.*\d")
_SHORTEST_BASE = 3
LONGEST_WORD = 40


def _weights(table: Mapping[str, str]) -> dict[str, float]:
    return {word: float(weight) for weight, words in table.items() for word in words.split()}


class Grammar:
    def __init__(self, data: Mapping[str, Any]) -> None:
        def words(key: str) -> frozenset[str]:
            return frozenset(data.get(key, "").split())

        self.head_first: bool = data.get("head_first", False)
        self.capitalises_nouns: bool = data.get("capitalises_nouns", False)
        self.links = words("links")
        self.common = words("common")
        self.root_signs = words("root_signs")
        self.articles = words("articles")
        self.defining = words("defining")
        self.before = _weights(data["before"])
        self.after = _weights(data["after"])
        self._endings = _weights(data.get("endings", {}))
        self._uninflected = words("uninflected")
        self._elision = re.compile(data.get("elision", "$^"))
        self._verb_form = re.compile(data.get("verb_form", "$^"))
        self._softened: dict[str, str] = data.get("softened", {})
        self._vowels: str = data.get("vowels", "")
        self._inflections = _inflections(data.get("inflections", ()))
        self._classes = {
            word: name for name in ("vague", "adjective", "filler", "verb") for word in words(name)
        }
        self._conjugations = _inflections(data.get("conjugations", ()))

    def bare(self, text: str) -> str:
        """A word without what an apostrophe joins to it."""
        return re.sub(r"['’](?:[^\W\dA-Z]*)$", "", self._elision.sub("", text))

    def bases(self, form: str) -> list[str]:
        """What a folded, bare noun may be an inflection of, the shortest first; and itself."""
        if form in self._uninflected or form in self._classes:
            return [form]
        bases = self._undo(form, self._inflections)
        return [base for base in bases if base in self._uninflected][-1:] or [*bases, form]

    def _undo(self, form: str, table: Mapping[str, list[tuple[str, str]]]) -> list[str]:
        bases = []
        for cut in range(1, len(form)):
            for preceding, restored in table.get(form[cut:], ()):
                fits = not preceding or (form[cut - 1] in self._vowels) == (preceding == "V")
                if fits and cut + len(restored) >= _SHORTEST_BASE:
                    bases.append(form[:cut] + restored)
                    if form[cut] in self._vowels and form[cut - 1] in self._softened:
                        bases.append(form[: cut - 1] + self._softened[form[cut - 1]])
        return bases

    def word_class(self, form: str) -> str:
        """The list that a folded, bare word is in: verb, filler, adjective, vague; or "word"."""
        if self.is_conjugated(form):
            return "verb"
        for base in (form, *self.bases(form)):
            if base in self._classes:
                return self._classes[base]
        conjugates = self._undo(form, self._conjugations)
        if "verb" in map(self._classes.get, conjugates):
            return "verb"
        return "word"

    def is_conjugated(self, form: str) -> bool:
        """Whether its ending alone shows a folded word to be a verb."""
        return bool(self._verb_form.search(form)) and form not in self._uninflected

    def ending_weight(self, form: str) -> float:
        """How much the longest known ending of a folded word speaks for a noun."""
        endings = (form[cut:] for cut in range(2 if len(form) > 4 else 3, len(form)))
        return next((self._endings[ending] for ending in endings if ending in self._endings), 0.0)


def _inflections(rules: Any) -> dict[str, list[tuple[str, str]]]:
    """For each ending: the kind of letter that it follows, and what takes its place."""
    table: dict[str, list[tuple[str, str]]] = {}
    for rule in rules:
        for parts in product(*(slot.split() for slot in rule["ending"])):
            ending = "".join(parts).replace("-", "")
            undoing = rule.get("after", ""), rule.get("base", "")
            if ending and undoing not in table.setdefault(ending, []):
                table[ending].append(undoing)
    return table


@cache
def get_grammar(language: str) -> Grammar:
    name = f"{language}.toml" if f"{language}.toml" in os.listdir(_DATA) else "other.toml"
    with open(os.path.join(_DATA, name), "rb") as file:
        return Grammar(tomllib.load(file))


def keyword_form(word: Word, language: str) -> str | None:
    """The folded, bare form of a word or a name (GitHub, IPv6); None for code and the like."""
    is_name = (
        word.kind is WordKind.IDENTIFIER
        and _NAME.fullmatch(word.text)
        and _NAME_SIGN.search(word.text)
    )
    if not (word.kind is WordKind.CONTENT or is_name) or len(word.text) > LONGEST_WORD:
        return None
    form = get_grammar(language).bare(word.folded) if "'" in word.folded else word.folded
    return form if len(form) > 1 else None
