"""The running text of LaTeX: words, accents, maths, comments and paragraph ends."""

import re
import unicodedata
from abc import ABC, abstractmethod

from simba_ls.formats import latex_vocabulary as vocabulary
from simba_ls.formats.builder import BlockBuilder
from simba_ls.formats.latex_source import Source
from simba_ls.formats.scanning import check_depth, placeholder
from simba_ls.model import Block, BlockKind, InlineKind
from simba_ls.settings import Limits

_IN_MATH = r"[^$\\{}%\n]++|\\[\s\S]|%.*+|\n(?![ \t]*+\n)"
# Every branch starts with a literal, which lets the engine skip ordinary text quickly.
_TOKEN = re.compile(
    rf"\$(?:(?P<math>(?:{_IN_MATH}|\{{(?:{_IN_MATH}|\$)*+\}}|[{{}}])++)\$|(?P<dollars>\$))"
    r"|\\(?:(?P<accent>[`'^~=.\"]|[uvHcdbrk](?![A-Za-z])) ?"
    r"(?P<letter>\{(?:\\[ij] ?|[^\W\d_])?\}|\\[ij](?![A-Za-z])(?: |\{\})?|[^\W\d_])"
    r"|(?P<command>[A-Za-z][A-Za-z@]*+)|(?P<formula>[\[(])"
    r"|(?P<row_end>\\\*?(?:\[[^\]\n]{0,20}\])?)|(?P<sign>[\s\S]))"
    r"|%(?P<comment>.*+)(?:\n[ \t]*+(?=\S))?"
    r"|\n(?P<blank>[ \t]*+(?=\n))"
    r"|\{(?P<style>\\(?:em|it|bf|sc|sl|tt|itshape|bfseries|ttfamily)(?![A-Za-z]) *+)?|\}"
    r"|&|~|``?|''|---?"
)
_GOES_ON = re.compile(r"(?:[ \t]*+%.*+)?\n?[ \t]*+([a-zà-ÿçğış,.;])|[ \t]*+\n[ \t]*+([a-z])")
_FORMULA_STOP = re.compile(r"[.,;]?(?=(?:\s|\\\\|\\qedhere|\\end\{\w+\*?\}|\\[\]]|\$)*+\Z)")


class Scanner(ABC):
    def __init__(self, source: str, limits: Limits) -> None:
        self.limits = limits
        self.source = Source(source)
        self.text = self.source.text
        self.builder = BlockBuilder(source)
        self.kinds = [("", BlockKind.PARAGRAPH)]  # with the environment that set each
        self.depth = 0

    @abstractmethod
    def _command(self, name: str, start: int, end: int, limit: int) -> int:
        """Read the command from `start` to `end` with its arguments, and return their end."""

    def _finish(self) -> None:
        self.builder.finish(self.kinds[-1][1])

    def _scan(self, position: int, limit: int) -> None:
        """Read the text up to `limit` into the builder."""
        check_depth(self.depth + len(self.kinds) - 1, self.limits)
        self.depth += 1
        text, builder = self.text, self.builder
        while match := _TOKEN.search(text, position, limit):
            start, end = match.span()
            if position < start:
                builder.copy(position, start)
            name, position = match.lastgroup, end
            if name == "math":
                builder.wrap(InlineKind.MATH, start, start + 1, end - 1, end)
            elif name == "command":
                position = self._command(match["command"], start, end, limit)
            elif name == "blank":
                self._finish()
            elif name == "comment":
                builder.comment(*match.span("comment"))
            elif name == "letter":
                letter = match["letter"].strip("{}\\ ")
                accented = letter + vocabulary.ACCENTS[match["accent"]]
                text_form = unicodedata.normalize("NFC", accented) if letter else match["accent"]
                builder.add(text_form, start, end)
            elif name == "sign":
                builder.add(vocabulary.SYMBOLS.get(match["sign"], ""), start, end)
            elif name == "formula" or name == "dollars":
                position = self._delimited_formula(match[0], start, limit)
            elif name == "style":
                if close := self.source.group_end(start, limit):
                    kind = InlineKind.CODE if "tt" in match[0] else InlineKind.STYLE
                    position = self._wrapped(kind, start, (end, close - 1), close)
            elif name == "row_end" or match[0] == "&":
                if self.kinds[-1][1] is BlockKind.CELL:
                    self._finish()
                else:
                    builder.add(" " if name else "&", start, end)
            else:
                builder.add(vocabulary.LIGATURES.get(match[0], ""), start, end)
        builder.copy(position, limit)
        self.depth -= 1

    def _wrapped(self, kind: InlineKind, start: int, content: tuple[int, int], end: int) -> int:
        name = str(self.depth)
        self.builder.open(name, kind, start)
        self._scan(*content)
        self.builder.close(name, end)
        return end

    def _apart(self, content: tuple[int, int], kind: BlockKind) -> list[Block]:
        """Read `content` without disturbing the block under way."""
        outer = self.builder, self.kinds
        self.builder, self.kinds = BlockBuilder(self.builder.source), [("", kind)]
        self._scan(*content)
        self._finish()
        blocks = self.builder.blocks()
        self.builder, self.kinds = outer
        return blocks

    def _delimited_formula(self, opener: str, start: int, limit: int) -> int:
        closer = {"$$": "$$", "\\[": "\\]", "\\(": "\\)"}[opener]
        close = self.source.finder.in_paragraph(closer, start + 2)
        if close is None or close + 2 > limit:
            return start + 2
        if opener == "\\(":
            self.builder.wrap(InlineKind.MATH, start, start + 2, close, close + 2)
        else:
            self._display(start, close + 2)
        return close + 2

    def _display(self, start: int, end: int) -> None:
        """A formula is one word of a sentence that goes on after it, or else ends the block."""
        formula = self.text[start:end]
        stop = _FORMULA_STOP.search(formula[-60:])
        if self.builder.has_words() and _GOES_ON.match(self.text, end) and stop and stop[0] != ".":
            self.builder.replace(InlineKind.MATH, placeholder("formula", formula), start, end)
        else:
            self._finish()
            self.builder.lead_in()
