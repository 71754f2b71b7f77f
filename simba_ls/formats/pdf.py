"""PDF files. They have only lines, so paragraphs are rebuilt from the layout."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from simba_ls.formats.builder import BlockBuilder
from simba_ls.formats.pdf_lines import HYPHEN, Line, read_pages
from simba_ls.formats.pdf_words import compounds_of, is_debris, mended
from simba_ls.formats.scanning import ends_sentence, placeholder
from simba_ls.model import Block, BlockKind, InlineKind, Unreadable
from simba_ls.settings import Limits

_PAGE_NUMBER = re.compile(r"\d+|\b[ivxlc]+\b")
_NUMBERED_EDGE = re.compile(r"^(\d{1,4})\b|\b(\d{1,4})$")
_CONTENTS_LINE = re.compile(r"(?:\. ?){5}[\s\divxlc,–-]{1,30}$")
_BULLET = re.compile(r"[•◦▪‣●■∙\uf0a7\uf0b7] *|[-–*] +")
_NUMBER = re.compile(r"\(?(?:\d{1,2}|[a-z])[.)] +")
_CAPTION = re.compile(r"(?:Fig(?:ure|ura|\.)|Tab(?:le|ela|lo)|Şekil|Listing) [\d.]*\d[:.] ")
_NOTE_NUMBER = re.compile(r"[\d⁰¹²³⁴-⁹]{1,3} ?(?=[^\W\d])")
_DISPLAY = re.compile(r"\[display-\w{3}\]")
_SENTENCE_BREAK = re.compile(r"[.!?][\"'”’)]* (?=[^\Wa-z\d])")


def read(data: bytes, limits: Limits) -> list[Block]:
    pages = read_pages(data)
    if not any(pages):
        raise Unreadable("it has no text; a scanned file needs OCR first")
    return _Layout([line for page in _without_running_lines(pages) for line in page]).blocks()


def _without_running_lines(pages: list[list[Line]]) -> Iterator[list[Line]]:
    """Drop headers and footers: outermost lines that recur, or that count along with the pages."""
    edges = [_edge_lines(page) for page in pages]
    counts = Counter(mark for lines in edges for mark in {m for e in lines for m in _marks(e)})
    least = 2 if len(pages) < 5 else 3
    for page, lines in zip(pages, edges, strict=True):
        running = {
            line
            for line in lines
            if line.text.isdigit() or any(counts[mark] >= least for mark in _marks(line))
        }
        heights = {round(line.baseline) for line in running}
        yield [line for line in page if round(line.baseline) not in heights]


def _edge_lines(page: list[Line]) -> list[Line]:
    """The lines at the top and bottom that are set off from the body."""
    edges = []
    for direction in (1, -1):
        ordered = sorted(page, key=lambda line: direction * line.baseline)[:5]
        for count, (outer, inner) in enumerate(pairwise(ordered), start=1):
            if abs(outer.baseline - inner.baseline) > 1.7 * outer.size:
                near = abs(outer.baseline - ordered[0].baseline) < 1.7 * outer.size
                edges += ordered[:count] if near else []
                break
    return edges


def _marks(line: Line) -> Iterator[tuple[int, str | int]]:
    height = round(line.baseline)
    yield height, _PAGE_NUMBER.sub("", line.text)
    for number in _NUMBERED_EDGE.finditer(line.text):
        yield height, int(number[0]) - line.page


class _Layout:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        self.size = max(sizes, key=sizes.__getitem__, default=1) or 1
        self.heading_sizes = sorted((s for s in sizes if s > 1.12 * self.size), reverse=True)
        body = [line for line in lines if line.size == self.size]
        # The step after an unfinished line is the spacing within a paragraph.
        steps = Counter(
            round(above.baseline - below.baseline)
            for above, below in pairwise(body)
            if above.baseline > below.baseline
            and above.monospaced == below.monospaced
            and not ends_sentence(above.text)
        )
        self.spacing = min(2.4, max(steps, key=steps.__getitem__, default=0) / self.size) or 1.2
        self.is_typewritten = sum(line.monospaced for line in lines) > 0.8 * len(lines)
        self.compounds = compounds_of(" ".join(line.text for line in lines))

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        offset = 0  # in an imaginary text of all the paragraphs, which keeps blocks in order
        for lines, kind, level in self._whole_paragraphs():
            if kind in (None, BlockKind.LIST_ITEM) and blocks and blocks[-1].kind is not kind:
                blocks[-1] = blocks[-1]._replace(leads_in=True)
            if kind is None:
                continue
            for page, text in self._by_page(lines, kind):
                builder = BlockBuilder("")
                builder.add(text, offset, offset + len(text))
                for word in _DISPLAY.finditer(text):
                    first, last = word.span()
                    builder.mark(InlineKind.CODE, first, offset + first, offset + last, last)
                builder.finish(kind, level)
                blocks += [block._replace(page=page) for block in builder.blocks()]
                offset += len(text) + 1
        return blocks

    def _whole_paragraphs(self) -> list[tuple[list[Line], BlockKind | None, int]]:
        """Paragraphs with their kinds. A display within a sentence becomes one word of it."""
        whole: list[tuple[list[Line], BlockKind | None, int]] = []
        display: list[Line] = []
        for lines in self._paragraphs():
            kind, level = self._kind(lines)
            if kind is None:
                display += lines
                continue
            if display and whole:
                before, before_kind, _ = whole[-1]
                is_open = before_kind is not BlockKind.HEADING and before[-1].text[-1] not in ".!?"
                if (
                    is_open
                    and kind in (BlockKind.PARAGRAPH, BlockKind.CELL)
                    and lines[0].text[0].islower()
                ):
                    word = placeholder("display", "".join(line.text for line in display))
                    before += [before[-1]._replace(text=word), *lines]
                    if before_kind is BlockKind.CELL:
                        whole[-1] = before, BlockKind.PARAGRAPH, 0
                    display = []
                    continue
                whole.append((display, None, 0))
            display = []
            whole.append((lines, kind, level))
        return [*whole, (display, None, 0)] if display else whole

    def _is_code(self, line: Line) -> bool:
        return line.monospaced and not self.is_typewritten

    def _opens_footnote(self, line: Line) -> bool:
        return line.size < 0.95 * self.size and bool(_NOTE_NUMBER.match(line.text))

    def _paragraphs(self) -> list[list[Line]]:
        paragraphs: list[list[Line]] = []
        body: list[Line] = []  # the last paragraph in body type, which a new page may continue
        for line, below in zip(self.lines, [*self.lines[1:], None], strict=False):
            # In a table of contents, the lines of chapters often lack the dots of the others.
            probe = below if below and line.text[-1].isdigit() and line.bold else line
            is_footnote_mark = line.text.isdigit() and line.size < 0.9 * self.size
            if is_footnote_mark or any(_CONTENTS_LINE.search(x.text[-60:]) for x in (line, probe)):
                continue
            if paragraphs and self._continues(paragraphs[-1], line):
                paragraphs[-1].append(line)
            elif body and line.page == body[-1].page + 1 and self._continues(body, line):
                body.append(line)  # past the footnotes
                paragraphs.append(paragraphs.pop(_index_from_end(paragraphs, body)))
            else:
                paragraphs.append([line])
                if line.size >= 0.95 * self.size:
                    body = paragraphs[-1]
        return sorted(paragraphs, key=lambda lines: lines[0].page)

    def _continues(self, paragraph: list[Line], line: Line) -> bool:
        above = paragraph[-1]
        drop = above.baseline - line.baseline
        size = max(above.size, line.size)
        if line.page == above.page and abs(drop) < 0.6 * size and line.left >= above.right - size:
            return line.left - above.right < 3 * size  # a line that a superscript interrupted
        if above.text.endswith(HYPHEN) and line.text[0].islower() and above.size == line.size:
            return True
        ended = ends_sentence(above.text)
        if abs(above.size - line.size) > 0.11 * size or _BULLET.match(line.text):
            return False
        if self._is_code(paragraph[0]) != self._is_code(line) and (ended or len(paragraph) < 2):
            return not ended and not self._is_code(above) and drop < 1.15 * self.spacing * size
        if line.page != above.page or drop < 0:  # a new page or column
            return not ended and above.bold == line.bold and len(above.text) > 30
        if drop > (1.15 * self.spacing * size + 0.5) or (
            above.bold and not line.bold and len(above.text) < 50
        ):
            return False
        widest = max(line.right, *(other.right for other in paragraph[-4:]))
        first_word = len(line.text.partition(" ")[0])
        had_room = widest - above.right > (first_word + 4) * 0.6 * size
        if ended:
            indented = line.left - above.left > 0.8 * size and len(paragraph) > 1
            is_numbered = _NUMBER.match(line.text) or self._opens_footnote(line)
            return not (had_room or indented or is_numbered)
        is_next_item = _NUMBER.match(line.text) and _NUMBER.match(paragraph[0].text)
        return not is_next_item and (not had_room or line.text[0].islower())

    def _kind(self, lines: list[Line]) -> tuple[BlockKind | None, int]:
        first = lines[0]
        text = " ".join(line.text for line in lines)
        is_large = first.size > 1.12 * self.size
        may_be_short = is_large or first.bold or bool(_BULLET.match(text) or _NUMBER.match(text))
        if all(map(self._is_code, lines)) or is_debris(text, may_be_short):
            return None, 0
        if len(lines) <= 3 and is_large:
            return BlockKind.HEADING, min(6, self.heading_sizes.index(first.size) + 1)
        if _CAPTION.match(first.text):
            return BlockKind.CAPTION, 0
        if len(lines) == 1 and first.bold and not ends_sentence(first.text):
            return BlockKind.HEADING, min(6, len(self.heading_sizes) + 1)
        if _BULLET.match(first.text) or _NUMBER.match(first.text):
            return BlockKind.LIST_ITEM, 0
        if self._opens_footnote(first):
            return BlockKind.FOOTNOTE, 0
        if len(lines) == 1 and len(text) < 60 and not ends_sentence(text):
            return BlockKind.CELL, 0  # a row of a table, or a label in a figure
        return BlockKind.PARAGRAPH, 0

    def _by_page(self, lines: list[Line], kind: BlockKind) -> Iterator[tuple[int, str]]:
        """The paragraph's text, cut so that each sentence is under the page where it starts."""
        pieces, length = [], 0
        page_starts = {lines[0].page: 0}
        for line, below in zip(lines, [*lines[1:], None], strict=True):
            page_starts.setdefault(line.page, length)
            pieces.append(mended(line.text, below.text if below else "", self.compounds))
            length += len(pieces[-1])
        text = "".join(pieces)
        patterns = {BlockKind.LIST_ITEM: (_BULLET, _NUMBER), BlockKind.FOOTNOTE: (_NOTE_NUMBER,)}
        start = max((m.end() for p in patterns.get(kind, ()) if (m := p.match(text))), default=0)
        page = lines[0].page
        for next_page, page_start in list(page_starts.items())[1:]:
            if page_start > start:
                if not (cut := _SENTENCE_BREAK.search(text, page_start - 2)):
                    break
                yield page, text[start : cut.end()]
                start = cut.end()
            page = next_page
        yield page, text[start:]


def _index_from_end(paragraphs: list[list[Line]], paragraph: list[Line]) -> int:
    return next(i for i in range(len(paragraphs) - 1, -1, -1) if paragraphs[i] is paragraph)
