"""Markdown and its dialects: pyromark parses the mask, and the words come from the source."""

import re
from bisect import bisect_right
from typing import Any

import pyromark
from pyromark import Options

from simba_ls.formats import tags
from simba_ls.formats.builder import BlockBuilder
from simba_ls.formats.markdown_canvas import COVER, FILLER, RULE, Action, Mark
from simba_ls.formats.markdown_mask import Mask
from simba_ls.formats.scanning import check_depth
from simba_ls.model import Block, BlockKind, InlineKind
from simba_ls.settings import Limits

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_DEFINITION_LIST
    | Options.ENABLE_WIKILINKS
)
_CONTAINERS = {
    "Item": BlockKind.LIST_ITEM,
    "BlockQuote": BlockKind.QUOTE,
    "FootnoteDefinition": BlockKind.FOOTNOTE,
    "DefinitionListTitle": BlockKind.LIST_ITEM,
    "DefinitionListDefinition": BlockKind.LIST_ITEM,
    "Table": BlockKind.CELL,
}
_STYLES = frozenset(("Emphasis", "Strong", "Strikethrough"))
_COVERED = re.compile(f"[{COVER}{FILLER}]{FILLER}*|{RULE}(?= |$)", re.MULTILINE)
_CODE_LINE = re.compile(r"(?:\A|(?<=\n)[ \t>]*+)([^\n]+\n?)")
_PARAGRAPH, _LIST_ITEM = BlockKind.PARAGRAPH, BlockKind.LIST_ITEM


def read(source: str, limits: Limits) -> list[Block]:
    return _Reader(source, limits).read()


def _as_link(reference: Any) -> tuple[str, str] | None:
    """`[text][label]` is a link even where a site generator defines the label elsewhere."""
    return ("other:", "") if reference["link_type"] in ("Reference", "Collapsed") else None


class _Reader:
    def __init__(self, source: str, limits: Limits) -> None:
        self.limits = limits
        self.builder = BlockBuilder(source)
        self.mask = Mask(self.builder)
        self.kinds = [_PARAGRAPH]  # one for each open container
        self.own_kind: BlockKind | None = None  # set by a heading or a tag, for one block
        self.level = 0
        self.links_inward = False
        self.title_end: int | None = None  # of a callout, whose first line is its title

    def read(self) -> list[Block]:
        builder, masked = self.builder, self.mask.text
        events: Any = pyromark.events_with_range(
            masked, options=_OPTIONS, broken_link_callback=_as_link
        )
        first = last = 0  # plain text that is yet to be copied; most events only extend it
        for event, place in events:
            start, end = place["start"], place["end"]
            if type(event) is str:
                name, value = event, " "
            else:
                ((name, value),) = event.items()
            if (name == "Text" or name == "SoftBreak") and len(value) == end - start:
                if start != last:
                    if first < last:
                        self._text(first, last)
                    first = start
                last = end
                continue
            if first < last:
                self._text(first, last)
                first = last = 0
            if name == "Start":
                if not self._start(value, start, end):
                    _skip(events)
            elif name == "End":
                self._end(value if type(value) is str else next(iter(value)), end)
            elif name == "Code":
                self._code(start, end)
            elif name == "Text":
                builder.add(value, start, end)
            elif name in ("SoftBreak", "HardBreak"):
                builder.add(" ", start, end)
            elif name == "InlineMath" and not masked[end : end + 1].isdigit():
                builder.wrap(InlineKind.MATH, start, start + 1, end - 1, end)
            elif name in ("InlineMath", "DisplayMath", "Html"):  # R$5 or R$9 is no formula
                self._text(start, end)
            elif name == "TaskListMarker":
                self.kinds[-1] = BlockKind.TASK
            elif name == "Rule":
                self._finish()
                if masked.find(RULE, start, end) in self.mask.marks:
                    builder.lead_in()
        self._finish()
        return _with_notes(builder.blocks(), self.mask.notes)

    def _finish(self) -> None:
        if self.builder.length:
            kind = self.own_kind or self.kinds[-1]
            if self.links_inward and kind is _LIST_ITEM:
                self.builder.finish_unless_link(kind)
            else:
                self.builder.finish(kind, self.level)
        self.own_kind = self.title_end = None
        self.level = 0
        self.links_inward = False

    def _start(self, tag: Any, start: int, end: int) -> bool:
        """Open an element, and say whether its content is to be read."""
        name = tag if tag.__class__ is str else next(iter(tag))
        # What is struck out is no longer said. One tilde is as often a subscript, so that stays.
        if name == "Strikethrough" and self.mask.text.startswith("~~", start):
            self.builder.omit(end)
            return False
        if name in _STYLES:
            self.builder.open(name, InlineKind.STYLE, start)
        elif name == "Link":
            if tag[name]["link_type"] in ("Autolink", "Email"):
                self.builder.wrap(InlineKind.CODE, start, start + 1, end - 1, end)
                return False
            self.links_inward = tags.is_internal(tag[name]["dest_url"])
            self.builder.open(name, InlineKind.LINK, start)
        elif name == "Image":
            self.builder.omit(end)
            return False
        else:
            if self.builder.length:
                self._finish()
            if name in _CONTAINERS:
                kind = _CONTAINERS[name]
                if name == "Item" and (is_note := self._made_up(start)) is not None:
                    kind = BlockKind.NOTE if is_note else self.kinds[-1]
                elif name == "Table":
                    self.builder.lead_in()
                self.kinds.append(kind)
                check_depth(len(self.kinds) - 1, self.limits)
            elif name == "Heading":
                self.own_kind, self.level = BlockKind.HEADING, int(tag[name]["level"][1])
            elif name == "CodeBlock":
                self.builder.lead_in()
                return False
            elif name == "List" and self._made_up(start) is None:
                self.builder.lead_in()
        return True

    def _made_up(self, start: int) -> bool | None:
        containers = self.mask.containers
        return containers.get(self.mask.text.find("-", start, start + 5)) if containers else None

    def _end(self, name: str, end: int) -> None:
        if name in _STYLES:
            self.builder.close(name, end)
        elif name == "Link":  # the parser leaves the brackets of `[label][]` out of its range
            self.builder.close(name, end + 2 * self.mask.text.startswith("][]", end - 1))
        else:
            self._finish()
            if name in _CONTAINERS:
                self.kinds.pop()

    def _code(self, start: int, end: int) -> None:
        code = self.builder.source[start:end]
        inner = code.strip("`")
        first = start + (len(code) - len(inner)) // 2 + len(inner) - len(inner.lstrip())
        last = first + len(inner.strip())
        if "\n" not in (masked := self.mask.text[first:last]):
            self.builder.wrap(InlineKind.CODE, start, first, last, end)
            return
        offset = self.builder.length
        for line in _CODE_LINE.finditer(masked):  # without the marks of a quote around it
            self.builder.copy(first + line.start(1), first + line.end(1))
        self.builder.mark(InlineKind.CODE, offset, start, end)

    def _text(self, start: int, end: int) -> None:
        masked = self.mask.text[start:end]
        if COVER in masked or FILLER in masked or RULE in masked:
            for covered in _COVERED.finditer(self.mask.text, start, end):
                self._copy(start, covered.start())
                if mark := self.mask.marks.get(covered.start()):
                    self._mark(mark, covered.start())
                start = covered.end()
        self._copy(start, end)

    def _copy(self, start: int, end: int) -> None:
        if self.title_end is not None and (title_end := self.title_end) < end:
            self.builder.copy(start, title_end)
            self._finish()
            start = max(start, title_end + 1)
        self.builder.copy(start, end)

    def _mark(self, mark: Mark, start: int) -> None:
        builder = self.builder
        action, end, margin, tag = mark
        if action is Action.TAG:
            self._tag(tag, start, end)
        elif action is Action.OMIT:
            builder.omit(end)
        elif action is Action.CODE:
            builder.wrap(InlineKind.CODE, start, start, end, end)
        elif action is Action.MATH:
            builder.wrap(InlineKind.MATH, start, start + margin, end - margin, end)
        elif action is Action.FOOTNOTE:
            builder.omit(end)
            builder.include(
                [
                    block._replace(
                        kind=BlockKind.FOOTNOTE,
                        start=block.start + start + 2,
                        end=block.end + start + 2,
                    )
                    for block in read(builder.source[start + 2 : end - 1], self.limits)
                ]
            )
        else:
            self._finish()
            if action is Action.DISPLAY:
                builder.lead_in()

    def _tag(self, tag: str, start: int, end: int) -> None:
        name = tag.lstrip("/")
        if name in tags.INLINE_KINDS:
            if name == tag:
                self.builder.open(name, tags.INLINE_KINDS[name], start)
            else:
                self.builder.close(name, end)
        elif name == "br":
            self.builder.add(" ", start, end)
        elif name == "callout":
            self._finish()
            self.kinds[-1] = BlockKind.NOTE
            self.own_kind = BlockKind.CAPTION
            self.title_end = self.mask.line_end(end)
        elif name in tags.BLOCKS:
            if name != "p" or self.builder.length:  # a paragraph keeps the kind of its cell
                self._finish()
            if tag in tags.BLOCK_KINDS:
                self.own_kind = tags.BLOCK_KINDS[tag]
                self.level = int(tag[1]) if self.own_kind is BlockKind.HEADING else 0
            elif tag in tags.LED_INTO:
                self.builder.lead_in()


def _skip(events: Any) -> None:
    """Use up the events of the element that has just started."""
    depth = 1
    for event, _ in events:
        if type(event) is dict:
            depth += ("Start" in event) - ("End" in event)
            if not depth:
                return


def _with_notes(blocks: list[Block], notes: list[tuple[int, int]]) -> list[Block]:
    done = 0
    for start, end in sorted(notes):
        done = bisect_right(blocks, start, lo=done, key=lambda block: block.start)
        while done < len(blocks) and blocks[done].start < end:
            if blocks[done].kind is _PARAGRAPH:
                blocks[done] = blocks[done]._replace(kind=BlockKind.NOTE)
            done += 1
    return blocks
