import numpy as np
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler

from tests.drills.harness import oracle


def flat(vector):
    return np.array(vector, dtype=float).ravel()


def errors_on(held, x, y):
    line = np.polyfit(np.delete(x, held), np.delete(y, held), 1)
    return y[held] - np.polyval(line, x[held])


@oracle("cross_validation.two_folds")
def test_two_folds(x, y):
    mse = [np.mean(errors_on(h, flat(x), flat(y)) ** 2) for h in ([0, 2], [1, 3])]
    return mse, np.mean(mse)


@oracle("cross_validation.choose_penalty")
def test_choose_penalty(errors, lams):
    scores = np.array(errors, dtype=float).mean(axis=0)
    return scores, lams[scores.argmin()]


@oracle("cross_validation.left_out_error")
def test_left_out_error(x, y, i):
    X = np.vander(flat(x), 2)
    return (X @ np.linalg.pinv(X))[i, i], errors_on(int(i), flat(x), flat(y))


@oracle("cross_validation.scale_held_out")
def test_scale_held_out(rest, held):
    return StandardScaler().fit(flat(rest)[:, None]).transform([[float(held)]])[0, 0]


@oracle("cross_validation.count_fits")
def test_count_fits(n, outer, inner, lams):
    sizes, refits = [], 0
    for rest, _ in KFold(int(outer)).split(np.arange(int(n))):
        for part, _ in KFold(int(inner)).split(rest):
            sizes += [len(part)] * int(lams)
        refits += 1
    (rows,) = set(sizes)
    return rows, len(sizes) + refits
