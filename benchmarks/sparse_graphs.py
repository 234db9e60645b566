"""Embed sparse graphs of 100,000 nodes, and measure the whole process's memory."""

import sys
import time

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from benchmarks.memory import in_fresh_process, peak_megabytes
from matrixbook.algorithms.graphs import laplacian, spectral_embedding
from matrixbook.arrays import Indices

N, K = 100_000, 4
ALLOWED = 1_000  # megabytes
UNEVEN = "The same, with weights from 0.01 to 100"


def chain(rng: np.random.Generator) -> tuple[Indices, Indices]:
    return np.arange(N - 1), np.arange(1, N)


def grid(rng: np.random.Generator) -> tuple[Indices, Indices]:
    node = np.arange(N).reshape(250, -1)
    return np.append(node[:-1], node[:, :-1]), np.append(node[1:], node[:, 1:])


def neighbours(rng: np.random.Generator) -> tuple[Indices, Indices]:
    points = rng.random((N, 3)) * [1, 1.2, 1.5]
    return np.repeat(np.arange(N), 10), KDTree(points).query(points, 11)[1][
        :, 1:
    ].ravel()


def communities(rng: np.random.Generator) -> tuple[Indices, Indices]:
    i = np.repeat(np.arange(N), 10)
    within = K * rng.integers(N // K, size=len(i)) + i % K
    return i, np.where(rng.random(len(i)) < 0.9, within, rng.integers(N, size=len(i)))


GRAPHS = {
    "A chain": chain,
    "A 250 × 400 grid": grid,
    "10 nearest neighbours in 3-D": neighbours,
    UNEVEN: neighbours,
    "4 random communities": communities,
}


def measure(name: str) -> tuple[int, float, float, float]:
    rng = np.random.default_rng(1)
    i, j = GRAPHS[name](rng)
    weights = 100 ** (rng.uniform(-1, 1, len(i)) * (name == UNEVEN))
    W = csr_array((weights, (i, j)), shape=(N, N))
    W = W.maximum(W.T)
    start = time.process_time()
    L, X = laplacian(W), spectral_embedding(W, K)
    seconds = time.process_time() - start
    LX, DX = L @ X, W.sum(axis=1)[:, None] * X
    residual = np.linalg.norm(LX - DX * np.sum(X * LX, axis=0)) / np.linalg.norm(DX)
    return W.nnz // 2, seconds, peak_megabytes(), float(residual)


def main() -> None:
    print(f"| Graph of {N:,} nodes, k = {K} | Edges | CPU, s | Peak, MB | Residual |")
    print("|---|--:|--:|--:|--:|")
    for name in GRAPHS:
        edges, seconds, peak, residual = in_fresh_process(measure, name)
        row = f"| {name} | {edges:,} | {seconds:.1f} | {peak:.0f} | {residual:.0e} |"
        print(row, flush=True)
        if peak > ALLOWED or not residual < 1e-6:
            sys.exit(f"{name}: over {ALLOWED} MB, or not a solution")
