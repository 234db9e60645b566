import numpy as np
import sympy as sp

from tests.questions.claims import how_often

JUDGEMENT = set()
t, x1, x2 = sp.symbols("t x1 x2", real=True)
x = sp.Matrix([x1, x2])


def gradient(f):
    return sp.Matrix([f.diff(x1), f.diff(x2)]).expand()


def walk(f, start, eta, steps):
    slope, path = sp.lambdify(t, f.diff(t), "math"), [start]
    for _ in range(steps):
        path.append(path[-1] - eta * slope(path[-1]))
    return np.array(path)


def least_dot():
    offered = [(-0.8, 0.6), (0.6, 0.8), (-0.6, -0.8), (0.8, -0.6)]
    dots = np.dot(offered, [4, -3])
    assert np.allclose(dots, [-5, 0, 0, 5])
    return str(offered[dots.argmin()])


def rows_times_weights():
    X, w = sp.Matrix([[1, 2], [3, 0]]), sp.Matrix([2, 1])
    assert tuple(X.T @ w) == (5, 4)
    return str(tuple(X @ w))


def transpose_of_product():
    X = sp.Matrix([[1, 2], [3, 4]])
    return {
        r"$w^\top X^\top$": (X @ x).T == x.T @ X.T,
        r"$w^\top X$": (X @ x).T == x.T @ X,
        r"$X^\top w$": X.T @ x == (X @ x).T,
    }


def nudge_both():
    loss = 3 * sp.exp(x1) - 4 * x2 + x1 * x2
    assert tuple(gradient(loss).subs({x1: 0, x2: 0})) == (3, -4)
    change = float(loss.subs({x1: 0.001, x2: -0.001}) - loss.subs({x1: 0, x2: 0}))
    return f"{'rises' if change > 0 else 'falls'} by about {abs(change):.3f}"


def contour_arrow():
    across, up = -gradient(x1**2 + 9 * x2**2).subs({x1: 3, x2: 1})
    assert (across, up) == (-6, -18)
    ways = ["to the left" if across < 0 else "to the right", "down" if up < 0 else "up"]
    most, least = ways if abs(across) > abs(up) else ways[::-1]
    return f"Mostly {most}, and a little {least}"


def tiny_product():
    smaller, larger = np.log([np.tile([0.1, 0.001], 1000), np.full(2000, 0.02)])
    assert sp.Rational(1, 10_000) ** 1000 < sp.Rational(1, 50) ** 2000
    offered = {
        "np.sum(a)": np.sum,
        "np.prod(a)": np.prod,
        "np.sum(np.exp": lambda a: np.sum(np.exp(a)),
        "np.prod(np.exp": lambda a: np.prod(np.exp(a)),
    }
    with np.errstate(all="ignore"):
        return {code: f(larger) > f(smaller) for code, f in offered.items()}


def log_derivative():
    slope = sp.log(t**2 + 1).diff(t).subs(t, 2)
    return {
        rf"$\tfrac1{outer} \cdot {2 * inner}$": slope == sp.Rational(2 * inner, outer)
        for outer in (2, 5)
        for inner in (2, 5)
    }


def lopsided_form():
    cases = [[[0, 1], [0, 0]], [[0, 1], [-1, 0]], [[2, 1], [3, 2]]]
    assert tuple(gradient(x1 * x2)) == (x2, x1)
    return how_often(gradient(x.dot(S @ x)) == 2 * S @ x for S in map(sp.Matrix, cases))


def slopes_back():
    X, g = sp.Matrix([[2, 1], [0, 3]]), sp.Matrix([1, 2])
    z = X @ x
    loss = g.dot(z) + z.dot(z)  # Its gradient for z is g, at zero.
    assert tuple(X @ g) == (4, 6) and tuple(X.T @ X @ g) == (8, 22)
    return str(tuple(gradient(loss).subs({x1: 0, x2: 0})))


def check_at_zero():
    X = np.random.default_rng(0).normal(size=(5, 2))

    def central(beta, h=1e-6):
        def loss(b):
            return np.sum((X @ b) ** 2)

        return [(loss(beta + e) - loss(beta - e)) / (2 * h) for e in h * np.eye(2)]

    def passes(beta, factor=1, h=1e-6):
        return np.allclose(factor * X.T @ X @ beta, central(beta, h))

    zero, other = np.zeros(2), np.array([0.3, -1.2])
    return {
        "level": all(passes(zero, k) for k in (0.5, 1, 2)) and not passes(other),
        "so short": not passes(zero, h=1),
        "so long": not passes(other, factor=2, h=1),
        "corner": np.sum((X @ [1e-9, 0]) ** 2) / 1e-9 > 1e-6,
    }


def walk_on_square():
    path = walk(t**2, 1, 1.5, 3)
    assert list(path) == [1, -2, 4, -8]
    crosses, growth = all(path[1:] * path[:-1] < 0), np.diff(abs(path))
    return {
        "side to side, ever further": crosses and all(growth > 0),
        "side to side, and closes": crosses and all(growth < 0),
        "one side, and closes": not crosses and all(growth < 0),
        "one side, and runs": not crosses and all(growth > 0),
    }


def short_step():
    assert np.isclose(walk(t**2, 1, 0.1, 1)[1], 0.8)
    return how_often(
        f.subs(t, walk(f, start, 1e-6, 1)[1]) < f.subs(t, start)
        for f in [t**2, t**3 - 3 * t, sp.sin(50 * t) + t**2]
        for start in [-2.0, 0.3, 1.1]
    )


def level_ground():
    def ends_lowest(f):
        end, height = walk(f, 1.5, 0.1, 200)[-1], sp.lambdify(t, f, "math")
        assert abs(f.diff(t).subs(t, end)) < 1e-9
        return height(end) <= min(map(height, np.linspace(-3, 3, 61))) + 1e-9

    return how_often(map(ends_lowest, [t**2, t**3 - 3 * t]))
