"""An exact search for sets of terms that hold most of another set's terms.

One set *covers* another when it has at least a given share of the other's terms, and is no smaller
but not many times larger. A set of n terms that needs `need` of them matched must have three of
its rarest n − need + 3 terms matched, so a sparse product over those few finds every cover.
"""

from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import chain, count, repeat

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from simba_ls.model import Progress, no_progress

Terms = Collection[Hashable]  # without duplicates
_Integers = NDArray[np.int64]

_HITS = 3
_ROWS_AT_ONCE = 512  # bounds the memory of a product, and the time between progress calls


class OverlapIndex:
    """A fixed list of sets, searchable by any other sets."""

    def __init__(self, sets: Sequence[Terms], share: float, most_times_larger: float) -> None:
        self._share = share
        self._most_times_larger = most_times_larger
        self._columns = dict(zip(dict.fromkeys(chain.from_iterable(sets)), count()))
        self._sets = sets
        self._rows, self._sizes = self._matrix(sets)
        self._postings = self._rows.T.tocsr()
        self._alive = np.ones(len(sets), dtype=bool)

    def remove(self, row: int) -> None:
        self._alive[row] = False

    def covers_of(
        self, sets: Sequence[Terms], enough: int, progress: Progress = no_progress
    ) -> Iterator[tuple[int, list[int]]]:
        """Each of `sets` that has covers here, by position, with the rows that cover it.

        A list longer than `enough` may be incomplete: checking every pair in a crowd of near
        copies would take sentences × sentences.
        """
        matrix, sizes = (self._rows, self._sizes) if sets is self._sets else self._matrix(sets)
        for first in range(0, len(sets), _ROWS_AT_ONCE):
            progress("Comparing", first, len(sets))
            block = slice(first, first + _ROWS_AT_ONCE)
            queries, rows = self._covering(matrix[block], sizes[block], enough)
            yield from _by_query(queries + first, rows)

    def covered_by(self, sets: Sequence[Terms]) -> Iterator[tuple[int, list[int]]]:
        """Each of `sets` that covers rows here, by position, with those rows."""
        matrix, sizes = self._matrix(sets)
        needs = self._needs(self._sizes) if sets else self._sizes
        for first in range(0, len(sets), _ROWS_AT_ONCE):
            shared = matrix[first : first + _ROWS_AT_ONCE] @ self._postings
            queries, rows = _entries(shared, shared.data >= needs[shared.indices])
            keep = self._alive[rows] & self._fits(self._sizes[rows], sizes[queries + first])
            yield from _by_query(queries[keep] + first, rows[keep])

    def _covering(
        self, matrix: csr_array, sizes: _Integers, enough: int
    ) -> tuple[_Integers, _Integers]:
        needs = self._needs(sizes)
        hits = np.minimum(_HITS, needs)
        product = self._rarest(matrix, np.diff(matrix.indptr) - needs + hits) @ self._postings
        queries, rows = _entries(product, product.data >= np.repeat(hits, np.diff(product.indptr)))
        keep = self._alive[rows] & self._fits(sizes[queries], self._sizes[rows])
        queries, rows = queries[keep], rows[keep]

        rank = np.arange(len(queries)) - np.searchsorted(queries, np.arange(len(sizes)))[queries]
        confirmed = np.zeros(len(queries), dtype=bool)
        for turn in (rank < 2 * enough, rank >= 2 * enough):
            found = np.bincount(queries[confirmed], minlength=len(sizes))
            pairs = np.flatnonzero(turn & (found[queries] <= enough))
            if len(pairs):
                shared = matrix[queries[pairs]].multiply(self._rows[rows[pairs]]).sum(axis=1)
                confirmed[pairs] = shared >= needs[queries[pairs]]
        return queries[confirmed], rows[confirmed]

    def _rarest(self, matrix: csr_array, counts: _Integers) -> csr_array:
        """`matrix` with only the given number of rarest terms left in each row."""
        rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
        frequency = (
            self._postings.indptr[matrix.indices + 1] - self._postings.indptr[matrix.indices]
        )
        by_rarity = np.argsort(rows * (len(self._sets) + 1) + frequency)
        kept = by_rarity[np.arange(len(rows)) - matrix.indptr[rows] < counts[rows]]
        return self._ones(matrix.indices[kept], np.maximum(counts, 0))

    def _needs(self, sizes: _Integers) -> _Integers:
        needs: _Integers = np.ceil(sizes * self._share - 1e-9).astype(np.int64)
        return needs

    def _fits(self, covered: _Integers, covering: _Integers) -> NDArray[np.bool_]:
        return (covered <= covering) & (covering <= covered * self._most_times_larger)

    def _matrix(self, sets: Sequence[Terms]) -> tuple[csr_array, _Integers]:
        """The sets as rows, without the terms that are unknown here, and their full sizes."""
        sizes = np.fromiter(map(len, sets), np.int64, len(sets))
        columns = np.fromiter(
            map(self._columns.get, chain.from_iterable(sets), repeat(-1)), np.int32
        )
        known = columns >= 0
        rows = np.repeat(np.arange(len(sets)), sizes)[known]
        matrix = self._ones(columns[known], np.bincount(rows, minlength=len(sets)))
        matrix.sort_indices()
        return matrix, sizes

    def _ones(self, columns: NDArray[np.int32], row_lengths: _Integers) -> csr_array:
        starts = np.concatenate(([0], np.cumsum(row_lengths))).astype(np.int32)
        shape = (len(row_lengths), len(self._columns) + 1)
        return csr_array((np.ones(len(columns), np.int32), columns, starts), shape=shape)


def _entries(matrix: csr_array, chosen: NDArray[np.bool_]) -> tuple[_Integers, _Integers]:
    """The rows and columns of the chosen stored entries, ordered by row."""
    entries = np.flatnonzero(chosen)
    return np.searchsorted(matrix.indptr, entries, side="right") - 1, matrix.indices[entries]


def _by_query(queries: _Integers, rows: _Integers) -> Iterator[tuple[int, list[int]]]:
    starts = np.flatnonzero(np.diff(queries, prepend=-1)).tolist()
    found = rows.tolist()
    for start, end in zip(starts, [*starts[1:], len(found)], strict=False):
        yield int(queries[start]), found[start:end]
