"""Deal subjects, or whole patients, into folds that share out the cases and the controls."""

import math

import numpy as np
from numpy.random import Generator

from rocwise.stats.logistic.model import Observations, Regression
from rocwise.stats.numerics import Ints

MOST_FOLDS = MOST_REPEATS = 10
ENOUGH_HELD_OUT = 5000  # subjects, over all repeats: more would hardly change a result


def deal(model: Regression, rng: Generator) -> tuple[int, Ints]:
    """Return the number of folds, and how many of each row every fold of every repeat holds."""
    rows = model.rows
    n_folds = min(MOST_FOLDS, *rows.independent_sizes)
    n_repeats = min(MOST_REPEATS, math.ceil(ENOUGH_HELD_OUT / sum(rows.independent_sizes)))
    if rows.patient is None:
        repeats = [_deal_subjects(model, n_folds, rng) for _ in range(n_repeats)]
    else:
        n_folds = min(n_folds, len(rows.by_patient[0]) // 2)  # an AUC compares two patients
        repeats = [_deal_patients(rows, n_folds, rng) for _ in range(n_repeats)]
    return n_folds, np.concatenate(repeats)


def _deal_subjects(model: Regression, n_folds: int, rng: Generator) -> Ints:
    """Deal in order of fitted risk, which does not depend on the markers' order or units."""
    rows = model.rows
    held_out, dealt = np.zeros((n_folds, len(rows.count)), np.int64), 0
    order = model.log_odds.argsort(kind="stable")
    for members in (order[rows.is_case[order]], order[~rows.is_case[order]]):
        left, total = rows.count[members], int(rows.count[members].sum())
        for fold in range(n_folds):
            size = total // n_folds + ((fold - dealt) % n_folds < total % n_folds)
            held_out[fold, members] = drawn = rng.multivariate_hypergeometric(left, size)
            left = left - drawn
        dealt += total
    return held_out


def _deal_patients(rows: Observations, n_folds: int, rng: Generator) -> Ints:
    """Deal those with cases only, then those with both, then those with controls only."""
    cases, controls = rows.by_patient
    order = np.lexsort([rng.permutation(len(cases)), np.sign(controls) - np.sign(cases)])
    fold = order.argsort() % n_folds
    held_out: Ints = rows.count * (fold[rows.patient] == np.arange(n_folds)[:, None])
    return held_out
