"""Code point offsets, to and from LSP positions in the encoding that the editor chose."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from lsprotocol import types

from simba_ls.model import line_starts

_STRIDE = 1024
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Lines:
    def __init__(self, text: str, encoding: str, starts: Sequence[int] | None = None) -> None:
        self._text = text
        self._starts = starts or line_starts(text)
        self._codec, self._unit = _CODECS[encoding]

    def position(self, offset: int) -> types.Position:
        offset = min(offset, len(self._text))
        line = bisect_right(self._starts, offset) - 1
        return types.Position(line, self._between(self._starts[line], offset))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._starts):
            return len(self._text)
        start = self._starts[position.line]
        end = self._starts[position.line + 1] if position.line + 1 < len(self._starts) else None
        line = self._text[start:end].rstrip("\r\n")[: position.character]
        if line.isascii():
            return start + len(line)
        fitting = bisect_right(
            range(len(line) + 1), position.character, key=lambda n: self._between(start, start + n)
        )
        return start + fitting - 1

    def span(self, range: types.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(range.start), self.offset(range.end)))
        return start, end

    def _between(self, start: int, end: int) -> int:
        """How many units lie between two offsets. It takes no longer on a very long line."""
        if end - start < 2 * _STRIDE:
            return self._length(self._text[start:end])
        first, last = start // _STRIDE + 1, end // _STRIDE
        edges = self._text[start : first * _STRIDE] + self._text[last * _STRIDE : end]
        return self._length(edges) + self._milestones[last] - self._milestones[first]

    @cached_property
    def _milestones(self) -> list[int]:
        pieces = (self._text[at : at + _STRIDE] for at in range(0, len(self._text), _STRIDE))
        return [0, *accumulate(map(self._length, pieces))]

    def _length(self, text: str) -> int:
        if text.isascii():
            return len(text)
        return len(text.encode(self._codec, "surrogatepass")) // self._unit
