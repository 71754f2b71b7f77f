"""An exact search for sets of terms that hold most of another set's terms.

One set *covers* another when it has at least a given share of the other's terms, and is no smaller
but not many times larger. A set of n terms that needs `need` of them matched must have two of
its rarest n − need + 2 terms matched, so a sparse product over those few finds every cover.
"""

from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import chain, count, repeat

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from simba_ls.forking import share
from simba_ls.model import Progress

Terms = Collection[Hashable]  # without duplicates
_Integers = NDArray[np.int64]
_Pairs = tuple[_Integers, _Integers]  # queries, and rows of the index

_HITS = 2
_ROWS_AT_ONCE = 768  # bounds the memory of a product, and the time between progress calls


class OverlapIndex:
    """A fixed list of sets, searchable by any other sets."""

    def __init__(self, sets: Sequence[Terms], least_share: float, most_times_larger: float) -> None:
        self._share = least_share
        self._most_times_larger = most_times_larger
        self._columns = dict(zip(dict.fromkeys(chain.from_iterable(sets)), count()))
        self._sets = sets
        self._rows, self._sizes = self._matrix(sets)
        self._frequency = np.bincount(self._rows.indices, minlength=len(self._columns))
        self._alive = np.ones(len(sets), dtype=bool)
        # Every 64th row is searched first, then every 8th, then the rest. A set in a crowd of near
        # copies has enough covers early, and its search ends there.
        numbers = np.arange(len(sets))
        tier = (numbers % 64 > 0).astype(int) + (numbers % 8 > 0)
        tiers = (numbers[tier == turn] for turn in range(3))
        self._tiers = [(rows, self._rows[rows].T.tocsr()) for rows in tiers if len(rows)]

    def remove(self, row: int) -> None:
        self._alive[row] = False

    def covers_of(
        self, sets: Sequence[Terms], enough: int, progress: Progress
    ) -> Iterator[tuple[int, list[int]]]:
        """Each of `sets` that has covers here, by position, with the rows that cover it.

        A list longer than `enough` may be incomplete.
        """
        matrix, sizes = (self._rows, self._sizes) if sets is self._sets else self._matrix(sets)

        def search(number: int) -> list[_Pairs]:
            block = slice(number * _ROWS_AT_ONCE, (number + 1) * _ROWS_AT_ONCE)
            return list(self._covering(matrix[block], sizes[block], enough))

        blocks = -(-len(sets) // _ROWS_AT_ONCE) if self._tiers else 0
        for done, (number, pairs) in enumerate(share(search, blocks, is_large=blocks > 15)):
            progress("Comparing", done, blocks)
            yield from _by_query(pairs, number * _ROWS_AT_ONCE)

    def covered_by(self, sets: Sequence[Terms]) -> set[int]:
        """The rows that any of `sets` covers."""
        matrix, sizes = self._matrix(sets)
        covered: set[int] = set()
        for first in range(0, len(sets), _ROWS_AT_ONCE):
            for numbers, postings in self._tiers:
                shared = matrix[first : first + _ROWS_AT_ONCE] @ postings
                needs = self._needs(self._sizes[numbers[shared.indices]])
                queries, columns = _entries(shared, shared.data >= needs)
                rows = numbers[columns]
                keep = self._alive[rows] & self._fits(self._sizes[rows], sizes[queries + first])
                covered.update(rows[keep].tolist())
        return covered

    def _covering(self, matrix: csr_array, sizes: _Integers, enough: int) -> Iterator[_Pairs]:
        needs = self._needs(sizes)
        hits = np.minimum(_HITS, needs)
        probes = self._rarest(matrix, np.diff(matrix.indptr) - needs + hits)
        found = np.zeros(len(sizes), dtype=np.int64)
        for numbers, postings in self._tiers:
            searching = np.flatnonzero(found <= enough)
            product = probes[searching] @ postings
            wanted = np.repeat(hits[searching].astype(np.int32), np.diff(product.indptr))
            positions, columns = _entries(product, product.data >= wanted)
            queries, rows = searching[positions], numbers[columns]
            keep = self._alive[rows] & self._fits(sizes[queries], self._sizes[rows])
            if keep.any():
                queries, rows = queries[keep], rows[keep]
                keep = matrix[queries].multiply(self._rows[rows]).sum(axis=1) >= needs[queries]
                found += np.bincount(queries[keep], minlength=len(sizes))
                yield queries[keep], rows[keep]

    def _rarest(self, matrix: csr_array, counts: _Integers) -> csr_array:
        """`matrix` with only the given number of rarest terms left in each row."""
        rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
        by_rarity = np.argsort(rows * (len(self._sets) + 1) + self._frequency[matrix.indices])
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
        terms = chain.from_iterable(sets)
        columns = np.fromiter(map(self._columns.get, terms, repeat(-1)), np.int32)
        known = columns >= 0
        rows = np.repeat(np.arange(len(sets)), sizes)[known]
        matrix = self._ones(columns[known], np.bincount(rows, minlength=len(sets)))
        matrix.sort_indices()
        return matrix, sizes

    def _ones(self, columns: NDArray[np.int32], row_lengths: _Integers) -> csr_array:
        starts = np.concatenate(([0], np.cumsum(row_lengths))).astype(np.int32)
        shape = (len(row_lengths), len(self._columns) + 1)
        return csr_array((np.ones(len(columns), np.int32), columns, starts), shape=shape)


def _entries(matrix: csr_array, chosen: NDArray[np.bool_]) -> _Pairs:
    """The rows and columns of the chosen stored entries."""
    entries = np.flatnonzero(chosen)
    return np.searchsorted(matrix.indptr, entries, side="right") - 1, matrix.indices[entries]


def _by_query(parts: list[_Pairs], first: int) -> Iterator[tuple[int, list[int]]]:
    if parts:
        queries, rows = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(queries, kind="stable")
        present, starts = np.unique(queries[order], return_index=True)
        found, ends = rows[order].tolist(), [*starts[1:].tolist(), len(rows)]
        for query, start, end in zip(present.tolist(), starts.tolist(), ends, strict=False):
            yield first + query, found[start:end]
