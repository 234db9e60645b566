import numpy as np

from tests.questions.claims import how_often

JUDGEMENT = set()


def ridge(X, y, lam):
    """Return the coefficients, for data whose true intercept is zero."""
    return np.linalg.solve(X.T @ X + lam * np.eye(len(X.T)), X.T @ y)


def rest(values, held):
    return np.delete(values, held, axis=0)


def deal(n, k, rng):
    return rng.permutation(n).reshape(k, -1)


def lower_penalty():
    X, y = np.array([[-1], [0], [1]]), np.array([-2, 2, 0])
    fits = [ridge(X, y, lam) for lam in (1, 2)]
    changes = np.subtract(*[(m[0], np.sum((y - X @ m) ** 2)) for m in fits])
    slope, error = np.where(changes > 0, "rises", "falls")
    return f"The slope {slope}, and the error {error}."


def negative_score():
    y = np.array([-2, 2])
    guess = y + np.sqrt(6)
    score = 1 - np.mean((y - guess) ** 2) / y.var()
    offered = {r"$-\tfrac12$": -1 / 2, r"$\tfrac12$": 1 / 2, "32": 3 / 2, "13": 1 / 3}
    return {text: np.isclose(score, value) for text, value in offered.items()}


def spread_of_three():
    return f"${np.std([2, 5, 8], ddof=1):g}$"


def claimed_score():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100, 10)), rng.normal(size=100)
    early = deal(100, 5, rng)
    squares = (y - X @ ridge(X, y, 0)) ** 2
    score = squares[deal(100, 5, rng)].mean(axis=1).mean()
    return {
        "coefficients": np.isclose(score, squares.mean()),
        "One deal": not np.isclose(score, squares[early].mean(axis=1).mean()),
        "too few": not np.isclose(score, squares[deal(100, 10, rng)].mean(1).mean()),
    }


def model_to_keep():
    """Of the fits that have not seen the test rows, find the nearest to the truth."""
    rng, misses = np.random.default_rng(0), {}
    for _ in range(100):
        X, true = rng.normal(size=(120, 10)), rng.normal(0, 10**-0.5, 10)
        y, folds = X @ true + rng.normal(size=120), deal(100, 5, rng)
        parts = [rest(np.arange(100), held) for held in folds]
        turns = [ridge(X[part], y[part], 10) for part in parts]
        errors = [np.mean((y - X @ b)[held] ** 2) for held, b in zip(folds, turns)]
        for rows in [
            parts[np.argmin(errors)],
            np.r_[:100],
            np.r_[:120],
            np.r_[100:120],
        ]:
            if max(rows) < 100:
                miss = np.sum((ridge(X[rows], y[rows], 10) - true) ** 2)
                misses[len(rows)] = misses.get(len(rows), 0) + miss
    return f"The {min(misses, key=misses.get)} "


def sorted_table():
    y, first = np.arange(1, 101), np.arange(20)
    assert rest(y, first).mean() == 60.5
    return f"By {np.mean(rest(y, first).mean() - y[first]):g}"


def another_shuffle():
    rng = np.random.default_rng(0)

    def score(x, y, k):
        errors = []
        for held in deal(10, k, rng):
            line = np.polyfit(rest(x, held), rest(y, held), 1)
            errors.append(np.mean((y[held] - np.polyval(line, x[held])) ** 2))
        return np.mean(errors)

    tables = rng.normal(size=(5, 2, 10))
    assert not np.isclose(score(*tables[0], 5), score(*tables[0], 5))
    return how_often(not np.isclose(score(*T, 10), score(*T, 10)) for T in tables)


def many_deals():
    """Of two equally good methods, see how often one wins every deal."""
    rng = np.random.default_rng(0)

    def sweeps(deals):
        X = rng.normal(size=(2, 60))
        y = X.sum(axis=0) + rng.normal(size=60)
        folds = rng.permuted(np.tile(np.arange(60), (deals, 1)), axis=1)
        folds = folds.reshape(deals, 5, 12)
        scores = []
        for x in X:
            slopes = (x @ y - (x * y)[folds].sum(2)) / (x @ x - (x * x)[folds].sum(2))
            misses = y[folds] - slopes[..., None] * x[folds]
            scores.append(np.mean(misses**2, axis=(1, 2)))
        return len(set(scores[0] < scores[1])) == 1

    return {
        "same rows": np.mean([sweeps(20) for _ in range(40)]) > 0.4,
        "one deal to the next": np.mean([sweeps(300) for _ in range(20)]) < 0.05,
    }


def two_methods():
    rng = np.random.default_rng(0)

    def clear(lead):
        first = rng.uniform(5, 5000, 100)
        d = (first + lead) - first
        error = d.std(ddof=1) / np.sqrt(len(d))
        assert error < 0.051
        return d.mean() > 2 * error

    extremes = [np.repeat([1, 2], [k, 100 - k]) for k in range(101)]
    return how_often(map(clear, [*extremes, *rng.uniform(1, 2, (20, 100))]))


def safe_step():
    """A step leaks if other held-out rows would change the training part."""
    rng = np.random.default_rng(0)
    table = rng.uniform(1, 9, (20, 51))
    other = np.vstack([table[:15], rng.uniform(1, 9, (5, 51))])
    gaps = np.eye(20, 51, dtype=bool)
    steps = [
        np.log,
        lambda T: np.where(gaps, T.mean(axis=0, where=~gaps), T),
        lambda T: T[:, np.argsort(abs(np.corrcoef(T.T)[-1, :-1]))[-10:]],
    ]
    leaks = [not np.allclose(f(table)[:15], f(other)[:15]) for f in steps]
    assert leaks[-1]
    return f"Step {leaks.index(True) + 1}"


def twin_rows():
    x, y = np.random.default_rng(0).normal(size=(2, 100))

    def score(x, y):
        distances = abs(x[:, None] - x)
        np.fill_diagonal(distances, np.inf)
        return np.mean((y - y[distances.argmin(axis=1)]) ** 2)

    assert round(score(x, y) / y.var()) == 2
    return f"${score(np.tile(x, 2), np.tile(y, 2)):g}$"


def winning_score():
    scores = np.random.default_rng(0).normal(10, 1, (1000, 50))
    assert round(1 / np.mean(scores < 9)) == 6
    return f"${scores.min(axis=1).mean():.0f}$"


def honest_report():
    """Each setting fits noise to noise, so no true error is below 1."""
    rng, reports = np.random.default_rng(0), []

    def scores(X, y, k):
        folds, both, own = deal(len(y), k, rng), X * y[:, None], X * X
        slopes = (both.sum(0) - both[folds].sum(1)) / (own.sum(0) - own[folds].sum(1))
        return np.mean((y[folds, None] - slopes[:, None] * X[folds]) ** 2, axis=(0, 1))

    for _ in range(30):
        X, y = rng.normal(size=(25, 200)), rng.choice([-1, 1], 25)
        first, nested, winners = scores(X, y, 5), [], []
        for held in deal(25, 5, rng):
            inner = scores(rest(X, held), rest(y, held), 5)
            j = inner.argmin()
            winners.append(inner[j])
            slope = ridge(rest(X, held)[:, [j]], rest(y, held), 0)
            nested.append(np.mean((y[held] - slope * X[held, j]) ** 2))
        again = [scores(X, y, k)[first.argmin()] for k in (5, 25)]
        reports.append([np.mean(nested), np.mean(winners), *again])
    offered = ["fold left out", "winners", "afresh", "single rows"]
    return dict(zip(offered, np.mean(reports, axis=0) >= 1))
