"""The drills on matrices, solved again with SymPy and with complex numbers."""

import re

import numpy as np
import sympy

from tests.drills.harness import Wrong, oracle


def moved(z, words):
    """Do to the point z what the words of the question say."""
    k = int(re.findall(r"\d+", words + " 1")[0])
    meanings = {
        "anticlockwise": z * 1j,
        "clockwise": z / 1j,
        "half turn": -z,
        "horizontal axis": z.conjugate(),
        "vertical axis": -z.conjugate(),
        "(1, 1)": 1j * z.conjugate(),
        "width": complex(k * z.real, z.imag),
        "height": complex(z.real, k * z.imag),
        "as large": k * z,
    }
    return next(point for phrase, point in meanings.items() if phrase in words)


@oracle("matrices.matrix_times_vector")
def test_matrix_times_vector(A, x):
    return A * x


@oracle("matrices.matrix_of_map")
def test_matrix_of_map(first, second):
    ends = [moved(moved(z, first), second) for z in (1 + 0j, 1j)]
    return sympy.Matrix([[int(z.real), int(z.imag)] for z in ends]).T


@oracle("matrices.product_shape")
def test_product_shape(A, B):
    def shape(left, right):
        try:
            return str((np.zeros(left) @ np.zeros(right)).shape)
        except ValueError:
            return "no product"

    return shape(A, B), shape(B, A)


@oracle("matrices.product")
def test_product(A, B):
    return A * B


@oracle("matrices.layers")
def test_layers(A, B):
    return A * sympy.diag(1, 0) * B, A * sympy.diag(0, 1) * B


@oracle("matrices.transpose_of_product")
def test_transpose_of_product(A, B):
    yield B.T * A.T
    yield Wrong(A * B)


@oracle("matrices.trace_and_norm")
def test_trace_and_norm(A):
    return A.trace(), A.norm("fro")
