"""A folded word to the stem that its inflections share. A stem is a key, never shown to anyone."""

import re
import threading
from collections.abc import Callable
from functools import partial

import Stemmer

Stem = Callable[[str], str]

_LONGEST_WORD = 60
_lock = threading.Lock()  # a PyStemmer object must not be used by two threads at once

# Snowball gives "função" and "funções" different stems, so plurals are undone first.
_PORTUGUESE_PLURALS = {"ões": "ão", "ães": "ão", "ais": "al", "éis": "el", "veis": "vel"}
_PORTUGUESE_PLURALS |= {"óis": "ol", "uis": "ul", "ns": "m", "eses": "ês"}
_PORTUGUESE_PLURAL = re.compile(
    r"(?:(?<=\w\w)(?:ões|ães|ais|éis|óis|uis|ns|veis)|(?<=^[pc])ães|(?:(?<=^m)|(?<=\w[lnucd]))eses)$"
)
_PORTUGUESE_PRONOUN = re.compile(r"-(?:se|me|te|nos|lhes?|[ln]?[oa]s?)$")
_ELIDED_ARTICLE = re.compile(r"^\w{1,6}'(?=\w\w)")


def stemmer_for(code: str, elides: bool = False) -> Stem:
    stem: Stem
    if code == "tr":
        from simba_ls.language import turkish  # its patterns take 3 ms to compile

        stem = turkish.stem
    elif code == "pt":
        stem = partial(_snowball, Stemmer.Stemmer(code, 0), _portuguese)
    else:
        prepare: Stem = partial(_ELIDED_ARTICLE.sub, "") if elides else str
        stem = partial(_snowball, Stemmer.Stemmer(code, 0), prepare)
    return lambda word: (len(word) <= _LONGEST_WORD and stem(word)) or word


def _snowball(stemmer: "Stemmer.Stemmer", prepare: Stem, word: str) -> str:
    with _lock:
        return str(stemmer.stemWord(prepare(word)))


def _portuguese(word: str) -> str:
    word = _PORTUGUESE_PRONOUN.sub("", word)
    return _PORTUGUESE_PLURAL.sub(lambda match: _PORTUGUESE_PLURALS[match[0]], word)
