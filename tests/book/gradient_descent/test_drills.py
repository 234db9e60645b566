import numpy as np
import sympy
from sklearn.metrics import log_loss

from tests.drills.harness import oracle


def gradient_at(loss, point):
    """For a quadratic, central differences are exact."""
    steps = sympy.Matrix([1, 0]), sympy.Matrix([0, 1])
    return sympy.Matrix([(loss(point + e) - loss(point - e)) / 2 for e in steps])


@oracle("gradient_descent.chain_rule")
def test_chain_rule(a, c, power, outer, at):
    t = sympy.Symbol("t")
    u = a * t**power + c
    f = {"square": u**2, "cube": u**3, "log": sympy.log(u)}[outer]
    return f.diff(t).subs(t, at)


@oracle("gradient_descent.quadratic_gradient")
def test_quadratic_gradient(S, c, x):
    return gradient_at(lambda u: u.dot(S * u + c), x)


@oracle("gradient_descent.through_matrix")
def test_through_matrix(X, y, beta):
    return gradient_at(lambda u: sum(r**2 for r in X * u - y) / 2, beta)


@oracle("gradient_descent.two_steps")
def test_two_steps(curvatures, start, eta):
    def loss(point):
        return sum(c * u**2 for c, u in zip(curvatures, point)) / 2

    first = start - eta * gradient_at(loss, start)
    return first, first - eta * gradient_at(loss, first)


@oracle("gradient_descent.best_step")
def test_best_step(H):
    low, high = np.linalg.eigvalsh(np.array(H, float))

    def factor(eta):
        return np.linalg.norm(np.eye(2) - eta * np.array(H, float), 2)

    limit, best = 2 / high, 2 / (low + high)
    assert factor(0.999 * limit) < 1 < factor(1.001 * limit)
    assert factor(best) < min(factor(0.999 * best), factor(1.001 * best))
    return limit, best, factor(best)


@oracle("gradient_descent.momentum_steps")
def test_momentum_steps(curvature, start, eta, mu):
    M = sympy.Matrix([[1 + mu - eta * curvature, -mu], [1, 0]])
    return (M**2 * sympy.Matrix([start, start]))[0]


@oracle("gradient_descent.likelihood")
def test_likelihood(q, y):
    return np.exp(-log_loss([*map(int, y)], [*map(float, q)], normalize=False))


@oracle("gradient_descent.newton_step")
def test_newton_step(x, y):
    x, y = np.array(x, float).ravel(), np.array(y, float).ravel()

    def loss(w):
        z = w[0] + w[1] * x
        return np.sum(np.log(1 + np.exp(z)) - y * z)

    # A complex step gives the slope exactly. From zero, Newton's method fits a line
    # to 4y - 2 by least squares.
    gradient = np.array([loss(1e-30j * e).imag / 1e-30 for e in np.eye(2)])
    return gradient.round(12), np.polyfit(x, 4 * y - 2, 1)[::-1].round(12)
