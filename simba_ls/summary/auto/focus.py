"""How much each sentence has to do with the reader's question."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from simba_ls.language.words import read_words
from simba_ls.model import BlockKind, Progress, Sentence, Word, WordKind
from simba_ls.summary.auto.cues import cues_of
from simba_ls.summary.auto.manuals import Placed, placed_sentences
from simba_ls.summary.auto.texts import STAGE, Text

# What a term counts for when only the sentence's surroundings have it.
_IN_HEADING = 0.6
_IN_PARAGRAPH = 0.4
_IN_TITLE = 0.3
_LEAST = 0.25  # of the best sentence's relevance


class _Query(dict[Word, str | None]):
    """The query's term that each word is a form of, if any."""

    def __init__(self, focus: str, language: str) -> None:
        words = read_words(focus, language)
        asked = [word for word in words if word.kind not in (WordKind.STOP, WordKind.SYMBOL)]
        asked = [word for word in asked if not cues_of(language).asking.at([word.folded])] or asked
        self._terms = {form: word.stem for word in asked for form in (word.stem, word.folded)}

    def __missing__(self, word: Word) -> str | None:
        term = self[word] = self._terms.get(word.stem) or self._terms.get(word.folded)
        return term

    def terms_in(self, words: Iterable[Word]) -> set[str]:
        return set(filter(None, map(self.__getitem__, words)))


def relevant(texts: Sequence[Text], focus: str, progress: Progress) -> list[tuple[Text, Placed]]:
    """The sentences that bear on `focus`, with priors that say how much."""
    queries = {text.language: _Query(focus, text.language) for text in texts}
    matches: dict[Text, list[set[str]]] = {}
    for done, text in enumerate(texts):
        progress(STAGE, done, len(texts))
        found = [queries[text.language].terms_in(s.words) for s in text.document.sentences]
        if any(found):
            matches[text] = found
    total = sum(len(text.document.sentences) for text in texts)
    counts = Counter(term for found in matches.values() for terms in found for term in terms)
    rarity = {term: math.log(1 + total / count) for term, count in sorted(counts.items())}
    rated = []
    for done, (text, found) in enumerate(matches.items()):
        progress(STAGE, done, len(matches))
        title = queries[text.language].terms_in(read_words(text.title or "", text.language))
        paragraphs = _by_paragraph(text.document.sentences, found)
        for placed, own in zip(placed_sentences(text), found, strict=True):
            heading = found[placed.heading.number] if placed.heading else ()
            paragraph = paragraphs.get(placed.sentence.block.start, ())
            if paragraph or heading or title:
                relevance = sum(
                    weight
                    * (
                        max(term in own, _IN_PARAGRAPH * (term in paragraph))
                        + _IN_HEADING * (term in heading)
                        + _IN_TITLE * (term in title)
                    )
                    for term, weight in rarity.items()
                )
                rated.append((relevance, text, placed))
    best = max(
        (r for r, _, p in rated if p.sentence.block.kind is not BlockKind.HEADING), default=0
    )
    return [
        (text, placed._replace(prior=(relevance / best) ** 3 * placed.prior**0.5))
        for relevance, text, placed in rated
        if best and relevance >= _LEAST * best
    ]


def _by_paragraph(sentences: Sequence[Sentence], found: Sequence[set[str]]) -> dict[int, set[str]]:
    paragraphs: dict[int, set[str]] = {}
    for sentence, terms in zip(sentences, found, strict=True):
        if terms:
            paragraphs.setdefault(sentence.block.start, set()).update(terms)
    return paragraphs
