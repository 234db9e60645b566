import math

import numpy as np
import sympy

from matrixbook.plain.autodiff import SGD, Adam
from tests.drills.harness import oracle

a, b = sympy.symbols("a b")


@oracle("autodiff.jacobian")
def test_jacobian(weights, point):
    p, q, r, s = weights
    outputs = sympy.Matrix([p * a**2 + q * b, r * a * b + s * a])
    return outputs.jacobian([a, b]).xreplace(dict(zip((a, b), point)))


@oracle("autodiff.chain")
def test_chain(J1, J2, g):
    return (g.T * J2 * J1 * sympy.Matrix([a, b])).jacobian([a, b]).T


@oracle("autodiff.cost")
def test_cost(shapes):
    def product(left, right):
        return (left[0], right[1]), math.prod(left) * right[1]

    last, middle, first = shapes
    early, early_cost = product(middle, first)
    late, late_cost = product(last, middle)
    return early_cost + product(last, early)[1], late_cost + product(late, first)[1]


@oracle("autodiff.graph")
def test_graph(point, twice):
    L = a * b * (a * b + sympy.Symbol(twice))
    return tuple(L.diff(x).xreplace(dict(zip((a, b), point))) for x in (a, b))


@oracle("autodiff.broadcast")
def test_broadcast(G, shape):
    G = np.array(G, dtype=int)
    nudges = np.eye(math.prod(shape), dtype=int)
    return sympy.Matrix([int(np.sum(G * nudge.reshape(shape))) for nudge in nudges])


@oracle("autodiff.first_step")
def test_first_step(g, eta):
    g = np.array(g, dtype=float).ravel()
    return tuple(rule(float(eta)).step(g).round(6) for rule in (SGD, Adam))
