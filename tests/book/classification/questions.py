import numpy as np
from scipy.optimize import approx_fprime, brentq
from scipy.special import expit, log_softmax, softmax
from scipy.stats import bernoulli
from sklearn.metrics import precision_score, recall_score, roc_auc_score

from tests.questions.claims import how_often

JUDGEMENT = {"when_to_stop"}


def log_of_product():
    a, b, log = 3, 5, np.log
    forms = {
        r"$\log a + \log b$": log(a) + log(b),
        r"\cdot": log(a) * log(b),
        "(a + b)": log(a + b),
        r"$b \log a$": b * log(a),
    }
    return {form: np.isclose(value, log(a * b)) for form, value in forms.items()}


def carry_back():
    A, w = np.array([[1, 2], [0, 3]]), np.array([0.3, -0.5])
    g = np.cos(A @ w)
    found = approx_fprime(w, lambda w: np.sin(A @ w).sum())
    forms = {
        r"$A^\top g$": A.T @ g,
        "$Ag$": A @ g,
        "$A^{-1} g$": np.linalg.solve(A, g),
        r"$A^\top w$": A.T @ w,
    }
    return {form: np.allclose(value, found) for form, value in forms.items()}


def two_tosses():
    return f"{bernoulli.pmf([1, 0], 0.2).prod():.2f}"


def double_weights():
    def crossing_and_slope(b, beta):
        x = brentq(lambda x: expit(b + beta * x) - 0.5, -9, 9)
        return x, approx_fprime([x], lambda x: expit(b + beta * x[0]))[0]

    (was, gentle), (now, steep) = crossing_and_slope(-2, 1), crossing_and_slope(-4, 2)
    return {
        "same place": steep > gentle and np.isclose(now, was),
        r"steeper, and crosses $\tfrac12$ further": now > was + 1e-6,
        "keeps its shape": np.isclose(steep, gentle),
    }


def accuracy_and_loss():
    rash, good, poor = np.array([[0.6, 0.6, 0.001], [0.9] * 3, [0.4] * 3])
    assert [round(-np.log(q).sum(), 1) for q in (rash, poor)] == [7.9, 2.7]
    assert all(np.sum(q > 0.5) > np.sum(poor > 0.5) for q in (rash, good))
    return how_often(-np.log(q).sum() < -np.log(poor).sum() for q in (rash, good))


def hardest_push():
    def steepness(row):
        label, q = row
        z = [np.log(q / (1 - q))]
        return abs(approx_fprime(z, lambda z: bernoulli.logpmf(label, expit(z[0])))[0])

    rows = [(1, 0.1), (1, 0.5), (0, 0.7), (1, 0.99)]
    assert np.allclose([steepness(r) for r in rows], [0.9, 0.5, 0.7, 0.01], atol=1e-4)
    return "Label {}, with $q = {}$".format(*max(rows, key=steepness))


def divide_by_largest():
    z = np.array([1000.0, 990.0, 980.0])
    q = softmax(z / z.max())
    assert softmax(z)[0] > 0.9999
    return {
        "equally likely": np.ptp(q) < 0.01,
        "no longer add up": not np.isclose(q.sum(), 1),
        "overflow": np.isinf(np.exp(z / z.max())).any(),
        "all the probability": q[0] > 0.5,
    }


def slopes_cancel():
    def gradient(z):
        return approx_fprime(z, lambda z: -log_softmax(z)[0])

    assert np.allclose(gradient(np.log([0.1, 0.9])), [-0.9, 0.9])
    scores = 3 * np.random.default_rng(0).normal(size=(20, 4))
    return how_often(abs(gradient(z).sum()) < 1e-5 for z in scores)


def rare_fraud():
    fraud = np.arange(100) == 0
    one_alarm = np.arange(200) < 2, np.arange(200) == 0
    return {
        "Passing every": np.mean(fraud == np.zeros(100)) == 0.99,
        "Flagging every": np.mean(fraud == np.ones(100)) == 0.99,
        "It is the precision": precision_score(*one_alarm) == recall_score(*one_alarm),
    }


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

    return r"\tfrac{}{}".format(*min([(3, 4), (1, 2), (1, 4), (2, 3)], key=cost))


def more_negatives():
    def figures(copies):
        positives = [0.9] * 8 + [0.4] * 2
        negatives = ([0.6] * 2 + [0.45] * 3 + [0.1] * 5) * copies
        q = np.array(positives + negatives)
        y = np.arange(len(q)) < 10
        return (
            precision_score(y, q > 0.5),
            recall_score(y, q > 0.5),
            roc_auc_score(y, q),
        )

    before, after = figures(1), figures(10)
    assert np.allclose(before, [0.8, 0.8, 0.9]) and np.isclose(after[0], 8 / 28)
    precision, recall, auc = np.subtract(before, after) > 1e-9
    return {
        "The precision falls": precision and not recall and not auc,
        "The recall and": recall,
        "precision and the AUC": auc,
        "All three": not precision,
    }
