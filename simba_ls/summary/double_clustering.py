"""SIMBA's ranking: a main score, and the extra scores of its two clusterings.

docs/papers.md lists what the paper leaves open, and how each point is settled here.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, islice
from typing import NamedTuple

import numpy as np

from simba_ls.model import Progress, Sentence
from simba_ls.repeats.similarity import cluster_by_similarity
from simba_ls.settings import Settings
from simba_ls.summary.extract import STAGE, distinct
from simba_ls.summary.lemmas import Lemmas
from simba_ls.topics.clustering import commonest_keywords, keyword_count
from simba_ls.topics.tokens import Flags, Floats, Integers, sum_by

EXTRA = 0.1
_BEST_MAIN_SCORE = 3 * EXTRA  # as much as the three rewards that a sentence can earn
_SMOOTHING = 5  # words added to each length, so that a fragment does not win on one word
_COPIES = 3  # of a sentence that add to its words' frequency; more are a template's
_SHOWN_KEYWORDS = 5


class Ranking(NamedTuple):
    sentences: list[Sentence]  # that passed both clusterings, the best first
    scores: list[float]  # their complete scores
    centroids: int  # how many passed the first
    on_first_keywords: int  # how many of those the first keywords gathered
    keywords: tuple[str, ...]
    tagged_languages: set[str]


def rank(sentences: Sequence[Sentence], settings: Settings, progress: Progress) -> Ranking:
    sentences = distinct(sentences, _COPIES)
    lemmas = Lemmas(sentences, settings, progress)
    main = _main_scores(lemmas)
    extra = np.zeros(len(sentences))
    founders = cluster_by_similarity(lemmas.of_token, lemmas.tokens.starts, progress)
    is_centroid = np.zeros(len(sentences), bool)
    is_centroid[_centroids(enumerate(founders), main.tolist(), extra)] = True
    is_kept, keywords, on_first_keywords = _cluster_by_keywords(
        lemmas, is_centroid, extra, progress
    )
    rows = np.flatnonzero(is_kept if is_kept.any() else is_centroid)  # a text may have no nouns
    complete = (main + extra).round(9)
    rows = rows[np.argsort(-complete[rows], kind="stable")]
    return Ranking(
        [sentences[row] for row in rows.tolist()],
        complete[rows].tolist(),
        int(is_centroid.sum()),
        on_first_keywords,
        tuple(
            map(lemmas.spelling, islice(filterfalse(lemmas.is_vague, keywords), _SHOWN_KEYWORDS))
        ),
        lemmas.tagged_languages,
    )


def _main_scores(lemmas: Lemmas) -> Floats:
    lengths = lemmas.tokens.lengths
    scores = sum_by(lemmas.rows, lemmas.scores[lemmas.columns], len(lengths)) / (
        lengths + _SMOOTHING
    )
    scaled: Floats = (scores * _BEST_MAIN_SCORE / (scores.max() or 1)).round(9)
    return scaled


def _centroids(
    members: Iterable[tuple[int, int]], merits: Sequence[float], extra: Floats
) -> list[int]:
    """Add each (sentence, cluster) in turn. One that displaces a centroid wins what that loses."""
    centroids: dict[int, int] = {}
    for row, cluster in members:
        old = centroids.setdefault(cluster, row)
        if merits[row] > merits[old]:
            centroids[cluster] = row
            extra[row] += EXTRA
            extra[old] -= EXTRA
    return list(centroids.values())


def _cluster_by_keywords(
    lemmas: Lemmas, taking_part: Flags, extra: Floats, progress: Progress
) -> tuple[Flags, list[int], int]:
    """Which sentences found a cluster; the first keywords, and how many sentences they gathered.

    The rewards go to `extra`.
    """
    k = keyword_count(len(lemmas.of_token))
    sentence, lemma = lemmas.tokens.sentence, lemmas.of_token
    waiting = taking_part.copy()  # the no-keyword set
    first_keywords: list[int] = []
    gathered = 0
    # After the first pass a keyword must bring sentences together; else every noun would be one.
    while keywords := list(
        islice(_nouns(lemmas, waiting, 2 if first_keywords else 1, progress), k)
    ):
        ranks = np.full(lemmas.size, -1)
        ranks[keywords] = np.arange(len(keywords))
        sentence, lemma = sentence[waiting[sentence]], lemma[waiting[sentence]]
        is_keyword = ranks[lemma] >= 0
        rows, clusters, counts = commonest_keywords(sentence[is_keyword], ranks[lemma[is_keyword]])
        strongest = np.diff(rows, prepend=-1) > 0  # of the keywords that tie in a sentence
        rows, clusters, counts = rows[strongest], clusters[strongest], counts[strongest]
        # A cluster starts empty, so only its last centroid is left with a reward.
        by_cluster = np.lexsort((-counts, clusters))
        extra[rows[by_cluster][np.diff(clusters[by_cluster], prepend=-1) > 0]] += EXTRA
        if not first_keywords:
            first_keywords, gathered = keywords, len(rows)
            extra[rows] += EXTRA
        waiting[rows] = False
    return taking_part & ~waiting, first_keywords, gathered


def _nouns(
    lemmas: Lemmas, among: Flags, fewest_sentences: int, progress: Progress
) -> Iterator[int]:
    """The nouns of some sentences, by falling score."""
    counts = np.bincount(lemmas.columns[among[lemmas.rows]], minlength=lemmas.size)
    found: Integers = np.flatnonzero(counts >= fewest_sentences)
    for done, lemma in enumerate(
        found[np.argsort(-lemmas.scores[found].round(9), kind="stable")].tolist()
    ):
        progress(STAGE, done, len(found))
        if lemmas.is_noun(lemma):
            yield lemma
