"""reStructuredText, read by indentation alone, so that neither Sphinx nor its plugins is needed."""

import re
from functools import lru_cache

from simba_ls.formats import rst_tables
from simba_ls.formats.builder import BlockBuilder
from simba_ls.formats.rst_inline import Inlines
from simba_ls.formats.scanning import (
    BLANK_LINE,
    Finder,
    check_depth,
    front_matter_end,
    names,
    with_line_feeds,
)
from simba_ls.model import Block, BlockKind
from simba_ls.settings import Limits

_NEXT_TEXT = re.compile(r"(?:[^\S\n]*+\n)*+([^\S\n]*+)")
_ADORNMENT = r"(?P<sign>[!-/:-@\[-`{-~])(?P=sign)++ *+(?=\n|\Z)"
_CONSTRUCT = re.compile(
    r"(?P<bullet>[-*+•‣⁃](?: ++|\t|(?=\n)))"
    r"|(?P<number>(?:\(?(?:\d{1,3}|#|[a-zA-Z]|[ivxIVX]{2,5})\)|(?:\d{1,3}|#|[a-zA-Z]|[ivxIVX]{2,5})"
    r"\.)[ \t]++)"
    r"|\.\.(?:[ \t]++(?:(?P<footnote>\[[\w#*.-]++\][ \t]*+)"
    r"|(?P<directive>\w++(?:[-.:+]\w++)*+) ?::(?!\S)[ \t]*+|(?P<target>[_|]))"
    r"|(?P<comment>(?!\S)))"
    r"|(?P<anonymous>__ )"
    r"|(?P<doctest>>>>(?!\S))"
    r"|(?P<grid>\+-[-+]++ *+(?=\n))"
    r"|(?P<simple>=++(?: ++=++)++ *+(?=\n))"
    r"|(?P<field>:[^\s:`][^:`\n]*+:(?:[ \t]++|(?=\n)))"
    r"|(?P<line>\|(?: ++|(?=\n)))"
    r"|(?P<option>--?\w[\w=<>, -]{0,60}?  ++(?=\S))"
    rf"|(?P<overline>(?!:: *+(?:\n|\Z)){_ADORNMENT})"
)
_UNDERLINE = re.compile(rf"\n[ \t]*+{_ADORNMENT}")
_HEADER = re.compile(r"(?:[A-Z][\w-]*+:(?: .*+)?\n(?:[ \t]++\S.*+\n)*+){2,}+")
_TITLE = re.compile(r"^Title: *+(.*+(?:\n[ \t]++\S.*+)*+)", re.MULTILINE)
_INDENTED = re.compile(r"\n([ \t]++)(?=\S)")
_OPTION_LINE = re.compile(r"\n[ \t]++:[\w -]++:(?!\S)")
_WORD = re.compile(r"\S*+[ \t]*+")
_TASK_BOX = re.compile(r"\[[ xX]\] ++")
_QUOTED_LITERAL = re.compile(r"[>$%#|!]")
_CSV_VALUE = re.compile(r'"((?:[^"]++|"")*+)"|([^\s,"][^,\n]*+)')

_CODE = names(
    "code code-block sourcecode literalinclude parsed-literal math doctest testcode testoutput "
    "productionlist graphviz digraph graph mermaid uml plot ipython jupyter-execute prompt console "
    "jsonschema program-output command-output"
)
_HIDDEN = names(
    "toctree contents index meta raw image include highlight autosummary testsetup testcleanup "
    "role default-role sectnum bibliography tabularcolumns autoclass automodule autofunction"
)
_NOTES = names("note warning tip hint important caution attention danger error seealso todo")
_VERSION_NOTES = names("versionadded versionchanged versionremoved deprecated")
_TITLED = names("admonition topic sidebar rubric table list-table csv-table")
_BODY_KINDS = {
    **dict.fromkeys(_NOTES | _VERSION_NOTES | {"admonition", "sidebar"}, BlockKind.NOTE),
    **dict.fromkeys(("epigraph", "pull-quote", "highlights"), BlockKind.QUOTE),
    **dict.fromkeys(("list-table", "csv-table"), BlockKind.CELL),
    "figure": BlockKind.CAPTION,
}
_MARKED_KINDS = {
    "footnote": BlockKind.FOOTNOTE,
    "field": BlockKind.LIST_ITEM,
    "option": BlockKind.LIST_ITEM,
    "line": BlockKind.PARAGRAPH,
}
_ITEMS = (BlockKind.LIST_ITEM, BlockKind.TASK)


def read(source: str, limits: Limits) -> list[Block]:
    reader = _Reader(source, limits, depth=0)
    return reader.read(reader.header_end())


@lru_cache(maxsize=64)
def _other_indent(indent: str) -> re.Pattern[str]:
    return re.compile(rf"\n(?!{indent}\S)")


@lru_cache(maxsize=64)
def _shallow_line(column: int) -> re.Pattern[str]:
    return re.compile(rf"\n([ \t]{{0,{column}}}+)\S")


class _Reader:
    def __init__(self, source: str, limits: Limits, depth: int) -> None:
        self.text = with_line_feeds(source)
        self.limits = limits
        self.depth = depth  # of the table cell that `source` is
        self.builder = BlockBuilder(source)
        self.inlines = Inlines(self.builder, self.text)
        self.finder = Finder(self.text)
        # What is open: the least column of its content, and the kind of its paragraphs.
        self.containers = [(0, BlockKind.PARAGRAPH)]
        self.margin: int | None = None  # the column of the last block; deeper text is a quote
        self.has_closed = False  # a container ended just before this block
        self.title_styles: list[str] = []

    def header_end(self) -> int:
        """Pass over front matter, or a mail-style header, whose title is the document's."""
        header = _HEADER.match(self.text)
        if not header or not (title := _TITLE.search(header[0])):
            return front_matter_end(self.text)
        self._heading(*title.span(1), style="header")
        return header.end()

    def read(self, position: int) -> list[Block]:
        text, containers = self.text, self.containers
        while (gap := _NEXT_TEXT.match(text, position)) and gap.end() < len(text):
            indent = gap[1]
            column = len(indent.expandtabs())
            self.has_closed = column < containers[-1][0]
            while column < containers[-1][0]:
                containers.pop()
                self.margin = None
            if self.margin is not None and column > self.margin:
                self._enter(column, BlockKind.QUOTE)
            self.margin = column
            position = self._block(gap.end(), indent, column)
        return self.builder.blocks()

    def _enter(self, column: int, kind: BlockKind) -> None:
        outer = self.containers[-1][1]
        keeps_outer = outer is BlockKind.CELL or kind is BlockKind.PARAGRAPH
        self.containers.append((column, outer if keeps_outer else kind))
        check_depth(self.depth + len(self.containers) - 1, self.limits)
        self.margin = None

    def _block(self, start: int, indent: str, column: int) -> int:
        """Read what begins at `start`, and return where it ends."""
        text = self.text
        while match := _CONSTRUCT.match(text, start):
            name, end = match.lastgroup, match.end()
            if name == "number" and not self._is_item(end, column):
                break
            if name not in ("bullet", "number"):
                return self._construct(match, indent, column)
            if not self.has_closed:  # otherwise this item follows another
                self.builder.lead_in()
            box = _TASK_BOX.match(text, end)
            self._enter(column + 1, BlockKind.TASK if box else BlockKind.LIST_ITEM)
            indent += "\t" if text[end - 1] == "\t" else " " * (end - start)
            start, column = box.end() if box else end, len(indent.expandtabs())
            if text[start : start + 1] in "\n":
                return start
            self.margin = column
        return self._paragraph(start, indent, column)

    def _is_item(self, start: int, column: int) -> bool:
        """`A. Einstein was` opens no list if the next line carries on below the `A`."""
        line_end = self.finder.find("\n", start)
        below = _shallow_line(column).match(self.text, line_end)
        if not below or len(below[1].expandtabs()) != column:
            return True
        following = _CONSTRUCT.match(self.text, below.end(1))
        return following is not None and following.lastgroup != "overline"

    def _indented_end(self, start: int, column: int, limit: int | None = None) -> int:
        """The end of the lines from `start` on that are blank or deeper than `column`."""
        limit = len(self.text) if limit is None else limit
        for line in _shallow_line(column).finditer(self.text, start, limit):
            if len(line[1].expandtabs()) <= column:
                return line.start()
        return limit

    def _hanging_end(self, start: int, column: int) -> int:
        """The end of a paragraph that begins after a marker at `column`."""
        return self._indented_end(start, column, self.finder.find(BLANK_LINE, start))

    def _paragraph(self, start: int, indent: str, column: int) -> int:
        text = self.text
        line_end = self.finder.find("\n", start)
        underline = _UNDERLINE.match(text, line_end)
        if underline and len(underline[0].strip()) >= min(3, len(text[start:line_end].rstrip())):
            self._heading(start, line_end, underline["sign"])
            return underline.end()
        other = _other_indent(indent).search(text, line_end)
        end = other.start() if other else len(text)
        kind = self.containers[-1][1]
        below = _INDENTED.match(text, end)
        if below and not text[start:end].rstrip().endswith("::"):
            depth = len(below[1].expandtabs())
            goes_on = text[below.end()].islower() and kind in _ITEMS
            if end == line_end and depth > column and not goes_on:  # a term and its definition
                self._enter(column + 1, BlockKind.LIST_ITEM)
                kind = self.containers[-1][1]
            elif depth >= self.containers[-1][0] and not _CONSTRUCT.match(text, below.end()):
                end = self._hanging_end(end, min(depth - 1, column))  # untidy indentation
        return self._prose(start, end, column, kind)

    def _prose(self, start: int, end: int, column: int, kind: BlockKind) -> int:
        """One paragraph, and the literal block that a closing `::` announces."""
        text = self.text
        last = start + len(text[start:end].rstrip())
        if not text.endswith("::", start, last):
            self.inlines.read(start, last)
            self.builder.finish(kind)
            return end
        self.inlines.read(start, last - (2 if text[last - 3 : last - 2] in " \n" else 1))
        self.builder.finish(kind)
        self.builder.lead_in()
        below = _NEXT_TEXT.match(text, end)
        if below and len(below[1]) == column and _QUOTED_LITERAL.match(text, below.end()):
            return self.finder.find(BLANK_LINE, below.end())
        return self._indented_end(end, column)

    def _heading(self, start: int, end: int, style: str) -> None:
        if style not in self.title_styles:
            self.title_styles.append(style)
        self.inlines.read(start, end)
        self.builder.finish(BlockKind.HEADING, self.title_styles.index(style) + 1)

    def _construct(self, match: re.Match[str], indent: str, column: int) -> int:
        name, (start, end) = match.lastgroup, match.span()
        if name == "directive":
            return self._directive(match["directive"].lower(), end, column)
        if name == "overline":
            title_end = self.finder.find("\n", end + 1)
            underline = _UNDERLINE.match(self.text, title_end)
            if not underline or title_end == end + 1:
                return end  # a transition
            self._heading(end + 1, title_end, match["sign"] * 2)
            return underline.end()
        if name == "doctest":
            self.builder.lead_in()
            return self.finder.find(BLANK_LINE, end)
        if name == "grid":
            cells, end = rst_tables.grid_cells(self.text, start)
            self._table(cells)
            return end
        if name == "simple":
            return self._simple_table(start - len(indent), end)
        if (
            name == "field"
            and not self.depth
            and len(self.containers) == 1
            and self.builder.is_at_top()
        ):
            return self._indented_end(end, column)  # the document's metadata
        if name in _MARKED_KINDS:
            self._enter(column + 1, _MARKED_KINDS[name])
            return self._hanging(end, column)
        if name == "comment" and BLANK_LINE.match(self.text, self.finder.find("\n", end)):
            last = self.finder.find("\n", end)
            if not self.text[end:last].strip():
                self.margin = column
                return last  # an empty comment has no body
        last = self._indented_end(end, column)
        self.builder.comment(end, last if name == "comment" else end)
        return last

    def _hanging(self, start: int, column: int) -> int:
        end = self._hanging_end(start, column)
        second = _NEXT_TEXT.match(self.text, min(end, self.finder.find("\n", start)), end)
        assert second
        if not self.text[start : second.start()].strip():
            return second.start()
        body = len(second[1].expandtabs()) if second.end() < end else column + 3
        return self._prose(start, end, body, self.containers[-1][1])

    def _directive(self, name: str, start: int, column: int) -> int:
        text = self.text
        if name in _CODE or name in _HIDDEN:
            if name in _CODE:
                self.builder.lead_in()
            return self._indented_end(start, column)
        if name.endswith("table"):
            self.builder.lead_in()
        head_end = self._hanging_end(start, column)
        option = _OPTION_LINE.search(text, start, head_end)
        self._enter(column + 1, _BODY_KINDS.get(name, BlockKind.PARAGRAPH))
        if name in _VERSION_NOTES and (version := _WORD.match(text, start)):
            start = version.end()
        if name in _NOTES or name in _VERSION_NOTES:
            if not option:
                return self._hanging(start, column)
            self._prose(start, option.start(), column, BlockKind.NOTE)
        elif name in _TITLED:
            self.inlines.read(start, option.start() if option else self.finder.find("\n", start))
            self.builder.finish(BlockKind.CAPTION)
        # A body that follows the arguments without a blank line is wrong, but it is still prose.
        body = head_end if option or ":" in name else self.finder.find("\n", start)
        if name != "csv-table":
            return body
        end = self._indented_end(body, column)
        for value in _CSV_VALUE.finditer(text, body, end):
            self.inlines.read(*value.span(value.lastindex or 0))
            self.builder.finish(BlockKind.CELL)
        return end

    def _simple_table(self, start: int, top_end: int) -> int:
        bottom = self.finder.find(rst_tables.SIMPLE_BOTTOM, top_end)
        if bottom == len(self.text) or self.finder.find(_UNDERLINE, top_end) < bottom:
            bottom = self.finder.find(BLANK_LINE, top_end)  # half typed
        self._table(rst_tables.simple_cells(self.text, start, bottom))
        closing = rst_tables.SIMPLE_BOTTOM.match(self.text, bottom)
        return closing.end() if closing else bottom

    def _table(self, cells: list[rst_tables.Cell]) -> None:
        self.builder.lead_in()
        depth = self.depth + len(self.containers)
        check_depth(depth, self.limits)
        for cell in cells:
            text = rst_tables.cell_text(self.text, cell)
            if len(cell) == 1:
                self.inlines.read(cell[0][1] - len(text.lstrip()), cell[0][0] + len(text.rstrip()))
                self.builder.finish(BlockKind.CELL)
            elif text.strip():
                blocks = _Reader(text, self.limits, depth).read(0)
                self.builder.include(list(rst_tables.placed(blocks, cell)))
