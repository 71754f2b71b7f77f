"""Text to words."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter

from simba_ls.language.languages import get_language
from simba_ls.model import OPAQUE, Block, Inline, Sentence, Word, WordKind

Span = tuple[int, int]
MASK = "Ẋ"  # a capital that no living language writes
_text_start = attrgetter("text_start")

_LETTERS = r"\w\u0300-\u036f"
_TOKEN = re.compile(
    rf"""https?://[^\s<>"]*[\w/]
    | (?:(?<![^\s(])[-−](?=\d))? [{_LETTERS}]+ (?:(?:[-'’.]|(?<=\d)[,:](?=\d)) [{_LETTERS}]+)*
    | [^\s.,;:!?…()"'“”„‘’«»\-‐‑–—`*/]""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"[-−]?\d+(?:[.,:]\d+)*")
_IDENTIFIER = re.compile(r"[\d_.]|[a-z][A-Z]")
_MOST_SPELLINGS = 500_000  # a server that runs for weeks must not keep every half-typed word


class _Lexicon(dict[str, Word]):
    """Analyses each spelling once. Code is looked up with a backtick in front."""

    def __init__(self, code: str) -> None:
        self._language = get_language(code)

    def __missing__(self, text: str) -> Word:
        if len(self) >= _MOST_SPELLINGS:
            self.clear()
        word = self[text] = self._code(text[1:]) if text[0] == "`" else self._prose(text)
        return word

    def _code(self, text: str) -> Word:
        # Folded as if it were prose, so that a copy without the markup is still exact.
        folded = " ".join(map(self._language.fold, _TOKEN.findall(text))) or text
        return Word(text, folded, text, WordKind.IDENTIFIER)

    def _prose(self, text: str) -> Word:
        folded = self._language.fold(text)
        if folded in self._language.stop_words:
            return Word(text, folded, folded, WordKind.STOP)
        if _NUMBER.fullmatch(text):
            return Word(text, folded, folded, WordKind.NUMBER)
        if _IDENTIFIER.search(text):
            return Word(text, folded, text, WordKind.IDENTIFIER)
        if not text[0].isalpha():
            return Word(text, folded, folded, WordKind.SYMBOL)
        return Word(text, folded, self._language.stem(folded), WordKind.CONTENT)


_lexicon = cache(_Lexicon)


def opaque_spans(block: Block) -> list[Span]:
    """Where the block's code and maths are, without overlaps."""
    return _opaque(block.inlines)


def _opaque(inlines: Sequence[Inline]) -> list[Span]:
    spans: list[Span] = []
    done = 0
    for kind, start, end, _, _ in inlines:
        if kind in OPAQUE and done <= start < end:
            spans.append((start, end))
            done = end
    return spans


def read_words(
    text: str, language: str, span: Span | None = None, opaque: Sequence[Span] = ()
) -> tuple[Word, ...]:
    """The words of `text`, or of one span of it. Each opaque span inside it is one word."""
    start, end = span or (0, len(text))
    tokens: list[str] = []
    for code_start, code_end in opaque:
        tokens += _TOKEN.findall(text, start, code_start)
        tokens.append("`" + " ".join(text[code_start:code_end].split()))
        start = code_end
    tokens += _TOKEN.findall(text, start, end)
    return tuple(map(_lexicon(language).__getitem__, tokens))


def _opaque_in(sentence: Sentence) -> list[Span]:
    inlines = sentence.block.inlines
    first = bisect_left(inlines, sentence.text_start, key=_text_start)
    last = bisect_left(inlines, sentence.text_end, key=_text_start)
    return [span for span in _opaque(inlines[first:last]) if span[1] <= sentence.text_end]


def word_spans(sentence: Sentence) -> Iterator[Span]:
    """Where each of `sentence.words` is in `sentence.block.text`."""
    text, start, end = sentence.block.text, sentence.text_start, sentence.text_end
    for code_start, code_end in _opaque_in(sentence):
        yield from (match.span() for match in _TOKEN.finditer(text, start, code_start))
        yield code_start, code_end
        start = code_end
    yield from (match.span() for match in _TOKEN.finditer(text, start, end))


def mask(text: str, opaque: Sequence[Span], start: int = 0, end: int | None = None) -> str:
    """A slice of `text` in which each opaque span is one made-up name of the same length."""
    pieces = []
    for code_start, code_end in opaque:
        pieces += [text[start:code_start], MASK.ljust(code_end - code_start, "x")]
        start = code_end
    return "".join(pieces) + text[start:end]


def masked_text(sentence: Sentence) -> str:
    """The sentence's slice of its block, masked."""
    return mask(sentence.block.text, _opaque_in(sentence), sentence.text_start, sentence.text_end)
