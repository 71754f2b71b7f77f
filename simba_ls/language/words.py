"""Text to words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import chain
from operator import iadd

from simba_ls.language.languages import get_language
from simba_ls.model import OPAQUE, Block, Inline, Sentence, Word, WordKind

Span = tuple[int, int]
MASK = "Ẋ"  # a capital that no living language writes

# `\w` leaves out combining accents and the vowel signs of Hebrew, Arabic and Indic scripts.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0670\u0900-\u0963\u0981-\u0df3\u0e31-\u0e4e"
_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufeff"
_PUNCTUATION = (
    r"""\x00-\x1f.,;:!?()\[\]"'`*/\-¡¿«»·،؛؟।॥‐-‧\u202a-\u202e‹›、-〃〈-】！（），：；？\ufe0f"""
)
# Chinese and Japanese have no spaces, so each of their signs falls through to be a word alone.
_RUN = rf"(?>(?:[^\W\u3040-\u30ff\u3400-\u9fff]++[{_MARKS}]*)+)"
_TOKEN = re.compile(
    rf"""https?://[^\s<>"]*[\w/]
    | (?:(?<![^\s(=<>])[-−.](?=\d))? {_RUN}
      (?:(?:[-‐‑'’.]|[{_INVISIBLE}]+|(?<=\d)[,:](?=\d)) {_RUN})*
    | [^\s{_PUNCTUATION}{_INVISIBLE}]""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"[-.]?\d+(?:[.,:]\d+)*")
_IDENTIFIER = re.compile(r"[\d_.]|[a-z][A-Z]")
_OPTION = re.compile(r"(?<!\S)-[a-z]*[A-Z][A-Za-z]?(?!\S)")
_MILLI_UNITS = ("mW", "mV", "mA", "mJ", "mN", "mHz", "mPa", "mWh")
_NAME_SUFFIX = re.compile(r"(?<=[^\W\d])['’]\w+$")
_MOST_SPELLINGS = 300_000  # a server that runs for weeks must not keep every half-typed word
_LONGEST_KEPT = 200


class _Lexicon(dict[str, tuple[Word, ...]]):
    """The words in a piece of text between spaces. Code is looked up with a space in front.

    Looking pieces up is several times faster than matching every word of a text.
    """

    def __init__(self, code: str) -> None:
        self._language = get_language(code)

    def __missing__(self, piece: str) -> tuple[Word, ...]:
        if piece[0] == " ":
            words: tuple[Word, ...] = (self._code(piece[1:]),)
        elif (piece.isascii() and piece.isalpha()) or (tokens := _TOKEN.findall(piece)) == [piece]:
            words = (self._prose(piece),)
        else:
            words = tuple(chain.from_iterable(map(self.__getitem__, tokens)))
        if len(self) >= _MOST_SPELLINGS:
            self.clear()
        if len(piece) <= _LONGEST_KEPT:
            self[piece] = words
        return words

    def _code(self, text: str) -> Word:
        # Folded as if it were prose, so that a copy without the markup is still exact.
        folded = " ".join(map(self._language.fold, _TOKEN.findall(text))) or text
        # Except for options, where the case is the meaning: `ls -r` is not `ls -R`.
        return Word(text, " ".join([folded, *_OPTION.findall(text)]), text, WordKind.IDENTIFIER)

    def _prose(self, text: str) -> Word:
        folded = self._language.fold(text)
        # One string in memory, where they are equal. And a milliwatt is not a megawatt.
        if folded == text or text in _MILLI_UNITS:
            folded = text
        if folded in self._language.stop_words:
            return Word(text, folded, folded, WordKind.STOP)
        if _NUMBER.fullmatch(folded):
            return Word(text, folded, folded, WordKind.NUMBER)
        if _IDENTIFIER.search(text):
            return Word(text, folded, _NAME_SUFFIX.sub("", text), WordKind.IDENTIFIER)
        if not text[0].isalpha():
            return Word(text, folded, folded, WordKind.SYMBOL)
        return Word(text, folded, self._language.stem(folded), WordKind.CONTENT)


_lexicon = cache(_Lexicon)


def opaque_spans(block: Block) -> list[Span]:
    """Where the block's code and maths are, without overlaps."""
    return _opaque(block.text, block.inlines)


def opaque_between(block: Block, start: int, end: int) -> list[Span]:
    """The opaque spans that begin in a slice of the block."""
    return _opaque(block.text, block.inlines_in(start, end))


def _opaque(text: str, inlines: Sequence[Inline]) -> list[Span]:
    spans: list[Span] = []
    done = 0
    for kind, start, end, _, _ in inlines:
        if kind in OPAQUE and done <= start < end and not text[start:end].isspace():
            spans.append((start, end))
            done = end
    return spans


def read_words(
    text: str, language: str, span: Span | None = None, opaque: Sequence[Span] = ()
) -> tuple[Word, ...]:
    """The words of `text`, or of one span of it. Each opaque span inside it is one word."""
    start, end = span or (0, len(text))
    pieces: list[str] = []
    for code_start, code_end in opaque:
        pieces += text[start:code_start].split()
        pieces.append(" " + " ".join(text[code_start:code_end].split()))
        start = code_end
    pieces += text[start:end].split()
    return tuple(reduce(iadd, map(_lexicon(language).__getitem__, pieces), []))


def word_spans(sentence: Sentence) -> Iterator[Span]:
    """Where each of `sentence.words` is in `sentence.block.text`."""
    text, start, end = sentence.block.text, sentence.text_start, sentence.text_end
    for code_start, code_end in [*opaque_between(sentence.block, start, end), (end, end)]:
        for match in _TOKEN.finditer(text[start:code_start]):
            yield start + match.start(), start + match.end()
        if code_start < code_end:
            yield code_start, code_end
        start = code_end


def mask(text: str, opaque: Sequence[Span], start: int = 0, end: int | None = None) -> str:
    """A slice of `text` in which each opaque span is one made-up name of the same length."""
    pieces = []
    for code_start, code_end in opaque:
        pieces += [text[start:code_start], MASK.ljust(code_end - code_start, "x")]
        start = code_end
    return "".join(pieces) + text[start:end]


def masked_text(sentence: Sentence) -> str:
    """The sentence's slice of its block, masked."""
    block, start, end = sentence.block, sentence.text_start, sentence.text_end
    return mask(block.text, opaque_between(block, start, end), start, end)
