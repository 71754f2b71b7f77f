"""Plain text. Wrapped lines are joined; titles, list items and unwrapped lines stand alone."""

import re
from collections.abc import Iterator

from simba_ls.formats.builder import BlockBuilder
from simba_ls.formats.scanning import front_matter_end, names, with_line_feeds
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
_SENTENCE_END = re.compile(r"[.!?…:;][\"'”’»)\]]*$")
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
    for index, (line, marker) in enumerate(zip(lines, markers, strict=True)):
        start, end = line.span()
        in_list = kind in (BlockKind.LIST_ITEM, BlockKind.TASK)
        if marker and (marker["bullet"] or marker["number"]) and builder.length and not in_list:
            # A dash or a number may also be where a sentence happens to wrap.
            introduced = _SENTENCE_END.search(lines[index - 1][0][-9:])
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
        builder.copy(start, end)
        previous_end = end
        if kind is BlockKind.HEADING:
            builder.finish(kind, level)
            kind, level = BlockKind.PARAGRAPH, 0
    builder.finish(kind, level)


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
        and not _SENTENCE_END.search(line)
        and ". " not in line[6:]
        and (len(line.split()) <= 7 or line.istitle() or line.isupper())
    )


def _breaks(lines: list[str]) -> Iterator[bool]:
    """For each line of a paragraph, whether it starts a block rather than continues one."""
    yield True
    width = max(map(len, lines))
    ended = [bool(_SENTENCE_END.search(line[-9:])) for line in lines]
    one_a_line = len(lines) > 3 and width > _WIDEST_WRAP and sum(ended) > 0.7 * len(lines)
    for index, line in enumerate(lines[1:]):
        above = lines[index]
        had_room = len(above) + len(line.split(None, 1)[0]) < 0.75 * width
        if ended[index]:
            yield one_a_line or (len(above) > _WIDEST_WRAP and not line[0].islower())
        elif line[0].islower() or above[-1] == ",":
            yield False
        elif one_a_line:
            yield True
        elif index == 0 or ended[index - 1]:
            yield had_room and _is_title(above) and _starts_afresh(above, line)
        else:  # a column of short entries, such as an address
            yield had_room and len(lines) > 3 and _starts_afresh(above, line)


def _starts_afresh(above: str, line: str) -> bool:
    """Whether the capital that opens `line` starts a sentence, rather than a name within one."""
    words = above.split()
    titled = len(words) > 1 and all(word[0].isupper() or len(word) < 4 for word in words)
    return line[0].isupper() and (
        line.split(None, 1)[0].rstrip(",") in _OPENERS or (titled and not words[-1].islower())
    )
