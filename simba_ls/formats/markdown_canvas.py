"""An ASCII copy of a Markdown source, and edits to it that move no offset."""

import re
from enum import Enum, auto
from typing import NamedTuple

from simba_ls.formats.scanning import Finder, with_line_feeds


class Action(Enum):
    OMIT = auto()
    BREAK = auto()  # ends the block
    DISPLAY = auto()  # code or a formula: ends the block, which leads in to it
    CODE = auto()
    MATH = auto()
    TAG = auto()
    FOOTNOTE = auto()


class Mark(NamedTuple):
    action: Action
    end: int
    margin: int = 0  # the width of the delimiter on either side
    tag: str = ""  # in lower case, after a slash if it closes


COVER, FILLER = "\x01", "\x02"  # a mark's first character, and the others
RULE = "___"  # stands for a code fence: like one, it interrupts a paragraph and ends on its line

_FOREIGN_MARKS = re.compile(r"[^\x00-\x7f\w]")
_LETTERS_BACK = bytes.maketrans(b"?\x01", b"z?")
_LINE_PREFIX = re.compile(r"[ \t>]*+")
REST_OF_LINE = re.compile(r"[ \t]*+(?:\{[#:][^{}\n]*+\}[ \t]*+)?(?=\n|\Z)")


def _in_ascii(text: str) -> str:
    """`text` with a stand-in of the same class for each other character."""
    text = text.replace(COVER, " ").replace(FILLER, " ").replace("\0", " ")
    if text.isascii():
        return text
    text = _FOREIGN_MARKS.sub(",", text).replace("?", COVER)
    return text.encode("ascii", "replace").translate(_LETTERS_BACK).decode()


class Canvas:
    def __init__(self, source: str) -> None:
        self.marks: dict[int, Mark] = {}
        if "\r" in source:
            source = with_line_feeds(source.replace("\\\r\n", "  \n"))
        self._text = _in_ascii(source)
        self._finder = Finder(self._text)
        self._pieces: list[str] = []
        self._done = 0

    def line_end(self, start: int) -> int:
        return self._finder.find("\n", start)

    def _edited(self) -> str:
        return "".join(self._pieces) + self._text[self._done :]

    # The edits. Each returns the offset at which scanning goes on.

    def _put(self, start: int, replacement: str) -> int:
        self._pieces += (self._text[self._done : start], replacement)
        self._done = start + len(replacement)
        return self._done

    def _blank(self, start: int, end: int) -> int:
        return self._put(start, " " * (end - start))

    def _cover(self, action: Action, start: int, end: int, margin: int = 0, tag: str = "") -> int:
        self.marks[start] = Mark(action, end, margin, tag)
        return self._put(start, COVER + FILLER * (end - start - 1))

    def _rule_out(self, start: int, end: int) -> int:
        self.marks[start] = Mark(Action.DISPLAY, end)
        return self._put(start, RULE.ljust(end - start))

    def _remove(self, start: int, end: int) -> int:
        if self._stands_alone(start, end):
            return self._blank(start, end)
        return self._cover(Action.OMIT, start, end)

    def _line_prefix(self, start: int) -> str | None:
        """The indentation and quote marks before `start`, if nothing else is on the line."""
        before = self._text[max(0, start - 80) : start].rpartition("\n")[2]
        return before if _LINE_PREFIX.fullmatch(before) else None

    def _stands_alone(self, start: int, end: int) -> bool:
        return bool(REST_OF_LINE.match(self._text, end)) and self._line_prefix(start) is not None
