"""What is known about each language: how to fold its letters, its stems and its stop words."""

import os
import tomllib
import unicodedata
from functools import cache
from typing import Any

from simba_ls.language.stemming import Stem, stemmer_for
from simba_ls.model import SimbaError

FULL_DEPTH = ("en", "pt", "tr")
_DATA = os.path.join(os.path.dirname(__file__), "data")
_PLAIN = str.maketrans(
    {"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "−": "-", "İ": "i"}
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĳĲ"}
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")  # soft hyphens and other invisible marks
)


@cache
def read_data(name: str) -> dict[str, Any]:
    with open(os.path.join(_DATA, f"{name}.toml"), "rb") as file:
        return tomllib.load(file)


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        # With stop words and stems, sentences can be compared by more than their spelling.
        self.analysable = code in analysable_languages()
        self.data: dict[str, Any] = {}
        self.stop_words: frozenset[str] = frozenset()
        if code in FULL_DEPTH:
            self.data = read_data(code)
            self.stop_words = frozenset(self.data["stop_words"].split())
        elif self.analysable:
            from stop_words import get_stop_words

            self.data = read_data("others")[code]
            listed = get_stop_words(self.data.get("stop_list", code))
            self.stop_words = frozenset(map(self.fold, listed))
        self.stem: Stem = str
        if self.analysable:
            self.stem = stemmer_for(self.data.get("stemmer", code), self.data.get("elides", False))

    def fold(self, text: str) -> str:
        """Lower case by this language's rules, accents composed, and typography made plain."""
        if not text.isascii():
            # An i with a second dot is what most software makes of İ in lower case.
            text = unicodedata.normalize("NFC", text).translate(_PLAIN).replace("i\u0307", "i")
        return (text.replace("I", "ı") if self.code in ("tr", "az") else text).lower()

    @property
    def notice(self) -> str | None:
        if self.analysable:
            return None
        return (
            f"its language ({self.code}) has no stop words and stems here, so only exact repeats "
            "are found, and summaries and topics are rough"
        )


def analysable_languages() -> list[str]:
    return [*FULL_DEPTH, *read_data("codes")["analysable"].split()]


def check_language(code: str) -> None:
    """Refuse a language code from the user that names no language."""
    if code not in analysable_languages() and code not in read_data("codes")["others"].split():
        known = ", ".join(analysable_languages())
        raise SimbaError(f"unknown language {code!r}; use a two-letter code such as {known}")


@cache
def get_language(code: str) -> Language:
    return Language(code)
