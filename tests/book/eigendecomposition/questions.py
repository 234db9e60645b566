from itertools import product

import numpy as np
from numpy.linalg import eigvals, inv, matrix_power, matrix_rank
from sympy import Line, Matrix, Point, diag, eye, solve, symbols

from tests.questions.claims import how_often

JUDGEMENT = set()


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


def with_eigenvalues(values, V):
    return V @ np.diag(values) @ inv(V)


def sends_to_zero():
    return {str(t): bool(Matrix([[t, 6], [2, 3]]).nullspace()) for t in (0, 4, 5, 9)}


def build_the_point():
    V, x = Matrix([[1, 1], [0, 1]]), Matrix([3, 2])
    assert tuple(V @ x) == (5, 2) and tuple(V.T @ x) == (3, 5)
    return str(tuple(V.solve(x)))


def spot_the_null_vector():
    A, vectors = np.array([[1, 3], [2, 6]]), [(3, -1), (2, -1), (1, 2), (1, -3)]
    assert list(A @ (1, 2)) == [7, 14]
    return {str(v): not (A @ v).any() for v in vectors}


def mirror_lines():
    mirror = Line((0, 0), (2, 1))
    points = [(-1, 2), (-2, -1), (-2, 1), (-1, -2)]
    return {str(p): Point(p).reflect(mirror) == -Point(p) for p in points}


def sum_of_eigenvectors():
    cases = [(with_eigenvalues([2, 5], V), V.sum(axis=1)) for V in normal(50, 2, 2)]
    return how_often(matrix_rank([x, A @ x], tol=1e-9) == 1 for A, x in cases)


def eliminate_first():
    before, after = Matrix([[2, 1], [2, 3]]), Matrix([[2, 1], [0, 2]])
    assert set(before.eigenvals()) == {1, 4}
    return {
        "trace": before.trace() != after.trace(),
        "determinant": before.det() != after.det(),
        "above": diag(2, 2).eigenvals() != after.eigenvals(),
        "equal": len((2 * eye(2)).eigenvals()) == 2,
    }


def smudged_entries():
    b, c = symbols("b c")
    A = Matrix([[2, b], [c, 9]])
    (fitted,) = solve((A - 6 * eye(2)).det(), c)
    (other,) = set(A.subs(c, fitted).eigenvals()) - {6}
    return str(other)


def pick_the_dominant():
    def works(spectrum, sign=1):
        A = with_eigenvalues(spectrum, normal(3, 3))
        values, V = np.linalg.eig(A)
        v = sign * V[:, np.argmax(values)]
        return np.allclose(A @ v, max(spectrum, key=abs) * v)

    return {
        "either sign": not works([2, -5, 1]),
        "any order": not all(works(np.roll([1, 5, 2], k)) for k in range(3)),
        "either way": not works([1, 5, 2], sign=-1),
    }


def plot_the_dots():
    A = with_eigenvalues([0.75, -0.5], np.array([[1, 1], [1, -1]]))
    dots = np.array([matrix_power(A, k) @ [3, 1] for k in range(20)])
    sides = np.sign(dots[:, 0] - dots[:, 1])
    way = "side to side" if all(sides[1:] == -sides[:-1]) else "one side"
    return f"{way}, closing in on $({dots[-1, 0]:.0f}, {dots[-1, 1]:.0f})$"


def same_stretch():
    cases = [(with_eigenvalues([3, 1, -2], W), V) for W, V in normal(30, 2, 3, 3)]
    return how_often(np.isclose(eigvals(inv(V) @ A @ V), 3).any() for A, V in cases)


def invertible_enough():
    matrices = [Matrix([[1, b], [0, d]]) for b, d in product([0, 1], [1, 3])]
    return how_often(A.is_diagonalizable() for A in matrices if A.det() != 0)


def tenth_power():
    A, u = Matrix([[1, 4], [1, 1]]), Matrix([2, 3])
    V, values = A.diagonalize()
    start = u[0] * V.col(0) + u[1] * V.col(1)
    ways = {
        r"$V\Lambda^{10}u": V @ values**10,
        r"$V\Lambda^{10}V": V @ values**10 @ V.inv(),
        r"$\Lambda^{10}u": values**10,
        r"$\Lambda^{10}V": values**10 @ V.inv(),
    }
    return {name: way @ u == A**10 @ start for name, way in ways.items()}


def who_takes_over():
    A, x, heights = with_eigenvalues([4, 1, -5], normal(3, 3)), normal(3) + 1, []
    for _ in range(200):
        x = A @ x / np.linalg.norm(A @ x)
        heights.append(x @ A @ x)
    return f"settles at ${heights[-1]:.0f}$" if np.allclose(*heights[-2:]) else "jumps"
