"""Documents prepared for weighing keywords: each sentence once, in passages, without templates."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from simba_ls.model import BlockKind, Document, Progress, Sentence
from simba_ls.topics.candidates import Candidates
from simba_ls.topics.terms import STAGE
from simba_ls.topics.tokens import Floats, Tokens, count_pairs, sum_by

_TEMPLATE_COPIES = 4
_PASSAGES = 60  # fewer files than this are cut up, to see which words gather in one part
_SHORTEST_PASSAGE = 400
_KIND_WEIGHTS = {
    BlockKind.HEADING: 3.0,
    BlockKind.TASK: 0.5,
    BlockKind.CELL: 0.3,
    BlockKind.CAPTION: 0.5,
    BlockKind.FOOTNOTE: 0.5,
}
_SMALL_COLLECTION = 5000  # words; in one this small, what every part mentions is the subject
_PHRASE_BONUS = 1.5


class Collection:
    def __init__(
        self, documents: Sequence[Document], stop_words: Iterable[str], progress: Progress
    ) -> None:
        self.copies: dict[str, list[Sentence]] = {}
        sentences: list[Sentence] = []
        counts = []
        for done, document in enumerate(documents):
            progress(STAGE, done, len(documents))
            before = len(sentences)
            for sentence in document.sentences:
                if copies := self.copies.get(sentence.key):
                    copies.append(sentence)
                else:
                    self.copies[sentence.key] = [sentence]
                    sentences.append(sentence)
            counts.append(len(sentences) - before)
        self.tokens = Tokens(sentences, STAGE, progress)
        self.candidates = Candidates(self.tokens, stop_words, progress)
        self.size = len(self.candidates.lengths)
        # Of each distinct sentence:
        self.document = np.repeat(np.arange(len(documents)), counts)
        self.copy_counts = np.fromiter(map(len, self.copies.values()), np.int64, len(sentences))
        self.is_template = self.copy_counts >= _TEMPLATE_COPIES
        self.weight = np.array([_KIND_WEIGHTS.get(s.block.kind, 1.0) for s in sentences])
        self.weight[self.is_template] = 0.2
        # Of each occurrence of a candidate:
        self.sentence = self.tokens.sentence[self.candidates.token]

    def scores(self) -> Floats:
        """How much each candidate says about the collection."""
        candidate, weight = self.candidates.candidate, self.weight[self.sentence]
        words = len(self.tokens.word)
        passage = self._passages()
        passages, found, _ = count_pairs(passage[self.sentence], candidate)
        entry = np.searchsorted(
            passages * self.size + found, passage[self.sentence] * self.size + candidate
        )
        local = sum_by(entry, weight, len(found))
        total = sum_by(candidate, weight, self.size)
        expected = total[found] * self._shares(passage)[passages]
        # A subject gathers in the passages about it; a manner of speaking is spread evenly.
        surprise = np.maximum(local * np.log(local / expected) - local + expected, 0) * (
            local > expected
        )
        gathering = sum_by(found, surprise**0.8, self.size)
        frequency = sum_by(found, local**0.8, self.size)
        evenness = _SMALL_COLLECTION / (_SMALL_COLLECTION + words)
        scores: Floats = (1 - evenness) * gathering + evenness * frequency
        return scores * self.adjustments()

    def adjustments(self) -> Floats:
        """A factor for each candidate: against the words of templates, and for phrases."""
        candidate = self.candidates.candidate
        copies = self.copy_counts[self.sentence]
        in_templates = sum_by(candidate, copies * self.is_template[self.sentence], self.size)
        own_share = 1 - in_templates / (sum_by(candidate, copies, self.size) + 1)
        factors: Floats = own_share**3 * np.where(self.candidates.lengths > 1, _PHRASE_BONUS, 1)
        return factors

    def _passages(self) -> np.ndarray:
        """The passage of each sentence."""
        length = max(_SHORTEST_PASSAGE, len(self.tokens.word) // _PASSAGES)
        starts = self.tokens.starts[:-1]
        offsets = starts - starts[np.searchsorted(self.document, self.document)]
        is_first = np.diff(offsets // length, prepend=0).astype(bool) | (offsets == 0)
        return np.cumsum(is_first) - 1

    def _shares(self, passage: np.ndarray) -> Floats:
        """Each passage's share of the text in its language."""
        sizes = sum_by(passage, self.tokens.lengths * self.weight, 0)
        firsts = np.searchsorted(passage, np.arange(len(sizes))).tolist()
        languages = [self.tokens.sentences[first].language for first in firsts]
        totals: Counter[str] = Counter()
        for language, size in zip(languages, sizes.tolist(), strict=True):
            totals[language] += size
        return sizes / np.array([totals[language] for language in languages])
