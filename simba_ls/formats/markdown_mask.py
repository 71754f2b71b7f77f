"""Rewrites the dialects of Markdown as CommonMark of exactly the same length, in ASCII.

The parser then reports offsets in code points, and the words are taken from the real source.
What CommonMark lacks (tags, template calls, maths, admonitions) is blanked out, or covered with
control characters that the reader looks up in `Mask.marks`.
"""

import re
from functools import cached_property

from simba_ls.formats import tags
from simba_ls.formats.builder import BlockBuilder
from simba_ls.formats.markdown_canvas import REST_OF_LINE, Action, Canvas
from simba_ls.formats.markdown_fences import NOTE_NAMES, fence_end
from simba_ls.formats.scanning import BLANK_LINE, front_matter_end

# Every branch starts with a literal, which lets the engine skip ordinary text quickly.
_TOKEN = re.compile(
    r"`(?:(?P<fence>``++)(?=[^`\n]*+(?:\n|\Z))"
    r"|(?P<ticks>`{0,5}+)(?!`)(?:[^`\n]++|\n(?![ \t]*+(?:[\n|#]|[-*+] |```|~~~))"
    r"|(?!`(?P=ticks)(?!`))`++)*+`(?P=ticks)|`*+)"
    r"|~(?P<tildes>~~++)"
    r"|<(?:(?P<comment>!--)|[A-Za-z][\w+.-]*+(?::[^\s<>]*+|@[\w.-]++)>"
    rf"|(?P<element>{tags.TAG[1:]})|(?P<stray>[A-Za-z/!?]))"
    r"|\{(?:(?P<jsx_comment>/\*)|(?P<template>[{%])"
    r"|(?P<attribute_list>(?::|[ ]?[#.][A-Za-z]|(?<=[)\]]\{)[a-z-]++=)[^{}\n]*+\})"
    r"|(?P<role>[a-z][a-z:-]*+\})(?=`))"
    r"|%(?P<percents>%)|\$(?P<dollars>\$)|=(?P<highlight>=(?=[^\s=])[^=\n`<]++(?<! )==)"
    r"|\\(?:(?P<tex>[\[(])|begin\{(?P<environment>[a-z]++\*?)\}|[^\n])"
    r"|\[(?:(?P<omitted>\^[^\s\[\]]++\](?!:)|(?:[a-z]++ )?-?@[^\[\]\n]++\](?![(\[:])"
    r"|(?:TOC|\[_?(?:TOC|toc)_?\])\])|(?P<callout>![\w-]++\][+-]?))"
    r"|\](?:\(<[^<>\n]*+>|: *+<[^<>\n]*+>)"
    r"|\^(?:(?P<footnote>\[(?:[^\[\]]++|\[[^\[\]]*+\])++\])|(?P<anchor>(?<=\s\^)[\w-]++ *+$))"
    r"|\n(?P<indent>[ \t]*+)(?=[:!?=ie*-])(?:(?P<colons>:::++.*+)"
    r"|(?P<admonition>(?:!!!|\?\?\?\+?|===(?= \")) ++[\w -]*+)(?P<title>\".*\")?(?= *+$)"
    r"|(?P<module>import (?:[\w*, ]*+(?:\{[^{}]*+\} *+from )?['\"])"
    r"|export (?:default|function|(?:const|let) \w++ *+=)|\*\[[^\]\n]++\]:|--8<--))",
    re.MULTILINE,
)
_NEXT_INDENT = re.compile(r"[ \t]*+\n(?:[ \t]*+\n)*+([ \t]*+)")
_CALL = re.compile(r"\{[{%]-?[<%]?\s*+(/?#?[\w-]*+)")
_CODE_CALLS = {
    name: re.compile(rf"\{{[{{%]-?[<%]?\s*+(?:end|/){name}\b[^{{}}]*+\}}\}}?")
    for name in ("highlight", "comment", "mermaid", "code", "math", "katex")
}
_CLOSING_TAGS = {name: tags.closing_tag(name) for name in tags.NOT_PROSE}
_KNOWN_TAGS = tags.BLOCKS.union(tags.INLINE_KINDS, tags.VOID, tags.NOT_PROSE, ["picture"])
_TEX_SIGNS = re.compile(r"[\\^_=]")


class Mask(Canvas):
    """The stand-in for one source. Comments go straight to the builder."""

    def __init__(self, builder: BlockBuilder) -> None:
        super().__init__(builder.source)
        self.notes: list[tuple[int, int]] = []  # the ranges of fenced admonitions
        self.containers: dict[int, bool] = {}  # list items made up here: is it a note?
        self._builder = builder
        self._divisions: list[int | None] = []  # open ":::" fences; a note's has its start
        self._note_closers: set[int] = set()
        self._scan()
        self.text = self._edited()

    def _scan(self) -> None:
        text = self._text
        position = self._blank(0, front_matter_end(text))
        if not position and (first := _TOKEN.match("\n" + text)):
            position = self._line(first, -1)
        while match := _TOKEN.search(text, position):
            position = match.end()
            if name := match.lastgroup:
                if name == "ticks":
                    continue
                if text[match.start()] == "\n":
                    position = self._line(match, 0)
                else:
                    position = getattr(self, "_" + name)(match)

    # One method for each named group of `_TOKEN`.

    def _fence(self, match: re.Match[str]) -> int:
        start = match.start()
        if start in self._note_closers:
            return self._blank(start, match.end())
        fence = fence_end(self._text, start, match.end(), self._finder)
        if fence is None:
            return match.end()
        if fence.note_closer is not None:
            self.notes.append((start, fence.end))
            self._note_closers.add(fence.note_closer)
            return self._blank(start, self.line_end(start))
        return self._rule_out(start, fence.end)

    def _tildes(self, match: re.Match[str]) -> int:
        return self._fence(match)

    def _comment(self, match: re.Match[str], closer: str = "-->") -> int:
        close = self._finder.find(closer, match.end() - 2 * (closer == "-->"))
        if close == len(self._text):  # half typed
            return self._remove(match.start(), self._finder.find("\n", match.end()))
        self._builder.comment(match.end(), close)
        return self._remove(match.start(), close + len(closer))

    def _jsx_comment(self, match: re.Match[str]) -> int:
        return self._comment(match, "*/}")

    def _percents(self, match: re.Match[str]) -> int:
        start, end = match.span()
        if self._line_prefix(start) is None and (
            self._text[start - 1].isdigit() or self._finder.in_paragraph("%%", end) is None
        ):
            return end  # a format string, or emphasis on a percentage
        return self._comment(match, "%%")

    def _stray(self, match: re.Match[str]) -> int:
        """A "<" that opens no tag must not start an HTML block."""
        start = match.start()
        if match[0] in ("<!", "<?") and (close := self._finder.in_paragraph(">", start)):
            return self._remove(start, close + 1)
        return self._put(start, ",")

    @cached_property
    def _closed_tags(self) -> set[str]:
        return set(re.findall(r"</([\w.:-]++)", self._text))

    def _element(self, match: re.Match[str]) -> int:
        start, end = match.span()
        name, attributes = match["tag"], match["attributes"]
        is_html = name in _KNOWN_TAGS or (name.isupper() and name.lower() in _KNOWN_TAGS)
        if not (is_html or name in self._closed_tags or "=" in attributes or "/" in attributes):
            return self._cover(Action.CODE, start, end)  # a placeholder such as <name>
        tag = name.lower()
        if not is_html:  # a component
            in_line = self._line_prefix(start) is None and not REST_OF_LINE.match(self._text, end)
            tag = "div" if self._stands_alone(start, end) or not in_line else "span"
        if match["slash"]:
            return self._cover(Action.TAG, start, end, tag="/" + tag)
        if tag in tags.NOT_PROSE and not attributes.endswith("/"):
            close = self._finder.find(_CLOSING_TAGS[tag], end)
            if close < len(self._text):
                end = self._text.index(">", close) + 1
                return self._cover(Action.DISPLAY if tag == "pre" else Action.OMIT, start, end)
        if tag in tags.BLOCKS:
            start = self._contain_indented(start, end)
        return self._cover(Action.TAG, start, end, tag=tag)

    def _contain_indented(self, start: int, end: int) -> int:
        """Make a tag a list item if its content is indented, so that the content is not code."""
        prefix, after = self._line_prefix(start), _NEXT_INDENT.match(self._text, end)
        if prefix is not None and after:
            step = min(5, len(after[1].expandtabs(4)) - len(prefix.expandtabs(4)), end - start - 1)
            if step >= 2:
                self.containers[start] = False
                return self._put(start, "-".ljust(step))
        return start

    def _template(self, match: re.Match[str]) -> int:
        start = match.start()
        close = self._finder.in_paragraph("}}" if match[0] == "{{" else "%}", match.end())
        if close is None:
            return match.end()
        end = close + 2 + self._text.startswith("}}}", close)
        call = _CALL.match(self._text, start)
        assert call
        if closer := _CODE_CALLS.get(call[1]):
            found = closer.match(self._text, self._finder.find(closer, end))
            if found and call[1] == "comment":
                self._builder.comment(end, found.start())
                return self._remove(start, found.end())
            if found:
                return self._cover(Action.DISPLAY, start, found.end())
        if self._text.endswith(("](", "]: "), 0, start):
            return self._put(start, "z" * (end - start))  # a link's address
        if self._stands_alone(start, end):
            return self._blank(start, end)
        if match[0] == "{%" or (self._text[start + 2] in "<%#" and self._is_paired(call[1])):
            return self._cover(Action.OMIT, start, end)
        return self._cover(Action.CODE, start, end)

    @cached_property
    def _closed_calls(self) -> set[str]:
        return set(re.findall(r"\{\{[<%]?\s*+/([\w-]++)", self._text))

    def _is_paired(self, name: str) -> bool:
        return name.lstrip("/#") in self._closed_calls

    def _omitted(self, match: re.Match[str]) -> int:
        return self._remove(*match.span())

    _attribute_list = _role = _anchor = _omitted

    def _callout(self, match: re.Match[str]) -> int:
        start, end = match.span()
        if ">" not in (self._line_prefix(start) or ""):
            return end
        return self._cover(Action.TAG, start, end, tag="callout")

    def _highlight(self, match: re.Match[str]) -> int:
        start, end = match.span()
        self._cover(Action.TAG, start, start + 2, tag="mark")
        return self._cover(Action.TAG, end - 2, end, tag="/mark")

    def _footnote(self, match: re.Match[str]) -> int:
        return self._cover(Action.FOOTNOTE, *match.span())

    def _formula(self, match: re.Match[str], closer: str) -> int:
        start = match.start()
        close = self._finder.in_paragraph(closer, match.end())
        if close is None:
            return match.end()
        end = close + len(closer)
        if self._stands_alone(start, end) or self._finder.find("\n", start) < end:
            return self._cover(Action.DISPLAY, start, end)
        return self._cover(Action.MATH, start, end, margin=2)

    def _dollars(self, match: re.Match[str]) -> int:
        return self._formula(match, "$$")

    def _tex(self, match: re.Match[str]) -> int:
        closer = "\\]" if match["tex"] == "[" else "\\)"
        # These are also the escapes of ordinary brackets.
        if self._finder.find(_TEX_SIGNS, match.end()) < self._finder.find(closer, match.end()):
            return self._formula(match, closer)
        return match.end()

    def _environment(self, match: re.Match[str]) -> int:
        if self._line_prefix(match.start()) is None:
            return match.end()
        close = self._finder.find("\\end{", match.end())
        if close >= self._finder.find(BLANK_LINE, match.end()):
            return match.end()
        return self._cover(Action.DISPLAY, match.start(), self._finder.find(BLANK_LINE, close))

    def _line(self, match: re.Match[str], shift: int) -> int:
        """A construct that takes a whole line. The first line is matched one character late."""
        start, end = match.end("indent") + shift, match.end() + shift
        if match["module"]:
            if match["indent"]:
                return end
            return self._blank(start, self._finder.find(BLANK_LINE, end))
        if match["colons"]:
            label = match["colons"].strip(": \t")
            if label:
                self._divisions.append(start if NOTE_NAMES.search(label) else None)
            elif self._divisions and (opened := self._divisions.pop()) is not None:
                self.notes.append((opened, end))
            return self._blank(start, end)
        is_note = self._text[start] != "="  # the other kind is a tab
        self.containers[start] = is_note
        if end - start < 5:
            return end
        self._put(start, "-   ")
        if not (is_note and match["title"]) or match.start("title") + shift < start + 4:
            return self._cover(Action.BREAK, start + 4, end)
        self._cover(Action.TAG, start + 4, match.start("title") + shift + 1, tag="summary")
        return self._cover(Action.TAG, end - 1, end, tag="/summary")
