"""Grouping texts by what they say."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from simba_ls.model import Progress
from simba_ls.summary.auto.cues import cues_of
from simba_ls.summary.auto.texts import (
    STAGE,
    Text,
    Vectors,
    dot,
    spread,
    strongest,
    unit,
    weight_of,
)

MOST_MERGED = 40  # groups that are compared pair by pair
SUBSTANTIAL = 100  # words; a shorter text may be a caption or a notice that came along
ALIKE_GROUPS = 0.3
_MOST_SEEDED = 1500
_CENTRE_TERMS = 120


def share_a_theme(texts: Sequence[Text]) -> bool:
    """Whether a chief word of some texts is in nearly all, as a name is in the news about it."""
    texts = [text for text in texts if text.size >= SUBSTANTIAL] or texts
    reporting = cues_of(texts[0].language).reporting
    chief: Counter[str] = Counter()
    for text in texts:
        commonest = [term for term, _ in text.terms.most_common(5)]
        chief.update([term for term in commonest if not reporting.at([term])][:3])
    return any(
        weight_of(text for text in texts if term in text.terms) >= 0.9 * weight_of(texts)
        for term, count in chief.items()
        if count > 1
    )


def group(
    texts: Sequence[Text], vectors: Vectors, alike: float, progress: Progress
) -> list[list[Text]]:
    """Groups of texts. Two texts merge when their cosine reaches `alike`.

    Larger groups must be more alike, up to a point, because any two means are closer.
    """
    seeded = [[t] for t in texts] if len(texts) <= MOST_MERGED else _seed(texts, vectors, progress)
    groups = dict(enumerate(seeded))
    centres = {number: _centre(members, vectors) for number, members in groups.items()}

    def closeness(a: int, b: int) -> float:
        needed = min(alike * min(len(groups[a]), len(groups[b])) ** 0.5, max(alike, ALIKE_GROUPS))
        return dot(centres[a], centres[b]) / needed

    pairs = {pair: closeness(*pair) for pair in combinations(groups, 2)}
    while pairs and pairs[pair := max(pairs, key=pairs.__getitem__)] >= 1:
        progress(STAGE, len(seeded) - len(groups), len(seeded))
        kept, gone = pair
        groups[kept] += groups.pop(gone)
        centres[kept] = _centre(groups[kept], vectors)
        pairs = {
            pair: closeness(*pair) if kept in pair else known
            for pair, known in pairs.items()
            if gone not in pair
        }
    return [sorted(members, key=lambda text: text.path) for members in groups.values()]


def _centre(texts: Sequence[Text], vectors: Vectors) -> dict[str, float]:
    return unit(strongest(vectors.mean(texts), _CENTRE_TERMS))


def _seed(texts: Sequence[Text], vectors: Vectors, progress: Progress) -> list[list[Text]]:
    """C3M's clusters of a sample; then each text moves to the nearest centre, a few times."""
    import numpy as np  # slow to import, and a small workspace does not get here

    from simba_ls.topics.c3m import Cover, cluster

    sample = spread(texts, _MOST_SEEDED)
    columns: dict[str, int] = {}
    entries = []
    for row, text in enumerate(sample):
        progress(STAGE, row, len(sample))
        entries += [(row, columns.setdefault(term, len(columns))) for term in vectors[text]]
    rows, terms = np.array(entries, np.int64).reshape(-1, 2).T
    clusters = cluster(Cover(rows, terms, len(sample)), progress, MOST_MERGED - 1)
    groups = [[sample[row] for row in members] for members in clusters]
    for movers in (sample, sample, texts):
        groups = _regroup(movers, groups, vectors, progress)
    return groups


def _regroup(
    texts: Sequence[Text], groups: Sequence[Sequence[Text]], vectors: Vectors, progress: Progress
) -> list[list[Text]]:
    holders: dict[str, list[tuple[int, float]]] = {}
    for number, members in enumerate(groups):
        for term, weight in _centre(members, vectors).items():
            holders.setdefault(term, []).append((number, weight))
    for centres in holders.values():  # a term that many centres have says little about the rest
        centres[:] = sorted(centres, key=lambda centre: -centre[1])[:6]
    moved: list[list[Text]] = [[] for _ in groups]
    for done, text in enumerate(texts):
        progress(STAGE, done, len(texts))
        cosines = [0.0] * len(groups)
        for term, weight in vectors[text].items():
            for number, other in holders.get(term, ()):
                cosines[number] += weight * other
        moved[cosines.index(max(cosines))].append(text)
    return [members for members in moved if members]
