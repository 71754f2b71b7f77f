"""Documents prepared for weighing keywords: each sentence once, with what it counts for."""

from collections.abc import Iterable, Sequence

import numpy as np

from simba_ls.model import BlockKind, Document, Progress, Sentence
from simba_ls.topics.candidates import Candidates
from simba_ls.topics.terms import STAGE
from simba_ls.topics.tokens import Flags, Floats, Integers, Tokens, sum_by

_TEMPLATE_COPIES = 4
_TEMPLATE_WEIGHT = 0.2
_KIND_WEIGHTS = {
    BlockKind.TASK: 0.5,
    BlockKind.CELL: 0.3,
    BlockKind.CAPTION: 0.5,
    BlockKind.FOOTNOTE: 0.5,
}
_TITLE_WEIGHT = 9.0  # divided by the heading's level
_PASSAGES = 60  # fewer files than this are cut up, to see which words gather in one part
_SHORTEST_PASSAGE = 400
_SMALL_COLLECTION = 5000  # words; in one this small, what every part mentions is the subject
_PHRASE_BONUS = 1.3
_RARITY_POWER = 0.4
_COMMON_WORD = 0.4
_DAMPING = 0.65  # so that one passage does not count for as much as several


class Collection:
    def __init__(
        self, documents: Sequence[Document], stop_words: Iterable[str], progress: Progress
    ) -> None:
        copies: dict[str, list[Sentence]] = {}
        counts = []
        for done, document in enumerate(documents):
            progress(STAGE, done, len(documents))
            for sentence in document.sentences:
                copies.setdefault(sentence.key, []).append(sentence)
            counts.append(len(copies))
        # Of each distinct sentence:
        self.copies = list(copies.values())
        sentences = [found[0] for found in self.copies]
        self.document = np.repeat(np.arange(len(documents)), np.diff(counts, prepend=0))
        self._copy_counts = np.fromiter(map(len, self.copies), np.int64, len(sentences))
        self.is_heading = np.array([s.block.kind is BlockKind.HEADING for s in sentences])
        self.weight = np.array([_KIND_WEIGHTS.get(s.block.kind, 1.0) for s in sentences])
        levels = np.array([max(s.block.level, 1) for s in sentences])[self.is_heading]
        self.weight[self.is_heading] = _TITLE_WEIGHT / levels
        self.weight[self._copy_counts >= _TEMPLATE_COPIES] = _TEMPLATE_WEIGHT
        codes = sorted({document.language for document in documents})
        self._language = np.array([codes.index(d.language) for d in documents])[self.document]

        self.tokens = Tokens(sentences, STAGE, progress)
        self.candidates = Candidates(self.tokens, stop_words, progress)
        self._size = len(self.candidates.lengths)
        self._sentence = self.tokens.sentence[self.candidates.token]  # of each occurrence

    def uses(self, sentence_weights: Floats | Integers | Flags) -> Floats:
        """Each candidate's occurrences, each weighted as its sentence is."""
        return sum_by(self.candidates.candidate, sentence_weights[self._sentence], self._size)

    def scores(self) -> Floats:
        """How much each candidate says about the collection.

        A subject gathers in the passages about it, and a manner of speaking is spread evenly. But
        a small collection may have one subject throughout, so there frequency counts instead.
        """
        words = len(self.tokens.word)
        passage = self.tokens.passages(self.document, max(_SHORTEST_PASSAGE, words // _PASSAGES))
        keys = passage[self._sentence] * self._size + self.candidates.candidate
        pairs, entry = np.unique(keys, return_inverse=True)
        passages, found = np.divmod(pairs, self._size)
        shares = self._shares(passage)[passages]
        local = sum_by(entry, self.weight[self._sentence], len(pairs))
        expected = np.minimum(self.uses(self.weight)[found] * shares, local)
        surprise = np.maximum(local * np.log(local / expected) - local + expected, 0)
        absence = 1.1 - sum_by(found, shares, self._size)
        gathering = sum_by(found, surprise**_DAMPING, self._size) * absence**_RARITY_POWER
        gathering *= self._prominence()
        frequency = sum_by(found, local**_DAMPING, self._size)
        smallness = _SMALL_COLLECTION / (_SMALL_COLLECTION + words)
        scores: Floats = (1 - smallness) * gathering + smallness * frequency
        scores *= (1 - self._template_share()) ** 3
        scores[self.candidates.lengths > 1] *= _PHRASE_BONUS
        scores[np.flatnonzero(self.candidates.terms.is_common)] *= _COMMON_WORD
        return scores

    def _prominence(self) -> Floats:
        """High for what the authors put in headings and then go on to write about."""
        in_headings = self.uses(self.weight * self.is_heading)
        in_body = self.uses(self.weight * ~self.is_heading)
        share = in_headings / (in_headings + in_body + 50)  # a few uses prove little
        return (1 + 10 * share) ** 0.8 * (in_body + 1) / (in_body + 6)

    def _template_share(self) -> Floats:
        """The answers in a form echo its questions, so a template's words count less everywhere."""
        copies = self._copy_counts
        return self.uses(copies * (copies >= _TEMPLATE_COPIES)) / (self.uses(copies) + 1)

    def _shares(self, passage: Integers) -> Floats:
        """Each passage's share of the text in its language."""
        sizes = self.tokens.lengths * self.weight
        return sum_by(passage, sizes / sum_by(self._language, sizes, 0)[self._language], 0)
