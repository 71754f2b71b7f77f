"""Text to sentences."""

from collections.abc import Sequence

import sentencex

from simba_ls.language.words import Span


def split_sentences(text: str, language: str, opaque: Sequence[Span] = ()) -> list[Span]:
    """The sentences of one block, without the space around them. No opaque span is cut."""
    pieces, done = [], 0
    for start, end in opaque:
        pieces += [text[done:start], "X" * (end - start)]
        done = end
    masked = "".join(pieces) + text[done:]
    spans = []
    for boundary in sentencex.get_sentence_boundaries(language, masked):
        piece = boundary["text"]
        start = boundary["start_index"] + len(piece) - len(piece.lstrip())
        if piece.strip():
            spans.append((start, start + len(piece.strip())))
    return spans
