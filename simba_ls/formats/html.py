"""Web pages, without their navigation, scripts and other furniture."""

import re
from bisect import bisect_left
from html import unescape
from html.entities import html5
from typing import NamedTuple

from simba_ls.formats import tags
from simba_ls.formats.builder import BlockBuilder
from simba_ls.formats.scanning import Finder, check_depth, front_matter_end, names, with_line_feeds
from simba_ls.model import Block, BlockKind, InlineKind
from simba_ls.settings import Limits

_TOKEN = re.compile(
    rf"<(?:(?P<comment>!--)|[!?][^<>]*+>|{tags.TAG[1:]})"
    r"|&(?P<entity>#\d{1,7};?|#[xX][\da-fA-F]{1,6};?|\w{2,31};)"
    r"|\{(?:%[^{}]*+%\}|\{(?P<variable>[^{}]++)\}\})"
    r"|\\(?:\((?P<math>(?:[^\\<]++|\\[^()])++)\\\)|\[(?P<formula>(?:[^\\<]++|\\[^\[\]])++)\\\])"
)
_ATTRIBUTE = re.compile(r"""([\w:-]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|\S*+))?""")
_RAW_TEXT = {name: tags.closing_tag(name) for name in ("script", "style", "textarea")}
_FURNITURE = names(
    "navigation navbar nav sidebar sphinxsidebar breadcrumb breadcrumbs toc toctree-wrapper "
    "table-of-contents navheader navfooter footer site-footer site-header banner contentinfo "
    "search pagination headerlink skip-link sr-only visually-hidden cookie-banner mw-editsection "
    "footnote-reference footnote-ref footnote-backref footnote-back doc-noteref doc-backlink "
    "fn-bracket backrefs admonition-title katex-html sig"
)
_LANDMARKS = names("navbar sidebar toc breadcrumbs footer")  # other ids may name a section
_MATH_MARKUP = re.compile(r"<annotation[^<>]*+>[^<>]*+|<[^<>]*+>|\s")
_CLASS_KINDS = {
    **dict.fromkeys(names("admonition callout alert note warning tip caution"), BlockKind.NOTE),
    **dict.fromkeys(names("footnote footnotes doc-footnote doc-endnotes"), BlockKind.FOOTNOTE),
    "caption": BlockKind.CAPTION,
}
# A start tag of the first kind ends an open element of the second: their end tags are optional.
_IMPLIED_ENDS = {
    "li": ("li",),
    **dict.fromkeys(("dt", "dd"), ("dt", "dd")),
    **dict.fromkeys(("td", "th"), ("td", "th")),
    "tr": ("td", "th", "tr"),
}
_UNNESTED = names("p hr html head body")


class _Element(NamedTuple):
    name: str
    kind: BlockKind
    level: int


def read(source: str, limits: Limits) -> list[Block]:
    return _Reader(source, limits).read()


class _Reader:
    def __init__(self, source: str, limits: Limits) -> None:
        self.limits = limits
        self.text = with_line_feeds(source)
        self.builder = BlockBuilder(source)
        self.open = [_Element("", BlockKind.PARAGRAPH, 0)]
        self.links_inward = False
        self.start = front_matter_end(self.text)
        self.tokens: list[tuple[re.Match[str], int]] = []  # with the end of each
        self.closers: dict[int, int] = {}  # the token that closes each start tag, if one does
        self.main_starts: list[int] = []
        self._tokenize()

    def _tokenize(self) -> None:
        text, position, finder = self.text, self.start, Finder(self.text)
        opened: dict[str, list[int]] = {}
        while match := _TOKEN.search(text, position):
            position = match.end()
            if match["comment"]:
                close = finder.find("-->", position - 2)
                if close < len(text):
                    self.builder.comment(position, close)
                position = close + 3 if close < len(text) else finder.find("\n", position)
            elif name := (match["tag"] or "").lower():
                if match["slash"]:
                    if opened.get(name):
                        self.closers[opened[name].pop()] = len(self.tokens)
                elif name in _RAW_TEXT:
                    close = finder.find(_RAW_TEXT[name], position)
                    position = close if close < len(text) else finder.find("<", position)
                elif not match["attributes"].endswith("/"):
                    opened.setdefault(name, []).append(len(self.tokens))
                    if name in ("main", "h1"):
                        self.main_starts.append(len(self.tokens))
            self.tokens.append((match, position))

    def read(self) -> list[Block]:
        builder, position, index = self.builder, self.start, 0
        while index < len(self.tokens):
            match, end = self.tokens[index]
            start = match.start()
            if builder.length or not self.text[position:start].isspace():
                builder.copy(position, start)
            if name := match["tag"]:
                if match["slash"]:
                    self._close(name.lower(), end)
                else:
                    index = self._open(name.lower(), index)
                    end = self.tokens[index][1]
            elif entity := match["entity"]:
                known = entity[0] == "#" or entity in html5
                builder.add(unescape(match[0]) if known else match[0], start, end)
            elif match["variable"]:
                builder.wrap(InlineKind.CODE, start, start, end, end)
            elif match["math"]:
                builder.wrap(InlineKind.MATH, start, start + 2, end - 2, end)
            elif match["formula"]:
                self._finish()
                builder.lead_in()
            position, index = end, index + 1
        builder.copy(position, len(self.text))
        self._finish()
        return builder.blocks()

    def _finish(self) -> None:
        _, kind, level = self.open[-1]
        if self.links_inward and kind in (BlockKind.LIST_ITEM, BlockKind.PARAGRAPH, BlockKind.CELL):
            self.builder.finish_unless_link(kind)
        else:
            self.builder.finish(kind, level)
        self.links_inward = False

    def _open(self, name: str, index: int) -> int:
        """Act on the start tag that is token `index`. Returns the last token that it used up."""
        match, end = self.tokens[index]
        attributes = {
            key.lower(): value.strip("\"'")
            for key, value in _ATTRIBUTE.findall(match["attributes"])
        }
        labels = " ".join(attributes.get(key, "") for key in ("class", "role")).lower().split()
        is_block = name in tags.BLOCKS or name == "title"
        if is_block:
            self._finish()
        if name in tags.LED_INTO:
            self.builder.lead_in()
        if index in self.closers and self._is_hidden(name, attributes, labels, index):
            index = self.closers[index]
            if name == "math":
                self._formula(attributes.get("alttext"), match, self.tokens[index][0])
            else:
                self.builder.omit(self.tokens[index][1])
            return index
        if name in tags.INLINE_KINDS:
            self.builder.open(name, tags.INLINE_KINDS[name], match.start())
            if "href" in attributes:
                self.links_inward = tags.is_internal(attributes["href"])
        elif name == "br":
            self.builder.add(" ", match.start(), end)
        elif name == "input" and attributes.get("type") == "checkbox":
            if self.open[-1].kind is BlockKind.LIST_ITEM:
                self.open[-1] = self.open[-1]._replace(kind=BlockKind.TASK)
        elif is_block and name not in _UNNESTED:
            self._push(name, labels)
        return index

    def _is_hidden(
        self, name: str, attributes: dict[str, str], labels: list[str], index: int
    ) -> bool:
        if name == "title":
            return bool(self.main_starts)  # the page then has a title of its own
        if name == "footer":
            return self.open[-1].kind is not BlockKind.QUOTE
        if (
            name in tags.NOT_PROSE
            or "hidden" in attributes
            or attributes.get("aria-hidden") == "true"
        ):
            return True
        if name in _UNNESTED and name != "p":
            return False
        if _FURNITURE.isdisjoint(labels) and attributes.get("id", "").lower() not in _LANDMARKS:
            return False
        # Such names also describe layouts that hold the whole page.
        main = bisect_left(self.main_starts, index)
        return main == len(self.main_starts) or self.main_starts[main] > self.closers[index]

    def _formula(self, tex: str | None, opener: re.Match[str], closer: re.Match[str]) -> None:
        if "block" in opener["attributes"]:
            self._finish()
            self.builder.lead_in()
        else:
            content = tex or _MATH_MARKUP.sub("", self.text[opener.end() : closer.start()])
            self.builder.replace(InlineKind.MATH, unescape(content), opener.start(), closer.end())

    def _push(self, name: str, labels: list[str]) -> None:
        while self.open[-1].name in _IMPLIED_ENDS.get(name, ()) or self.open[-1].level:
            self.open.pop()
        outer = self.open[-1].kind
        kinds = [_CLASS_KINDS[label] for label in labels if label in _CLASS_KINDS]
        kind = BlockKind.HEADING if name == "title" else tags.BLOCK_KINDS.get(name, outer)
        level = 0
        if kind is BlockKind.HEADING:
            level = 1 if name == "title" else int(name[1])
        elif kinds or outer is BlockKind.FOOTNOTE:
            kind = kinds[0] if kinds else outer
        self.open.append(_Element(name, kind, level))
        check_depth(len(self.open) - 1, self.limits)

    def _close(self, name: str, end: int) -> None:
        if name in tags.INLINE_KINDS:
            self.builder.close(name, end)
        elif name in tags.BLOCKS or name == "title":
            self._finish()
            for depth in range(len(self.open) - 1, 0, -1):
                if self.open[depth].name == name or (name == "p" and self.open[depth].level):
                    del self.open[depth:]
                    break
