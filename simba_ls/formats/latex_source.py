"""Finds the arguments, definitions and closing marks of LaTeX source, however unbalanced."""

import re
from functools import cached_property
from typing import NamedTuple

from simba_ls.formats.scanning import BLANK_LINE, Finder, with_line_feeds

Span = tuple[int, int]

_FLAT = r"[^{}\\%\n]++|\\.|%.*+|\n(?![ \t]*+\n)"
_SHALLOW_GROUP = re.compile(rf"\{{(?:{_FLAT}|\{{(?:{_FLAT}|\{{(?:{_FLAT})*+\}})*+\}})*+\}}")
_BRACE = re.compile(r"\\.|%.*|[{}]")
_OPTION = re.compile(r"\[(?:[^\[\]{}\n]++|\n(?![ \t]*+\n)|\{[^{}]*+\}|\[[^\[\]]*+\])*+\]")
_GAP = re.compile(r"[ \t]*+(?:%.*+)?\n?[ \t]*+")
_DEFINED_NAME = re.compile(r"\*?\s*+(?:\{\s*+\\?([\w@*]++)\s*+\}|\\([A-Za-z@]++|.))")
_PARAMETERS = re.compile(r"(?:\s*+\[(\d)\](\[[^\]\n]*+\])?|((?:#\d)++))?\s*+")
_ALIAS = re.compile(r"\s*+=?\s*+\\(?:[A-Za-z@]++|.)")
_FIRST_WORD = re.compile(r"[^\s}]*+")


class Definition(NamedTuple):
    name: str
    body: Span
    arguments: int


class Source:
    def __init__(self, source: str) -> None:
        self.text = with_line_feeds(source)
        self.finder = Finder(self.text)

    @cached_property
    def _group_ends(self) -> dict[int, int]:
        ends, opened = {}, []
        for match in _BRACE.finditer(self.text):
            if match[0] == "{":
                opened.append(match.start())
            elif match[0] == "}" and opened:
                ends[opened.pop()] = match.end()
        return ends

    def group_end(self, start: int, limit: int) -> int | None:
        """The end of the braces that open at `start`, if they close by `limit`."""
        if shallow := _SHALLOW_GROUP.match(self.text, start, limit):
            return shallow.end()
        end = self._group_ends.get(start)
        return end if end and end <= limit else None

    def after_options(self, start: int, limit: int) -> int:
        start += self.text.startswith("*", start, limit)
        while option := _OPTION.match(self.text, start, limit):
            start = option.end()
        return start

    def arguments(self, start: int, limit: int, count: int | None = None) -> tuple[list[Span], int]:
        """The content of the groups at `start`, and their end. Options are passed over.

        With a `count`, white space may come between; without, all groups that touch are taken.
        """
        groups: list[Span] = []
        end = self.after_options(start, limit)
        while len(groups) != count:
            gap = _GAP.match(self.text, end, limit) if count else None
            first = gap.end() if gap else end
            if not self.text.startswith("{", first, limit):
                break
            if not (last := self.group_end(first, limit)):
                break
            groups.append((first + 1, last - 1))
            end = last if len(groups) == count else self._after_inner_options(last, limit)
        return groups, end

    def _after_inner_options(self, start: int, limit: int) -> int:
        option = _OPTION.match(self.text, start, limit)
        return option.end() if option else start

    def keys(self, start: int, limit: int) -> tuple[list[Span], int]:
        """`arguments` that are not prose. They end in their paragraph, even when half typed."""
        limit = min(limit, self.finder.find(BLANK_LINE, start))
        groups, end = self.arguments(start, limit)
        if self.text.startswith("{", end, limit) and (key := _FIRST_WORD.match(self.text, end)):
            end = min(limit, key.end())
        return groups, end

    def definition(self, start: int, limit: int) -> tuple[Definition | None, int]:
        """What follows `\\newcommand` and its like."""
        name = _DEFINED_NAME.match(self.text, start, limit)
        if not name:
            return None, start
        if alias := _ALIAS.match(self.text, name.end(), limit):
            return None, alias.end()
        parameters = _PARAMETERS.match(self.text, name.end(), limit)
        assert parameters
        parts = 2 if self.text.endswith(("environment", "Command"), 0, start) else 1
        parts += self.text.endswith("Environment", 0, start) * 2
        groups, end = self.arguments(parameters.end(), limit, parts)
        if len(groups) != 1:
            return None, end
        count = int(parameters[1] or len(parameters[3] or "") // 2) - bool(parameters[2])
        return Definition(name[1] or name[2], groups[0], max(0, count)), end

    def environment_end(self, name: str, start: int) -> Span:
        """Where `\\end{name}` is. If it has not been typed yet, the paragraph's end stands in."""
        closer = f"\\end{{{name}}}"
        close = self.finder.find(closer, start) if closer in self._closers else len(self.text)
        if close < len(self.text):
            reopens = self.text.find(f"\\begin{{{name}}}", start, close)
            if reopens < 0 or reopens < self.finder.find(BLANK_LINE, start):
                return close, close + len(closer)
        end = self.finder.find(BLANK_LINE, start)
        return end, end

    @cached_property
    def _closers(self) -> set[str]:
        return set(re.findall(r"\\end\{[^{}\\]*+\}", self.text))
