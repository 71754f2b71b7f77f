"""A collection's topics, and the keywords that set its parts apart."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simba_ls.model import Document, Documents, Progress, Topic, no_progress
from simba_ls.settings import Settings
from simba_ls.topics.clustering import keyword_count
from simba_ls.topics.collection import Collection
from simba_ls.topics.keywords import choose_keywords
from simba_ls.topics.terms import STAGE
from simba_ls.topics.typical import Clusters

_USUAL_CHOICE = 60  # keywords compete for words, so a shorter list is cut from this one


def find_topics(
    documents: Documents, settings: Settings, progress: Progress = no_progress, limit: int = 30
) -> tuple[Topic, ...]:
    """The strongest topics first. A small collection has fewer than `limit`."""
    if not any(document.sentences for document in documents.values()):
        return ()
    collection = Collection(list(documents.values()), settings.topics.stop_words, progress)
    candidates = collection.candidates
    wanted = min(max(limit, _USUAL_CHOICE), keyword_count(len(collection.tokens.word)))
    keywords = choose_keywords(candidates, collection.scores(), wanted, progress, trained=True)
    if not keywords:
        return ()
    clusters = Clusters(collection, keywords)
    topics: dict[tuple[str, ...], Topic] = {}
    for number, keyword in enumerate(keywords):
        progress(STAGE, number, len(keywords))
        language, stems = candidates.name(keyword.candidate)
        sentences = tuple(clusters.sentences(number))
        if same := topics.get(stems):  # in another language
            score, sentences = same.score + keyword.score, same.sentences + sentences
            topics[stems] = replace(same, score=score, sentences=sentences)
        else:
            spelling = candidates.spelling(keyword.candidate, keyword.starts)
            topics[stems] = Topic(spelling, keyword.score, stems, language, sentences)
    ranked = sorted(topics.values(), key=lambda topic: -round(topic.score, 9))[:limit]
    return tuple(replace(t, score=round(t.score / ranked[0].score, 6)) for t in ranked)


def contrast_keywords(
    parts: Sequence[Sequence[Document]],
    settings: Settings,
    progress: Progress = no_progress,
    limit: int = 5,
) -> list[tuple[str, ...]]:
    """For each set of documents, the keywords that set it apart from the others, best first.

    A single set gets its own strongest keywords. No trained pipeline is used.
    """
    documents = [document for part in parts for document in part]
    if not any(document.sentences for document in documents):
        return [()] * len(parts)
    collection = Collection(documents, settings.topics.stop_words, progress)
    candidates = collection.candidates
    part_of = np.repeat(np.arange(len(parts)), [len(part) for part in parts])[collection.document]
    overall, total = collection.scores(), np.maximum(collection.uses(collection.weight), 1e-9)
    found = []
    for number in range(len(parts)):
        share = collection.uses(collection.weight * (part_of == number)) / total
        keywords = choose_keywords(candidates, overall * share**2, limit, progress, trained=False)
        found.append(tuple(candidates.spelling(k.candidate, k.starts) for k in keywords))
    return found
