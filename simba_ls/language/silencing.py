"""Comments in the text that switch repeat findings off."""

import re
from collections.abc import Iterator, Sequence

from simba_ls.model import Block, BlockKind

_DIRECTIVE = re.compile(r"\s*simba\s*:\s*(ignore-file|ignore-next|off|on)(?![\w-])", re.IGNORECASE)


def _directive(block: Block) -> str | None:
    match = _DIRECTIVE.match(block.text) if block.kind is BlockKind.COMMENT else None
    return match[1].lower() if match else None


def prose_blocks(blocks: Sequence[Block]) -> Iterator[tuple[Block, bool]]:
    """Each block that is not a comment, and whether a comment silences it."""
    comments = [block for block in blocks if block.kind is BlockKind.COMMENT]
    whole_file = any(_directive(block) == "ignore-file" for block in comments)
    in_region = next_block = False
    for block in blocks:
        if block.kind is not BlockKind.COMMENT:
            yield block, whole_file or in_region or next_block
            next_block = next_block and block.kind is BlockKind.HEADING
        elif (directive := _directive(block)) == "ignore-next":
            next_block = True
        elif directive in ("off", "on"):
            in_region = directive == "off"
