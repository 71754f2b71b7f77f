"""Cover coefficients, and the clustering that Can and Ozkarahan built on them (C3M).

For a matrix d of rows (documents or sentences) by terms, c[i, j] is the chance of reaching row j
by picking a term of row i and then a row of that term. The matrix c is never stored.
"""

from collections.abc import Sequence

import numpy as np

from simba_ls.model import Document, Progress, Word, WordKind, no_progress
from simba_ls.topics.tokens import Floats, Groups, Integers, Tokens, count_pairs, sum_by

_ALIKE = 0.9  # two seeds that cover each other this nearly as well as themselves count once
_STAGE = "Clustering"


def index_term(word: Word, language: str) -> tuple[str, str] | None:
    """The column that a word counts in. Stop words and symbols have none."""
    return None if word.kind in (WordKind.STOP, WordKind.SYMBOL) else (language, word.stem)


class Cover:
    """The cover coefficients of `size` rows, given as one (row, term) pair for each occurrence.

    Negative terms are left out. With `binary`, a term counts once in a row.
    """

    def __init__(self, rows: Integers, terms: Integers, size: int, binary: bool = False) -> None:
        rows, terms, counts = count_pairs(rows[terms >= 0], terms[terms >= 0])
        weights = np.ones(len(counts)) if binary else counts.astype(np.float64)
        vocabulary, terms = np.unique(terms, return_inverse=True)
        self.totals = sum_by(rows, weights, size)
        self._alpha = 1 / np.maximum(self.totals, 1)
        self._terms = terms
        self._shares = weights / sum_by(terms, weights, len(vocabulary))[terms]
        self._row_starts = np.searchsorted(rows, np.arange(size + 1))
        postings = Groups(terms, len(vocabulary))
        self._term_starts = postings.starts
        self._posted_rows, self._posted_weights = rows[postings.order], weights[postings.order]
        self.diagonal: Floats = self._alpha * sum_by(rows, weights * self._shares, size)

    def row_and_column(self, i: int) -> tuple[Floats, Floats]:
        """c[i, :], how much each row covers row i; and c[:, i], how much row i covers each."""
        entries = slice(self._row_starts[i], self._row_starts[i + 1])
        starts = self._term_starts[self._terms[entries]]
        lengths = self._term_starts[self._terms[entries] + 1] - starts
        posted = np.arange(lengths.sum()) + np.repeat(starts + lengths - lengths.cumsum(), lengths)
        weights = self._posted_weights[posted] * np.repeat(self._shares[entries], lengths)
        shared = sum_by(self._posted_rows[posted], weights, len(self.totals))
        return shared * self._alpha[i], shared * self._alpha


def cluster(cover: Cover, progress: Progress = no_progress, most: int = 0) -> list[list[int]]:
    """The rows of each cluster, its seed first, in the order of the seeds' power.

    The number of clusters follows from the rows, up to `most` if that is given. Rows that share
    no term with any seed make one further cluster, the last.
    """
    decoupling = cover.diagonal
    wanted = min(max(1, round(float(decoupling.sum()))), most or len(decoupling))
    power = (decoupling * (1 - decoupling) * cover.totals).round(9)
    eligible = cover.totals > 0
    best = np.zeros(len(power))
    labels = np.full(len(power), wanted)
    seeds: list[int] = []
    for row in np.argsort(-power, kind="stable").tolist():
        if len(seeds) == wanted:
            break
        if eligible[row]:
            progress(_STAGE, len(seeds), wanted)
            covered, covering = cover.row_and_column(row)
            eligible &= (covered < _ALIKE * decoupling[row]) | (covering < _ALIKE * decoupling)
            covering[row] = np.inf
            labels[covering > best] = len(seeds)
            best = np.maximum(best, covering)
            seeds.append(row)
    order = np.argsort(-best.round(12), kind="stable")
    members = Groups(labels[order], wanted + 1)
    return [order[members[n]].tolist() for n in range(wanted + 1) if len(members[n])]


def cluster_documents(
    documents: Sequence[Document], progress: Progress = no_progress, most: int = 0
) -> list[list[Document]]:
    """`cluster`, for documents."""
    tokens = Tokens([s for document in documents for s in document.sentences], _STAGE, progress)
    rows = np.repeat(np.arange(len(documents)), [len(d.sentences) for d in documents])
    cover = Cover(rows[tokens.sentence], tokens.terms(index_term), len(documents))
    return [[documents[row] for row in rows] for rows in cluster(cover, progress, most)]
