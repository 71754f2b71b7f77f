"""Which language a document is written in."""

from collections.abc import Sequence

from simba_ls.language.languages import FULL_DEPTH, get_language
from simba_ls.model import Block


def detect_language(blocks: Sequence[Block]) -> str:
    sample = " ".join(block.text[:400] for block in blocks[:20]).lower().split()
    return max(FULL_DEPTH, key=lambda code: sum(w in get_language(code).stop_words for w in sample))
