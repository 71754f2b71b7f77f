"""The lines of text on each page of a PDF file, with their place and type size."""

import ctypes
import re
import threading
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from simba_ls.model import Unreadable

_LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents
# PDFium puts this mark in place of a hyphen and the line end after it.
HYPHEN = "\ufffe"
_LINE = re.compile(rf"[^\s{HYPHEN}](?:[^\r\n{HYPHEN}]*[^\s{HYPHEN}])?{HYPHEN}?")
_UNMAPPED = re.compile(r"[\0-\t\v\f\x0e-\x1f]")  # glyphs without a meaning, such as big brackets
_MONOSPACED = re.compile(
    rb"mono|nimbusmon|courier|consol|menlo|cmtt|sftt|lmtt|txtt|typewriter", re.I
)
# After a word or a stop, unlike the exponent of a variable or a unit.
_FOOTNOTE_MARK = re.compile(r"(?:(?<=[^\W\d]{3})|(?<=[.,;:”)])) ?[\d⁰¹²³⁴-⁹]{1,3}(?!\w)")
_BOLD = re.compile(rb"bold|cmbx|sfbx|-medi|demi", re.I)


class Line(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    baseline: float  # measured upward
    size: float
    monospaced: bool
    bold: bool


def read_pages(data: bytes) -> list[list[Line]]:
    with _LOCK:
        try:
            document = pypdfium2.PdfDocument(data)
            try:
                return [_lines(document, index) for index in range(len(document))]
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise Unreadable("it is encrypted") from None
            raise Unreadable("it is damaged, or not a PDF file") from None


def _lines(document: pypdfium2.PdfDocument, index: int) -> list[Line]:
    page = document[index]
    try:
        text_page = page.get_textpage()
        handle = text_page.raw
        # Character by character, since the page's text as a whole is numbered differently.
        codes = [pdfium.FPDFText_GetUnicode(handle, i) for i in range(text_page.count_chars())]
        text = "".join([chr(code) if code < 0x110000 else " " for code in codes])
        text = _UNMAPPED.sub(" ", text.replace("\x02", HYPHEN))
        return [_line(handle, match, index + 1) for match in _LINE.finditer(text)]
    finally:
        page.close()  # here, under the lock, rather than whenever the garbage is collected


def _line(handle: object, match: re.Match[str], page: int) -> Line:
    first, last = match.start(), match.end() - 1
    samples = [first + (last - first) * step // 4 for step in range(5)]
    samples = [index - match.string[index].isspace() for index in samples]
    fonts = [_font(handle, index) for index in samples]
    size, baseline = sorted((_size(handle, i), _origin(handle, i)[1]) for i in samples)[2]

    def unless_raised(digits: re.Match[str]) -> str:
        is_raised = _foot(handle, first + digits.end() - 1) - baseline > 0.2 * size
        return "" if is_raised or not digits[0].strip().isascii() else digits[0]

    text = _FOOTNOTE_MARK.sub(unless_raised, match[0])
    # PDFium gives a character outside the basic plane as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return Line(
        text or " ",
        page,
        _origin(handle, first)[0],
        _origin(handle, last)[0],
        baseline,
        size,
        all(map(_MONOSPACED.search, fonts)),
        all(map(_BOLD.search, fonts)),
    )


def _origin(handle: object, index: int) -> tuple[float, float]:
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
    return x.value, y.value


def _foot(handle: object, index: int) -> float:
    """The lowest point of a glyph. Some fonts draw raised digits on the ordinary baseline."""
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    pdfium.FPDFText_GetCharBox(handle, index, left, right, bottom, top)
    return bottom.value


def _size(handle: object, index: int) -> float:
    """Many writers set every font at size 1 and scale it with the text matrix."""
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(handle, index, matrix)
    size = pdfium.FPDFText_GetFontSize(handle, index) * (matrix.c**2 + matrix.d**2) ** 0.5
    return round(float(size), 1)


def _font(handle: object, index: int) -> bytes:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    return name.value
