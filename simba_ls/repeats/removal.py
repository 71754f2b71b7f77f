"""Removing one copy of a repeat, where that loses nothing and breaks no markup."""

import re
from collections import Counter

from simba_ls.formats import FORMATS
from simba_ls.language.reading import read_document
from simba_ls.model import BlockKind, Document, Group, GroupKind, InlineKind, Sentence
from simba_ls.repeats.passages import Copy, Passage
from simba_ls.repeats.verdicts import says_all
from simba_ls.settings import Limits

_SPACE = " \t\r\n"
# What may stand before a sentence on its line and means nothing without it.
_MARKERS = re.compile(r"[ \t>]*(?:(?:[-*+•]|\d+[.)])[ \t]+)?")
_REST_OF_LINE = re.compile(r"[ \t]*(?:\r\n?|\n|\Z)")
_BLANK_LINES = re.compile(r"(?:[ \t]*(?:\r\n?|\n))*")
_AFTER_BLANK_LINE = re.compile(r"(?:\A|(?:\A|\n|\r(?!\n))[ \t]*(?:\r\n?|\n))\Z")
_ATTACHED = re.compile(r"[^\s<}]|<sup| \[\S+\]_")
_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*)[^<>]*>")
_REMOVABLE = (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM, BlockKind.QUOTE, BlockKind.NOTE)


def removal(
    passage: Passage, index: int, document: Document, limits: Limits
) -> tuple[int, int] | None:
    """The source range to delete to remove one copy of a passage, if that is safe."""
    copy = passage.copy(index)
    block = copy.first.block
    if block.kind not in _REMOVABLE or copy.last.block is not block or not document.source:
        return None
    if not all(_is_said_elsewhere(group.sentences[index], group) for group in passage.groups):
        return None
    edges = (copy.first.text_start, copy.last.text_end)
    if any(inline.text_start < e < inline.text_end for inline in block.inlines for e in edges):
        return None
    if _carries_more(copy, document.source) or _empties_a_container(copy, document):
        return None
    start, end = _with_surroundings(copy, document.source)
    if _is_balanced(document.source[start:end]) and _loses_only(copy, document, start, end, limits):
        return start, end
    return None


def _carries_more(copy: Copy, source: str) -> bool:
    """Whether a link, a citation, a footnote mark, an image or a comment hangs on the copy."""
    block, (start, end) = copy.first.block, copy.source_range
    inlines = block.inlines_in(copy.first.text_start, copy.last.text_end)
    if _ATTACHED.match(source, end) or any(inline.kind is InlineKind.LINK for inline in inlines):
        return True
    accounted = list(zip(block.run_starts, block.run_ends, strict=True))
    for inline in block.inlines:
        first, last = block.source_of(inline.text_start), block.source_of(inline.text_end - 1)
        accounted += [(inline.source_start, first[0]), (last[1], inline.source_end)]
    rest = list(source[block.start : block.end])
    for span_start, span_end in accounted:
        rest[span_start:span_end] = " " * (span_end - span_start)
    return any(map(str.isalnum, rest[start - block.start : end - block.start]))


def _empties_a_container(copy: Copy, document: Document) -> bool:
    """Whether a note, an environment or an item with children would be left without its text."""
    block = copy.first.block
    if (block.text[: copy.first.text_start] + block.text[copy.last.text_end :]).strip():
        return False
    if block.kind is BlockKind.PARAGRAPH:
        return document.format == "rst" and document.position(block.start)[1] > 0
    is_plain_item = block.kind is BlockKind.LIST_ITEM and not block.leads_in
    return not is_plain_item or document.format in ("latex", "html")


def _is_said_elsewhere(sentence: Sentence, group: Group) -> bool:
    others = {other.key: other for other in group.sentences if other is not sentence}
    return group.kind is not GroupKind.CONFLICT and any(
        says_all(other, sentence) for other in others.values()
    )


def _with_surroundings(copy: Copy, source: str) -> tuple[int, int]:
    """The copy's range, with the space or the lines that would be left over."""
    start, end = copy.source_range
    block = copy.first.block
    if following := block.text[copy.last.text_end :].lstrip():
        offset = len(block.text) - len(following)
        gap = source[end : block.source_range(offset, len(block.text))[0]]
        return start, end + len(gap) if not gap.strip(_SPACE + ">") else end
    if preceding := block.text[: copy.first.text_start].rstrip():
        gap = source[block.source_range(0, len(preceding))[1] : start]
        return start - len(gap) if not gap.strip(_SPACE + ">") else start, end
    line_start = max(source.rfind("\n", 0, start), source.rfind("\r", 0, start)) + 1
    rest = _REST_OF_LINE.match(source, end)
    if not rest or not _MARKERS.fullmatch(source, line_start, start):
        return start, end
    blank = _BLANK_LINES.match(source, rest.end())
    if blank and _AFTER_BLANK_LINE.search(source[max(0, line_start - 200) : line_start]):
        return line_start, blank.end()
    return line_start, rest.end()


def _is_balanced(removed: str) -> bool:
    tags: Counter[str] = Counter()
    for closing, name in _TAG.findall(removed):
        tags[name] += -1 if closing else 1
    return removed.count("{") == removed.count("}") and min(tags.values(), default=0) >= 0


def _loses_only(copy: Copy, document: Document, start: int, end: int, limits: Limits) -> bool:
    """Read the edited source again: all other sentences must be there, unchanged."""
    format = next(format for format in FORMATS if format.name == document.format)
    source = document.source[:start] + document.source[end:]
    edited = read_document(document.path, source, format, limits, document.language, document)
    kept = document.sentences[: copy.first.number] + document.sentences[copy.last.number + 1 :]
    return [(s.text, s.block.kind) for s in edited.sentences] == [
        (s.text, s.block.kind) for s in kept
    ]
