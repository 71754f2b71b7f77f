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

# Snowball's Turkish takes "vana" to "va" but "vanalar" to "vana". Without a dictionary nobody can
# tell a root's end from a suffix, so whatever looks like one goes, from the bare root as well.
_VOWEL, _HIGH, _VOICELESS = "[aeıioöuü]", "[ıiuü]", "[çfhkpsşt]"
_D = f"(?:(?<!{_VOICELESS})d|(?<={_VOICELESS})t)"
_TURKISH_NOUN = re.compile(
    rf"""(?: l[ae]r )?                                                              # plural
    (?: (?: (?<={_VOWEL})s{_HIGH} | (?<!{_VOWEL}){_HIGH} ) (?: n(?:{_HIGH}n?|[ae]|d[ae]n?) )?  # its
      | (?: {_HIGH}?[mn]{_HIGH}z | (?<=l[ae]r)[ıi]m )?                              # our, your, my
        (?: (?<={_VOWEL})(?:y{_HIGH}|y[ae]|n{_HIGH}n) | (?<!{_VOWEL})(?:{_HIGH}n?|[ae])
          | {_D}[ae]n? | (?<!{_VOWEL})(?<!^...)l[ae] )? )                           # cases
    (?: (?<={_VOWEL})yl[ae] | (?<=[dt][ae])ki(?:l[ae]r)? )? (?: {_D}{_HIGH}r )? $""",
    re.VERBOSE,
)
# The negative -ma- comes before these, so it stays in the stem.
_TURKISH_VERB = re.compile(
    rf"""(?: y?[ae]bil )?
    (?: (?: {_HIGH}yor | m{_HIGH}ş | y?[ae]c[ae]k | m[ae]kt[ae] | m[ae]l[ıi] | (?<=bil)ir )
        (?: l[ae]r | y?{_HIGH}[mz] | s{_HIGH}n(?:{_HIGH}z)? | y?{_D}{_HIGH}r? )?
      | m[ae]k | y?[ae]r[ae]k | (?:(?<=[lnr])|(?<=m[ae]))(?<!^...)d{_HIGH} ) $""",
    re.VERBOSE,
)
_TURKISH_VOICED = str.maketrans("bcdğ", "pçtk")
_TURKISH_CIRCUMFLEX = str.maketrans("âîû", "aiu")
_SHORTEST_TURKISH_ROOT = 3


def stemmer_for(code: str, elides: bool = False) -> Stem:
    stem: Stem = _turkish
    if code != "tr":
        prepare = (
            _portuguese if code == "pt" else partial(_ELIDED_ARTICLE.sub, "") if elides else str
        )
        stem = partial(_snowball, Stemmer.Stemmer(code, 0), prepare)
    return lambda word: (len(word) <= _LONGEST_WORD and stem(word)) or word


def _snowball(stemmer: "Stemmer.Stemmer", prepare: Stem, word: str) -> str:
    with _lock:
        return str(stemmer.stemWord(prepare(word)))


def _portuguese(word: str) -> str:
    word = _PORTUGUESE_PRONOUN.sub("", word)
    return _PORTUGUESE_PLURAL.sub(lambda match: _PORTUGUESE_PLURALS[match[0]], word)


def _turkish(word: str) -> str:
    # A name's suffixes follow an apostrophe.
    word = word.partition("'")[0].translate(_TURKISH_CIRCUMFLEX)
    if verb := _TURKISH_VERB.search(word, _SHORTEST_TURKISH_ROOT):
        word = re.sub(r"(?<=\w{3})[aeıiuü]$", "", word[: verb.start()])  # as -iyor drops it
    else:
        word = re.sub(r"(?<=^\w\w)l[ae]r.*", "", word)  # the plural of a root of two letters
        for _ in range(2):  # the second time for a root that ends like a suffix
            if noun := _TURKISH_NOUN.search(word, _SHORTEST_TURKISH_ROOT):
                word = word[: noun.start()]
    return word[:-1] + word[-1:].translate(_TURKISH_VOICED)  # kitabı, kitap
