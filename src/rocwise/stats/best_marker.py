"""Choose the best of many markers, and its direction, again without each fold of the subjects."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rocwise.stats.folds import mean_auc_limits
from rocwise.stats.numerics import Bools, Floats, Ints, Limits
from rocwise.stats.screening import Ranked, ranked

N_FOLDS = 5
MOST_REPEATS = 10
TESTED_IN_ALL = 20_000  # a large study needs fewer repeats
MOST_DEALT = 10**9  # NumPy's limit for draws without replacement


class Choice(NamedTuple):
    """The marker that won without a fold, and its AUC in that fold, in the direction chosen."""

    marker: int
    held_out_auc: float


def subject_folds(
    values: Floats, is_case: Bools, counts: Floats, rng: np.random.Generator
) -> Floats:
    """Make repeated stratified folds. Each row of the result counts one fold's subjects.

    The subjects are dealt in the order of a hash of their values, and identical ones together,
    so neither the order of the rows nor their being given as counts changes anything.
    """
    keys = _hashes(values) << 1 | is_case
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    taken = _stratified(np.bincount(group, counts).astype(np.int64), is_case[first], rng)
    folds = np.zeros((len(taken), len(is_case)))
    folds[:, first] = taken
    return folds


def _hashes(values: Floats) -> NDArray[np.uint64]:
    bits = values.view(np.uint64)
    odd = np.random.default_rng(0).integers(2**64, size=len(bits), dtype=np.uint64) | 1
    # Round numbers differ only in their high bits, which a product would push out.
    hashes: NDArray[np.uint64] = np.einsum("i,ij", odd, bits ^ bits >> 32)
    return hashes


def patient_folds(
    patients: Ints, is_case: Bools, counts: Floats, rng: np.random.Generator
) -> Floats:
    """Make the same of whole patients, stratified by whether they have any case."""
    codes = np.unique(patients, return_inverse=True)[1]
    has_case = np.bincount(codes, is_case) > 0
    return _stratified(np.ones(len(has_case), np.int64), has_case, rng)[:, codes] * counts


def _stratified(sizes: Ints, strata: Bools, rng: np.random.Generator) -> Ints:
    n_repeats = int(np.clip(TESTED_IN_ALL // sizes.sum(), 1, MOST_REPEATS))
    folds = np.zeros((n_repeats, N_FOLDS, len(sizes)), np.int64)
    for repeat in folds:
        for stratum in (strata, ~strata):
            if stratum.any():
                repeat[:, stratum] = _dealt(sizes[stratum], rng)
    return folds.reshape(-1, len(sizes))


def _dealt(sizes: Ints, rng: np.random.Generator) -> Ints:
    """Deal groups of identical subjects at random into equal folds, which are the result's rows."""
    if sizes.sum() >= MOST_DEALT:
        return rng.multinomial(sizes, [1 / N_FOLDS] * N_FOLDS).T
    folds, left = [], sizes.copy()
    for folds_left in range(N_FOLDS, 0, -1):
        folds.append(rng.multivariate_hypergeometric(left, left.sum() // folds_left))
        left -= folds[-1]
    return np.array(folds)


def choices(
    values: Floats, is_case: Bools, whole: Ranked, eligible: Bools, folds: Floats
) -> list[Choice]:
    """Choose without each fold. A row of `folds` counts the subjects that it takes from each row.

    Taking a fold's wins from the total takes the pairs within the fold twice. They are so few
    that only a handful of markers could still be the best, and only those are ranked again.
    """
    present = ~np.isnan(values.T)
    held_cases, held_controls = np.split(np.r_[folds * is_case, folds * ~is_case] @ present, 2)
    least_wins = whole.total_wins - folds @ whole.wins.T
    found = []
    for fold, wins, n1, n0 in zip(folds, least_wins, held_cases, held_controls, strict=True):
        pairs = (whole.n_cases - n1) * (whole.n_controls - n0)
        usable = np.flatnonzero(eligible & (pairs > 0))
        if not len(usable) or not fold.any():
            continue
        doubt = (n1 * n0)[usable] / (2 * pairs[usable])
        strength = np.abs(wins[usable] / pairs[usable] + doubt - 0.5)
        rivals = usable[strength + doubt >= (strength - doubt).max() - 1e-12]
        rows = np.flatnonzero(fold)
        within = ranked(values[np.ix_(rivals, rows)], is_case[rows], fold[rows])
        lead = (wins[rivals] + within.total_wins - pairs[rivals] / 2) / pairs[rivals]
        best = np.abs(lead).argmax()
        if not np.isnan(auc := float(within.auc[best])):
            found.append(Choice(int(rivals[best]), auc if lead[best] >= 0 else 1 - auc))
    return found


def expected_limits(
    aucs: Floats, own_high: float, sizes: tuple[float, float], level: float
) -> tuple[Limits, float]:
    """Give limits for the chosen marker's AUC on new subjects, and a standard error.

    A real marker that wins narrowly loses to noise in some folds, which then understate it. So
    the upper limit reaches at least `own_high`, that of its apparent AUC.
    """
    limits, se = mean_auc_limits(aucs, 1 / (N_FOLDS - 1), sizes, level)
    return limits.containing(own_high), se
