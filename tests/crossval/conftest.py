import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold


@pytest.fixture
def data():
    return make_classification(90, 8, flip_y=0.25, weights=[0.6], random_state=9)


@pytest.fixture
def new(data):
    """A test set: the same subjects, measured again."""
    return data[0] + np.random.default_rng(0).normal(0, 0.3, data[0].shape), data[1]


@pytest.fixture
def cv():
    return StratifiedKFold(3, shuffle=True, random_state=1)


@pytest.fixture
def search(cv):
    return GridSearchCV(LogisticRegression(), {"C": [0.001, 0.1, 100]}, scoring="roc_auc", cv=cv)


@pytest.fixture
def fits(monkeypatch):
    """The C, rows and fit parameters of every logistic regression fitted in this process."""
    seen, fit = [], LogisticRegression.fit

    def recorded(self, X, y, sample_weight=None):
        seen.append((self.C, X, sample_weight))
        return fit(self, X, y, sample_weight)

    monkeypatch.setattr(LogisticRegression, "fit", recorded)
    return seen
