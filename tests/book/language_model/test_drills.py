import numpy as np
import sympy
from scipy.special import softmax

from tests.drills.harness import oracle


@oracle("language_model.rms_norm")
def test_rms_norm(x, g):
    size = x.norm() / sympy.sqrt(len(x))
    return size, sympy.diag(*g) * x / size


@oracle("language_model.rotary_score")
def test_rotary_score(q, k, i, j):
    R = sympy.Matrix([[0, -1], [1, 0]])
    return (R**i * q).dot(R**j * k)


@oracle("language_model.temperature")
def test_temperature(q, T):
    return softmax(np.log(np.array(q, dtype=float).ravel()) / float(T))


@oracle("language_model.parameters")
def test_parameters(heads, groups, d, hidden):
    p = heads * d
    one_head, one_unit = p * d, 3 * p
    return (heads + groups + groups + heads) * one_head, hidden * one_unit


@oracle("language_model.cache_size")
def test_cache_size(depth, groups, d, tokens):
    stack = np.empty((int(groups), int(tokens), int(d)))
    return np.size([(stack, stack)] * int(depth))
