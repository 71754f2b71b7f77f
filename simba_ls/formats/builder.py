"""Collects the pieces of one block while a reader walks the source."""

from simba_ls.model import Block, BlockKind, Inline, InlineKind


class BlockBuilder:
    """Takes text in source order, with absolute source offsets."""

    def __init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        self.length = 0
        self._pieces: list[str] = []
        self._offsets: list[int] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._inlines: list[Inline] = []

    def add(self, text: str, start: int, end: int) -> None:
        """Add `text`, which stands for the source from `start` to `end`."""
        if text:
            self._pieces.append(text)
            self._offsets.append(self.length)
            self._starts.append(start)
            self._ends.append(end)
            self.length += len(text)

    def mark(self, kind: InlineKind, text_start: int, start: int, end: int) -> None:
        """Say that the text added since `length` was `text_start` is one inline element."""
        if text_start < self.length:
            self._inlines.append(Inline(kind, text_start, self.length, start, end))

    def finish(self, kind: BlockKind, level: int = 0) -> Block | None:
        """The block, unless it has no text. The builder is empty afterwards."""
        text = "".join(self._pieces).replace("\n", " ").replace("\r", " ")
        offsets, starts, ends, inlines = self._offsets, self._starts, self._ends, self._inlines
        self._clear()
        if not text.strip():
            return None
        base = min([starts[0], *(inline.source_start for inline in inlines)])
        end = max([ends[-1], *(inline.source_end for inline in inlines)])
        inlines.sort(key=lambda inline: inline.text_start)
        return Block(
            kind,
            text,
            base,
            end,
            tuple(offsets),
            tuple(start - base for start in starts),
            tuple(end - base for end in ends),
            tuple(Inline(k, a, b, start - base, end - base) for k, a, b, start, end in inlines),
            level,
        )
