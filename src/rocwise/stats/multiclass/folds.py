"""The mean AUCs of several classes in each fold of a cross-validation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocwise.stats.multiclass.means import equal_size
from rocwise.stats.multiclass.pairs import of_probabilities
from rocwise.stats.multiclass.subjects import Subjects
from rocwise.stats.numerics import Floats, Ints


class FoldMean(NamedTuple):
    """One kind of mean AUC."""

    aucs: Floats  # in each fold that has two classes
    sizes: tuple[float, float]  # of two equal groups whose AUC would be as precise


def fold_means(folds: Sequence[tuple[Ints, Floats]], independent: Floats) -> list[FoldMean]:
    """Give the macro, weighted and pairwise means, from each fold's classes and scores.

    Where a fold lacks a class, the class's AUCs there are taken to be their means in the other
    folds, so that a rare class counts as much as any. `independent` counts each class's subjects.
    """
    n = len(independent)
    areas, pairs, sizes = [], [], []
    for classes, scores in folds:
        present, renumbered = np.unique(classes, return_inverse=True)
        if len(present) < 2:
            continue
        order = renumbered.argsort()
        subjects = Subjects(renumbered[order], np.ones(len(order)), None)
        found = of_probabilities(subjects, scores[np.ix_(present, order)])
        own, table = np.full(n, np.nan), np.full((n, n), np.nan)
        own[present] = found.means.values
        table[np.ix_(present, present)] = found.pairs.aucs
        areas.append(own)
        pairs.append(table[np.triu_indices(n, 1)])
        sizes.append(np.bincount(classes, minlength=n))
    shares = independent / independent.sum()
    weighted = np.average(np.nan_to_num(areas), axis=1, weights=sizes)
    return [
        FoldMean(_filled(np.array(areas)).mean(axis=1), _sizes(1 / n + shares, independent)),
        FoldMean(weighted, _sizes(2 * shares, independent)),
        FoldMean(_filled(np.array(pairs)).mean(axis=1), _sizes(np.full(n, 2 / n), independent)),
    ]


def _filled(aucs: Floats) -> Floats:
    """Fill each column's gaps with its mean. A pair that no fold holds is left out."""
    aucs = aucs[:, ~np.isnan(aucs).all(axis=0)]
    return np.where(np.isnan(aucs), np.nanmean(aucs, axis=0), aucs)


def _sizes(weights: Floats, independent: Floats) -> tuple[float, float]:
    size = equal_size(weights, independent)
    return size, size
