"""PageRank, and the steps of spectral clustering."""

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.algorithms.broadcasting import rounded_distances, squared_distances
from matrixbook.algorithms.decompositions import fix_signs
from matrixbook.algorithms.laplacian_modes import count_components, lowest_modes
from matrixbook.algorithms.sparse_modes import sparse_laplacian, sparse_modes
from matrixbook.arrays import Array, Indices, as_matrix, in_range, precision
from matrixbook.arrays.arguments import as_count, as_number
from matrixbook.arrays.labels import column_names
from matrixbook.arrays.sparse import Sparse, as_sparse, is_sparse
from matrixbook.plain import graphs as plain

DENSE_NODES = 2_000  # up to here, a dense n × n matrix is affordable
MOST_STEPS = 100_000


def pagerank(edges: ArrayLike, n: int, damping: float = 0.85) -> Array:
    """Score nodes 0 to n - 1, where a row (i, j) of edges is an arrow from i to j.

    The scores add up to 1. An arrow that is listed twice counts twice.
    """
    n = as_count(n, "n", 0)
    source, target = _as_arrows(edges, n)
    damping = as_number(damping, "damping", least=0, below=1)
    if n == 0:
        return np.zeros(0)
    degree = np.bincount(source, minlength=n)
    share = damping / degree[source]
    jump = np.where(degree > 0, 1 - damping, 1) / n  # from each node to every other

    # The error is at most the last change over 1 - damping. Too near 1, rounding
    # hides the change, and no number of steps can vouch for the scores.
    steps = 0 if damping > 1 - 1e-7 else 1_000 if n <= DENSE_NODES else MOST_STEPS
    x = np.full(n, 1 / n)
    for step in range(steps):
        new = np.bincount(target, weights=share * x[source], minlength=n) + jump @ x
        new /= new.sum()
        change = np.abs(new - x)
        if change.sum() <= 1e-8 * (1 - damping) and (change <= 1e-11 * new).all():
            return new
        # Half steps calm a crowd that swings round a closed cycle.
        x = new if step < 200 else (x + new) / 2
    if n > DENSE_NODES:
        raise np.linalg.LinAlgError(
            f"PageRank cannot settle on this graph of {n} nodes: damping {damping} is "
            "too close to 1"
        )
    G = np.repeat(jump[:, None], n, axis=1)
    np.add.at(G, (source, target), share)
    return _steady_state(G)


def laplacian(W: ArrayLike | Sparse) -> Array | Sparse:
    """Return D - W, for a symmetric matrix W of nonnegative weights.

    A SciPy sparse W gives a `csr_array`.
    """
    if is_sparse(W):
        return sparse_laplacian(_as_sparse_weights(W)[0])
    links, _ = _as_weights(W)
    return plain.laplacian(links)


def neighbour_graph(X: ArrayLike, neighbours: int = 10) -> Array:
    """Return weights of 1 where either row is among the other's nearest, else 0.

    Rows that tie for the last place, to the precision of X, are all neighbours.
    """
    table = as_matrix(X, empty=True)
    most = len(table) - 1 if len(table) else np.inf
    why = f"each row has only {most} other(s)"
    last = as_count(neighbours, "neighbours", 1, most, why) - 1
    if not len(table):
        return np.zeros((0, 0))
    points = _rescaled(table)
    gaps = np.sqrt(squared_distances(points, points))
    np.fill_diagonal(gaps, np.inf)  # a row is not its own neighbour
    reach = np.partition(gaps, last, axis=1)[:, last]
    rounding = 2 * np.linalg.norm(points * precision(X), axis=1)
    near = gaps <= (reach + np.clip(rounding, 5e-10 * reach, 1e-3 * reach))[:, None]
    return (near | near.T).astype(float)


def spectral_embedding(W: ArrayLike | Sparse, k: int) -> Array:
    """Return k coordinates for each node: the lowest solutions of Lx = λDx.

    Distances between its rows do not depend on the order of the nodes. Where they
    would, because eigenvalues k and k + 1 are equal, k is refused. A large SciPy
    sparse W takes memory in proportion to its edges, and to k for each node.
    """
    links: Sparse
    links, degree = _as_sparse_weights(W) if is_sparse(W) else _as_weights(W)
    n = len(degree)
    k = as_count(k, "k", 1, n, f"the graph has only {n} node(s)")
    if not degree.all():
        raise ValueError(f"node {degree.argmin()} has no edges: leave it out")
    if is_sparse(links) and n <= max(DENSE_NODES, 5 * k):
        links = links.toarray()
    if is_sparse(links):
        from scipy.sparse.csgraph import connected_components

        pieces, piece = connected_components(links, directed=False)
    else:
        pieces = count_components(links)
    if pieces > k:
        raise ValueError(
            f"k is {k}, but the graph is in {pieces} separate pieces, and nothing says "
            f"which belong together: ask for at least {pieces}, or add edges"
        )
    eps = precision(W).max()
    if is_sparse(links):
        X = sparse_modes(links, degree, piece, k, eps)
    else:
        X = lowest_modes(links, degree, k, eps)
    size = np.abs(X).max(axis=0)
    return fix_signs((X / size).T).T * size


def k_means(X: ArrayLike, k: int, *, seed: int = 0) -> Indices:
    """Return each row's group, numbered in order of first appearance.

    There are exactly k groups: the best that ten random starts lead to.
    """
    points = _rescaled(as_matrix(X))
    distinct = len(np.unique(points, axis=0))
    k = as_count(k, "k", 1, distinct, f"X has only {distinct} different row(s)")
    rng = np.random.default_rng(as_count(seed, "seed", 0))
    runs = [_take_turns(points, _spread_centres(points, k, rng)) for _ in range(10)]
    _, best = min(runs, key=lambda run: run[0])
    _, first, groups = np.unique(best, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[groups]


def _as_arrows(edges: ArrayLike, n: int) -> tuple[Indices, Indices]:
    pairs = as_matrix(edges, "edges", empty=True)
    is_mask = np.asarray(edges).dtype == bool
    whole = not is_mask and (pairs == pairs.round()).all()
    if len(pairs) and not (pairs.shape[1] == 2 and whole):
        raise ValueError("edges must be an (m, 2) array of whole node numbers")
    if (stray := pairs[(pairs < 0) | (pairs >= n)]).size:
        raise ValueError(
            f"edges names node {stray[0]:.15g}, but they run from 0 to {n - 1}"
        )
    names = [str(name).lower() for name in column_names(edges, "edges") or ()]
    if names in (["target", "source"], ["to", "from"]):
        raise ValueError(f"edges has the columns {names}: put {names[1]!r} first")
    source, target = np.ascontiguousarray(pairs.reshape(-1, 2).T, dtype=np.intp)
    return source, target


def _steady_state(G: Array) -> Array:
    """Return the steady state of a walk whose rows add up to 1, overwriting G.

    Nodes are eliminated with no subtraction, so even the rarest move keeps its digits.
    """
    for last in range(len(G) - 1, 0, -1):
        G[:last, last] /= G[last, :last].sum()
        G[:last, :last] += np.outer(G[:last, last], G[last, :last])
    x = np.ones(len(G))
    for node in range(1, len(G)):
        x[node] = x[:node] @ G[:node, node]
    return x / x.sum()


def _as_weights(W: ArrayLike) -> tuple[Array, Array]:
    """Return the weights between different nodes, and the degrees, loops included."""
    A = as_matrix(W, "W", empty=True)
    if not len(A):
        return np.zeros((0, 0)), np.zeros(0)
    columns, rows = column_names(W, "W"), tuple(getattr(W, "axes", [()])[0])
    if columns and rows != columns and set(rows) == set(columns):
        raise ValueError("W's rows and columns differ in order: pass W.loc[W.columns]")
    slack = max(1e-5, 4 * precision(W).max())
    if A.shape != A.T.shape or not np.allclose(A, A.T, rtol=slack, atol=2.0**-1022):
        raise ValueError("W must be square and symmetric: for arrows, pass W + W.T")
    if A.min() < 0:
        raise ValueError(f"W has a negative weight, {A.min():g}")
    with np.errstate(over="ignore"):
        links = (A + A.T) / 2
        degree = in_range(links.sum(axis=1), "a degree of W")
    # A loop cancels in D - W, and would take the digits of the weak edges with it.
    np.fill_diagonal(links, 0)
    return links, degree


def _as_sparse_weights(W: Sparse) -> tuple[Sparse, Array]:
    """Do `_as_weights` with no dense matrix."""
    A = as_sparse(W, "W", empty=True)
    slack = max(1e-5, 4 * precision(W).max(initial=0))
    if A.shape != A.T.shape or np.any(
        (abs(A - A.T) - slack * abs(A)).data > 2.0**-1022
    ):
        raise ValueError("W must be square and symmetric: for arrows, pass W + W.T")
    if (least := A.data.min(initial=0)) < 0:
        raise ValueError(f"W has a negative weight, {least:g}")
    with np.errstate(over="ignore"):
        links = ((A + A.T) / 2).tocoo()
        degree = in_range(links.sum(axis=1), "a degree of W")
    links.data[links.row == links.col] = 0
    links.eliminate_zeros()  # SciPy would take a stored zero for an edge
    return links.tocsr(), degree


def _rescaled(X: Array) -> Array:
    """Scale exactly, so that squared distances have the widest range to fall in."""
    X = np.where((X[0] == X).all(axis=0), 0, X)  # a constant column adds no distance
    return np.ldexp(X, 480 - np.frexp(np.abs(X).max())[1])


def _spread_centres(X: Array, k: int, rng: np.random.Generator) -> Array:
    """Draw k rows, with chances in proportion to squared distance from those drawn."""
    rows, far = [int(rng.integers(len(X)))], np.full(len(X), np.inf)
    for _ in range(k - 1):
        far = np.minimum(far, ((X - X[rows[-1]]) ** 2).sum(axis=1))
        if not far.any():
            raise ValueError(
                f"the distances in X differ too much in size for float64 to find {k} "
                "groups: rescale its columns, or leave out its largest rows"
            )
        rows.append(int(rng.choice(len(X), p=far / far.sum())))
    return X[rows]


def _take_turns(X: Array, centres: Array) -> tuple[float, Indices]:
    """Move rows and centres in turn until the groups repeat. Return cost and groups."""
    k, seen = len(centres), set()
    while True:
        gaps = rounded_distances(X, centres)
        least = gaps.min(axis=1)
        groups = (gaps <= least[:, None] * (1 + 1e-9)).argmax(axis=1)  # first of a tie
        for empty in np.flatnonzero(np.bincount(groups, minlength=k) == 0):
            can_spare = np.bincount(groups)[groups] > 1
            groups[np.where(can_spare, least, -1).argmax()] = empty
        if (key := hash(groups.tobytes())) in seen:
            return float(least.sum()), groups
        seen.add(key)
        for group in range(k):
            members = X[groups == group]
            # Measured from a member, the mean keeps its digits at any offset.
            centres[group] = members[0] + (members - members[0]).mean(axis=0)
