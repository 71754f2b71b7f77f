"""What is known about each language: how to fold its letters, its stems and its stop words."""

import os
import threading
import tomllib
import unicodedata
from functools import cache
from typing import Any

import Stemmer

FULL_DEPTH = ("en", "pt", "tr")
_DATA = os.path.join(os.path.dirname(__file__), "data")
_STEMMER_LOCK = threading.Lock()  # a PyStemmer object must not be used by two threads at once


@cache
def read_data(name: str) -> dict[str, Any]:
    with open(os.path.join(_DATA, f"{name}.toml"), "rb") as file:
        return tomllib.load(file)


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.analysable = code in FULL_DEPTH
        self.stop_words: frozenset[str] = frozenset()
        self._stemmer = None
        if code in FULL_DEPTH:
            self.stop_words = frozenset(read_data(code)["stop_words"].split())
            self._stemmer = Stemmer.Stemmer(code, 0)

    def fold(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text).replace("’", "'")
        if self.code == "tr":
            text = text.replace("I", "ı")
        return text.replace("İ", "i").lower()

    def stem(self, folded: str) -> str:
        if self.code == "tr":
            folded = folded.partition("'")[0]  # a name's suffixes follow an apostrophe
        with _STEMMER_LOCK:
            return (self._stemmer and self._stemmer.stemWord(folded)) or folded


@cache
def get_language(code: str) -> Language:
    return Language(code)
