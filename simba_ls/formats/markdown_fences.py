"""Where a code fence ends, also when it is half typed."""

import re
from functools import lru_cache
from typing import NamedTuple

from simba_ls.formats.scanning import BLANK_LINE, Finder

NOTE_NAMES = re.compile(
    r"\b(?:note|tip|info|hint|warning|caution|danger|important|attention|error|seealso"
    r"|admonition|callout)\b"
)
_CONTAINERS = re.compile(r"(?:[ \t>]|[-*+:] |\d{1,9}[.)] )*+")
_NOTE = re.compile(rf" *(?:\{{|ad-){NOTE_NAMES.pattern}")  # MyST, and an Obsidian plugin


class Fence(NamedTuple):
    closer: int | None  # where the closing fence starts
    end: int
    is_note: bool = False


@lru_cache(maxsize=32)
def _closer(fence: str) -> re.Pattern[str]:
    return re.compile(rf"\n[ \t>]*+({fence}{fence[0]}*+)[ \t]*+(?=\n|\Z)")


def fence_end(text: str, start: int, end: int, finder: Finder) -> Fence | None:
    """The fence that opens with the marks from `start` to `end`, if they do open one.

    CommonMark runs an unclosed fence to the end of the file. Here it stops at a blank line.
    """
    if not _CONTAINERS.fullmatch(text[max(0, start - 80) : start].rpartition("\n")[2]):
        return None
    pattern = _closer(text[start : min(end, start + 12)])
    if closing := pattern.match(text, finder.find(pattern, end)):
        return Fence(closing.start(1), closing.end(), bool(_NOTE.match(text, end)))
    return Fence(None, finder.find(BLANK_LINE, end))
