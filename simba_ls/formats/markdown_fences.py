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
    end: int
    note_closer: int | None = None  # where the closing marks start, if the content is prose


@lru_cache(maxsize=64)
def _closer(marks: str, column: int, quoted: bool) -> re.Pattern[str]:
    """The closing fence. Failing that, the end of the quote or another fence with a language."""
    margin = rf"[ \t{'>' * quoted}]{{0,{column + 3}}}+"
    gives_up = r"[ \t]*+\n" if quoted else rf"[ \t]*+\n[ \t]{{0,{column}}}+{marks}[a-z]++ *+\n"
    return re.compile(rf"\n(?:{margin}({marks}{marks[0]}*+)[ \t]*+(?=\n|\Z)|{gives_up})")


def fence_end(text: str, start: int, end: int, finder: Finder) -> Fence | None:
    """The fence that opens with the marks from `start` to `end`, if they do open one.

    CommonMark runs an unclosed fence to the end of the file. Here it stops at a blank line.
    """
    prefix = text[max(0, start - 80) : start].rpartition("\n")[2]
    if not _CONTAINERS.fullmatch(prefix):
        return None
    pattern = _closer(text[start : min(end, start + 12)], len(prefix.expandtabs(4)), ">" in prefix)
    closing = pattern.match(text, finder.find(pattern, end))
    if closing and closing[1]:
        return Fence(closing.end(), closing.start(1) if _NOTE.match(text, end) else None)
    return Fence(finder.find(BLANK_LINE, end))
