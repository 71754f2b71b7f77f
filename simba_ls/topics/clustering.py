"""The step that SIMBA's keyword clustering repeats: sentences go to their commonest keyword."""

import numpy as np

from simba_ls.topics.tokens import Integers, count_pairs


def keyword_count(words: int) -> int:
    """SIMBA's k for a collection of so many words."""
    return max(1, round(float(np.sqrt(words / 2))))


def commonest_keywords(
    sentences: Integers, keywords: Integers
) -> tuple[Integers, Integers, Integers]:
    """From one (sentence, keyword) pair for each occurrence, the pairs that win, and their counts.

    They are in order. A sentence has several where keywords tie.
    """
    sentences, keywords, counts = count_pairs(sentences, keywords)
    most = np.zeros(int(sentences.max(initial=0)) + 1, np.int64)
    np.maximum.at(most, sentences, counts)
    wins = counts == most[sentences]
    return sentences[wins], keywords[wins], counts[wins]
