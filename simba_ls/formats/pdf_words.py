"""Repairs the words that typesetting broke, and tells words from what only looks like them."""

import re
import unicodedata
from itertools import pairwise

from simba_ls.formats.pdf_lines import HYPHEN

Compounds = set[tuple[str, str]]

_LIGATURE = re.compile("[\ufb00-\ufb06]")
# TeX's older fonts draw an accent and its letter as two characters. A cedilla may come second.
_ACCENTS = dict(zip("´ˆ˜¨˘˙¸", "\u0301\u0302\u0303\u0308\u0306\u0307\u0327", strict=True))
_ACCENTED = re.compile(r"(¸)([cCsS])|([cCsS])(¸)|([´ˆ˜¨]) ?([aeiounAEIOUNı])|(˘)([gG])|(˙)(I)")
_COMPOUND = re.compile(r"\b\w++(?:-\w++)++")
_BROKEN_ADDRESS = re.compile(r"(?:://|www\.)\S*[:=_]$|https?:(?://)?$| /$")
_ADDRESS_PAUSE = re.compile(r"(?:://|www\.)\S*[./]$")
_LAST_WORD = re.compile(r"\w*$")
_FIRST_WORD = re.compile(r"\w*")
# A word of running text: three letters (East Asian words are shorter), and no sign inside.
_WORD = re.compile(r"(?<![^\s(“\"‘'])[^\W\d_]{3,}+(?![\w(\[/]|[:.]\w)|[\u3040-\ud7ff]")
_PHRASE = re.compile(r"(?<!\S)(?:[^\W\d_]{2,}+,? ){3}[^\W\d_]{2}")
_ADDRESS = re.compile(r"(?:https?|ftp)://\S*+")
_PROMPTS = ("> ", ">>> ", "$ ", "# ", "// ")
_OPERATOR = re.compile(r"[=+−×·∗≤≥∑∫{}]|\);")


def compounds_of(text: str) -> Compounds:
    """The pairs of words that the text itself joins with a hyphen."""
    return {pair for word in _COMPOUND.findall(text.lower()) for pair in pairwise(word.split("-"))}


def _composed(match: re.Match[str]) -> str:
    accent, letter = sorted(filter(None, match.groups()), key=lambda part: part not in _ACCENTS)
    return unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])


def mended(text: str, below: str, compounds: Compounds) -> str:
    """A line with what joins it to the next. A hyphen stays if it belongs to the word."""
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = _ACCENTED.sub(_composed, text)
    ending = text[-99:]
    if _BROKEN_ADDRESS.search(ending) or (
        _ADDRESS_PAUSE.search(ending) and "/" in below.partition(" ")[0]
    ):
        return text
    if not below or text[-1] not in (HYPHEN, "-", "‐", "\xad") or text[-2:-1].isspace():
        return text.replace(HYPHEN, "-") + " "
    head, tail = _LAST_WORD.search(ending[:-1]), _FIRST_WORD.match(below)
    assert head and tail
    keeps = (
        (head[0].lower(), tail[0].lower()) in compounds
        or not head[0].isalpha()
        or ending[: head.start()].endswith("-")  # typesetters break a compound only at its hyphens
        or not (tail[0].islower() or (head[0] + tail[0]).isupper())
    )
    return text[:-1] + "-" * (keeps and text[-2:-1] != "/")


def is_debris(text: str, may_be_short: bool) -> bool:
    """Whether this is what is left of a formula, a listing or a chart: it has few words."""
    text = _ADDRESS.sub("address", text)
    if _PHRASE.search(text) and not text.startswith(_PROMPTS):
        return False
    words = _WORD.findall(text)
    share = sum(map(len, words)) / len(text)
    has_operator = bool(_OPERATOR.search(text))
    if text[-1] in ".!?:" and share > 0.25:
        return False
    if may_be_short and not has_operator:
        return not words
    return len(words) < 2 or share < (0.55 if has_operator else 0.25)
