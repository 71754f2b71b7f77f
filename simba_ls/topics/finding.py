"""A collection's topics, and the keywords that set its parts apart."""

from collections.abc import Sequence

import numpy as np

from simba_ls.model import BlockKind, Document, Documents, Progress, Sentence, Topic, no_progress
from simba_ls.settings import Settings
from simba_ls.topics.clustering import commonest_keywords, keyword_count
from simba_ls.topics.collection import Collection
from simba_ls.topics.keywords import Keyword, choose_keywords
from simba_ls.topics.terms import STAGE
from simba_ls.topics.tokens import Floats, Groups, Integers, sum_by


def find_topics(
    documents: Documents, settings: Settings, progress: Progress = no_progress, limit: int = 30
) -> tuple[Topic, ...]:
    """The strongest topics first. A small collection has fewer than `limit`."""
    if not any(document.sentences for document in documents.values()):
        return ()
    collection = Collection(list(documents.values()), settings.topics.stop_words, progress)
    candidates, tokens = collection.candidates, collection.tokens
    limit = min(limit, keyword_count(len(tokens.word)))
    keywords = choose_keywords(candidates, collection.scores(), limit, progress, trained=True)
    if not keywords:
        return ()
    rows, numbers, counts = commonest_keywords(
        tokens.sentence[np.concatenate([keyword.starts for keyword in keywords])],
        np.repeat(np.arange(len(keywords)), [len(keyword.starts) for keyword in keywords]),
    )
    clusters = Groups(numbers, len(keywords))
    topics = []
    for number, keyword in enumerate(keywords):
        progress(STAGE, number, len(keywords))
        if len(clusters[number]):
            language, stems = candidates.name(keyword.candidate)
            members = rows[clusters[number]]
            sentences = tuple(
                s for row in members.tolist() for s in collection.copies[tokens.sentences[row].key]
            )
            spelling = candidates.spelling(keyword.candidate, keyword.starts)
            topics.append(
                Topic(spelling, keyword.score / keywords[0].score, stems, language, sentences)
            )
    return tuple(topics)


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
    overall = collection.scores()
    total = sum_by(candidates.candidate, collection.weight[collection.sentence], collection.size)
    found = []
    for number in range(len(parts)):
        inside = part_of[collection.sentence] == number
        local = sum_by(
            candidates.candidate[inside],
            collection.weight[collection.sentence[inside]],
            collection.size,
        )
        scores = overall * (local / np.maximum(total, 1e-9)) ** 2
        keywords = choose_keywords(candidates, scores, limit, progress, trained=False)
        found.append(tuple(candidates.spelling(k.candidate, k.starts) for k in keywords))
    return found
