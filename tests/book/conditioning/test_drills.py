from decimal import Context

import numpy as np
import scipy.linalg
import sympy

from tests.drills.harness import oracle


@oracle("conditioning.short_arithmetic")
def test_short_arithmetic(a, b, c):
    short = Context(prec=3)
    found = int(short.subtract(short.add(int(a), int(b)), int(c)))
    return found, abs(found / sympy.Integer(a + b - c) - 1)


@oracle("conditioning.perturbation_bound")
def test_perturbation_bound(s, size):
    # Changing the weakest direction alone attains the bound.
    A, E, b = sympy.diag(*s), sympy.diag(0, 0, size), sympy.Matrix([0, 0, 1])
    x, x_hat = A.LUsolve(b), (A + E).LUsolve(b)
    return np.linalg.cond(np.array(A, float)), (x_hat - x).norm() / x_hat.norm()


@oracle("conditioning.backward_error")
def test_backward_error(A, b, x):
    r = A * (A.LUsolve(b) - x)
    return r, r.norm() / b.norm()


@oracle("conditioning.digits_left")
def test_digits_left(kept, top, bottom):
    X = np.diag([10.0 ** int(top), 10.0 ** int(bottom)])
    errors = [np.linalg.cond(M) * 10.0 ** -int(kept) for M in (X, X.T @ X)]
    return tuple(round(-np.log10(min(error, 1))) for error in errors)


@oracle("conditioning.reflection")
def test_reflection(a, x):
    a, x = np.array(a, float), np.array(x, float)
    Q, R = scipy.linalg.qr(a)  # LAPACK's full Q for one column is the reflection
    return (a - R).round(9).ravel(), (Q.T @ x).round(9).ravel()
