import io
import random
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import docx
import pytest
from docx.oxml import parse_xml
from format_support import S, blocks, outline, sentences, texts
from reportlab.pdfgen.canvas import Canvas

from benchmarks.fuzz_readers import check_blocks
from simba_ls.model import Unreadable

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def pdf(*pages, **options):
    """Each line is text, or (text, font, size). An empty one leaves a gap."""
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True, **options)
    for number, lines in enumerate(pages, start=1):
        if len(pages) > 1:
            canvas.setFont("Times-Roman", 10)
            canvas.drawString(72, 800, "A manual of the garden")
            canvas.drawString(300, 40, f"Page {number}")
        for row, line in enumerate(lines):
            text, *font = (line, "Times-Roman", 10) if isinstance(line, str) else line
            canvas.setFont(*font)
            canvas.drawString(72, 750 - 12 * row, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def zipped(**parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {W}>{content}</w:{name}>")
    return file.getvalue()


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


MANUAL = pdf(
    [
        ("Winter care", "Times-Bold", 16),
        "",
        "A well-kept pump lasts. The pump must be drai-",
        "ned before the first frost of the season. A well-",
        "kept hose lasts too. To empty both of them, run:",
        "",
        ("drain --all", "Courier", 10),
        "",
        "q = k + 2",
        "",
        "Store the hoses in the shed, where they are safe from",
    ],
    ["the wind and the rain. Lock the door afterwards.", "", "1. Oil the lock."],
)


def test_pdf_paragraphs_are_rebuilt():
    assert outline("pdf", MANUAL) == [
        "heading1: Winter care",
        f"paragraph>: A well-kept pump lasts. {S} A well-kept hose lasts too. "
        "To empty both of them, run:",
        "paragraph: Store the hoses in the shed, where they are safe from the wind and the rain.",
        "paragraph>: Lock the door afterwards.",
        "list item: Oil the lock.",
    ]
    assert [block.page for block in blocks("pdf", MANUAL)] == [1, 1, 1, 2, 2]


def test_a_sentence_on_every_page_is_not_a_running_header():
    assert texts("pdf", pdf([S], [S], [S])) == [S] * 3


def test_a_pdf_sentence_goes_on_past_a_display():
    data = pdf(["To empty the pump, run", "", ("drain", "Courier", 10), "", "as the owner."])
    assert re.fullmatch(
        r"To empty the pump, run \[display-\w+\] as the owner.", *texts("pdf", data)
    )


def test_pdf_accents_and_addresses_are_mended():
    data = pdf(["A irriga¸c˜ao ´e descrita em http://example.", "org/a e no guia."])
    assert texts("pdf", data) == ["A irrigação é descrita em http://example.org/a e no guia."]


def test_a_typewritten_pdf_is_not_code():
    assert texts("pdf", pdf([(S, "Courier", 10)])) == [S]


def test_pdf_files_can_be_read_from_many_threads():
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda _: blocks("pdf", MANUAL), range(100)))
    assert results == [blocks("pdf", MANUAL)] * 100


def test_docx_kinds_and_paragraph_numbers():
    document = docx.Document()
    document.add_heading("Frost", 0)
    document.add_heading("Care", 2)
    document.add_paragraph("")
    document.add_paragraph("You need:")
    document.add_paragraph("a hoe", "List Bullet")
    document.add_paragraph("Dig deep.", "Quote")
    document.add_paragraph("Tools", "Caption")
    document.add_table(1, 1).cell(0, 0).text = "weeds"
    changed = document.add_paragraph("Drain it ")._p
    changed.append(parse_xml(f"<w:del {W}><w:r><w:delText>late</w:delText></w:r></w:del>"))
    changed.append(parse_xml(f"<w:ins {W}>{run('early.')}</w:ins>"))
    document.save(file := io.BytesIO())
    assert outline("docx", file.getvalue()) == [
        "heading1: Frost",
        "heading2: Care",
        "paragraph>: You need:",
        "list item: a hoe",
        "quote: Dig deep.",
        "caption>: Tools",
        "cell: weeds",
        "paragraph: Drain it early.",
    ]
    assert [b.paragraph for b in blocks("docx", file.getvalue())] == [1, 2, 4, 5, 6, 7, 8, 9]


def test_a_docx_footnote_follows_its_paragraph():
    mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    data = zipped(
        document=f"<w:p>{run(S[:8])}{mark}{run(S[8:])}</w:p>",
        footnotes=f'<w:footnote w:id="2"><w:p>{run("Bought used.")}{mark}</w:p></w:footnote>',
    )
    assert outline("docx", data) == [f"paragraph: {S}", "footnote: Bought used."]
    assert [block.paragraph for block in blocks("docx", data)] == [1, 1]


@pytest.mark.parametrize(
    "suffix, data", [("pdf", pdf([S])), ("docx", zipped(document=f"<w:p>{run(S)}</w:p>"))]
)
def test_a_sentence_has_the_same_words_as_in_markdown(suffix, data):
    assert [s.key for s in sentences(suffix, data)] == [s.key for s in sentences("md", S)]


@pytest.mark.parametrize(
    "suffix, data, reason",
    [
        ("pdf", pdf([]), "scanned"),
        ("pdf", pdf([S], encrypt="secret"), "encrypted"),
        ("pdf", b"\x89PNG\r\n", "damaged"),
        ("pdf", b"", "damaged"),
        ("docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "encrypted"),
        ("docx", b"\x89PNG\r\n", "damaged"),
        ("docx", zipped(styles=""), "not a Word document"),
        ("docx", zipped(document="<w:p>"), "damaged"),
        ("docx", zipped(document=" " * 2_000_000), r"limits\.unzipped_megabytes"),
        ("docx", zipped(document="<w:tbl>" * 200 + "</w:tbl>" * 200), r"limits\.nesting_depth"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gives_its_reason(suffix, data, reason):
    with pytest.raises(Unreadable, match=reason):
        blocks(suffix, data, unzipped_megabytes=1)


@pytest.mark.parametrize("suffix", ["pdf", "docx"])
def test_damage_is_read_or_refused(suffix):
    rng = random.Random(suffix)
    sample = MANUAL if suffix == "pdf" else zipped(document=f"<w:p>{run(S)}</w:p>")
    for _ in range(500):
        data = bytearray(sample[: rng.choice([len(sample), rng.randrange(1, len(sample))])])
        for _ in range(3):
            data[rng.randrange(len(data))] = rng.randrange(256)
        with suppress(Unreadable):
            check_blocks(blocks(suffix, bytes(data)), bytes(data))
