"""The check of `null_vector` judges an answer's direction, whatever its size."""

import numpy as np
import pytest
import scipy.linalg

from matrixbook.exercises import grade

NAME = "linear_systems.null_vector"
each_size = pytest.mark.parametrize("size", [1e-200, 1, 1e200])


@each_size
def test_a_vector_outside_the_null_space_fails(size):
    assert grade(NAME, lambda A: np.full(A.shape[1], size)).status == "failed"


@each_size
def test_a_null_vector_passes(size):
    verdict = grade(NAME, lambda A: size * scipy.linalg.null_space(A)[:, 0])
    assert verdict.status == "passed", verdict.message


def test_the_first_column_need_not_be_in_the_dependence():
    def blame_the_first(A):
        return np.concatenate([[-1], np.linalg.lstsq(A[:, 1:], A[:, 0])[0]])

    verdict = grade(NAME, blame_the_first)
    assert verdict.status == "failed"
    assert "first column" in " ".join(verdict.message.split())
