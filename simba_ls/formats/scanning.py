"""Small tools that the readers share."""

import re
from zlib import crc32

from simba_ls.model import Unreadable
from simba_ls.settings import Limits

BLANK_LINE = re.compile(r"\n[ \t]*\n")
_SENTENCE_END = re.compile(r"[.!?…:;][\"'”’»)\]]*$")
_BEFORE_A_NAME = re.compile(
    r"\b(?:in|by|see|of|as|from|to|for instance|for example|em|por|de|ver|veja)[\s~]++\Z",
    re.IGNORECASE,
)

# A rule, a blank line and then text is a thematic break, not front matter.
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(?=[ \t]*\S|\s*[\w-]+ *[:=])")
_FRONT_MATTER_END = {
    "---": re.compile(r"\n(?:---|\.\.\.)[ \t]*(?=\n|\Z)"),
    "+++": re.compile(r"\n\+\+\+[ \t]*(?=\n|\Z)"),
}
_SETTING = re.compile(
    r"""\s*+(?:#.*+\s*+)*+(?:["']?[\w$.-][\w .-]*+["']? *[:=]|\[|\{|---|\+\+\+)"""
)
_PARAGRAPH_AFTER_GAP = re.compile(r"\n[ \t]*\n[^\s:=#-][^\n:=]*+\n")


def names(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


def with_line_feeds(source: str) -> str:
    """`source` with every line ended by LF and every offset unchanged."""
    return source.replace("\r\n", " \n").replace("\r", "\n") if "\r" in source else source


def front_matter_end(text: str) -> int:
    """Where the YAML or TOML header ends, or 0. A half-typed one ends at the first blank line."""
    opening = _FRONT_MATTER.match(text)
    if not opening or not _SETTING.match(text, opening.end()):
        return 0
    closing = _FRONT_MATTER_END[opening[1]].search(text, opening.end() - 1)
    if closing and not _PARAGRAPH_AFTER_GAP.search(text, 0, closing.start() + 1):
        return closing.end()
    gap = BLANK_LINE.search(text)
    return gap.start() if gap else len(text)


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-9:]))


def placeholder(name: str, content: str) -> str:
    """One opaque word. Its digest keeps sentences that point at different things apart."""
    return f"[{name}-{crc32(''.join(content.split()).encode('utf-8', 'replace')) % 4096:03x}]"


def is_named(text: str, start: int) -> bool:
    """Whether the citation at `start` plays a part in its sentence, as in "see [1]"."""
    return bool(_BEFORE_A_NAME.search(text, max(0, start - 20), start))


def check_depth(depth: int, limits: Limits) -> None:
    if depth > limits.nesting_depth:
        raise Unreadable(f"nested more than {limits.nesting_depth} deep (limits.nesting_depth)")


class Finder:
    """Looks ahead for closing marks. It remembers, so many unclosed openings cost one scan."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._found: dict[str | re.Pattern[str], tuple[int, int]] = {}

    def find(self, mark: str | re.Pattern[str], start: int) -> int:
        """The next `mark` at or after `start`, or the length of the text."""
        searched_from, found = self._found.get(mark, (0, -1))
        if not searched_from <= start <= found:
            if isinstance(mark, str):
                found = self._text.find(mark, start)
            else:
                found = match.start() if (match := mark.search(self._text, start)) else -1
            if found < 0:
                found = len(self._text)
            self._found[mark] = start, found
        return found

    def in_paragraph(self, mark: str | re.Pattern[str], start: int) -> int | None:
        """The next `mark`, unless a blank line or the end of the text comes first."""
        found = self.find(mark, start)
        return found if found < self.find(BLANK_LINE, start) else None
