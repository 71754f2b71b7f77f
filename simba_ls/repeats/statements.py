"""Which sentences can be findings at all."""

from simba_ls.model import BlockKind, InlineKind, Sentence, WordKind

_FEWEST_WORDS = 6
_FEWEST_TERMS = 3
_ENOUGH_TERMS = 5  # whatever the number of words: Turkish has few function words
_MOST_WORDS = 400  # beyond this it is data without full stops
_PROSE = (WordKind.CONTENT, WordKind.STOP)


def stands_in_prose(sentence: Sentence) -> bool:
    """Whether a sentence, where it is, is more than a heading, a lead-in or a bare link."""
    block = sentence.block
    if sentence.silenced or block.kind is BlockKind.HEADING:
        return False
    last = block.text[sentence.text_end - 1]
    if last == ":":
        return False
    if block.leads_in and last not in ".!?" and not block.text[sentence.text_end :].strip():
        if block.kind is BlockKind.PARAGRAPH:
            return False
    linked = sum(
        min(inline.text_end, sentence.text_end) - max(inline.text_start, sentence.text_start)
        for inline in block.inlines
        if inline.kind is InlineKind.LINK
        and inline.text_start < sentence.text_end
        and sentence.text_start < inline.text_end
    )
    return linked < 0.7 * (sentence.text_end - sentence.text_start)


def says_enough(sentence: Sentence, terms: tuple[str, ...]) -> bool:
    """Whether a wording is neither very short nor mostly code and formulas."""
    words = sentence.words
    if len(terms) < _FEWEST_TERMS or len(words) > _MOST_WORDS:
        return False
    if len(words) < _FEWEST_WORDS and len(terms) < _ENOUGH_TERMS:
        return False
    prose = [word.kind in _PROSE for word in words].count(True)
    return prose >= _ENOUGH_TERMS and 2 * prose > len(words)
