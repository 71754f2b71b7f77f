"""Which language a document is written in.

English, Portuguese and Turkish are told by their stop words and spelling, in a fraction of a
millisecond. What that leaves open goes to py3langid, which takes 0.4 s to load.
"""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate

from simba_ls.language.languages import FULL_DEPTH, analysable_languages, get_language, read_data
from simba_ls.language.words import MASK, mask, opaque_between
from simba_ls.model import Block, BlockKind

_DEFAULT = "en"
_OTHER = "other"
_WINDOWS, _WINDOW = 16, 150  # spread over the text, so that a foreign abstract is outvoted
_FEW_WORDS = 8
_WORD = re.compile(rf"\W*([^\W\d_{MASK}]+(?:['’-][^\W\d_]+)*)\W*")
# Head starts in py3langid's log scores, so that a few odd words are not taken for a rare language.
_FULL_DEPTH_LEAD, _ANALYSABLE_LEAD = 6, 4


def detect_language(blocks: Sequence[Block]) -> str:
    """The code of the language. It depends on the words alone, not on their case or wrapping."""
    sample = _sample([block for block in blocks if block.kind is not BlockKind.COMMENT])
    pieces = unicodedata.normalize("NFC", sample).split()
    signs = Counter(map(_signs, pieces))
    words = len(pieces) - signs.pop(None, 0)
    return _by_signs(signs, words) or _by_model(
        " ".join(p for p in pieces if _signs(p) is not None)
    )


def _sample(blocks: Sequence[Block]) -> str:
    ends = list(accumulate(len(block.text) for block in blocks))
    if not ends or ends[-1] <= _WINDOWS * _WINDOW:
        return " ".join(_prose(block, 0, len(block.text)) for block in blocks)
    windows = []
    for window in range(_WINDOWS):
        offset = ends[-1] * window // _WINDOWS
        number = bisect_right(ends, offset)
        start = max(0, len(blocks[number].text) - max(ends[number] - offset, _WINDOW))
        start = blocks[number].text.rfind(" ", max(0, start - 30), start) + 1 or start
        windows.append(_prose(blocks[number], start, start + _WINDOW))
    return " ".join(windows)


def _prose(block: Block, start: int, end: int) -> str:
    opaque = opaque_between(block, start, end) if block.inlines else ()
    return mask(block.text, opaque, start, end)[: end - start]


@cache
def _rivals() -> tuple[frozenset[str], re.Pattern[str]]:
    data = read_data("rivals")
    return frozenset(data["words"].split()), re.compile(data["letters"])


@lru_cache(50_000)
def _signs(piece: str) -> frozenset[str] | None:
    """The languages that a piece of text between spaces points to; None if it is not a word."""
    if not (match := _WORD.fullmatch(piece.replace("\u00ad", ""))):
        return None
    word = get_language(_DEFAULT).fold(match[1])
    rival_words, rival_letters = _rivals()
    if rival_letters.search(word):
        return frozenset([_OTHER])
    signs = {code for code in FULL_DEPTH if word in get_language(code).stop_words}
    if word in rival_words:
        signs.add(_OTHER)
    if not signs:
        spelt = [
            code for code in FULL_DEPTH if re.search(get_language(code).data["spelling"], word)
        ]
        signs = {f"{code} spelling" for code in spelt} or (set() if word.isascii() else {"accent"})
    return frozenset(signs)


def _by_signs(signs: Counter[frozenset[str] | None], words: int) -> str | None:
    def count(*present: str, absent: str = "") -> int:
        return sum(
            number
            for found, number in signs.items()
            if found and absent not in found and not found.isdisjoint(present)
        )

    own = {code: count(code, absent=_OTHER) + count(f"{code} spelling") / 2 for code in FULL_DEPTH}
    best = max(FULL_DEPTH, key=lambda code: own[code] + count(code) / 4)
    against = count(*FULL_DEPTH, _OTHER, absent=best)
    if own[best] > 3 * against and own[best] >= max(1, words / 12):
        return best
    # A title or a list of terms: with no sign of another language, the model has nothing to go on.
    if words < _FEW_WORDS and not count(_OTHER, "accent", absent=best) and not against:
        return best
    return None


def _by_model(text: str) -> str:
    from py3langid import rank

    leads = dict.fromkeys(analysable_languages(), _ANALYSABLE_LEAD)
    leads |= dict.fromkeys(FULL_DEPTH, _FULL_DEPTH_LEAD)
    scores = {
        code: score + leads.get(code, 0)
        for code, score in rank(get_language(_DEFAULT).fold(text))
        if len(code) == 2  # the others are dialects, and "no language"
    }
    return str(max(scores, key=scores.__getitem__))
