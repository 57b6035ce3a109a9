"""The estimators under censoring, against their definitions written out pair by pair."""

import numpy as np
import pytest

from rocwise.stats.auc import delong
from rocwise.stats.survival import auc, concordance
from rocwise.stats.survival.auc import auc_at, ranks
from rocwise.stats.survival.concordance import harrell, uno
from rocwise.stats.survival.cutoffs import WeightedCurve
from rocwise.stats.survival.follow_up import CENSORED, COMPETING, EVENT, FollowUp
from rocwise.stats.tally import tally

TIME = 5


def study(seed, n=30):
    """Times, outcomes and scores are all heavily tied."""
    rng = np.random.default_rng(seed)
    return rng.integers(1, 9, n) * 1.0, rng.integers(0, 3, n), rng.integers(0, 7, n) * 1.0


def by_pairs(kind, time, outcome, score, count):
    def uncensored(steps):
        chance = 1.0
        for step in steps:
            lost = count[(time == step) & (outcome == CENSORED)].sum()
            chance *= 1 - lost / (lost + count[time > step].sum())
        return chance

    steps = np.unique(time)
    own = np.array([1 / uncensored(steps[steps < each]) for each in time])
    cases = (outcome == EVENT) & (time <= TIME)
    later = (time > time[:, None]) | ((time == time[:, None]) & (outcome != EVENT))
    gone = (outcome == COMPETING) & ~later
    if kind == "auc":
        controls = np.where(
            time > TIME, 1 / uncensored(steps[steps <= TIME]), own * (outcome == COMPETING)
        )
        weights = np.outer(cases * own, controls)
    elif kind == "uno":
        weights = (cases * own)[:, None] * (later * own[:, None] + gone * own)
    else:
        weights = (outcome == EVENT)[:, None] * (later | gone)
    weights = weights * np.outer(count, count)
    return np.average((np.sign(score[:, None] - score) + 1) / 2, weights=weights)


def estimated(kind, follow_up, score):
    rank = ranks(-score)
    if kind == "auc":
        return auc_at(follow_up, follow_up.horizon(TIME), rank)
    return uno(follow_up, rank, TIME) if kind == "uno" else harrell(follow_up, rank)


@pytest.mark.parametrize("kind", ["auc", "uno", "harrell"])
@pytest.mark.parametrize("seed", range(3))
def test_each_influence_is_the_derivative_of_the_definition(kind, seed, monkeypatch):
    for module in (auc, concordance):
        monkeypatch.setattr(module, "small_sample_factor", lambda *_: 1.0)
    time, outcome, score = study(seed)
    count = np.random.default_rng(seed).integers(1, 4, len(time))
    found = estimated(kind, FollowUp.of(time, outcome, count), score)
    value = by_pairs(kind, time, outcome, score, count)
    nudged = [by_pairs(kind, time, outcome, score, count + 1e-6 * row) for row in np.eye(len(time))]
    assert found.value == pytest.approx(value)
    assert found.influence == pytest.approx((np.array(nudged) - value) / 1e-6, abs=1e-7)


@pytest.mark.parametrize("kind", ["auc", "uno", "harrell"])
def test_counts_and_clusters_of_one_are_the_same_as_rows(kind):
    time, outcome, score = study(4)
    count = np.arange(len(time)) % 3 + 1
    counted = estimated(kind, FollowUp.of(time, outcome, count), score)
    time, outcome, score = (np.repeat(each, count) for each in (time, outcome, score))
    for patients in (None, np.arange(len(time))):
        listed = estimated(kind, FollowUp.of(time, outcome, None, patients), score)
        assert listed.pivot().limits(0.95)[:2] == pytest.approx(counted.pivot().limits(0.95)[:2])


@pytest.mark.parametrize("kind", ["auc", "uno", "harrell"])
def test_copies_within_a_patient_add_almost_nothing(kind):
    time, outcome, score = study(5, n=120)
    once = estimated(kind, FollowUp.of(time, outcome), score)
    copied = FollowUp.of(time, outcome, np.full(len(time), 5), np.arange(len(time)))
    assert estimated(kind, copied, score).variance == pytest.approx(once.variance, rel=0.05)


def test_without_censoring_it_is_delongs_auc():
    time, _, score = study(6)
    found = estimated("auc", FollowUp.of(time, np.full(len(time), EVENT)), score)
    expected = delong(tally(score, time <= TIME, time > TIME, 1, None))
    assert (found.value, found.variance) == pytest.approx(expected)


def test_the_weighted_curve_has_the_same_area_and_the_kaplan_meier_incidence():
    time, outcome, score = study(7)
    outcome = np.minimum(outcome, EVENT)
    follow_up = FollowUp.of(time, outcome)
    counted = WeightedCurve.of(follow_up, TIME, score, 1).tally
    area = np.trapezoid(counted.tp / counted.n_cases, counted.fp / counted.n_controls)
    assert area == pytest.approx(estimated("auc", follow_up, score).value)
    hazards = [outcome[time == step].sum() / (time >= step).sum() for step in range(1, TIME + 1)]
    surviving = counted.n_controls / (counted.n_cases + counted.n_controls)
    assert surviving == pytest.approx(np.prod(1 - np.array(hazards)))
