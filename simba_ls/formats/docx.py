"""Word documents, as they read with every tracked change accepted."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from simba_ls.formats.builder import BlockBuilder
from simba_ls.formats.scanning import check_depth, names
from simba_ls.model import Block, BlockKind, InlineKind, Unreadable
from simba_ls.settings import Limits

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # the wrapper of encrypted files, and of the old .doc format
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    EOFError,
    LookupError,
    NotImplementedError,
    OSError,
    RuntimeError,
    ValueError,
)
# Alternative content holds each text box twice; `Fallback` is the second copy.
_UNSEEN = names("del moveFrom Fallback pPr rPr sdtPr rt")
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_CODE_FONT = re.compile(r"courier|consolas|mono|menlo", re.IGNORECASE)
_CODE_STYLE = re.compile(r"\bcode\b|verbatim|preformatted|source text")
_CONTENTS_STYLE = re.compile(r"toc|contents|table of|index|bibliography|author|date")
_HEADING_STYLE = re.compile(r"heading (\d)|(?:sub)?title")
_STYLE_KINDS = (
    ("caption", BlockKind.CAPTION),
    ("quot", BlockKind.QUOTE),
    ("block text", BlockKind.QUOTE),
    ("list", BlockKind.LIST_ITEM),
)


def read(data: bytes, limits: Limits) -> list[Block]:
    if data.startswith(_COMPOUND_FILE):
        raise Unreadable("it is encrypted, or in the old .doc format")
    try:
        parts = _parts(data, limits)
    except _DAMAGE as error:
        raise Unreadable("it is damaged, or not a Word document") from error
    return _Reader(parts, limits).read()


def _parts(data: bytes, limits: Limits) -> dict[str, Element]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # The zip module never yields more than the size that an entry declares.
        if sum(entry.file_size for entry in archive.infolist()) > limits.unzipped_megabytes << 20:
            raise Unreadable(
                f"it unzips to more than {limits.unzipped_megabytes} MB (limits.unzipped_megabytes)"
            )
        parts = {}
        for path in archive.namelist():
            if part := re.fullmatch(r"word/(document|styles|footnotes|endnotes)\d?\.xml", path):
                parts[part[1]] = root = ElementTree.fromstring(archive.read(path))
                for element in root.iter():  # strict and transitional files differ in namespace
                    element.tag = element.tag.rpartition("}")[2]
                    if element.attrib:
                        element.attrib = {k.rpartition("}")[2]: v for k, v in element.items()}
    return {"document": parts.pop("document"), **parts}


def _value(element: Element, path: str) -> str | None:
    found = element.find(path)
    return None if found is None else found.get("val", "")


class _Reader:
    def __init__(self, parts: dict[str, Element], limits: Limits) -> None:
        self.limits = limits
        self.body = parts["document"]
        self.styles = {style.get("styleId"): style for style in parts.get("styles", ())}
        self.notes = {
            (note.tag + "Reference", note.get("id")): note
            for name in ("footnotes", "endnotes")
            for note in parts.get(name, ())
        }
        self.blocks: list[Block] = []
        self.number = 0
        self.offset = 0  # in an imaginary text of all the paragraphs, which keeps blocks in order

    def read(self) -> list[Block]:
        self._walk(self.body, BlockKind.PARAGRAPH, 0)
        return self.blocks

    def _walk(self, parent: Element, kind: BlockKind, depth: int) -> None:
        check_depth(depth, self.limits)
        for element in parent:
            if element.tag == "p":
                self._paragraph(element, kind, depth)
            elif element.tag == "tbl":
                self._lead_in()
                self._walk(element, BlockKind.CELL, depth + 1)
            elif element.tag not in _UNSEEN:
                self._walk(element, kind, depth + 1)

    def _lead_in(self) -> None:
        for index in range(len(self.blocks) - 1, max(-1, len(self.blocks) - 10), -1):
            if self.blocks[index].kind is not BlockKind.FOOTNOTE:
                self.blocks[index] = self.blocks[index]._replace(leads_in=True)
                return

    def _lineage(self, style_id: str | None) -> Iterator[Element]:
        """A style and those it is based on. The count is capped because they may form a loop."""
        for _ in range(10):
            if style_id is None or (style := self.styles.get(style_id)) is None:
                return
            yield style
            style_id = _value(style, "basedOn")

    def _kind(self, paragraph: Element, outer: BlockKind) -> tuple[BlockKind | None, int]:
        """The kind and level, or no kind if it is not prose. Style names are always English."""
        styles = list(self._lineage(_value(paragraph, "pPr/pStyle")))
        name = (_value(styles[0], "name") or "").lower() if styles else ""
        if _CODE_STYLE.search(name) or paragraph.find("oMathPara") is not None:
            self._lead_in()
            if _CODE_STYLE.search(name):
                return None, 0
        if _CONTENTS_STYLE.match(name):
            return None, 0
        if outer is not BlockKind.PARAGRAPH:
            return outer, 0
        if heading := _HEADING_STYLE.fullmatch(name):
            return BlockKind.HEADING, max(1, int(heading[1] or 1))
        for holder in (paragraph, *styles):
            if (outline := _value(holder, "pPr/outlineLvl")) is not None:
                if len(outline) == 1 and outline in "012345678":
                    return BlockKind.HEADING, int(outline) + 1
                break
        if any(_value(e, "pPr/numPr/numId") not in (None, "0") for e in (paragraph, *styles)):
            return BlockKind.LIST_ITEM, 0
        return next((kind for part, kind in _STYLE_KINDS if part in name), outer), 0

    def _paragraph(self, paragraph: Element, outer: BlockKind, depth: int) -> None:
        self.number += outer is not BlockKind.FOOTNOTE  # a note is cited by its paragraph
        number = self.number
        kind, level = self._kind(paragraph, outer)
        if kind is None:
            return
        if kind is BlockKind.LIST_ITEM and self.blocks and self.blocks[-1].kind is not kind:
            self._lead_in()
        builder = BlockBuilder("")
        attached: list[tuple[Element, BlockKind]] = []
        self._runs(paragraph, builder, attached, depth + 1)
        builder.finish(kind, level)
        self.blocks += [block._replace(paragraph=max(1, number)) for block in builder.blocks()]
        self.offset += 1
        for element, attached_kind in attached:
            self._walk(element, attached_kind, depth + 1)

    def _runs(
        self,
        parent: Element,
        builder: BlockBuilder,
        attached: list[tuple[Element, BlockKind]],
        depth: int,
    ) -> None:
        check_depth(depth, self.limits)
        for element in parent:
            tag = element.tag
            if tag in _UNSEEN or tag == "oMathPara":
                continue
            if text := element.text if tag == "t" else _CHARACTERS.get(tag):
                builder.add(text, self.offset, self.offset + len(text))
                self.offset += len(text)
            elif (note := self.notes.pop((tag, element.get("id")), None)) is not None:
                builder.trim()
                attached.append((note, BlockKind.FOOTNOTE))
            elif tag == "txbxContent":
                attached.append((element, BlockKind.NOTE))
            elif _value(element, "rPr/vanish") not in ("", "1", "true"):
                offset, start = builder.length, self.offset
                self._runs(element, builder, attached, depth + 1)
                if kind := self._inline_kind(element):
                    builder.mark(kind, offset, start, self.offset)

    def _inline_kind(self, element: Element) -> InlineKind | None:
        if element.tag != "r":
            return {"hyperlink": InlineKind.LINK, "oMath": InlineKind.MATH}.get(element.tag)
        styles = self._lineage(_value(element, "rPr/rStyle"))
        # A font set by hand marks code only on a word or two: whole texts are typed in Courier.
        holders = [*styles, *([element] if element.findtext("t", "").count(" ") < 2 else [])]
        fonts = (font.get("ascii", "") for e in holders for font in e.iterfind("rPr/rFonts"))
        return InlineKind.CODE if any(map(_CODE_FONT.search, fonts)) else None
