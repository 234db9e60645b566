import numpy as np
from numpy.linalg import det, eig, eigh, matrix_rank, norm, qr, solve, svd

from tests.questions.claims import how_often

JUDGEMENT = set()


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


def orthogonal_length():
    return f"${norm(qr(normal(3, 3)).Q @ [3, 0, 4]):.0f}$"


def symmetric_promise():
    cases = [np.eye(3), -np.eye(3), np.ones((3, 3)), normal(3, 3) + normal(3, 3).T]
    pairs = [eigh(S) for S in cases]
    return {
        "perpendicular": all(np.allclose(V.T @ V, np.eye(3)) for _, V in pairs),
        "different": all(np.diff(values).min() > 1e-9 for values, _ in pairs),
        "positive": all(values.min() > 0 for values, _ in pairs),
        "independent": all(matrix_rank(S) == 3 for S in cases),
    }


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


def unmatched_signs():
    A, I = np.diag([3, -2]), np.eye(2)

    def is_svd(U, s, Vt):
        orthogonal = np.allclose(U.T @ U, I)
        return orthogonal and min(s) >= 0 and np.allclose(U * s @ Vt, A)

    assert not is_svd(I, [3, 2], I) and np.allclose(A[:, 1] / 2, [0, -1])
    return {
        "must suit": is_svd(A / [3, 2], [3, 2], I),
        "$-2$": is_svd(I, [3, -2], I),
        "9 and 4": is_svd(I, [9, 4], I),
        "no SVD": not is_svd(*svd(A)),
    }


def column_of_vt():
    A = normal(3, 3)
    U, s, Vt = svd(A)
    assert norm(A @ Vt[:, 0]) < 0.999 * s[0]
    inputs = {"Vt[0]": Vt[0], "U[:, 0]": U[:, 0], "Vt[:, -1]": Vt[:, -1], "U[0]": U[0]}
    return {code: np.isclose(norm(A @ v), s[0]) for code, v in inputs.items()}


def thin_u_square():
    cases = [np.eye(2, 1), np.eye(3, 2), normal(5, 4), np.ones((4, 2))]
    thin = [svd(A, full_matrices=False).U for A in cases]
    assert all(np.allclose(U.T @ U, np.eye(len(U.T))) for U in thin)
    return how_often(np.allclose(U @ U.T, np.eye(len(U))) for U in thin)


def first_layer_picture():
    large, small = np.zeros((2, 8, 8))
    large[:3, :3] = small[6:, 6:] = 1
    A = large + small
    U, s, Vt = svd(A)
    layer = s[0] * np.outer(U[:, 0], Vt[0])
    plaid = np.outer(A.sum(axis=1), A.sum(axis=0)) / A.sum()
    assert np.allclose(s[:3], [3, 2, 0]) and norm(A - plaid) > norm(small)
    return {
        "One white square": np.allclose(layer, large),
        "two squares": np.array_equal(layer > 1e-9, A > 0),
        "Four": np.array_equal(layer > 1e-9, plaid > 0),
        "even grey": np.allclose(layer, A.mean()),
    }


def greatest_stretch():
    A = normal(3, 5)
    assert np.isclose(np.dot([3, 4], [0.6, 0.8]), 5)
    greatest = np.sqrt(eigh(A.T @ A).eigenvalues[-1])
    offered = {
        "`norm(A, 2)`": norm(A, 2),
        "`norm(A)`": norm(A),
        "axis=0": norm(A, axis=0).max(),
        "axis=1": norm(A, axis=1).max(),
    }
    return {code: np.isclose(value, greatest) for code, value in offered.items()}


def nearest_low_rank():
    A = normal(12, 12)
    (U, s, Vt), (values, V), (Q, R) = svd(A), eig(A), qr(A)
    top, lengths = np.argsort(-abs(values))[:5], norm(A, axis=0)
    copies = {
        "singular values": U[:, :5] * s[:5] @ Vt[:5],
        "eigenvalues": V[:, top] * values[top] @ np.linalg.inv(V)[top],
        "$QR$": Q[:, :5] @ R[:5],
        "longest": A * (lengths >= np.sort(lengths)[-5]),
    }
    return min(copies, key=lambda name: norm(A - copies[name]))


def trust_solution():
    A = 3 * normal(3, 3)
    U, s, _ = svd(A)
    directions = np.hstack([U, normal(3, 200)])
    gains = norm(solve(A, directions), axis=0) / norm(directions, axis=0)
    worst = gains.max() / gains.min()  # The error's gain, over that of b.
    assert np.isclose(s.prod(), abs(det(A)))
    return {
        r"$\sigma_1 / \sigma_3$": np.isclose(worst, s[0] / s[2]),
        r"$1 / \sigma_3$": np.isclose(worst, 1 / s[2]),
        r"\sigma_2": np.isclose(worst, 1 / s.prod()),
        r"\sigma_1 - \sigma_3": np.isclose(worst, s[0] - s[2]),
    }
