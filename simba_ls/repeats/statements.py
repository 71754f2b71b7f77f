"""Which sentences can be findings at all."""

from collections.abc import Sequence

from simba_ls.model import BlockKind, InlineKind, Sentence
from simba_ls.repeats.lexicon import get_lexicon, is_prose

_FEWEST_WORDS = 6
_FEWEST_TERMS = 3
_ENOUGH_TERMS = 5  # whatever the number of words: Turkish has few function words
_FEWEST_WORDS_IN_FRAGMENT = 9  # a shorter one is a title or a label
_MOST_WORDS = 400  # beyond this it is data without full stops


def stands_in_prose(sentence: Sentence) -> bool:
    """Whether a sentence, where it is, is more than a heading, a lead-in or a bare link."""
    block = sentence.block
    if sentence.silenced or block.kind is BlockKind.HEADING:
        return False
    last = block.text[sentence.text_end - 1]
    if last == ":":
        return False
    if last not in ".!?":
        ends_paragraph = (
            block.kind is BlockKind.PARAGRAPH and not block.text[sentence.text_end :].strip()
        )
        is_short = len(sentence.words) < _FEWEST_WORDS_IN_FRAGMENT and last.isalnum()
        if (block.leads_in and ends_paragraph) or (is_short and not _asserts(sentence)):
            return False
    return not block.inlines or not _is_bare_link(sentence)


def _is_bare_link(sentence: Sentence) -> bool:
    start, end = sentence.text_start, sentence.text_end
    links = [i for i in sentence.block.inlines_in(start, end) if i.kind == InlineKind.LINK]
    return sum(min(link.text_end, end) - link.text_start for link in links) >= 0.7 * (end - start)


def says_enough(sentence: Sentence, terms: tuple[str, ...]) -> bool:
    """Whether a wording is neither very short nor mostly code and formulas."""
    words = sentence.words
    if len(terms) < _FEWEST_TERMS or len(words) > _MOST_WORDS:
        return False
    if len(words) < _FEWEST_WORDS and len(terms) < _ENOUGH_TERMS:
        return False
    prose = sum(map(is_prose, words))
    return prose >= _ENOUGH_TERMS and 2 * prose > len(words)


def can_conflict(ours: Sequence[Sentence], theirs: Sequence[Sentence]) -> bool:
    """Whether two wordings that disagree are, where they stand, both claimed to be true."""
    ours, theirs = (
        [s for s in side if _asserts(s) and _names_its_subject(s)] for side in (ours, theirs)
    )
    if not ours or not theirs:
        return False
    # Within one file, a list or a table that varies a sentence is going through the cases.
    return {s.path for s in ours} != {s.path for s in theirs} or all(
        sentence.block.kind is BlockKind.PARAGRAPH for sentence in (*ours, *theirs)
    )


def _names_its_subject(sentence: Sentence) -> bool:
    """False for "It is" and "This proposal adds", which mean something else in every file."""
    first, second = sentence.words[:2]
    is_own_title = first.folded == "this" and second.text.isupper() and not first.text.isupper()
    return not is_own_title and not sentence.key.startswith(
        get_lexicon(sentence.language).self_references
    )


def _asserts(sentence: Sentence) -> bool:
    ending = sentence.raw_text.rstrip("\"'”’»)")[-1:]
    if ending == "?" or sentence.block.kind is BlockKind.TASK:
        return False
    auxiliaries = get_lexicon(sentence.language).auxiliaries
    if any(word.folded in auxiliaries or word.folded.endswith("n't") for word in sentence.words):
        return True
    return ending in ".!" or not auxiliaries
