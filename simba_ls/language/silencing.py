"""Comments in the text that switch repeat findings off."""

import re
from collections.abc import Iterator, Sequence

from simba_ls.model import Block, BlockKind

_ADDRESSED = re.compile(r"\s*simba\s*:", re.IGNORECASE)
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


def misspelling(blocks: Sequence[Block]) -> str | None:
    """A notice about the first comment that is addressed to us and is no instruction."""
    comments = (block for block in blocks if block.kind is BlockKind.COMMENT)
    for comment in comments:
        if _ADDRESSED.match(comment.text) and not _directive(comment):
            said = " ".join(comment.text.split())[:40]
            return f"the comment {said!r} does nothing; use ignore-next, ignore-file, off or on"
    return None
