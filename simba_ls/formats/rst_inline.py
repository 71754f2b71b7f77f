"""The inline markup of reStructuredText, with the roles of Sphinx."""

import re
from functools import cached_property

from simba_ls.formats.builder import BlockBuilder
from simba_ls.formats.scanning import is_named, names, placeholder
from simba_ls.model import InlineKind

_OPENS = r"(?<![\w)\]].)"  # after the first character of a start-string
# No content may hold its own delimiter, so unclosed markup is passed over in linear time.
_MARKUP = re.compile(
    r"`(?:`(?P<literal>(?=\S)(?:[^`]++|`(?!`(?!`)))++)``"
    rf"|{_OPENS}(?P<phrase>(?=\S)(?:[^`\\]++|\\.)++)`(?P<suffix>__?|:[\w:.+-]+:)?(?!\w))"
    rf"|\*{_OPENS}(?:\*(?P<strong>[^\s*][^*]*+)(?<!\s)\*|(?P<emphasis>[^\s*][^*]*+)(?<![\s\\`]))"
    r"\*(?![\w*])"
    rf"|\|{_OPENS}(?P<substitution>[^\s|][^|\n]*+)(?<! )\|_{{0,2}}(?!\w)"
    r"|\[(?P<footnote>[\w#*.-]++)\]_(?!\w)"
    r"|_(?<=[^\W_]_)(?P<reference>_?)(?![^\s.,;:!?)\]'\"/-])"
    r"|\\(?P<escaped>.)",
    re.DOTALL,
)
_ROLE_BEFORE = re.compile(r":[A-Za-z][\w:.+-]*:\Z")
_NAME_BEFORE = re.compile(r"(?<![\w./-])[^\W_]++(?:[-._+:][^\W_]++)*+\Z")
_REPLACEMENT = re.compile(r"\.\. \|([^|\n]++)\| ++(replace|unicode|image):: *+(.*+)")
_LINK_ROLES = names("ref doc term numref any download pep rfc")
_STYLE_ROLES = names(
    "emphasis strong sub sup subscript superscript title title-reference t abbr dfn guilabel "
    "menuselection index"
)
_TRACKER_ROLES = ("pr", "pull", "issue", "gh", "bpo", "commit")


class Inlines:
    def __init__(self, builder: BlockBuilder, text: str) -> None:
        self._builder = builder
        self._text = text

    def read(self, start: int, end: int) -> None:
        builder = self._builder
        for match in _MARKUP.finditer(self._text, start, end):
            name = match.lastgroup
            first, last = match.span()
            if name == "literal":
                builder.copy(start, first)
                builder.wrap(InlineKind.CODE, first, first + 2, last - 2, last)
            elif name == "phrase" or name == "suffix":
                last = self._phrase(match, start)
            elif name == "reference":
                word = _NAME_BEFORE.search(self._text, max(start, first - 60), first)
                if not word:
                    continue  # the end of an identifier such as __init__
                builder.copy(start, word.start())
                builder.wrap(InlineKind.LINK, word.start(), word.start(), first, last)
            else:
                builder.copy(start, first)
                if name == "strong" or name == "emphasis":
                    offset = builder.length
                    self.read(*match.span(name))
                    builder.mark(InlineKind.STYLE, offset, first, last)
                elif name == "substitution":
                    self._substitute(match)
                elif name == "footnote" and is_named(self._text, first):
                    builder.replace(InlineKind.CODE, placeholder("cite", match[0]), first, last)
                elif name == "footnote":
                    builder.omit(last)
                elif not match["escaped"].isspace():
                    builder.add(match["escaped"], first, last)
            start = last
        builder.copy(start, end)

    def _phrase(self, match: re.Match[str], copied: int) -> int:
        """Read a link or a role, which are in single backquotes, and return its end."""
        builder, text = self._builder, self._text
        start, end = match.span()
        first, last = match.span("phrase")
        role = match["suffix"] or ""
        if text[start - 1] == ":" and (
            before := _ROLE_BEFORE.search(text, max(copied, start - 50), start)
        ):
            role, start = before[0], before.start()
        role = role.strip(":").rpartition(":")[2].lower()
        in_brackets = start > copied and text[start - 1] + text[end : end + 1] == "()"
        if in_brackets and role.endswith(_TRACKER_ROLES) and end < match.endpos:
            builder.copy(copied, start - 1)  # it is a citation, as in a list of changes
            builder.omit(end + 1)
            return end + 1
        builder.copy(copied, start)
        self._role(role, start, first, last, end)
        return end

    def _role(self, role: str, start: int, first: int, last: int, end: int) -> None:
        builder, text = self._builder, self._text
        is_link = role.startswith("_") or role in _LINK_ROLES
        if role == "math":
            builder.wrap(InlineKind.MATH, start, first, last, end)
            return
        if text.startswith((":cite", ":footcite"), start):
            builder.omit(end)
            return
        target = text.rfind("<", first, last) if text[last - 1] == ">" else -1
        if role and target > first and (is_link or text[target - 1].isspace()):
            last = first + len(text[first:target].rstrip())
        elif is_link and target == first:
            builder.wrap(InlineKind.CODE, start, first + 1, last - 1, end)
            return
        elif role in ("pep", "rfc"):
            number = text[first:last].partition("#")[0]
            builder.replace(InlineKind.LINK, f"{role.upper()} {number}", start, end)
            return
        elif role in ("ref", "doc", "numref") and " " not in text[first:last]:
            is_link = False  # a label, whose title only Sphinx knows
        elif role and text[first] in "~!":
            first = max(first, text.rfind(".", first, last) if text[first] == "~" else 0) + 1
        if role == "abbr":
            last = first + len(text[first:last].partition(" (")[0])
        plain = InlineKind.STYLE if role in _STYLE_ROLES else InlineKind.CODE
        builder.wrap(InlineKind.LINK if is_link else plain, start, first, last, end)

    @cached_property
    def _replacements(self) -> dict[str, str]:
        """The substitutions that stand for plain words, or for no words at all."""
        return {
            name: value.strip() if directive == "replace" else " "
            for name, directive, value in _REPLACEMENT.findall(self._text)
            if len(value) < 200 and not _MARKUP.search(value)
        }

    def _substitute(self, match: re.Match[str]) -> None:
        start, end = match.span()
        if replacement := self._replacements.get(match["substitution"]):
            self._builder.add(replacement, start, end)
        else:
            self._builder.wrap(InlineKind.CODE, start, *match.span("substitution"), end)
