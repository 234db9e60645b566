import numpy as np
from numpy.linalg import det, eig, eigh, matrix_rank, norm, qr, solve, svd

from tests.questions.claims import how_often

JUDGEMENT = set()


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


def orthogonal_length():
    return f"${norm(qr(normal(4, 4)).Q @ [2, 2, 2, 2]):.0f}$"


def symmetric_promise():
    S = np.array([[2, 2], [2, 5]])
    assert np.allclose(S @ [1, 2], [6, 12]) and np.allclose(eigh(S)[0], [1, 6])
    offered = [(2, -1), (2, 1), (-1, 2), (-1, -2)]
    return {str(v): np.allclose(S @ v, v) for v in offered}


def outer_shape():
    A = np.outer([1, 2, 3], [4, 5])
    return rf"${len(A)} \times {len(A.T)}$ matrix of rank {matrix_rank(A)}"


def sizes_of_eigenvalues():
    cases = [[[0, 5], [0, 0]], [[3, 0], [0, -2]], [[1, 2], [2, 1]]]
    assert np.allclose(svd(cases[0]).S, [5, 0]) and not eig(cases[0])[0].any()
    return how_often(np.allclose(sorted(abs(eig(A)[0])), svd(A).S[::-1]) for A in cases)


def outputs_perpendicular():
    cases = [normal(2, 2), normal(5, 3), normal(2, 4), np.ones((3, 2))]
    outputs = [A @ eigh(A.T @ A).eigenvectors for A in cases]
    return how_often(abs(out[:, -1] @ out[:, -2]) < 1e-9 for out in outputs)


def circle_image():
    A = np.array([[0, -1], [3, 0]])
    U, s, Vt = svd(A)
    assert np.allclose([s, abs(Vt[0]), abs(U[:, 0])], [[3, 1], [1, 0], [0, 1]])
    t = np.linspace(0, 2 * np.pi, 361)
    assert np.allclose(np.ptp(A.T @ A @ [np.cos(t), np.sin(t)], axis=1), [18, 2])
    wide, tall = np.ptp(A @ [np.cos(t), np.sin(t)], axis=1)
    return f", {wide:.0f} wide and {tall:.0f} tall"


def mend_factors():
    A, I, flip = np.diag([3, -2]), np.eye(2), np.diag([1, -1])

    def is_svd(U, s, Vt):
        return min(s) >= 0 and np.allclose(U * s @ Vt, A)

    assert not is_svd(I, [3, 2], I) and np.allclose(A[:, 1] / 2, [0, -1])
    return {
        "Reverse $u_2$.": is_svd(flip, [3, 2], I),
        "and $v_2$": is_svd(flip, [3, 2], flip),
        "sign": is_svd(I, [3, -2], I),
        "Square": is_svd(I, [9, 4], I),
    }


def longest_output():
    A = normal(3, 3)
    U, _, Vt = svd(A)
    output = A @ eigh(A.T @ A).eigenvectors[:, -1]
    assert abs(U[:, -1] @ output) < 1e-9
    offered = {"U[:, 0]": U[:, 0], "U[0]": U[0], "Vt[0]": Vt[0], "Vt[:, 0]": Vt[:, 0]}
    return {t: np.isclose(abs(v @ output), norm(output)) for t, v in offered.items()}


def thin_u_square():
    cases = [np.eye(2, 1), np.eye(3, 2), normal(5, 4), np.ones((4, 2))]
    thin = [svd(A, full_matrices=False).U for A in cases]
    assert all(np.allclose(U.T @ U, np.eye(len(U.T))) for U in thin)
    return how_often(np.allclose(U @ U.T, np.eye(len(U))) for U in thin)


def first_layer_picture():
    large, small = np.zeros((2, 8, 8))
    large[:3, :3], small[6:, 6:] = 0.2, 1
    A = large + small
    U, s, Vt = svd(A)
    layer = s[0] * np.outer(U[:, 0], Vt[0])
    assert np.allclose(s[:3], [2, 0.6, 0])
    return {
        "smaller": np.allclose(layer, small),
        "larger": np.allclose(layer, large),
        "Both": np.array_equal(layer > 1e-9, A > 0),
        "Four": layer[0, -1] > 1e-9,
    }


def greatest_stretch():
    A = normal(3, 3)
    s, greatest = svd(A).S, np.sqrt(eigh(A.T @ A).eigenvalues[-1])
    offered = {
        "`s[0]`": s[0],
        "`norm(s)`": norm(s),
        "`s[0] / s[-1]`": s[0] / s[-1],
        "`1 / s[-1]`": 1 / s[-1],
    }
    return {code: np.isclose(value, greatest) for code, value in offered.items()}


def nearest_low_rank():
    A = qr(normal(5, 4)).Q * [9, 4, 3, 2] @ qr(normal(4, 4)).Q
    U, s, Vt = svd(A)
    errors = {k: norm(A - U[:, :k] * s[:k] @ Vt[:k]) for k in range(1, 5)}
    assert np.allclose([errors[1], errors[2]], np.sqrt([29, 13]))
    return f"rank {min(k for k in errors if errors[k] < 4.5)}"


def trust_solution():
    A = qr(normal(2, 2)).Q * [8, 0.5]
    directions = np.hstack([svd(A).U, normal(2, 200)])
    gains = norm(solve(A, directions), axis=0) / norm(directions, axis=0)
    assert np.allclose([gains.max(), abs(det(A))], [2, 4])
    return f"{gains.max() / gains.min():.0f}%"  # The error's gain, over that of b.
