"""From a GridSearchCV to fold, mean and test ROC curves, a cutoff, and a report."""

from sklearn.datasets import make_classification
from sklearn.model_selection import GridSearchCV, RepeatedStratifiedKFold, train_test_split
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import rocwise as rw


def make_search():
    return GridSearchCV(
        Pipeline([("scaler", StandardScaler()), ("svc", SVC())]),
        {"svc__C": [0.1, 1, 10], "svc__kernel": ["linear", "rbf"]},
        scoring="roc_auc",
        cv=RepeatedStratifiedKFold(n_splits=5, n_repeats=3, random_state=42),
    )


def make_data():
    X, y = make_classification(n_samples=1000, random_state=42)
    return train_test_split(X, y, test_size=0.2, random_state=42)


if __name__ == "__main__":
    X_train, X_test, y_train, y_test = make_data()
    search = make_search().fit(X_train, y_train)

    # The search runs again inside each of its 15 folds, so the folds did not choose the parameters.
    folds = rw.cv_roc(search, X_train, y_train, test=(X_test, y_test), n_jobs=-1)
    point = folds.at(min_sensitivity=0.9)
    fixed = rw.cv_roc(search, X_train, y_train, tuning="fixed")

    print(rw.report(folds, point))
    print(f"\nNested {folds.auc:.6f}, fixed {fixed.auc:.6f}, test set {folds.test.auc:.6f}")
    folds.save("cross_validation.png")
    rw.report(folds, point).save("cross_validation.html")
