"""Collects blocks while a reader walks the source."""

from operator import attrgetter, itemgetter

from simba_ls.model import OPAQUE, Block, BlockKind, Inline, InlineKind

_new = tuple.__new__  # a named tuple's own constructor takes twice as long
_PLAIN = (False, None, None)  # leads_in, page, paragraph
_CLOSING_MARKS = frozenset(".,;:!?)")


def _is_all_opaque(text: str, inlines: tuple[Inline, ...]) -> bool:
    for kind, first, last, _, _ in inlines:
        if first and not text[:first].isspace():
            break
        if kind in OPAQUE:
            return not text[last:].strip()
    return False


class BlockBuilder:
    """Takes text in source order, with absolute source offsets."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.length = 0  # of the text of the block under way
        self._blocks: list[Block] = []
        self._asides: list[Block] = []  # comments and footnotes, which sit inside other blocks
        self._runs: list[tuple[str, int, int, int]] = []  # text, offset, source start and end
        self._inlines: list[tuple[InlineKind, int, int, int, int]] = []
        self._open: dict[str, list[tuple[InlineKind, int, int]]] = {}

    def add(self, text: str, start: int, end: int) -> None:
        """Add `text`, which stands for the source from `start` to `end`."""
        if text:
            self._runs.append((text, self.length, start, end))
            self.length += len(text)

    def copy(self, start: int, end: int) -> None:
        """Add the source as it stands."""
        if start < end:
            self._runs.append((self.source[start:end], self.length, start, end))
            self.length += end - start

    def wrap(self, kind: InlineKind, start: int, first: int, last: int, end: int) -> None:
        """Copy from `first` to `last`, as an element that with its markup is `start` to `end`."""
        if first < last:
            offset = self.length
            self._runs.append((self.source[first:last], offset, first, last))
            self.length += last - first
            self._inlines.append((kind, offset, self.length, start, end))

    def replace(self, kind: InlineKind, text: str, start: int, end: int) -> None:
        """Add an element whose text is not in the source."""
        offset = self.length
        self.add(text, start, end)
        self.mark(kind, offset, start, end)

    def mark(
        self, kind: InlineKind, text_start: int, start: int, end: int, text_end: int = 0
    ) -> None:
        """Say that the text added since `length` was `text_start` is one inline element."""
        if text_start < self.length:
            self._inlines.append((kind, text_start, text_end or self.length, start, end))

    def open(self, name: str, kind: InlineKind, start: int) -> None:
        """Begin an element. It is forgotten if the block ends before `close(name)`."""
        if name == "sup" and self._runs and self._runs[-1][0][-1].isdigit():
            self.add("^", start, start + 1)  # or a power of ten would read as 106
        self._open.setdefault(name, []).append((kind, self.length, start))

    def close(self, name: str, end: int) -> None:
        if opened := self._open.get(name):
            kind, text_start, start = opened.pop()
            self.mark(kind, text_start, start, end)

    def omit(self, end: int) -> None:
        """Something up to `end` is left out: do not strand a space before the full stop."""
        if self._runs and self.source[end : end + 1] in _CLOSING_MARKS:
            self.trim()

    def trim(self) -> None:
        """Take back the white space that was added last."""
        marked = self._inlines[-1][2] if self._inlines else 0
        while self._runs and self._runs[-1][1] >= marked and self._runs[-1][0][-1].isspace():
            text, self.length, start, end = self._runs.pop()
            kept = text.rstrip()
            self.add(kept, start, start + len(kept) if len(text) == end - start else end)

    def finish(self, kind: BlockKind, level: int = 0) -> None:
        """End the block under way. One without text, or with nothing but code, is dropped."""
        if self._open:
            self._open = {}
        runs, inlines = self._runs, self._inlines
        if not runs:
            return
        self.length = 0
        self._runs = []
        base, end = runs[0][2], runs[-1][3]
        marks: tuple[Inline, ...] = ()
        if inlines:
            self._inlines = []
            for inline in inlines:
                if inline[3] < base:
                    base = inline[3]
                if inline[4] > end:
                    end = inline[4]
            inlines.sort(key=itemgetter(1))
            marks = tuple(
                [_new(Inline, (k, a, b, c - base, d - base)) for k, a, b, c, d in inlines]
            )
        if len(runs) == 1:
            text, _, first, last = runs[0]
            offsets, starts, ends = (0,), [first - base], [last - base]
        else:
            texts, offsets, firsts, lasts = zip(*runs, strict=False)
            text = "".join(texts)
            starts, ends = [first - base for first in firsts], [last - base for last in lasts]
        if text.isspace() or (inlines and not level and _is_all_opaque(text, marks)):
            return
        text = text.replace("\n", " ").replace("\r", " ")
        place = (offsets, tuple(starts), tuple(ends))
        self._blocks.append(_new(Block, (kind, text, base, end, *place, marks, level, *_PLAIN)))

    def finish_unless_link(self, kind: BlockKind) -> None:
        """End the block, and drop it if it is just a link, as the lines of a contents list are."""
        count = len(self._blocks)
        self.finish(kind)
        if len(self._blocks) > count:
            block = self._blocks[-1]
            link = next((i for i in block.inlines if i.kind is InlineKind.LINK), None)
            if link:
                rest = block.text[: link.text_start] + block.text[link.text_end :]
                if not any(map(str.isalpha, rest)):
                    self._blocks.pop()

    def has_words(self) -> bool:
        """Whether the block under way has more than white space."""
        return len(self._runs) > 20 or not all(run[0].isspace() for run in self._runs)

    def is_at_top(self) -> bool:
        """Whether nothing but a title has been read."""
        return len(self._blocks) < 2 and all(b.kind is BlockKind.HEADING for b in self._blocks)

    def lead_in(self) -> None:
        """Say that code, a list, a table or a formula follows the last finished block."""
        if self._blocks and not (block := self._blocks[-1]).leads_in:
            self._blocks[-1] = _new(Block, (*block[:9], True, *block[10:]))

    def comment(self, start: int, end: int) -> None:
        """Keep the content of a comment if it may be addressed to us."""
        text = self.source[start:end]
        if "simba" in text.lower():
            aside = BlockBuilder(self.source)
            aside.copy(end - len(text.lstrip()), start + len(text.rstrip()))
            aside.finish(BlockKind.COMMENT)
            self.include(aside.blocks())

    def include(self, blocks: list[Block]) -> None:
        """Take in blocks that were built apart, such as a footnote's."""
        self._asides += blocks

    def blocks(self) -> list[Block]:
        if self._asides:
            return sorted(self._blocks + self._asides, key=attrgetter("start"))
        return self._blocks
