"""Count correct digits against exact arithmetic, and print a Markdown table.

python -m benchmarks.accuracy
"""

from collections.abc import Iterator

import numpy as np

from benchmarks.peers import print_digits
from matrixbook.arrays import Array
from tools import exact


def powers(x: Array, degree: int) -> Array:
    return x[:, None] ** np.arange(1, degree + 1)


def problems() -> Iterator[tuple[str, Array, Array]]:
    rng = np.random.default_rng(0)
    noise = rng.normal(size=80)
    X = rng.normal(size=(80, 5))
    yield "Five independent columns", X, 1 + X.sum(axis=1) + noise
    yield "The same, plus 10¹²", X + 1e12, 1 + X.sum(axis=1) + noise
    units = np.logspace(-8, 8, 5)
    yield "The same, in units from 10⁻⁸ to 10⁸", X * units, 1 + X.sum(axis=1) + noise
    x = rng.uniform(1950, 2020, 80)
    yield "Quartic in the year, 1950 to 2020", powers(x, 4), np.sin(x / 10) + noise
    x = rng.uniform(-9, -3, 80)
    yield "Degree 10 on −9 to −3", powers(x, 10), np.sin(x) + noise / 100
    X = powers(np.arange(21.0), 5)
    yield "Quintic on 0 to 20, exact fit", X, 1 + X.sum(axis=1)
    # Sixth differences are orthogonal to every quintic.
    r = np.convolve(rng.integers(-99, 99, 15), [1, -6, 15, -20, 15, -6, 1])
    yield "The same, with residuals near 10⁷", X, 1 + X.sum(axis=1) + 1e4 * r


def main() -> None:
    print_digits((name, X, y, exact.fit(X, y)) for name, X, y in problems())


if __name__ == "__main__":
    main()
