"""Text to words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from simba_ls.language.languages import get_language
from simba_ls.model import OPAQUE, Block, Sentence, Word, WordKind

Span = tuple[int, int]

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
    spans: list[Span] = []
    for inline in block.inlines:
        if inline.kind in OPAQUE and (not spans or spans[-1][1] <= inline.text_start):
            spans.append((inline.text_start, inline.text_end))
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


def word_spans(sentence: Sentence) -> Iterator[Span]:
    """Where each of `sentence.words` is in `sentence.block.text`."""
    text, start, end = sentence.block.text, sentence.text_start, sentence.text_end
    for code_start, code_end in opaque_spans(sentence.block):
        if start <= code_start and code_end <= end:
            yield from (match.span() for match in _TOKEN.finditer(text, start, code_start))
            yield code_start, code_end
            start = code_end
    yield from (match.span() for match in _TOKEN.finditer(text, start, end))
