"""The sentence similarity of Silveira and Branco's SIMBA, and its similarity clustering."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

from simba_ls.model import Progress, no_progress

_Integers = NDArray[np.int64]

THRESHOLD = 0.75
_STAGE = "Comparing"
# Text made from a few patterns has sentences × sentences near misses. These two bound the work.
_MOST_COMPARISONS = 80_000_000
_CROWD = 8  # candidates for one sentence through one word


class Similarity(NamedTuple):
    overlap: float  # Jaccard's index, with repeated words counted each time
    subsequences: float  # the mean share of each sentence that lies in their common runs

    @property
    def value(self) -> float:
        return (self.overlap + self.subsequences) / 2


def similarity(first: Sequence[int], second: Sequence[int]) -> Similarity:
    """Of two sentences, given with a number for each lemma."""
    common = (Counter(first) & Counter(second)).total()
    in_runs = LCSseq.similarity(first, second)
    return Similarity(
        common / (len(first) + len(second) - common),
        (in_runs / len(first) + in_runs / len(second)) / 2,
    )


def cluster_by_similarity(
    lemmas: _Integers, starts: _Integers, progress: Progress = no_progress
) -> list[int]:
    """For each sentence, the sentence that founded its cluster.

    Sentence n is `lemmas[starts[n] : starts[n + 1]]`. In order, each joins the first cluster that
    has a member similar to it.
    """
    size, bounds = len(starts) - 1, starts.tolist()
    founders = list(range(size))
    pairs = np.unique(np.concatenate([starts[:0], *_candidates(lemmas, np.diff(starts), progress)]))
    for later, group in groupby((divmod(pair, size) for pair in pairs.tolist()), itemgetter(0)):
        progress(_STAGE, later, size)
        sentence = lemmas[bounds[later] : bounds[later + 1]].tolist()
        for founder, other in sorted((founders[other], other) for _, other in group):
            if _are_similar(sentence, lemmas[bounds[other] : bounds[other + 1]].tolist()):
                founders[later] = founder
                break
    return founders


def _are_similar(first: Sequence[int], second: Sequence[int]) -> bool:
    may_be = 2 * LCSseq.similarity(first, second) > min(len(first), len(second))  # the quick half
    return may_be and similarity(first, second).value > THRESHOLD


def _candidates(lemmas: _Integers, lengths: _Integers, progress: Progress) -> Iterator[_Integers]:
    """Pairs that may be similar, each as later × number of sentences + earlier.

    Similar sentences share over two thirds of each one's words, so they share a word among the
    rarest third of both. Under each such word, a sentence looks back at the ones before it.
    """
    rows = np.repeat(np.arange(len(lengths)), lengths)
    words = _by_rarity(lemmas, rows, progress)
    positions = np.arange(len(rows)) - np.repeat(lengths.cumsum() - lengths, lengths)
    is_rare = positions < np.repeat(lengths - 2 * lengths // 3, lengths)
    word, row = np.divmod(np.sort(words[is_rare] * len(lengths) + rows[is_rare]), len(lengths))
    low, high = (_sketches(words, lengths, half)[row] for half in (0, 1))
    length = lengths[row]
    found = np.zeros(len(word), np.int64)
    looking, done = np.arange(len(word)), 0
    for distance in range(1, len(word)):
        progress(_STAGE, done, _MOST_COMPARISONS)
        looking = looking[np.searchsorted(looking, distance) :]
        looking = looking[(word[looking] == word[looking - distance]) & (found[looking] < _CROWD)]
        if not len(looking) or done > _MOST_COMPARISONS:
            break
        done += len(looking)
        other = looking - distance
        differing = np.bitwise_count(low[looking] ^ low[other])
        differing += np.bitwise_count(high[looking] ^ high[other])
        first, second = length[looking], length[other]
        common = np.minimum((first + second - differing) // 2, np.minimum(first, second))
        at_most = common / (first + second - common) + (common / first + common / second) / 2
        hits = looking[at_most / 2 > THRESHOLD]
        found[hits] += 1
        yield row[hits] * len(lengths) + row[hits - distance]


def _by_rarity(lemmas: _Integers, rows: _Integers, progress: Progress) -> _Integers:
    """Each sentence's words as ranks, rarest first. A lemma's second use is another word."""
    width = len(lemmas) + int(lemmas.max(initial=0)) + 1
    keys = np.sort(rows * width + lemmas)
    progress(_STAGE, 0, _MOST_COMPARISONS)
    places = np.arange(len(keys))
    nth = places - np.maximum.accumulate(np.where(np.diff(keys, prepend=-1) > 0, places, 0))
    words = keys % width
    _, again = np.unique((nth * width + words)[nth > 0], return_inverse=True)
    words[nth > 0] = words.max(initial=0) + 1 + again
    ranks = np.argsort(np.argsort(np.bincount(words), kind="stable"))
    progress(_STAGE, 0, _MOST_COMPARISONS)
    ordered: _Integers = np.sort(rows * width + ranks[words]) % width
    return ordered


def _sketches(words: _Integers, lengths: _Integers, half: int) -> NDArray[np.uint64]:
    """Half of 128 bits for each sentence. Two differ in no more bits than they do in words."""
    bits = (words // 64 % 2 == half).astype(np.uint64) << (words % 64).astype(np.uint64)
    sketches: NDArray[np.uint64] = np.bitwise_xor.reduceat(bits, lengths.cumsum() - lengths)
    return sketches
