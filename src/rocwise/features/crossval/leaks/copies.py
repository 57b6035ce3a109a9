"""Refuse rows that are copies of others, and let through rows that are equal by chance."""

from typing import Any

import numpy as np

from rocwise.features.crossval.leaks.fingerprints import FEW_KINDS, Fingerprints, as_matrix
from rocwise.features.crossval.leaks.interpolation import is_interpolated
from rocwise.stats.numerics import Bools, Ints
from rocwise.stats.proportions import wilson
from rocwise.text import InputError

HARMLESS_SHARE = 0.01  # of a class: copies of so few cannot move an AUC by more than this
FEWEST_IN_ORDER = 20  # fewer coarse rows could match their places by luck
CERTAIN = 0.9999


def refuse_copies(X: Any, classes: Ints, groups: Ints | None) -> None:
    """Refuse training rows that were multiplied before the split. A group may repeat itself."""
    matrix = as_matrix(X)
    prints = Fingerprints.of(matrix)
    kinds = prints.kinds()
    telling = prints.telling(kinds)
    rows: Any = slice(None)
    if groups is not None:
        rows = np.unique(groups * len(telling) + kinds, return_index=True)[1]
    counts = _counts(kinds[rows], classes[rows], len(telling))
    repeated, mixed = counts.sum(axis=1) > 1, np.count_nonzero(counts, axis=1) > 1
    # A copy keeps its label. Where equal rows often disagree, they are different subjects.
    if np.sum(telling & mixed) > HARMLESS_SHARE * np.sum(telling & repeated):
        telling[:] = False
    for own in counts.T:
        copies = np.maximum(own - 1, 0)
        certain = copies[telling].sum() > max(2, HARMLESS_SHARE * own.sum())
        if certain or _is_multiplied(own) or _repeats_alone(own, counts.sum(axis=1) - own):
            raise InputError("crossval.copied_rows", n=int(copies.sum()), total=int(own.sum()))
    if groups is None and is_interpolated(matrix, classes):
        raise InputError("crossval.interpolated_rows")


def _counts(kinds: Ints, classes: Ints, n_kinds: int) -> Ints:
    """Count the rows of each kind in each class."""
    n_classes = int(classes.max()) + 1
    return np.bincount(kinds * n_classes + classes, minlength=n_kinds * n_classes).reshape(
        n_kinds, n_classes
    )


def _is_multiplied(own: Ints) -> bool:
    """Tell whether many kinds of row all occur a multiple of the same number of times."""
    return bool(np.count_nonzero(own) > FEW_KINDS and np.gcd.reduce(own) > 1)


def _repeats_alone(own: Ints, others: Ints) -> bool:
    """Tell whether a rarer class's rows repeat, where the others' neither repeat nor match them."""
    repeats = own[own > 0] > 1
    if len(repeats) > np.count_nonzero(others) or repeats.mean() < 1 / 3:
        return False
    if own.max() > 8 * np.median(own[own > 1]):  # as when most controls have no symptom at all
        return False
    by_chance = others[others > 0] > 1, others[own > 0] > 0
    return all(_far_more_often(repeats, each) for each in by_chance)


def refuse_overlap(X: Any, classes: Ints, X_test: Any, test_classes: Ints) -> None:
    """Refuse a test set that holds training rows. A missing test label is -1."""
    train, test = as_matrix(X), as_matrix(X_test)
    if train.shape[1] != test.shape[1]:  # the model will say so
        return
    if hasattr(train, "indptr") != hasattr(test, "indptr"):
        from scipy.sparse import csr_array

        train, test = csr_array(train), csr_array(test)
    prints, n = Fingerprints.of(train, test), len(classes)
    kinds = prints.kinds()
    telling = prints.telling(kinds)
    # Rows match when their labels do too.
    keys = kinds * (classes.max() + 2) + np.r_[classes, test_classes] + 1
    in_training = np.bincount(keys[:n], minlength=keys.max() + 1)
    seen = in_training[keys[n:]] > 0
    # Where training rows have no twins among themselves, a twin in the test set is a copy.
    twins = np.bincount(kinds[:n], minlength=len(telling))[telling] > 1
    certain = seen & telling[kinds[n:]] & (twins.sum() <= HARMLESS_SHARE * len(twins))
    for label in np.unique(classes):
        own = test_classes == label
        by_chance = in_training[keys[:n][classes == label]] > 1
        copied = certain[own].sum() > HARMLESS_SHARE * own.sum()
        if (
            copied
            or _far_more_often(seen[own], by_chance)
            or _same_rows(X, X_test, keys[:n], keys[n:])
        ):
            raise InputError("crossval.test_in_training", n=int(seen.sum()), total=len(seen))


def _same_rows(X: Any, X_test: Any, train: Ints, test: Ints) -> bool:
    """Tell whether each test row equals the training row with its position, or pandas index."""
    places = np.arange(len(test))
    if hasattr(X, "iloc") and hasattr(X_test, "iloc") and X.index.is_unique:
        places = X.index.get_indexer(X_test.index)
    inside = len(test) >= FEWEST_IN_ORDER and places.min() >= 0 and places.max() < len(train)
    return inside and np.array_equal(train[places], test)


def _far_more_often(found: Bools, by_chance: Bools) -> bool:
    """Tell whether one share is over twice another, beyond any doubt from their sizes."""
    if not (len(found) and len(by_chance)):
        return False
    own, other = (wilson(each.sum(), len(each), CERTAIN) for each in (found, by_chance))
    return bool(own.low > other.high and (found.mean() > 2 * by_chance.mean() or found.all()))
