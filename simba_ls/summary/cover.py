"""Ercan and Can's three summarizers, built on the cover coefficients of sentences."""

from collections.abc import Sequence

import numpy as np

from simba_ls.model import Progress, Sentence, Summary
from simba_ls.summary.budget import Budget
from simba_ls.summary.extract import STAGE, costs, distinct, prose, section_of
from simba_ls.summary.request import Request
from simba_ls.topics import contrast_keywords
from simba_ls.topics.c3m import Cover, cluster_documents, index_term
from simba_ls.topics.tokens import Tokens

MU = 2
_SECTION_WORDS, _SECTION_SENTENCES = 40, 1  # the least that a cluster's summary is worth
_FIRST_STAGE_SHARE = 0.1  # the slides' rate of compression


def select(cover: Cover, prices: Sequence[int], room: int, progress: Progress) -> list[int]:
    """The rows with the most summary power, 1 − c[i, i], that fit and repeat no chosen row."""
    power = np.where(cover.totals > 0, 1 - cover.diagonal, -1).round(9)
    limit = cover.diagonal / MU + 1e-9
    repeats = np.zeros(len(power), bool)
    ranked = np.argsort(-power, kind="stable").tolist()
    chosen, whole = [], room
    for row in ranked:
        if prices[row] <= room and not repeats[row]:
            progress(STAGE, whole - room, whole)
            chosen.append(row)
            room -= prices[row]
            covered, covering = cover.row_and_column(row)
            repeats |= (covered > limit[row]) | (covering > limit)
    return chosen or ranked[:1]


def _extract(sentences: Sequence[Sentence], budget: Budget, progress: Progress) -> list[Sentence]:
    """The first method. It gives one sentence even if none fits."""
    sentences = distinct(sentences)
    tokens = Tokens(sentences, STAGE, progress)
    cover = Cover(tokens.sentence, tokens.terms(index_term), len(sentences), binary=True)
    rows = select(cover, costs(sentences, budget), budget.amount, progress)
    return [sentences[row] for row in sorted(rows)]


def summarize(request: Request) -> Summary:
    chosen = _extract(prose(request), request.budget, request.progress)
    return Summary("cc", (section_of(chosen),))


def summarize_clustered(request: Request) -> Summary:
    """C3M clusters the documents, and each cluster's summary is a section."""
    documents, budget, settings, progress = request
    by_path = _by_path(prose(request))
    least = _SECTION_SENTENCES if budget.in_sentences else _SECTION_WORDS
    most = max(1, budget.amount // least)
    clusters = cluster_documents([documents[path] for path in by_path], progress, most)
    parts = [
        [s for path in sorted(d.path for d in cluster) for s in by_path[path]]
        for cluster in clusters
    ]
    sizes = [sum(len(sentence.words) for sentence in part) for part in parts]
    room, waiting = budget.amount, sum(sizes)
    said: set[str] = set()
    chosen: dict[int, list[Sentence]] = {}
    # The smallest first, so that what they cannot use goes to those that can.
    for done, number in enumerate(sorted(range(len(parts)), key=sizes.__getitem__)):
        at_least = min(least, room // (len(parts) - done))
        share = budget._replace(amount=max(at_least, room * sizes[number] // waiting))
        waiting -= sizes[number]
        unsaid = [sentence for sentence in parts[number] if sentence.key not in said]
        found = _extract(unsaid, share, progress) if unsaid else []
        price = sum(costs(found, budget))
        if found and (price <= share.amount or not (waiting or chosen)):
            chosen[number] = found
            room -= price
            said.update(sentence.key for sentence in found)
    if len(chosen) == 1:
        return Summary("cc-clustered", tuple(map(section_of, chosen.values())))
    keywords = contrast_keywords(clusters, settings, progress)
    sections = (
        section_of(found)._replace(
            title=", ".join(keywords[number][:3]) or None,
            keywords=keywords[number],
            files=tuple(document.path for document in clusters[number][:3]),
        )
        for number, found in reversed(chosen.items())
    )
    return Summary("cc-clustered", tuple(sections))


def summarize_two_stage(request: Request) -> Summary:
    """Each document is summarized, and then the summaries are."""
    budget, progress = request.budget, request.progress
    by_path = _by_path(prose(request))
    summaries: list[Sentence] = []
    done = 0

    def by_documents(*_: object) -> None:
        progress(STAGE, done, len(by_path))

    for sentences in by_path.values():
        # Between them the summaries hold twice the budget, so that the second stage has a choice.
        length = sum(costs(sentences, budget))
        amount = max(int(length * _FIRST_STAGE_SHARE), 2 * budget.amount // len(by_path))
        summaries += _extract(sentences, budget._replace(amount=amount), by_documents)
        done += 1
    return Summary("cc-two-stage", (section_of(_extract(summaries, budget, progress)),))


def _by_path(sentences: Sequence[Sentence]) -> dict[str, list[Sentence]]:
    by_path: dict[str, list[Sentence]] = {}
    for sentence in sentences:
        by_path.setdefault(sentence.path, []).append(sentence)
    return by_path
