"""The logistic model against statsmodels, R's logistf, and its own definitions."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import brentq, linprog

from rocwise.stats.logistic import expit, fit
from rocwise.stats.logistic.inference import Inference
from rocwise.stats.logistic.model import Observations, Regression, collinear
from rocwise.stats.logistic.size import sizes_needed
from rocwise.stats.logistic.validation import Folds
from rocwise.stats.rules import Rule


def study(n=200, p=3, seed=0):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(n, p)) * np.logspace(-3, 3, p) + 5
    return values, rng.random(n) < expit(1000 * (values[:, 0] - 5))


def test_weights_and_offset_match_statsmodels():
    values, is_case = study()
    design, rng = sm.add_constant(values), np.random.default_rng(1)
    weights, offset = rng.integers(1, 5, (3, 200)), rng.normal(size=200)
    found = fit(design, is_case, weights, offset)
    for each, coefficients in zip(weights, found.coefficients, strict=True):
        peer = sm.GLM(is_case, design, sm.families.Binomial(), offset, freq_weights=each).fit()
        assert coefficients == pytest.approx(peer.params, rel=1e-5)


def test_wald_intervals_and_tests_match_statsmodels():
    values, is_case = study()
    peer = sm.Logit(is_case, sm.add_constant(values)).fit(disp=0)
    inference = Inference(Regression.of(Observations.of(values, is_case)))
    assert inference.errors == pytest.approx(peer.bse, rel=1e-6)
    limits = np.array([each[:2] for each in inference.limits(0.95)])
    assert limits == pytest.approx(peer.conf_int(), rel=1e-5)
    assert [inference.p_value([k]) for k in (1, 2, 3)] == pytest.approx(peer.pvalues[1:], rel=1e-5)
    assert inference.model.chi_square == pytest.approx(peer.llr)


def test_separation_is_found_exactly_when_linear_programming_finds_it():
    rng, separated = np.random.default_rng(0), []
    for _ in range(40):
        is_case = np.arange(30) % 2
        design = np.c_[np.ones(30), rng.normal(size=(30, 4)) + is_case[:, None], np.arange(30) < 3]
        signed = design * (2 * is_case - 1)[:, None]
        margin = -linprog(-signed.sum(axis=0), -signed, np.zeros(30), bounds=(-1, 1)).fun
        separated.append(margin > 1e-7)
        assert fit(design, is_case).converged != separated[-1]
    assert 5 < sum(separated) < 35


def test_firth_matches_logistf():
    values = np.c_[1:13, [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]].astype(float)
    model = Regression.of(Observations.of(values, np.arange(12) > 6))
    inference = Inference(model)
    assert model.firth
    assert model.coefficients == pytest.approx([-6.2606438521, 0.80370327819, 0.07186919497])
    limits = np.array([each[:2] for each in inference.limits(0.95)[1:]])
    assert limits.ravel() == pytest.approx([0.17046506, 3.70664725, -0.72823661, 1.06236784])
    assert [inference.p_value([k]) for k in (1, 2)] == pytest.approx([0.0055777048, 0.8349220541])


@pytest.mark.parametrize("firth", [False, True])
@pytest.mark.parametrize("patient", [None, np.arange(45) // 3])
def test_an_interval_reaches_zero_at_the_level_of_its_p_value(firth, patient):
    values, is_case = study(45)
    inference = Inference(
        Regression.of(Observations.of(values, is_case, None, patient), firth=firth)
    )
    for place in (1, 2, 3):
        low, high, _ = inference.limits(1 - inference.p_value([place]))[place]
        assert min(abs(low), abs(high)) < 1e-5 * (high - low)


def test_repeating_each_patients_row_adds_no_certainty():
    values, is_case = study()
    once = Inference(Regression.of(Observations.of(values, is_case)))
    rows = Observations.of(values, is_case, np.full(200, 4), np.arange(200))
    assert Inference(Regression.of(rows)).errors == pytest.approx(once.errors, rel=0.08)


def test_collinear_terms_are_named_and_others_are_not():
    values, is_case = study(p=4)
    assert collinear(Observations.of(values, is_case)) == []
    values[:, 3] = 2 * values[:, 1] - values[:, 2] + 7
    assert collinear(Observations.of(values, is_case)) == [1, 2, 3]


def test_folds_hold_every_subject_once_and_share_out_the_classes():
    values, is_case = study(57)
    rows = Observations.of(values, is_case, np.arange(57) % 4 + 1)
    folds = Folds.of(Regression.of(rows), 0)
    for repeat in np.split(folds.held_out, folds.n_repeats):
        assert (repeat.sum(axis=0) == rows.count).all()
        for members in (rows.is_case, ~rows.is_case):
            assert np.ptp(repeat[:, members].sum(axis=1)) <= 1


@pytest.mark.parametrize("patient", [None, np.arange(120) // 4])
def test_fold_aucs_and_optimism_match_brute_force(patient):
    values, is_case = study(120)
    rows = Observations.of(values, is_case, None, patient)
    folds = Folds.of(Regression.of(rows), 0)
    owner = np.arange(120) if patient is None else rows.patient
    aucs, found, missed = [], 0, 0
    for held in folds.held_out > 0:
        assert not set(owner[held]) & set(owner[~held])
        risks = expit(rows.design @ fit(rows.design[~held], rows.is_case[~held]).coefficients)
        cases, controls = held & rows.is_case, held & ~rows.is_case
        apart = owner[cases, None] != owner[controls]
        aucs.append((risks[cases, None] > risks[controls])[apart].mean())
        found += (risks[~held & rows.is_case] >= 0.4).sum() / 9
        missed += (risks[cases] >= 0.4).sum()
    assert folds.aucs == pytest.approx(aucs)
    expected = (found - missed) / folds.n_repeats / rows.sizes[0]
    assert folds.optimism(0.4)[0] == pytest.approx(expected)
    assert sum(folds.optimism(Rule("youden"))) > 0


def test_a_term_that_a_fold_never_saw_gets_no_weight_from_the_held_out_rows():
    values, is_case = study(60, 2)
    is_case[:2] = True, False
    rows = Observations.of(np.c_[values, np.arange(60) < 2], is_case)
    model, without = Regression.of(rows), (rows.values[:, 2] == 0).astype(int)
    flipped = Observations(rows.values, rows.is_case ^ (without == 0), rows.count, None)
    assert model.refit(without[None]) == pytest.approx(Regression.of(flipped).refit(without[None]))


def test_sample_sizes_are_the_least_that_meet_each_criterion():
    needed = sizes_needed(24, 0.288, 0.174)
    most = 1 - (0.174**0.174 * 0.826**0.826) ** 2

    def shrinkage(n):  # van Houwelingen's, at the apparent R² that shrinks to 0.288
        return brentq(lambda s: 1 + 24 / (n * np.log(1 - 0.288 / s)) - s, 0.5, 1)

    def optimism(n):
        return (0.288 / shrinkage(n) - 0.288) / most

    assert shrinkage(needed.shrinkage - 1) < 0.9 <= shrinkage(needed.shrinkage)
    assert optimism(needed.optimism - 1) > 0.05 >= optimism(needed.optimism)
    assert needed.overall_risk == np.ceil(0.174 * 0.826 * (1.96 / 0.05) ** 2)


@pytest.mark.parametrize("each", [1, 10**7])
def test_separated_rows_fit_whatever_their_counts(each):
    values = np.array([[0.0, 1], [0, 2], [1, 1e9], [1, 3], [0, 5], [1, 4]])
    model = Regression.of(Observations.of(values, values[:, 0] > 0, np.full(6, each)))
    assert model.firth
    assert expit(model.log_odds) == pytest.approx(
        1.0 * model.rows.is_case, abs=0.4 if each == 1 else 1e-5
    )
