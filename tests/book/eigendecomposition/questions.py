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
    u, v = Matrix(symbols("a:c")), Matrix(symbols("d:f"))
    A = Matrix.hstack(u, v, symbols("s") * u + symbols("t") * v)
    return "Zero" if A.det().expand() == 0 else "It could be anything"


def build_the_point():
    V, c = normal(2, 2), [3, -1]
    x = c[0] * V[:, 0] + c[1] * V[:, 1]
    ways = {"^{-1}": inv(V), "$Vx": V, r"\top x": V.T, r"\top V": V.T @ V}
    return {name: np.allclose(way @ x, c) for name, way in ways.items()}


def spot_the_null_vector():
    A, vectors = np.array([[1, 3], [2, 6]]), [(3, -1), (2, -1), (1, 2), (1, -3)]
    assert list(A @ (1, 2)) == [7, 14]
    return {str(v): not (A @ v).any() for v in vectors}


def mirror_lines():
    mirror = Line((0, 0), (1, 2))
    A = Matrix([2 * mirror.projection(e) - e for e in (Point(1, 0), Point(0, 1))]).T
    names = {2: "mirror", -0.5: "perpendicular"}  # By their slopes.
    at = {names[float(v[1] / v[0])]: value for value, _, (v,) in A.eigenvects()}
    along, across = at["mirror"], at["perpendicular"]
    return f"with {along}, and its perpendicular with ${across}$"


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
    A = Matrix([[1, b], [c, 6]])
    (fitted,) = solve((A - 5 * eye(2)).det(), c)
    (other,) = set(A.subs(c, fitted).eigenvals()) - {5}
    ways = {"Subtract": 1 + 6 - 5, "Multiply": 1 * 6 / 5, "further": 1, "sign": -5}
    return {name: way == other for name, way in ways.items()}


def first_is_dominant():
    places = {
        np.abs(eigvals(np.diag(np.roll([1, 5, 2], k)))).argmax() for k in range(3)
    }
    assert np.abs(eigvals(np.diag([1, 5, 2]))).argmax() == 1
    A = normal(3, 3)
    values, V = np.linalg.eig(A)
    return {
        "no promised order": len(places) > 1,
        "rows": np.allclose(A @ V[0], values[0] * V[0]),
        "comes last": places == {2},
        "sign": not np.allclose(A @ -V[:, 0], values[0] * -V[:, 0]),
    }


def hopping_dots():
    A = with_eigenvalues([1, -0.5], np.array([[1, 1], [1, -1]]))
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
    A = Matrix([[1, 4], [1, 1]])
    V, values = A.diagonalize()
    ways = {
        r"$V\Lambda": V @ values**10 @ V.inv(),
        "$V^{-1}": V.inv() @ values**10 @ V,
        "$V^{10}": V**10 @ values**10 @ V.inv() ** 10,
        r"\top": V.T @ values**10 @ V,
    }
    return {name: way == A**10 for name, way in ways.items()}


def who_takes_over():
    A, x, heights = with_eigenvalues([4, 1, -5], normal(3, 3)), normal(3) + 1, []
    for _ in range(200):
        x = A @ x / np.linalg.norm(A @ x)
        heights.append(x @ A @ x)
    return f"settles at ${heights[-1]:.0f}$" if np.allclose(*heights[-2:]) else "jumps"
