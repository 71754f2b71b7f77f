"""Sentences as flat arrays, so that counting a million words takes no Python loop over them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import chain, count
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from simba_ls.model import Progress, Sentence, Word

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_SENTENCES_AT_ONCE = 5000
_words = attrgetter("words")


class Tokens:
    """Every word of some sentences, in order. A token is a position in that series."""

    def __init__(self, sentences: Sequence[Sentence], stage: str, progress: Progress) -> None:
        self.sentences = sentences
        self.lengths = np.fromiter(map(len, map(_words, sentences)), np.int64, len(sentences))
        self.starts = np.concatenate(([0], np.cumsum(self.lengths)))
        self.sentence = np.repeat(np.arange(len(sentences)), self.lengths)  # of each token
        self.word = np.empty(len(self.sentence), np.int32)  # of each token, in `vocabulary`
        numbers: dict[Word, int] = defaultdict(count().__next__)
        for first in range(0, len(sentences), _SENTENCES_AT_ONCE):
            progress(stage, first, len(sentences))
            words = chain.from_iterable(map(_words, sentences[first : first + _SENTENCES_AT_ONCE]))
            found = np.fromiter(map(numbers.__getitem__, words), np.int32)
            self.word[self.starts[first] :][: len(found)] = found
        homes = np.zeros(len(numbers), np.int64)
        homes[self.word] = self.sentence
        languages = [sentences[home].language for home in homes.tolist()]
        self.vocabulary = list(zip(numbers, languages, strict=True))

    def terms(self, term_of: Callable[[Word, str], Hashable]) -> Integers:
        """A number for each token's term, by first appearance; -1 where the term is None."""
        numbers: dict[Hashable, int] = defaultdict(count().__next__, {None: -1})
        table = [numbers[term_of(word, language)] for word, language in self.vocabulary]
        return np.array(table, np.int64)[self.word]

    def passages(self, files: Integers, length: int) -> Integers:
        """The passage of each sentence, when the files that they are in are cut at this length."""
        starts = self.starts[:-1]
        offsets = starts - starts[np.searchsorted(files, files)]
        passages: Integers = np.cumsum((np.diff(offsets // length, prepend=0) > 0) | (offsets == 0))
        return passages - 1

    def places(self, tokens: Integers) -> list[tuple[Sentence, int]]:
        """The sentence of each token, and its position among that sentence's words."""
        rows = self.sentence[tokens]
        positions = (tokens - self.starts[rows]).tolist()
        return list(zip(map(self.sentences.__getitem__, rows.tolist()), positions, strict=True))


def count_pairs(rows: Integers, columns: Integers) -> tuple[Integers, Integers, Integers]:
    """The distinct (row, column) pairs in order, and how often each occurs."""
    width = int(columns.max(initial=0)) + 1
    pairs, counts = np.unique(rows * width + columns, return_counts=True)
    return pairs // width, pairs % width, counts


def sum_by(labels: Integers, weights: Floats | Integers | Flags, size: int) -> Floats:
    return np.bincount(labels, weights, size).astype(np.float64, copy=False)


class Groups:
    """The positions that hold each label, in order."""

    def __init__(self, labels: Integers, size: int) -> None:
        self.order = np.argsort(labels, kind="stable")
        self.starts = np.searchsorted(labels[self.order], np.arange(size + 1))

    def __getitem__(self, label: int) -> Integers:
        return self.order[self.starts[label] : self.starts[label + 1]]


def spread(items: Integers, most: int) -> Integers:
    """At most `most` of the items, evenly spaced."""
    return items if len(items) <= most else items[np.arange(most) * len(items) // most]
