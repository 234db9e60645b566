"""The drills on vectors, solved again with SymPy."""

import sympy

from tests.drills.harness import Wrong, oracle


@oracle("basics.linear_combination")
def test_linear_combination(u, v, c, d):
    return u.row_join(v) * sympy.Matrix([c, d])


@oracle("basics.unit_vector")
def test_unit_vector(v):
    yield v.norm(), v.normalized()
    yield Wrong((v.norm(), -v.normalized()))


@oracle("basics.three_norms")
def test_three_norms(v):
    return v.norm(1), v.norm(2), v.norm(sympy.oo)


@oracle("basics.dot_product")
def test_dot_product(a, b):
    return a.dot(b)


@oracle("basics.make_orthogonal")
def test_make_orthogonal(a, start):
    t = sympy.Symbol("t")
    (root,) = sympy.roots(sympy.Poly(a.dot(sympy.Matrix([*start, t])), t))
    return root


@oracle("basics.cosine")
def test_cosine(a, b):
    # The cosine rule, which needs no dot product.
    p, q, r = a.norm(), b.norm(), (a - b).norm()
    return (p**2 + q**2 - r**2) / (2 * p * q)
