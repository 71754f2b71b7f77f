"""Fit the weights with which `auto` rates words in news, and write them into the package.

python -m benchmarks.fit_summary CORPORA_FOLDER
"""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.corpora import NEWS, Cluster, clusters, read
from simba_ls.language.words import read_words
from simba_ls.model import no_progress
from simba_ls.summary.auto import reports
from simba_ls.summary.auto.pools import reports_read
from simba_ls.summary.auto.texts import read_texts

# CSTNews has six references to a cluster, Multi-News one loose one; Opinosis is not news.
_CORPUS_WEIGHTS = {"cstnews": 2.0, "duc2002": 1.0, "multinews": 0.25, "opinosis": 0.5}
_LONE_TEXT_WEIGHT = 0.1
_MOST_TIMES = {1: 12, 2: 3}
_KEPT_MISSES = 4  # one in so many of the concepts that no reference has, weighted to match
_RIDGE = 3.0


class Examples(NamedTuple):
    """Those of one cluster, by the concept's length: features, then the outcome and its weight."""

    corpus: str
    number: int
    rows: dict[int, np.ndarray]


def examples(corpora: Path) -> list[Examples]:
    found = []
    for corpus in NEWS:
        for number, cluster in enumerate(clusters(corpora, corpus)):
            texts = reports_read(read_texts(read(cluster.folder / "docs"), no_progress))
            weight = _CORPUS_WEIGHTS[corpus] * 100 / cluster.budget
            found.append(Examples(corpus, number, _rows(texts, cluster, weight)))
            if len(texts) > 1:  # no corpus has single articles, so a cluster's longest stands in
                lone = _rows([max(texts, key=len)], cluster, weight * _LONE_TEXT_WEIGHT)
                found.append(Examples(corpus, number, lone))
    return found


def _rows(texts, cluster: Cluster, weight: float) -> dict[int, np.ndarray]:
    evidence = reports.Evidence(texts, cluster.budget, no_progress)
    references = [
        Counter(reports.concepts_of(read_words(text, cluster.language)))
        for text in cluster.references
    ]
    rows: dict[int, list] = {size: [] for size in reports.WORTH}
    misses = 0
    for concept, holders in evidence.holders.items():
        for earlier in range(min(len(holders), _MOST_TIMES[len(concept)])):
            share = sum(counts[concept] > earlier for counts in references) / len(references)
            misses += not share
            if share or misses % _KEPT_MISSES == 0:
                scaled = weight if share else weight * _KEPT_MISSES
                rows[len(concept)].append((*evidence.features(concept, earlier), share, scaled))
    width = len(reports.Features._fields) + 2
    return {size: np.array(own, float).reshape(-1, width) for size, own in rows.items()}


def fit(training: Iterable[Examples]) -> reports.Weights:
    rows = [example.rows for example in training]
    return {size: _logistic(np.vstack([own[size] for own in rows])) for size in reports.WORTH}


def _logistic(rows: np.ndarray) -> Sequence[float]:
    """Ridge regression by Newton's method; the outcomes are shares rather than classes."""
    features, outcomes, counts = rows[:, :-2], rows[:, -2], rows[:, -1]
    weights = np.zeros(features.shape[1])
    for _ in range(10):
        chances = 1 / (1 + np.exp(-features @ weights))
        slope = features.T @ (counts * (outcomes - chances)) - _RIDGE * weights
        curvature = (features.T * (counts * chances * (1 - chances))) @ features
        weights += np.linalg.solve(curvature + _RIDGE * np.eye(len(weights)), slope)
    return weights.round(2).tolist()


def main(corpora: Path) -> None:
    weights = fit(examples(corpora))
    lines = [
        "# Written by `python -m benchmarks.fit_summary`; `Features` in reports.py explains them.",
        "# name = [weight for a word, weight for a pair of words]",
        *(
            f"{name} = [{word + 0:.2f}, {pair + 0:.2f}]"
            for name, word, pair in zip(reports.Features._fields, *weights.values(), strict=True)
        ),
    ]
    Path(reports.WEIGHTS_FILE).write_text("\n".join(lines) + "\n", "utf-8")
    print(*lines, sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
