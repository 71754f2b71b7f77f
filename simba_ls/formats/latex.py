"""LaTeX: what each command does to the prose, by its role in `latex_vocabulary`."""

import re
from collections.abc import Callable

from simba_ls.formats import latex_vocabulary as vocabulary
from simba_ls.formats.latex_scanner import Scanner
from simba_ls.formats.latex_vocabulary import Role
from simba_ls.formats.scanning import check_depth, is_named, placeholder
from simba_ls.model import Block, BlockKind, InlineKind
from simba_ls.settings import Limits

_DOCUMENT = re.compile(r"\n[^%\n]{0,80}?\\begin\{document\}")
_PREAMBLE_TOKEN = re.compile(
    r"\\(?:(?P<command>title|(?:re)?newcommand|providecommand|def)(?![A-Za-z])|.)|%(?P<comment>.*+)"
)
_SPACES = re.compile(r"\{\}|[ \t]*+")
_LINE_REST = re.compile(r"[ \t]*+(?:[%\n]|\Z)")
_DIMENSION = re.compile(r"[ =]*+-?[\d.]++ ?(?:pt|cm|mm|em|ex|in)\b")
_FI = re.compile(r"\\(?:fi|else)(?![A-Za-z])")
_PARAMETER = re.compile(r"#(\d)")
# Arguments with a sign that is an error outside maths, or with several single letters.
_MATH_ONLY = re.compile(r"(?:[^$\\^_]|\\[A-Za-z]++(?!\{)){0,200}+[\^_]|(?:\[.\])?(?:\{.'?\}){2}")
_LONGEST_EXPANSION = 300


def read(source: str, limits: Limits) -> list[Block]:
    return _Reader(source, limits).read()


class _Reader(Scanner):
    def __init__(self, source: str, limits: Limits) -> None:
        super().__init__(source, limits)
        self.macros: dict[str, tuple[str, int, bool]] = {}  # text, arguments, is it maths?

    def read(self) -> list[Block]:
        position, limit = 0, len(self.text)
        if document := _DOCUMENT.search("\n" + self.text):
            body = document.end() - 1
            while match := _PREAMBLE_TOKEN.search(self.text, position, body):
                position = match.end()
                if match["command"]:
                    position = self._command(match["command"], *match.span(), body)
                elif match["comment"]:
                    self.builder.comment(*match.span("comment"))
            position = body
        self._scan(position, limit)
        self._finish()
        return self.builder.blocks()

    def _command(self, name: str, start: int, end: int, limit: int) -> int:
        role = vocabulary.role_of(name)
        if name in self.macros and role in _REDEFINABLE:
            return self._expand(name, start, end, limit)
        if role is Role.UNKNOWN and name in vocabulary.SYMBOLS:
            symbol = vocabulary.SYMBOLS[name]
            # TeX drops the space after a command; writers mean it unless the command is a letter.
            if (symbol.isalpha() and len(symbol) == 1) or self.text.startswith("{}", end, limit):
                end = spaces.end() if (spaces := _SPACES.match(self.text, end, limit)) else end
            self.builder.add(symbol, start, end)
            return end
        return _HANDLERS[role](self, name, start, end, limit)

    # One method for each role. All take (name, start, end, limit), as `_command` does.

    def _hide(self, name: str, start: int, end: int, limit: int) -> int:
        end = self.source.keys(end, limit)[1]
        self.builder.omit(end)
        return end

    def _switch(self, name: str, start: int, end: int, limit: int) -> int:
        return end

    def _break(self, name: str, start: int, end: int, limit: int) -> int:
        self._finish()
        return end

    def _wrap(self, name: str, start: int, end: int, limit: int) -> int:
        count = vocabulary.ARGUMENT_COUNTS.get(name, 1)
        groups, end = self.source.arguments(end, limit, count)
        if len(groups) < count:
            return end
        return self._wrapped(_INLINE_KINDS[vocabulary.role_of(name)], start, groups[-1], end)

    def _first(self, name: str, start: int, end: int, limit: int) -> int:
        groups, end = self.source.arguments(end, limit, 2)
        return self._wrapped(InlineKind.STYLE, start, groups[0], end) if groups else end

    def _quoted(self, name: str, start: int, end: int, limit: int) -> int:
        groups, end = self.source.arguments(end, limit, 1)
        for first, last in groups:
            self.builder.add("“", start, first)
            self._scan(first, last)
            self.builder.add("”", last, end)
        return end

    def _verbatim(self, name: str, start: int, end: int, limit: int) -> int:
        first = self.source.after_options(end, limit)
        if name == "mintinline":
            first = self.source.arguments(first, limit, 1)[1]
        opener = self.text[first : first + 1]
        close = self.text.find("}" if opener == "{" else opener, first + 1, min(limit, first + 500))
        if close < 0 or opener.isspace() or "\n" in self.text[first:close]:
            return first
        self.builder.wrap(InlineKind.CODE, start, first + 1, close, close + 1)
        return close + 1

    def _literal(self, name: str, start: int, end: int, limit: int) -> int:
        if not self.text.startswith(("{", "[", "*"), end):  # the author's own command
            return self._unknown(name, start, end, limit)
        groups, end = self.source.keys(end, limit)
        role = vocabulary.role_of(name)
        if groups and role is Role.QUANTITY:
            parts = (self.text[first:last].replace("\\", " ").strip() for first, last in groups)
            self.builder.replace(InlineKind.STYLE, " ".join(parts), start, end)
        elif groups:
            kind = InlineKind.MATH if role is Role.MATH else InlineKind.STYLE
            self.builder.wrap(kind, start, *groups[0], end)
        return end

    def _pointer(self, name: str, start: int, end: int, limit: int) -> int:
        groups, end = self.source.keys(end, limit)
        role = vocabulary.role_of(name)
        if role is Role.CITATION and not is_named(self.text, start):
            self.builder.omit(end)
        elif groups:
            keys = self.text[groups[0][0] : groups[-1][1]]
            word = placeholder("ref" if role is Role.REFERENCE else "cite", keys)
            self.builder.replace(InlineKind.CODE, word, start, end)
        return end

    def _titled(self, name: str, start: int, end: int, limit: int) -> int:
        self._finish()
        groups, end = self.source.arguments(end, limit, vocabulary.ARGUMENT_COUNTS.get(name, 1))
        if groups:
            self._scan(*groups[-1])
        elif self.text.startswith("{", end, limit):  # half typed: it takes its line
            line_end = min(limit, self.source.finder.find("\n", end))
            self._scan(end + 1, line_end)
            end = line_end
        level = vocabulary.HEADINGS.get(name, 0)
        self.builder.finish(BlockKind.HEADING if level else BlockKind.CAPTION, level)
        if 0 < level < 4:
            del self.kinds[1:]  # a list that was left open ends with its section
        return end

    def _footnote(self, name: str, start: int, end: int, limit: int) -> int:
        groups, end = self.source.arguments(end, limit, 1)
        if groups:
            self.builder.omit(end)
            self.builder.include(self._apart(groups[0], BlockKind.FOOTNOTE))
        return end

    def _item(self, name: str, start: int, end: int, limit: int) -> int:
        self._finish()
        label_end = self.source.after_options(end, limit)
        if label_end - end > 7:  # a term, rather than "(a)"
            self._scan(end + 1, label_end - 1)
            self._finish()
        return label_end

    def _begin(self, name: str, start: int, end: int, limit: int) -> int:
        groups, end = self.source.arguments(end, limit, 1)
        if not groups:
            return self.source.keys(end, limit)[1]
        full_name = self.text[slice(*groups[0])]
        name = full_name.rstrip("*")
        is_math = vocabulary.MATH_ENVIRONMENT.search(name)
        is_hidden = name in vocabulary.HIDDEN_ENVIRONMENTS
        if is_math or is_hidden or vocabulary.CODE_ENVIRONMENT.search(name):
            close, last = (min(limit, at) for at in self.source.environment_end(full_name, end))
            if name == "math":
                self.builder.wrap(InlineKind.MATH, start, end, close, last)
            elif is_math:
                self._display(start, last)
            elif not is_hidden:
                self._finish()
                self.builder.lead_in()
            return last
        self._finish()
        if kind := vocabulary.ENVIRONMENT_KINDS.get(name):
            if kind in (BlockKind.LIST_ITEM, BlockKind.CELL):
                self.builder.lead_in()
            self.kinds.append((name, kind))
            check_depth(self.depth + len(self.kinds) - 2, self.limits)
        if name == "frame" and self.text.startswith("{", self.source.after_options(end, limit)):
            return self._titled("frametitle", start, end, limit)
        return self.source.keys(end, limit)[1]

    def _end(self, name: str, start: int, end: int, limit: int) -> int:
        self._finish()
        groups, end = self.source.arguments(end, limit, 1)
        name = self.text[slice(*groups[0])].rstrip("*") if groups else ""
        for index in range(len(self.kinds) - 1, 0, -1):
            if self.kinds[index][0] == name:
                del self.kinds[index:]
                break
        return limit if name == "document" else end

    def _iffalse(self, name: str, start: int, end: int, limit: int) -> int:
        close = self.source.finder.find(_FI, end)
        return close if close < limit else end

    def _define(self, name: str, start: int, end: int, limit: int) -> int:
        """Work out a macro's words once, so that no use of it can recurse or grow."""
        definition, end = self.source.definition(end, limit)
        if definition and definition.body[1] - definition.body[0] <= _LONGEST_EXPANSION:
            blocks = self._apart(definition.body, BlockKind.PARAGRAPH)
            words = " ".join(block.text for block in blocks if block.kind is BlockKind.PARAGRAPH)
            is_math = any(i.kind is InlineKind.MATH for block in blocks for i in block.inlines)
            if len(words) <= _LONGEST_EXPANSION and (words or not blocks):
                self.macros[definition.name] = words, definition.arguments, is_math
        return end

    def _expand(self, name: str, start: int, end: int, limit: int) -> int:
        words, count, is_math = self.macros[name]
        if count:
            groups, end = self.source.arguments(end, limit, count)
        else:
            groups, end = [], end + 2 * self.text.startswith("{}", end, limit)
        if is_math and groups:
            self.builder.wrap(InlineKind.MATH, start, start, end, end)
        elif not groups:
            kind = InlineKind.MATH if is_math else InlineKind.STYLE
            self.builder.replace(kind, _PARAMETER.sub("", words), start, end)
        else:
            self._fill(words, groups, start, end)
        return end

    def _fill(self, words: str, groups: list[tuple[int, int]], start: int, end: int) -> None:
        """A macro's words around its arguments, which are read in place, in source order."""
        before, *rest = _PARAMETER.split(words)
        used = sorted({int(n) - 1 for n in rest[::2] if 0 < int(n) <= len(groups)})
        name = str(self.depth)
        self.builder.open(name, InlineKind.STYLE, start)
        self.builder.add(before, start, groups[0][0])
        for index, between in zip(used, rest[1::2], strict=False):
            first, last = groups[index]
            self._scan(first, last)
            self.builder.add(between, last, last + 1)
        self.builder.close(name, end)

    def _unknown(self, name: str, start: int, end: int, limit: int) -> int:
        """Arguments that look like words are kept. Without any, the name stands for the command."""
        if dimension := _DIMENSION.match(self.text, end, limit):
            return dimension.end()
        groups, last = self.source.arguments(end, limit)
        wordy = [group for group in groups if self.source.finder.find(" ", group[0]) < group[1]]
        if not wordy and _LINE_REST.match(self.text, last) and not self.builder.has_words():
            return last  # a setting
        if name == "hspace":
            self.builder.add(" ", start, last)
        elif not groups or groups[0][0] == groups[-1][1]:
            if not self.text.startswith("{", last):
                self.builder.wrap(InlineKind.CODE, start, start + 1, end, last)
        elif _MATH_ONLY.match(self.text, end, last):
            self.builder.wrap(InlineKind.MATH, start, start, last, last)
        elif len(wordy) > 1:
            for group in wordy:
                self._scan(*group)
                self.builder.add(" ", group[1], group[1] + 1)
        else:
            self._wrapped(InlineKind.STYLE, start, (wordy or groups)[-1], last)
        return last


_INLINE_KINDS = {
    Role.WRAP: InlineKind.STYLE,
    Role.LINK: InlineKind.LINK,
    Role.CODE: InlineKind.CODE,
}
# An author's own definition of any other command only restyles it.
_REDEFINABLE = (Role.UNKNOWN, Role.TERM, Role.QUANTITY)
_HANDLERS: dict[Role, Callable[[_Reader, str, int, int, int], int]] = {
    **dict.fromkeys(_INLINE_KINDS, _Reader._wrap),
    **dict.fromkeys((Role.MATH, Role.TERM, Role.QUANTITY), _Reader._literal),
    **dict.fromkeys((Role.REFERENCE, Role.CITATION, Role.NAMED_CITATION), _Reader._pointer),
    **dict.fromkeys((Role.HEADING, Role.CAPTION), _Reader._titled),
    Role.HIDE: _Reader._hide,
    Role.SWITCH: _Reader._switch,
    Role.BREAK: _Reader._break,
    Role.VERBATIM: _Reader._verbatim,
    Role.QUOTED: _Reader._quoted,
    Role.FIRST: _Reader._first,
    Role.FOOTNOTE: _Reader._footnote,
    Role.ITEM: _Reader._item,
    Role.BEGIN: _Reader._begin,
    Role.END: _Reader._end,
    Role.DEFINITION: _Reader._define,
    Role.IFFALSE: _Reader._iffalse,
    Role.UNKNOWN: _Reader._unknown,
}
