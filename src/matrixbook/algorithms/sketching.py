"""The first layers of an SVD, from products with a few vectors."""

import numpy as np

from matrixbook.algorithms.decompositions import thin_svd
from matrixbook.arrays import SVD, Array
from matrixbook.arrays.sparse import Sparse, is_sparse

# Half the 0.1% by which a singular value may fall short, since it is only estimated.
SHORTFALL = 5e-4
SPARSE_STEPS = 12  # values that need more are so level that Lanczos's method is quicker


def leading_layers(A: Array | Sparse, k: int, seed: int) -> SVD:
    """Return k layers or more, by power steps or, if those do not settle, exactly."""
    m = k + max(k, 20)
    steps = min(A.shape) // m  # these cost about as much as the dense SVD
    rng = np.random.default_rng(seed)
    if is_sparse(A):
        if steps >= 2:
            return _sparse_layers(A, k, m, rng)
        A = A.toarray()  # type: ignore[union-attr]  # no larger than two sketches
    elif steps >= 2:
        layers, settled = _power_steps(A, rng.normal(size=(A.shape[1], m)), k, steps)
        if layers and settled:
            return layers
    return thin_svd(A)


def _sparse_layers(A: Sparse, k: int, m: int, rng: "np.random.Generator") -> SVD:
    if A.shape[0] < A.shape[1]:
        V, s, Ut = _sparse_layers(A.T, k, m, rng)
        return Ut.T, s, V.T
    power = np.frexp(np.abs(A.data).max(initial=0))[1]
    A.data = np.ldexp(A.data, -power)  # exactly, so that AᵀA stays in range
    p = A.shape[1]
    layers, settled = _power_steps(A, rng.normal(size=(p, m)), k, SPARSE_STEPS)
    assert layers is not None
    U, s, Vt = layers
    if not settled:
        from scipy.sparse.linalg import LinearOperator, eigsh

        gram = LinearOperator((p, p), lambda x: A.T @ (A @ x), dtype=float)
        found = eigsh(gram, k, tol=1e-8, v0=rng.normal(size=p))[1]
        # Lanczos's method can miss a copy of a repeated value, which a sketch does not.
        V = np.linalg.qr(np.hstack([found, Vt.T]))[0]
        U, s, Wt = thin_svd(A @ V)
        Vt = Wt @ V.T
    return U, np.ldexp(s, power), Vt


def _power_steps(
    A: Array | Sparse, V: Array, k: int, steps: int
) -> tuple[SVD | None, bool]:
    """Return k layers, or None on overflow, and whether their values have settled."""
    settled = False
    for step in range(steps):
        Y, T, R = _factor(A @ V)
        Z, U, S = _factor((Y.T @ A).T @ T)  # so the tall Y @ T is never formed
        V = Z @ U
        if not np.isfinite(S).all():
            return None, False
        if step > 0:
            before, after = np.linalg.svd([R, S], compute_uv=False)
            if settled := _settled(before, after, k):
                break
    # A second round leaves both sides orthonormal to the last digit.
    (Y, T, C), (Z, U, D) = _factor(Y @ T), _factor(V)
    W, s, Xt = thin_svd(np.linalg.solve(C.T, (D @ S).T).astype(float))
    return (Y @ (T @ W[:, :k]), s[:k], Xt[:k] @ U.T @ Z.T), settled


def _factor(Y: Array) -> tuple[Array, Array, Array]:
    """Return B, T and R with Y = BTR, where BT is orthonormal to about eight digits.

    If Y is well enough conditioned to be squared, B is Y itself, and its Gram matrix
    gives T and R several times sooner than reflections would.
    """
    gram = Y.T @ Y
    if np.isfinite(gram).all():
        values, W = np.linalg.eigh(gram)
        if values[0] > max(1e-8 * values[-1], 1e-100) and values[-1] < 1e100:
            root = np.sqrt(values)
            return Y, W / root, (W * root).T
    Q, R = np.linalg.qr(Y)
    return Q, np.eye(len(R)), R


def _settled(before: Array, after: Array, k: int) -> bool:
    """Judge the first k singular values by how much the last product raised them.

    Each product multiplies what a value lacks by about the square of the sketch's last
    value over that one, so the gains to come form a geometric series. A small gain
    alone proves nothing where the values are nearly level.
    """
    noise = 1e-14 * after[0]
    real = after[:k] > noise
    s, gain = after[:k][real], (after - before)[:k][real]
    rate = (after[-1] / s) ** 2
    return bool(np.all(gain * rate <= SHORTFALL * s * (1 - rate) + noise))
