"""Harrell's bootstrap: how much better a model does on its own resample than on the sample."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from rocwise.stats.auc import delong
from rocwise.stats.logistic.model import Observations, Regression, log_odds
from rocwise.stats.logistic.newton import CACHED, expit, fit
from rocwise.stats.logistic.validation import tally_of
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.resampling import PatientDraws, Plan


class Performance(NamedTuple):
    """How well some log odds fit some rows."""

    auc: float
    slope: float
    brier: float


def performance(rows: Observations, scores: Floats, weights: Ints, slope: float) -> Performance:
    """Measure log odds against the outcomes of the weighted rows."""
    brier = weights @ np.square(rows.is_case - expit(scores)) / weights.sum()
    return Performance(delong(tally_of(scores, rows.is_case, weights))[0], slope, float(brier))


def optimism(model: Regression, plan: Plan) -> Performance:
    """Average each measure's fall from a resample, where the model is refitted, to the sample.

    Parameters
    ----------
    model : Regression
        The model and its rows. Clustered rows are resampled by patient.
    plan : Plan
        The number of resamples and their seed.

    Returns
    -------
    Performance
        What to take off each apparent measure. The apparent slope is 1.

    References
    ----------
    Harrell, Lee and Mark (1996), Statistics in Medicine 15, 361.

    Examples
    --------
    >>> noise = np.random.default_rng(0).normal(size=(60, 3))
    >>> model = Regression.of(Observations.of(noise, np.arange(60) < 30))
    >>> optimism(model, Plan(50)).auc > 0.04
    True
    """
    rows = model.rows
    if rows.patient is None:
        cases = rows.is_case.astype(float)
        draws = PatientDraws(cases, 1 - cases, rows.count, stratified=True)
    else:
        cases, controls = rows.by_patient
        draws = PatientDraws(cases, controls, np.ones(len(cases), np.int64), stratified=True)

    def falls(rng: Generator, size: int) -> Floats:
        weights = draws.weights(rng, size)
        if rows.patient is not None:
            weights = weights[:, rows.patient] * rows.count
        refitted = zip(log_odds(rows.design, model.refit(weights)), weights, strict=True)
        return np.array([_fall(rows, scores, drawn) for scores, drawn in refitted]).T

    return Performance(*plan.run(falls, CACHED // len(rows.count)).mean(axis=1).tolist())


def _fall(rows: Observations, scores: Floats, drawn: Ints) -> Floats:
    design = np.column_stack([np.ones(len(scores)), scores])
    slope = fit(design, rows.is_case, rows.count)
    if not slope.converged:
        slope = fit(design, rows.is_case, rows.count, firth=True)
    seen = performance(rows, scores, drawn, 1.0)
    return np.subtract(seen, performance(rows, scores, rows.count, slope.coefficients[1]))
