"""Each drill on PCA, solved again by NumPy or scikit-learn."""

import numpy as np
import scipy.linalg
from sklearn.decomposition import PCA

from tests.drills.harness import Wrong, is_eigenvector, near, oracle, referee


def floats(matrix):
    return np.array(matrix, dtype=float)


def table_with_covariance(S):
    R = np.linalg.cholesky(floats(S)).T
    return np.vstack([R, -R]) * np.sqrt(3 / 2)


@oracle("pca.covariance_matrix")
def test_covariance_matrix(X):
    return np.cov(floats(X), rowvar=False)


@oracle("pca.variance_along")
def test_variance_along(S, d):
    scores = table_with_covariance(S) @ floats(d.normalized())
    return scores.var(ddof=1)


@oracle("pca.first_component")
def test_first_component(S):
    model = PCA().fit(table_with_covariance(S))
    variance, ratio = model.explained_variance_[0], model.explained_variance_ratio_[0]
    yield variance, model.components_[0], ratio
    yield variance, -model.components_[0], ratio
    yield Wrong((variance, model.components_[1], ratio))


@referee("pca.first_component")
def right_first_component(variance, v, ratio, *, S):
    top = np.linalg.eigvalsh(S)[-1]
    sizes = near(np.array([variance, v @ v, ratio]), [top, 1, top / np.trace(S)])
    return sizes and is_eigenvector(v, S, top)


@oracle("pca.ratios")
def test_ratios(n, s):
    # The rows of a Helmert matrix are orthonormal, and each adds up to zero.
    model = PCA().fit(scipy.linalg.helmert(int(n))[:3].T * floats(s))
    return model.explained_variance_[0], model.explained_variance_ratio_[0]


@oracle("pca.reconstruction")
def test_reconstruction(mean, v, x):
    (t,) = v.solve_least_squares(x - mean)
    return t, mean + t * v
