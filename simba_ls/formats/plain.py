"""Plain text: blank lines separate paragraphs."""

import re

from simba_ls.formats.builder import BlockBuilder
from simba_ls.model import Block, BlockKind
from simba_ls.settings import Limits

_PARAGRAPH = re.compile(r"\S[^\r\n]*(?:(?:\r\n?|\n)[^\S\r\n]*\S[^\r\n]*)*")


def read(source: str, limits: Limits) -> list[Block]:
    builder = BlockBuilder(source)
    for match in _PARAGRAPH.finditer(source):
        builder.add(match.group(), *match.span())
        builder.finish(BlockKind.PARAGRAPH)
    return builder.blocks()
