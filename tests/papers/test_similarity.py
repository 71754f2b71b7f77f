import random

import numpy as np
import pytest

from simba_ls.language.words import read_words
from simba_ls.repeats.similarity import THRESHOLD, cluster_by_similarity, similarity

# The worked examples of Silveira and Branco's paper.
HOUSE = (
    "A casa que os Maias vieram habitar em Lisboa, no outono de 1875, era conhecida pela casa do "
    "Ramalhete."
)
SHORTER = HOUSE.replace(" em Lisboa", "")
LONGER = (
    "A casa que os Maias vieram habitar em Lisboa, no outono de 1875, era conhecida na vizinhança "
    "da Rua de S. Francisco de Paula, pela casa do Ramalhete ou simplesmente o Ramalhete."
)


def numbered(*texts):
    numbers = {}
    return [
        [numbers.setdefault(w.folded, len(numbers)) for w in read_words(t, "pt")] for t in texts
    ]


def clustered(sentences):
    return cluster_by_similarity(np.concatenate(sentences), np.cumsum([0, *map(len, sentences)]))


@pytest.mark.parametrize(
    ("other", "printed"), [(SHORTER, (0.89, 0.95, 0.92)), (LONGER, (0.59, 0.79, 0.69))]
)
def test_the_papers_examples(other, printed):
    found = similarity(*numbered(HOUSE, other))
    # The paper rounds 0.947 up, and cuts 0.797 and 0.695 short.
    assert (found.overlap, found.subsequences, found.value) == pytest.approx(printed, abs=0.008)


def test_only_the_first_example_is_one_cluster():
    assert clustered(numbered(HOUSE, LONGER, SHORTER)) == [0, 1, 0]


def test_identical_sentences_score_one():
    assert similarity(*numbered(HOUSE, HOUSE)).value == 1


@pytest.mark.parametrize("seed", range(20))
def test_clustering_equals_comparing_every_pair(seed):
    rng = random.Random(seed)
    sentences = [
        rng.choices(range(150), range(150, 0, -1), k=rng.randint(1, 30)) for _ in range(40)
    ]
    for _ in range(60):
        copy = list(rng.choice(sentences))
        for _ in range(rng.randint(0, 4)):
            place = rng.randrange(len(copy))
            copy[place : place + rng.randint(0, 1)] = rng.choices(range(150), k=rng.randint(1, 2))
        sentences.append(copy)
    rng.shuffle(sentences)
    expected = []
    for number, sentence in enumerate(sentences):
        similar = (n for n in range(number) if similarity(sentence, sentences[n]).value > THRESHOLD)
        expected.append(min((expected[n] for n in similar), default=number))
    assert 40 <= len(set(expected)) < 100
    assert clustered(sentences) == expected


def test_a_crowd_of_near_copies_is_one_cluster():
    assert set(clustered([[*range(12), 100 + n] for n in range(10_000)])) == {0}
