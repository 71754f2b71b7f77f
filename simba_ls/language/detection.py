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
# The signs that a word can give, beside the three codes and their spellings.
_OTHER, _LETTERS, _ACCENT = "other", "other letters", "accent"
_FOREIGN_WORD = frozenset([_OTHER, _LETTERS])
_WINDOWS, _WINDOW = 12, 100  # spread over the text, so that a foreign abstract is outvoted
_FEW_WORDS = 7
_WORD = re.compile(rf"\W*([^\W\d_{MASK}]+(?:['’-][^\W\d_]+)*)\W*")
_OTHER_SCRIPT = re.compile(r"[^\W\x00-\u058f\u1e00-\u2bff]")
# Head starts in py3langid's log scores, so that a few odd words are not taken for a rare language.
_FULL_DEPTH_LEAD, _ANALYSABLE_LEAD = 6, 4
_CLEAR_LEAD = 4


def detect_language(blocks: Sequence[Block]) -> str:
    """The code of the language. It depends on the words alone, not on their case or wrapping."""
    sample = _sample([block for block in blocks if block.kind is not BlockKind.COMMENT])
    pieces = unicodedata.normalize("NFC", sample).split()
    if sample.isascii() and len(set(pieces)) < 2:
        return _DEFAULT  # "TODO" is also a Portuguese word
    tally = _Tally(map(_signs, pieces))
    words = len(pieces) - tally.pop(None, 0)
    own = {
        code: tally.having(code, lacking=_OTHER) + tally.having(f"{code} spelling") / 2
        for code in FULL_DEPTH
    }
    best = max(FULL_DEPTH, key=lambda code: own[code] + tally.having(code) / 4)
    against = tally.having(_OTHER, lacking=best) + tally.having(*FULL_DEPTH, lacking=best) / 4
    against -= tally.having(_LETTERS) / 2  # letters mark every word, and stop words one in two
    if own[best] > min(2 * against, against + 3) and own[best] >= max(1, words / 12):
        return best
    if words < _FEW_WORDS * (1 + tally.having(best)) and not against and not tally.having(_ACCENT):
        return best  # a title: the model would have nothing to go on either
    guess, is_clear = _ask_model(" ".join(piece for piece in pieces if _signs(piece) is not None))
    # The model finds some language in anything, a list of names included.
    is_borne_out = guess in FULL_DEPTH or tally.having(_OTHER) >= words / 10
    return guess if is_clear or is_borne_out else best


class _Tally(Counter[frozenset[str] | None]):
    """How many words gave each set of signs."""

    def having(self, *signs: str, lacking: str = "") -> int:
        return sum(
            count
            for found, count in self.items()
            if found and lacking not in found and not found.isdisjoint(signs)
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
        # Chinese and Japanese have whole sentences between spaces.
        return _FOREIGN_WORD if _OTHER_SCRIPT.search(piece) else None
    word = get_language(_DEFAULT).fold(match[1])
    if len(word) == 1 and "α" <= word <= "ω":
        return None  # a variable
    rival_words, rival_letters = _rivals()
    if rival_letters.search(word):
        return _FOREIGN_WORD
    signs = {code for code in FULL_DEPTH if word in get_language(code).stop_words}
    if word in rival_words:
        signs.add(_OTHER)
    if not signs:
        spelt = [
            code for code in FULL_DEPTH if re.search(get_language(code).data["spelling"], word)
        ]
        signs = {f"{code} spelling" for code in spelt} or (set() if word.isascii() else {_ACCENT})
    return frozenset(signs)


def _ask_model(text: str) -> tuple[str, bool]:
    """The likeliest language, and whether the next is far behind."""
    from py3langid import rank

    leads = dict.fromkeys(analysable_languages(), _ANALYSABLE_LEAD)
    leads |= dict.fromkeys(FULL_DEPTH, _FULL_DEPTH_LEAD)
    scores = [
        (score + leads.get(code, 0), code)
        for code, score in rank(get_language(_DEFAULT).fold(text))
        if len(code) == 2  # the others are dialects, and "no language"
    ]
    (first, code), (second, _) = sorted(scores, reverse=True)[:2]
    return code, first - second >= _CLEAR_LEAD * len(text) ** 0.5
