import numpy as np
from scipy.optimize import approx_fprime, brentq
from scipy.special import expit, log_softmax, softmax
from scipy.stats import bernoulli
from sklearn.metrics import precision_score, recall_score, roc_auc_score

from tests.questions.claims import how_often

JUDGEMENT = {"when_to_stop"}


def log_of_product():
    return f"{np.log(np.exp(3) * np.exp(2)):.0f}"


def carry_back():
    A = np.array([[1, 2], [0, 1]])
    return "({:.0f}, {:.0f})".format(*approx_fprime([0.3, -0.5], lambda w: sum(A @ w)))


def two_tosses():
    return f"{bernoulli.pmf([1, 0], 0.2).prod():.2f}"


def double_weights():
    def crossing_and_slope(b, beta):
        x = brentq(lambda x: expit(b + beta * x) - 0.5, -9, 9)
        return x, approx_fprime([x], lambda x: expit(b + beta * x[0]))[0]

    (was, gentle), (now, steep) = crossing_and_slope(-4, 1), crossing_and_slope(-4, 2)
    shape = "is steeper" if steep > gentle + 1e-3 else "keeps its shape"
    place = "further to the left" if now < was - 1e-3 else "at the same place"
    return rf"{shape}, and crosses $\tfrac12$ {place}"


def accuracy_and_loss():
    rash, good, poor = np.array([[0.6, 0.6, 0.001], [0.9] * 3, [0.4] * 3])
    assert [round(-np.log(q).sum(), 1) for q in (rash, poor)] == [7.9, 2.7]
    assert all(np.sum(q > 0.5) > np.sum(poor > 0.5) for q in (rash, good))
    return how_often(-np.log(q).sum() < -np.log(poor).sum() for q in (rash, good))


def hardest_push():
    def slope(row):
        label, q = row
        z = [np.log(q / (1 - q))]
        return -approx_fprime(z, lambda z: bernoulli.logpmf(label, expit(z[0])))[0]

    rows = [(1, 0.3), (1, 0.6), (0, 0.6), (0, 0.3)]
    assert np.allclose([slope(r) for r in rows], [-0.7, -0.4, 0.6, 0.3], atol=1e-4)
    return "Label {}, with $q = {}$".format(*min(rows, key=slope))


def subtract_largest():
    Z = np.array([[1000.0, 990], [2, 1]])
    shifted = Z - Z.max()
    return {
        "too small": np.any(np.exp(shifted).sum(axis=1) == 0),
        "too large": np.isinf(np.exp(shifted)).any(),
        "gaps": not np.allclose(np.diff(shifted), np.diff(Z)),
        "ratios": not np.allclose(softmax(shifted, axis=1), softmax(Z, axis=1)),
    }


def sum_of_slopes():
    def gradient(z):
        return approx_fprime(z, lambda z: -log_softmax(z)[0])

    assert np.allclose(gradient(np.log([0.1, 0.9])), [-0.9, 0.9])
    scores = 3 * np.random.default_rng(0).normal(size=(20, 4))
    return how_often(abs(gradient(z).sum()) < 1e-5 for z in scores)


def rare_fraud():
    fraud, flagged = np.arange(10_000) < [[100], [200]]
    figures = {
        "accuracy": np.mean(fraud == flagged),
        "precision": precision_score(fraud, flagged),
        "recall": recall_score(fraud, flagged),
    }
    assert figures["precision"] == 0.5
    (measured,) = (name for name in figures if figures[name] == 0.99)
    (claimed,) = (name for name in figures if figures[name] == fraud[flagged].mean())
    return f"the {measured} for the {claimed}"


def raise_threshold():
    rng = np.random.default_rng(0)
    q, positive = rng.random(200), rng.random(200) < 0.3
    flagged = q >= np.sort(q)[:, None]
    caught = np.sum(flagged & positive, axis=1)
    assert how_often(np.diff(caught / flagged.sum(axis=1)) > 0) == "Sometimes"
    return how_often(np.diff(caught / positive.sum()) > 0)


def spam_threshold():
    q = np.linspace(0, 1, 1001)

    def cost(fraction):
        return np.where(q > fraction[0] / fraction[1], 3 * (1 - q), q).mean()

    return r"\tfrac{}{}".format(*min([(3, 4), (1, 3), (1, 4), (2, 3)], key=cost))


def more_negatives():
    def figures(copies):
        positives = [0.9] * 8 + [0.4] * 2
        negatives = ([0.6] * 2 + [0.45] * 3 + [0.1] * 5) * copies
        q = np.array(positives + negatives)
        y = np.arange(len(q)) < 10
        return {
            "precision": precision_score(y, q > 0.5),
            "recall": recall_score(y, q > 0.5),
            "AUC": roc_auc_score(y, q),
            "false positive rate": np.mean(q[~y] > 0.5),
        }

    before, after = figures(1), figures(10)
    assert np.allclose([before["precision"], after["precision"]], [8 / 10, 8 / 28])
    return {name: not np.isclose(before[name], after[name]) for name in before}
