import numpy as np
import pytest

from simba_ls.model import no_progress
from simba_ls.summary.cover import select
from simba_ls.topics.c3m import Cover, cluster

# The worked example of Ercan and Can's slides.
S = [[0, 1, 0, 1, 0], [1, 1, 0, 0, 1], [0, 0, 1, 1, 0], [1, 0, 0, 0, 1], [0, 0, 1, 1, 1]]
C = [
    [0.42, 0.25, 0.17, 0.00, 0.17],
    [0.17, 0.44, 0.00, 0.28, 0.11],
    [0.17, 0.00, 0.42, 0.00, 0.42],
    [0.00, 0.42, 0.00, 0.42, 0.17],
    [0.11, 0.11, 0.28, 0.11, 0.39],
]


def cover_of(matrix):
    matrix = np.array(matrix)
    rows, terms = np.nonzero(matrix)
    counts = matrix[rows, terms]
    return Cover(np.repeat(rows, counts), np.repeat(terms, counts), len(matrix))


def test_the_slides_matrix():
    cover = cover_of(S)
    assert [cover.row_and_column(i)[0].round(2).tolist() for i in range(5)] == C
    assert (1 - cover.diagonal).round(2).tolist() == [0.58, 0.56, 0.58, 0.58, 0.61]


def test_the_slides_selection_is_s5_s1_s4():
    assert [row + 1 for row in select(cover_of(S), [1] * 5, 3, no_progress)] == [5, 1, 4]


@pytest.mark.parametrize("seed", range(5))
def test_coefficients_equal_the_dense_formula(seed):
    d = np.random.default_rng(seed).poisson(0.6, (12, 20)) + np.eye(12, 20, dtype=int)
    dense = (d / d.sum(axis=1, keepdims=True)) @ (d / np.maximum(d.sum(axis=0), 1)).T
    cover = cover_of(d)
    assert np.allclose(cover.diagonal, dense.diagonal())
    for i in range(12):
        assert np.allclose(cover.row_and_column(i), (dense[i], dense[:, i]))


def test_c3m_finds_how_many_subjects_there_are():
    subjects = np.kron(np.eye(3, dtype=int), [[3, 1, 1], [1, 2, 1], [1, 1, 1]])
    assert sorted(map(sorted, cluster(cover_of(subjects)))) == [[0, 1, 2], [3, 4, 5], [6, 7, 8]]


def test_the_most_powerful_row_is_the_seed():
    assert cluster(cover_of([[1, 1, 1], [3, 3, 3], [1, 1, 1]]))[0][0] == 1


def test_identical_seeds_count_once():
    assert cluster(cover_of([[9, 9, 0], [9, 9, 0], [0, 1, 1], [0, 0, 1]])) == [[0, 1], [2, 3]]


def test_rows_that_no_seed_covers_come_last():
    assert cluster(cover_of([[0, 0, 1], [1, 1, 0], [0, 0, 0], [1, 1, 0]]), most=1) == [
        [1, 3],
        [0, 2],
    ]
