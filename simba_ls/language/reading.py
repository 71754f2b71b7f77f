"""A source to a `Document`: blocks, their language, sentences and words."""

import re
from collections.abc import Iterator, Sequence
from operator import attrgetter

from simba_ls.formats import Format
from simba_ls.language.detection import detect_language
from simba_ls.language.languages import get_language
from simba_ls.language.silencing import misspelling, prose_blocks
from simba_ls.language.splitting import LONGEST_SENTENCE, split_sentences
from simba_ls.language.words import Span, mask, opaque_between, opaque_spans, read_words
from simba_ls.model import Block, BlockKind, Document, Sentence, Word, WordKind
from simba_ls.settings import Limits

_Reading = tuple[int, int, tuple[Word, ...], str]  # a sentence's start, end, words and key
_BlockContent = tuple[str, BlockKind, tuple[Span, ...]]
_HYPHEN = re.compile(r"-(?<=[^\W\d]-)")  # where a line may have been wrapped
_kind = attrgetter("kind")
_is_not_symbol = WordKind.SYMBOL.__ne__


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
    notice = (get_language(language).notice or misspelling(blocks)) if sentences else None
    return Document(path, text, format.name, language, tuple(sentences), notice)


def _read_block(block: Block, language: str, opaque: Sequence[Span]) -> Iterator[_Reading]:
    text = block.text
    if block.kind is BlockKind.HEADING and len(text) <= LONGEST_SENTENCE:
        masked = mask(text, opaque)
        spans = [(len(masked) - len(masked.lstrip()), len(masked.rstrip()))]
    else:
        spans = split_sentences(text, language, opaque)
    for span in spans:
        words = read_words(text, language, span, opaque and opaque_between(block, *span))
        if any(map(_is_not_symbol, map(_kind, words))):
            key = " ".join([word.folded for word in words])
            yield *span, words, _HYPHEN.sub(" ", key) if "-" in key else key


def _readings_by_block(document: Document) -> dict[_BlockContent, list[_Reading]]:
    known: dict[_BlockContent, list[_Reading]] = {}
    block = None
    for sentence in document.sentences:
        if sentence.block is not block:
            block = sentence.block
            readings = known[block.text, block.kind, tuple(opaque_spans(block))] = []
        readings.append((sentence.text_start, sentence.text_end, sentence.words, sentence.key))
    return known
