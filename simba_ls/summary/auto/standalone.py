"""Whether a sentence can be read without the text around it."""

import re
from collections.abc import Sequence
from enum import IntEnum

from simba_ls.language.words import masked_text
from simba_ls.model import BlockKind, Sentence, WordKind
from simba_ls.summary.auto.cues import Cues, cues_of, folded


class Standing(IntEnum):
    """From best to worst. A summary takes the best that its text has."""

    ALONE = 0
    LEANING = 1  # whole, but it needs the sentence before
    UNFIT = 2  # a lead-in, a pointer, a question, a quotation cut in two
    FRAGMENT = 3
    BOILERPLATE = 4
    HEADING = 5


_FEWEST_WORDS = 4
_MOST_WORDS = 80
_EARLY = 4  # a demonstrative among so many first words has nothing in the sentence to point at
_RUNNING_TEXT = (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM, BlockKind.QUOTE, BlockKind.NOTE)
_OPENING_MARKS = "\"'`“‘«„¿¡"
_CLOSING_MARKS = "\"'”’»)]; "
_FULL_STOPS = (".", "!", "。", "！", "।", "۔", "։")
_DEBRIS = re.compile(
    r"https?://|www\.|\.\.\.|…|\. \. \.|[|©{}<>=_*]|\[ ?[xX]? ?\]|\w@\w|::|#\d|[,;(] ?[Ss]ee "
)
_QUOTATION = re.compile(r"""(?:["“«]|``)[^"“”«»]*(?:["”»]|'')\.?""")
# Unrendered TeX, the names that readers give to references and formulas, or a mark at the start.
_NOTATION = re.compile(r"\\[A-Za-z]|\[[a-z]+-[0-9a-f]{3,}\]|^[.,:;]")
_ANSWER = re.compile(r"\w{2,5}, ")  # "No, it is not", "Sim, é"
_LINKING_PHRASE = re.compile(r"\w{2,5}(?: [a-z]+)?, ")  # "In return, it is"
_LABEL_NUMBER = re.compile(r"\d|[A-Z]$|[IVX]+$")


def standing(sentence: Sentence, in_manual: bool = False, names_itself: bool = True) -> Standing:
    """`names_itself` says that "this guide" would be understood where the sentence is to go."""
    if sentence.block.kind is BlockKind.HEADING:
        return Standing.HEADING
    cues, words = cues_of(sentence.language), folded(sentence)
    if cues.boilerplate.find(words):
        return Standing.BOILERPLATE
    text = masked_text(sentence).strip()
    if not _is_whole(sentence, text):
        return Standing.FRAGMENT
    if (
        _is_unfit(text)
        or _NOTATION.search(sentence.text)
        or _points_elsewhere(sentence, words, cues)
    ):
        return Standing.UNFIT
    if _leans(sentence, in_manual, names_itself):
        return Standing.LEANING
    return Standing.ALONE


def _is_whole(sentence: Sentence, text: str) -> bool:
    first = text.lstrip(_OPENING_MARKS)[:1]
    return (
        sentence.block.kind in _RUNNING_TEXT
        and _FEWEST_WORDS <= len(sentence.words) <= _MOST_WORDS
        and first.isalnum()
        and not _has_run_in_heading(sentence)
        and not (first.islower() and sentence.words[0].text.islower())
        and text.rstrip(_CLOSING_MARKS).endswith((*_FULL_STOPS, "?", ":"))
        and any(word.kind is WordKind.CONTENT for word in sentence.words)
    )


def _has_run_in_heading(sentence: Sentence) -> bool:
    """As in "Winter The pump must be drained", where the first word was bold."""
    one, other = sentence.words[:2]
    return (
        one.kind is WordKind.CONTENT
        and other.kind is WordKind.STOP
        and other.text[0].isupper()
        and other.text[1:].islower()
        and any(i.text_start == sentence.text_start for i in sentence.block.inlines)
    )


def _is_unfit(text: str) -> bool:
    return bool(
        not text.rstrip(_CLOSING_MARKS).endswith(_FULL_STOPS)
        or _DEBRIS.search(text)
        or _QUOTATION.fullmatch(text)  # by whom?
        or text.count("(") != text.count(")")
        or (sum(map(text.count, ('"', "``", "''", "“", "”", "«", "»", "„"))) % 2)
    )


def _points_elsewhere(sentence: Sentence, words: Sequence[str], cues: Cues) -> bool:
    if cues.pointers.find(words):
        return True
    for index in cues.labels.find(words[:-1]):
        if _LABEL_NUMBER.match(sentence.words[index + 1].text):
            return True
    # "above" ends its phrase in "the rule above is", but not in "above the river".
    return any(
        not set(words[index + 1 : index + 2]) - {"is", "are", "we", "and", "for", "to", "in"}
        for index in cues.places.find(words)
    )


def _leans(sentence: Sentence, in_manual: bool, names_itself: bool) -> bool:
    cues, words = cues_of(sentence.language), folded(sentence)
    if cues.connectives.at(words) or cues.leaning_openers.at(words):
        return True
    opener = _LINKING_PHRASE if in_manual and not names_itself else _ANSWER
    if sentence.words[0].kind is WordKind.STOP and opener.match(sentence.text):
        return True
    if any(_set_off(sentence, index) for index in cues.connectives.find(words[:8])):
        return True
    return any(
        not cues.times.at(words, index + 1)
        and not (names_itself and _names_document(sentence, index + 1, cues))
        for index in cues.demonstratives.find(words if in_manual else words[:_EARLY])
    )


def speaks_of_itself(sentence: Sentence) -> bool:
    """Whether it opens with "This guide" or the like."""
    cues = cues_of(sentence.language)
    found = cues.demonstratives.find(folded(sentence)[:_EARLY])
    return any(_names_document(sentence, index + 1, cues) for index in found)


def _set_off(sentence: Sentence, index: int) -> bool:
    """Whether a comma comes before a word, as in "The pump, however, froze"."""
    return f", {sentence.words[index].text}" in sentence.text[:80]


def _names_document(sentence: Sentence, index: int, cues: Cues) -> bool:
    """Whether a word is one such as "guide", or an acronym such as "RFC"."""
    words = folded(sentence)
    if index == 1 and cues.definers.at(words, 1):  # "This is a guide to pumps"
        return bool(cues.document_names.find(words[2:6]))
    return any(
        cues.document_names.at([word.folded]) or (word.text.isupper() and word.text.isalpha())
        for word in sentence.words[index : index + 1]
    )
