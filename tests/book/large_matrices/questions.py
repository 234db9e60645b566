import numpy as np
from scipy import sparse
from sympy import Matrix

from tests.questions.claims import how_often

JUDGEMENT = set()


def draws(*shape):
    return np.random.default_rng(0).normal(size=shape)


def singular_values(A):
    return np.linalg.svd(A, compute_uv=False)


def product_shape():
    return r"{} \times {}".format(*(np.ones((1000, 20)).T @ np.ones((1000, 500))).shape)


def project_on_columns():
    Q, b = np.linalg.qr(draws(4, 2))[0], np.arange(4)
    step = b - Q @ np.linalg.lstsq(Q, b)[0]
    forms = {r"$QQ^\top b$": Q @ Q.T @ b, "b - QQ": b - Q @ Q.T @ b}
    return {form: np.allclose(value, step) for form, value in forms.items()}


def kept_layers():
    Q = np.linalg.qr(draws(4, 4))[0]
    A = Q * [4, 9, 3, 6] @ Q.T
    U, s, Vt = np.linalg.svd(A)
    return f"{singular_values(A - U[:, :2] * s[:2] @ Vt[:2])[0]:.0f}"


def fewest_flops():
    class Counted:
        """An array that knows the flops spent on it, had its sides been 5,000."""

        def __init__(self, value, flops=0):
            self.value, self.flops = value, flops

        @property
        def T(self):
            return Counted(self.value.T, self.flops)

        def __matmul__(self, other):
            own = 2 * 5000 ** (self.value.ndim + other.value.ndim - 1)
            return Counted(self.value @ other.value, self.flops + other.flops + own)

    A, B, x = map(Counted, [*draws(2, 3, 3), np.arange(3)])
    lines = {
        "`A @ (B @ x)`": A @ (B @ x),
        "`A @ B @ x`": A @ B @ x,
        "`x @ (B.T @ A.T)`": x @ (B.T @ A.T),
        "`(x @ A.T) @ B.T`": (x @ A.T) @ B.T,
    }
    assert (A @ B).flops == 2500 * (A @ (B @ x)).flops
    true = A.value @ B.value @ x.value
    right = [line for line in lines if np.allclose(lines[line].value, true)]
    return min(right, key=lambda line: lines[line].flops)


def bigger_table():
    def flops(n, p):
        return sum(4 * n * earlier + 3 * n for earlier in range(p))

    return f"{flops(20_000, 300) / flops(10_000, 100):.0f} seconds"


def centre_sparse():
    counts = np.eye(400, 200) + 2 * np.eye(400, 200, -200)
    logs = np.log(1 + counts)
    units = logs / np.linalg.norm(logs, axis=1, keepdims=True)
    centred = units - units.mean(axis=0)
    stages = {
        "the counts": logs,
        "the rows": units,
        "the columns": centred,
        "random vectors": centred @ draws(200, 40),
    }
    return {
        name: sparse.csr_array(A).nnz > counts.size / 2 for name, A in stages.items()
    }


def sketch_rank():
    rng = np.random.default_rng(0)
    A = rng.integers(-9, 9, (12, 3)) @ rng.integers(-9, 9, (3, 15))
    sketches = A @ rng.integers(-9, 9, (3, 15, 10))
    return how_often(Matrix(sketch).rank() > 3 for sketch in sketches)


def top_twenty():
    """Of the ways that fit in memory, try each on a smaller matrix."""
    assert 8 * 10**6 * 200_000 == 1600e9
    rng = np.random.default_rng(0)
    A = sparse.diags_array(0.7 ** rng.permutation(1000)).tocsr()
    Q = np.linalg.qr(A @ rng.normal(size=(1000, 48)))[0]
    ways = {"mixtures": (A.T @ Q).T, "Pick": A[:, rng.permutation(1000)[:48]].toarray()}
    return {
        way: np.allclose(singular_values(B)[:20], 0.7 ** np.arange(20), rtol=0.01)
        for way, B in ways.items()
    }


def one_power_step():
    U, V = np.linalg.qr(draws(2, 2, 2))[0]
    A = U * [2, 1] @ V.T
    return "${:.0f}u_1 + {:.0f}u_2$".format(*U.T @ A @ A.T @ U @ [1, 4])


def rising_blocks():
    def rises(rows):
        return np.polyfit(*np.transpose(rows), 1)[0] > 0

    first, others = [(0, 9), (1, 10)], [[(9, 0), (10, 1)], [(2, 11), (3, 12)]]
    assert all(map(rises, [first, *others]))
    return how_often(rises(first + second) for second in others)


def triangle_spectrum():
    tables = [draws(500, 5), draws(500, 5) + 40, draws(500, 2) @ draws(2, 5)]
    return how_often(
        np.allclose(singular_values(np.linalg.qr(A, mode="r")), singular_values(A))
        for A in tables
    )


def pooled_spread():
    x = np.array([0, 2, 10, 12])
    assert x @ x == 248
    return f"should be {4 * x.var():.0f}"


def file_too_long():
    def triangles(blocks):
        return np.vstack([np.linalg.qr(block, mode="r") for block in blocks])

    def slope(rows):
        return np.linalg.lstsq(rows[:, :1], rows[:, 1])[0][0]

    blocks = draws(3, 20, 2) + np.array([0, 3, 6])[:, None, None]
    ways = {
        "as they stand": slope(triangles(blocks)),
        "centred": slope(triangles(blocks - blocks.mean(axis=1, keepdims=True))),
        "coefficients": np.mean([slope(block) for block in blocks]),
    }
    true = slope(np.vstack(blocks))
    return {way: np.isclose(found, true) for way, found in ways.items()}
