"""Plain text. Wrapped lines are joined; titles, list items and unwrapped lines stand alone."""

import re
from collections.abc import Iterator
from itertools import pairwise

from simba_ls.formats.builder import BlockBuilder
from simba_ls.formats.scanning import ends_sentence, front_matter_end, names, with_line_feeds
from simba_ls.model import Block, BlockKind
from simba_ls.settings import Limits

_PARAGRAPH = re.compile(r"\S.*+(?:\n[^\S\n]*+\S.*+)*+")
_LINE = re.compile(r"\S(?:.*\S)?")
_MARKER = re.compile(
    r"(?P<comment>(?:#|//|%|;|<!--)?[ \t]*+(?=simba: *+[\w-]++ *+(?:-->)?$))"
    r"|(?P<rule>(?P<sign>[-=~*_#+])(?: ?(?P=sign)){2,}+$)"
    r"|(?P<heading>#{1,6})[ \t]++"
    r"|(?:(?P<bullet>[-*+•‣◦▪])|(?P<number>\(?(?:\d{1,2}|[a-z])\)|\d{1,2}\.))[ \t]++"
    r"(?P<box>\[[ xX]\][ \t]++)?"
    r"|(?P<quote>>[> ]*+)"
)
_SET_OFF = re.compile(r"  (\S++(?: \S++){1,12}+)(?=  ++(\S))")
# Words that have a capital only at the start of a sentence.
_OPENERS = names(
    "The This These That There It We You They He She If When In On For To An A Our Each Every All "
    "O Os As Um Uma Este Esta No Na Em Para Se Bu Bir Her"
)
_WIDEST_WRAP = 130  # nobody wraps text at a wider column
_LONGEST_TITLE = 80


def read(source: str, limits: Limits) -> list[Block]:
    text = with_line_feeds(source)
    builder = BlockBuilder(source)
    paragraphs = list(_PARAGRAPH.finditer(text, front_matter_end(text)))
    for number, paragraph in enumerate(paragraphs):
        lines = list(_LINE.finditer(text, *paragraph.span()))
        _read_lines(builder, text, lines, opens_file=number == 0, more=number + 1 < len(paragraphs))
    return builder.blocks()


def _read_lines(
    builder: BlockBuilder, text: str, lines: list[re.Match[str]], opens_file: bool, more: bool
) -> None:
    kind, level, previous_end = BlockKind.PARAGRAPH, 0, 0
    markers = [_MARKER.match(text, *line.span()) for line in lines]
    breaks = list(_breaks([line[0] for line in lines]))
    for index in range(1, len(lines)):  # an indented first line, as in print
        if text.startswith(("  ", "\t"), text.rfind("\n", 0, lines[index].start()) + 1):
            above = lines[index - 1]
            at_margin = text[above.start() - 1 : above.start()] in "\n"
            breaks[index] |= at_margin and not markers[index - 1] and ends_sentence(above[0])
    for index, (line, marker) in enumerate(zip(lines, markers, strict=True)):
        start, end = line.span()
        in_list = kind in (BlockKind.LIST_ITEM, BlockKind.TASK)
        if marker and (marker["bullet"] or marker["number"]) and builder.length and not in_list:
            # A dash or a number may also be where a sentence happens to wrap.
            introduced = ends_sentence(lines[index - 1][0])
            marker = marker if introduced or any(markers[index + 1 : index + 4]) else None
        if marker and marker["rule"]:
            if builder.length and (index == 1 or breaks[index - 1] or markers[index - 2]):
                kind, level = BlockKind.HEADING, 1 if marker["sign"] == "=" else 2
            start = end
        elif marker and marker["comment"] is not None:
            builder.comment(marker.end(), end - 3 * line[0].endswith("-->"))
            start = end
        elif marker:
            start = marker.end()
        if (breaks[index] or marker) and not (kind is BlockKind.QUOTE and marker and start < end):
            builder.finish(kind, level)
            kind, level = _kind(marker)
            if kind in (BlockKind.LIST_ITEM, BlockKind.TASK) and not in_list:
                builder.lead_in()
        elif builder.length:
            builder.add(" ", previous_end, previous_end + 1)
        stands_alone = not builder.length and (breaks[index + 1] if line is not lines[-1] else more)
        if stands_alone and not marker and index == 0 and _is_title(line[0]):
            kind, level = BlockKind.HEADING, 1 if opens_file else 2
        if end - start > _WIDEST_WRAP and kind is BlockKind.PARAGRAPH:
            start = _run_in_titles(builder, text, start, end)
        builder.copy(start, end)
        previous_end = end
        if kind is BlockKind.HEADING:
            builder.finish(kind, level)
            kind, level = BlockKind.PARAGRAPH, 0
    builder.finish(kind, level)


def _run_in_titles(builder: BlockBuilder, text: str, start: int, end: int) -> int:
    """Take out the titles of a text that lost its line breaks. Returns where the rest starts."""
    for piece in _SET_OFF.finditer(text, start, end):
        if piece[1].isupper() and not piece[2].islower():
            builder.copy(start, piece.start())
            builder.finish(BlockKind.PARAGRAPH)
            builder.copy(*piece.span(1))
            builder.finish(BlockKind.HEADING, 2)
            start = piece.end()
    return start


def _kind(marker: re.Match[str] | None) -> tuple[BlockKind, int]:
    if marker and marker["heading"]:
        return BlockKind.HEADING, len(marker["heading"])
    if marker and marker["quote"]:
        return BlockKind.QUOTE, 0
    if marker and (marker["bullet"] or marker["number"]):
        return BlockKind.TASK if marker["box"] else BlockKind.LIST_ITEM, 0
    return BlockKind.PARAGRAPH, 0


def _is_title(line: str) -> bool:
    return (
        len(line) <= _LONGEST_TITLE
        and (line[0].isupper() or line[0].isdigit())
        and (line[-1].isalnum() or line[-1] == ")")
        and not ends_sentence(line)
        and ". " not in line[6:]
        and (len(line.split()) <= 7 or line.istitle() or line.isupper())
    )


def _breaks(lines: list[str]) -> Iterator[bool]:
    """For each line of a paragraph, whether it starts a block rather than continues one."""
    yield True
    width = max(map(len, lines))
    ended = [ends_sentence(line) for line in lines]
    one_a_line = len(lines) > 3 and width > _WIDEST_WRAP and sum(ended) > 0.7 * len(lines)
    # Entries without full stops, such as an address or a shopping list.
    is_column = len(lines) > 2 and not any(ended) and not any(line[0].islower() for line in lines)
    for index, (above, line) in enumerate(pairwise(lines)):
        if ended[index]:
            yield one_a_line or (len(above) > _WIDEST_WRAP and not line[0].islower())
        elif line[0].islower() or above[-1] == ",":
            yield False
        elif one_a_line or is_column:
            yield True
        else:
            had_room = len(above) + len(line.split(None, 1)[0]) < 0.75 * width
            may_be_title = had_room and (index == 0 or ended[index - 1]) and _is_title(above)
            yield may_be_title and _starts_afresh(above, line)


def _starts_afresh(above: str, line: str) -> bool:
    """Whether the capital that opens `line` starts a sentence, rather than a name within one."""
    if above.isupper() and " " in above and not line.isupper():
        return True
    first, *rest = line.split(None, 2)
    return first.rstrip(",") in _OPENERS and bool(rest) and rest[0].islower()
