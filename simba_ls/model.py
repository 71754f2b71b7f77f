"""The data that flows between the layers. Nothing here is changed once it is built.

Every offset counts code points, and every end is exclusive.
"""

import io
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple


class SimbaError(Exception):
    """A problem that the user can put right. The message is one line and names the cause."""


class Unreadable(SimbaError):
    """One file cannot be read. The message is the reason, without the path."""


Progress = Callable[[str, int, int], None]
"""Told (stage, done, total) often during long work. It cancels the work by raising."""


def no_progress(stage: str, done: int, total: int) -> None:
    """The `Progress` of a caller that neither watches nor cancels."""


class BlockKind(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    LIST_ITEM = "list item"
    TASK = "task"
    QUOTE = "quote"
    NOTE = "note"  # an admonition or a callout
    CELL = "cell"
    CAPTION = "caption"
    FOOTNOTE = "footnote"
    COMMENT = "comment"  # never prose; kept only when it may be addressed to us


class InlineKind(StrEnum):
    CODE = "code"
    MATH = "math"
    LINK = "link"
    STYLE = "style"


OPAQUE = (InlineKind.CODE, InlineKind.MATH)
"""The inline kinds whose whole text counts as one word and is never split into sentences."""


class Inline(NamedTuple):
    """An inline element: where its text is in the block, and where it is with its markup."""

    kind: InlineKind
    text_start: int
    text_end: int
    source_start: int  # from the block's start, so that a block moves without being rebuilt
    source_end: int


_text_start = attrgetter("text_start")


class Block(NamedTuple):
    """A paragraph-like piece of prose without its markup, and the way back to the source."""

    kind: BlockKind
    text: str  # on one line, though white space is not collapsed
    start: int
    end: int
    # The text is a series of runs. Each has its offset in `text` and, from `start`, its source
    # range. A run as long as its range maps character by character; any other (an entity, an
    # accent command) maps as a whole.
    run_offsets: tuple[int, ...]
    run_starts: tuple[int, ...]
    run_ends: tuple[int, ...]
    inlines: tuple[Inline, ...] = ()  # ordered by `text_start`
    level: int = 0  # of a heading, from 1
    leads_in: bool = False  # code, a list, a table or a formula comes next
    page: int | None = None  # PDF only, from 1
    paragraph: int | None = None  # DOCX only, from 1

    def source_range(self, text_start: int, text_end: int) -> tuple[int, int]:
        """Where a non-empty slice of `text` is in the source, with the markup that it encloses."""
        start, end = self.source_of(text_start)[0], self.source_of(text_end - 1)[1]
        for inline in self.inlines and self.inlines_in(text_start, text_end):
            if inline.text_end <= text_end:
                start, end = min(start, inline.source_start), max(end, inline.source_end)
        return self.start + start, self.start + end

    def inlines_in(self, text_start: int, text_end: int) -> tuple[Inline, ...]:
        """The inline elements that begin in a slice of `text`."""
        first = bisect_left(self.inlines, text_start, key=_text_start)
        return self.inlines[first : bisect_left(self.inlines, text_end, first, key=_text_start)]

    def source_of(self, offset: int) -> tuple[int, int]:
        """Where one character of `text` is in the source, counted from `start`."""
        run = bisect_right(self.run_offsets, offset) - 1
        first, start, end = self.run_offsets[run], self.run_starts[run], self.run_ends[run]
        last = self.run_offsets[run + 1] if run + 1 < len(self.run_offsets) else len(self.text)
        if last - first == end - start:
            return start + offset - first, start + offset - first + 1
        return start, end


class WordKind(StrEnum):
    CONTENT = "content"
    STOP = "stop"
    NUMBER = "number"  # written in digits
    IDENTIFIER = "identifier"  # inline code, maths, an address, `v2.1`, `snake_case`
    SYMBOL = "symbol"  # `%`, `+`, `$`; punctuation is not a word at all


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """One spelling of a word. Sentences share these, so compare the fields, not the objects."""

    text: str
    folded: str  # lower case by its language's rules, accents composed, quotes plain
    stem: str
    kind: WordKind


class Sentence(NamedTuple):
    """One sentence at one place. Hashing it is slow: key by `key`, or by (`path`, `number`)."""

    path: str
    number: int  # in its document, from 0
    block: Block
    text_start: int  # in `block.text`
    text_end: int
    words: tuple[Word, ...]  # never empty
    key: str  # the folded words: equal for exact copies, whatever the wrapping, case or markup
    language: str
    silenced: bool = False  # by a comment in the text; it concerns repeats only

    @property
    def raw_text(self) -> str:
        """As it stands in `block.text`, with its line breaks."""
        return self.block.text[self.text_start : self.text_end]

    @property
    def text(self) -> str:
        return " ".join(self.raw_text.split())

    @property
    def source_range(self) -> tuple[int, int]:
        return self.block.source_range(self.text_start, self.text_end)


def line_starts(text: str) -> list[int]:
    # Read so, lines end as in LSP, at LF, CRLF and CR. `str.splitlines` knows more line ends.
    starts = [0, *accumulate(map(len, io.StringIO(text, newline="")))]
    return starts if not text or text.endswith(("\n", "\r")) else starts[:-1]


@dataclass(frozen=True, eq=False)
class Document:
    path: str  # absolute with links resolved; or a name, for a text that is not a file
    source: str  # empty for a PDF or DOCX file, whose places have no lines
    format: str
    language: str
    sentences: tuple[Sentence, ...]  # headings included
    notice: str | None = None  # something that the user should know about how it was read

    @cached_property
    def line_starts(self) -> list[int]:
        return line_starts(self.source)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of a source offset, both from 0."""
        line = bisect_right(self.line_starts, offset) - 1
        return line, offset - self.line_starts[line]


Documents = Mapping[str, Document]
"""Documents by path, in the order of their paths."""


class Skipped(NamedTuple):
    path: str
    reason: str


class GroupKind(StrEnum):
    EXACT = "exact"
    REWORDED = "reworded"
    CONTAINED = "contained"
    CONFLICT = "conflict"


@dataclass(frozen=True, eq=False)
class Group:
    """Sentences that repeat or contradict each other. A sentence is in one group at most."""

    id: str
    kind: GroupKind
    sentences: tuple[Sentence, ...]  # by path, then by place
    template: bool = False  # a line that many files share, as forms and templates leave behind


@dataclass(frozen=True, eq=False)
class Topic:
    keyword: str  # in its usual spelling
    score: float  # 1 for the strongest topic
    stems: tuple[str, ...]
    language: str
    sentences: tuple[Sentence, ...]  # the most typical first

    @property
    def file_count(self) -> int:
        return len({sentence.path for sentence in self.sentences})


class SummarySentence(NamedTuple):
    source: Sentence
    text: str
    simplified: bool = False
    conflicts: tuple[Sentence, ...] = ()


class Section(NamedTuple):
    sentences: tuple[SummarySentence, ...]
    title: str | None = None
    keywords: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # its main files, the weightiest first


class Summary(NamedTuple):
    method: str
    sections: tuple[Section, ...]
    pipelines: tuple[str, ...] = ()  # the trained pipelines that were used
    notices: tuple[str, ...] = ()
