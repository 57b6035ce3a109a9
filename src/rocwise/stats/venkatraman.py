"""Permutation tests that two curves are the same, which also tell apart curves that cross.

Both measure the distance between two curves as the difference in their errors, summed over every
number of subjects that could be called positive. Tied scores count as the straight line that the
curve draws through them, so the order of the rows does not matter.
"""

import numpy as np
from numpy.random import Generator

from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.stats.resampling import CACHED_ROWS, Plan
from rocwise.stats.tally import Tally

MOST_RANKED = 5000  # subjects, past which ranks are rounded to `N_LEVELS`
N_LEVELS = 50
MOST_SUBJECTS = 10**9 - 1  # NumPy draws from no larger urn
_SHARES = (np.arange(400) + 0.5) / 400  # of the subjects, at which an integral is sampled


def paired(
    keys: tuple[Floats, Floats], is_case: Bools, counts: Ints, patient: Ints | None, plan: Plan
) -> tuple[float, float]:
    """Give Venkatraman and Begg's (1996) statistic and p-value for two markers' `keys`.

    Each subject's two ranks are swapped at random; a `patient` has all rows swapped or none.
    """
    n = int(counts.sum())
    ranks = _rounded(_common_ranks(keys, counts) / n, n)
    levels, codes = np.unique(ranks, return_inverse=True)
    first, second = codes.reshape(2, -1) + len(levels) * is_case
    # Identical rows are merged and sorted, so that neither row order nor counting matters.
    shape = (2 * len(levels), 2 * len(levels), 1 if patient is None else int(patient.max()) + 1)
    flat = np.ravel_multi_index((first, second, 0 if patient is None else patient), shape)
    kinds, places = np.unique(flat, return_inverse=True)
    first, second, owner = np.unravel_index(kinds, shape)
    sizes = np.bincount(places, counts).astype(np.int64)
    as_first, as_second = (np.bincount(each, sizes, shape[0]) for each in (first, second))
    called: Floats = np.arange(1, n + 1, dtype=np.float64) if n <= MOST_RANKED else n * _SHARES

    def distance(moved: Floats) -> Floats:
        swapped = as_first + moved, as_second - moved
        found = [_found(each[:, : len(levels)], each[:, len(levels) :], called) for each in swapped]
        gaps: Floats = 2 * n * abs(found[0] - found[1]).mean(axis=1)
        return gaps

    def draw(rng: Generator, size: int) -> Floats:
        if patient is None:
            swapped = rng.binomial(sizes, 0.5, (size, len(sizes)))
        else:
            swapped = sizes * rng.integers(2, size=(size, shape[2])).take(owner, axis=1)
        return distance(_by_level(second, swapped, shape[0]) - _by_level(first, swapped, shape[0]))

    observed = float(distance(np.zeros((1, shape[0])))[0])
    return observed, _p_value(observed, plan.run(draw, CACHED_ROWS // max(len(sizes), len(called))))


def unpaired(first: Tally, second: Tally, plan: Plan) -> tuple[float, float]:
    """Give Venkatraman's (2000) statistic and p-value for two separate samples.

    Each sample is ranked as if it had the prevalence of both together. Cases are then dealt out
    again between the samples at random, and so are controls.
    """
    both = first, second
    n_cases, n_controls = first.n_cases + second.n_cases, first.n_controls + second.n_controls
    prevalence = n_cases / (n_cases + n_controls)
    called = [prevalence * t.tp / t.n_cases + (1 - prevalence) * t.fp / t.n_controls for t in both]
    ranks = np.concatenate([(each[1:] + each[:-1]) / 2 for each in called])
    levels, codes = np.unique(_rounded(ranks, n_cases + n_controls), return_inverse=True)
    (cases_a, controls_a), (cases_b, controls_b) = (
        [np.bincount(at, np.diff(each), len(levels)).astype(np.int64) for each in (t.tp, t.fp)]
        for t, at in zip(both, np.split(codes, [len(first.scores)]), strict=True)
    )
    all_cases, all_controls = cases_a + cases_b, controls_a + controls_b

    def found(cases: Ints, controls: Ints, sample: Tally) -> Floats:
        of_controls: Floats = controls.astype(float) * ((1 - prevalence) / sample.n_controls)
        return _found(of_controls, cases.astype(float) * (prevalence / sample.n_cases), _SHARES)

    def distance(cases: Ints, controls: Ints) -> Floats:
        rest = all_cases - cases, all_controls - controls
        gaps: Floats = 2 * abs(found(cases, controls, first) - found(*rest, second)).mean(axis=1)
        return gaps

    def draw(rng: Generator, size: int) -> Floats:
        return distance(
            rng.multivariate_hypergeometric(all_cases, first.n_cases, size),
            rng.multivariate_hypergeometric(all_controls, first.n_controls, size),
        )

    observed = float(distance(cases_a[None], controls_a[None])[0])
    return observed, _p_value(observed, plan.run(draw, CACHED_ROWS // (len(levels) + len(_SHARES))))


def _common_ranks(keys: tuple[Floats, Floats], counts: Ints) -> Floats:
    """Give two markers' midranks, on a scale where they can be swapped.

    A swap must not make ties, which would bring the curves closer, so the second marker's ranks
    are moved by a quarter. Nor may it split a grade that both markers share, so two blocks of ties
    that hold each other's middle get one rank.
    """
    (a, a_sizes, a_places), (b, b_sizes, b_places) = (_blocks(each, counts) for each in keys)
    beside = (a + a_sizes / 2).searchsorted(b)
    shared = abs(a[beside] - b) < np.minimum(a_sizes[beside], b_sizes) / 2 - 0.5
    return np.array([a[a_places], np.where(shared, a[beside], b + 0.25)[b_places]])


def _blocks(keys: Floats, counts: Ints) -> tuple[Floats, Floats, Ints]:
    """Give the midrank and the size of each block of tied scores, and each row's block."""
    _, places = np.unique(keys, return_inverse=True)
    sizes = np.bincount(places, counts).astype(float)
    return sizes.cumsum() - sizes / 2, sizes, places


def _rounded(shares: Floats, n_subjects: int) -> Floats:
    return shares.round(12) if n_subjects <= MOST_RANKED else np.floor(shares * N_LEVELS)


def _by_level(levels: Ints, counts: Ints, n_levels: int) -> Floats:
    """Add up each row of `counts` by level."""
    places = levels + n_levels * np.arange(len(counts))[:, None]
    sums = np.bincount(places.ravel(), counts.ravel(), n_levels * len(counts))
    return sums.reshape(-1, n_levels).astype(float, copy=False)


def _found(controls: Floats, cases: Floats, called: Floats) -> Floats:
    """Count the cases among the `called` most suspicious subjects, for each row of counts."""
    # The rows are laid end to end, so that one interpolation serves them all.
    everyone, found = (np.r_[0, each.cumsum()] for each in (controls + cases, cases))
    starts = slice(0, -1, cases.shape[1])
    reached: Floats = np.interp(everyone[starts, None] + called, everyone, found)
    reached -= found[starts, None]
    return reached


def _p_value(observed: float, permuted: Floats) -> float:
    as_far = np.count_nonzero(permuted >= observed * (1 - 1e-9) - 1e-12)
    return float((as_far + 1) / (len(permuted) + 1))
