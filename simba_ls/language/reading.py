"""A source to a `Document`: blocks, their language, sentences and words."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from simba_ls.formats import Format
from simba_ls.language.detection import detect_language
from simba_ls.language.silencing import prose_blocks
from simba_ls.language.splitting import split_sentences
from simba_ls.language.words import Span, opaque_spans, read_words
from simba_ls.model import Block, BlockKind, Document, Sentence, Word
from simba_ls.settings import Limits

_Reading = tuple[int, int, tuple[Word, ...], str]  # a sentence's start, end, words and key
_BlockContent = tuple[str, BlockKind, tuple[Span, ...]]
_folded = attrgetter("folded")


def read_document(
    path: str,
    source: str | bytes,
    format: Format,
    limits: Limits,
    language: str | None = None,
    previous: Document | None = None,
) -> Document:
    """Read one source. Blocks that `previous`, its last version, also had are not redone."""
    blocks = format.read(source, limits)
    language = language or detect_language(blocks)
    known = _readings_by_block(previous) if previous and previous.language == language else {}
    sentences: list[Sentence] = []
    for block, silenced in prose_blocks(blocks):
        opaque = opaque_spans(block) if block.inlines else ()
        readings = known and known.get((block.text, block.kind, tuple(opaque)))
        for start, end, words, key in readings or _read_block(block, language, opaque):
            sentences.append(
                Sentence(path, len(sentences), block, start, end, words, key, language, silenced)
            )
    text = source if isinstance(source, str) else ""
    return Document(path, text, format.name, language, tuple(sentences))


def _read_block(block: Block, language: str, opaque: Sequence[Span]) -> Iterator[_Reading]:
    if block.kind is BlockKind.HEADING:
        spans = [(len(block.text) - len(block.text.lstrip()), len(block.text.rstrip()))]
    else:
        spans = split_sentences(block.text, language, opaque)
    waiting = 0  # the first opaque span that no earlier sentence took
    for start, end in spans:
        first = waiting
        while waiting < len(opaque) and opaque[waiting][1] <= end:
            waiting += 1
        inside = [span for span in opaque[first:waiting] if span[0] >= start] if opaque else ()
        if words := read_words(block.text, language, (start, end), inside):
            yield start, end, words, " ".join(map(_folded, words))


def _readings_by_block(document: Document) -> dict[_BlockContent, list[_Reading]]:
    known: dict[_BlockContent, list[_Reading]] = {}
    block = None
    for sentence in document.sentences:
        if sentence.block is not block:
            block = sentence.block
            readings = known[block.text, block.kind, tuple(opaque_spans(block))] = []
        readings.append((sentence.text_start, sentence.text_end, sentence.words, sentence.key))
    return known
