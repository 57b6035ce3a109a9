"""Random small studies against every pair and every threshold, written out."""

import numpy as np
import pytest
from scipy.stats import chi2

import rocwise as rw
from rocwise.stats import tally

REQUESTS = {
    "topleft": {"rule": "topleft"},
    "youden": {"rule": "youden"},
    "cost": {"cost_ratio": 2, "prevalence": 0.2},
    "min_sensitivity": {"min_sensitivity": 0.75},
    "min_specificity": {"min_specificity": 0.75},
}
SHAPES = {
    "continuous": lambda x: x,
    "ratings": np.round,
    "infinite": lambda x: np.where(abs(x) > 1.2, x * np.inf, x),
    "float32": lambda x: x.round(1).astype(np.float32),
    "adjacent floats": lambda x: 1.5 + np.round(2 * x) * 2.0**-52,
    "adjacent float32": lambda x: (1.5 + np.round(2 * x) * 2.0**-23).astype(np.float32),
    "largest floats": lambda x: np.tanh(x) * 1.79e308,
}


@pytest.fixture(params=SHAPES)
def studies(request, monkeypatch):
    """Six curves in alternating directions, each with its classes, scores and sign."""
    monkeypatch.setattr(tally, "BLOCK", 5)  # so that small studies cross the seams between blocks
    rng, made = np.random.default_rng(11), []
    for sign, direction in [(1, "higher"), (-1, "lower")] * 3:
        truth = rng.permutation(np.repeat([True, False], rng.choice([2, 4, 8, 11], 2)))
        score = sign * SHAPES[request.param](rng.normal(0.7 * truth))
        made.append((rw.roc(truth, score, direction=direction, n_resamples=10), truth, score, sign))
    return made


def wins(truth, score):
    """One row per case and one column per control."""
    cases, controls = score[truth, None], score[~truth]
    return (cases > controls) + 0.5 * (cases == controls)


def delong_covariance(matrices):
    by_case, by_control = np.mean(matrices, axis=2), np.mean(matrices, axis=1)
    return np.cov(by_case) / by_case.shape[1] + np.cov(by_control) / by_control.shape[1]


def counts_of(called, truth):
    return called[truth].sum(), called[~truth].sum()


def test_auc_and_delongs_variance(studies):
    for curve, truth, score, sign in studies:
        pairs = wins(truth, sign * score)
        assert curve.auc.value == pytest.approx(pairs.mean())
        assert curve.auc.se**2 == pytest.approx(delong_covariance([pairs]))


def test_rules_choose_the_most_sensitive_best_cutoff_and_print_it(studies, rule, best_tables):
    for curve, truth, score, sign in studies:
        point = curve.at(**REQUESTS[rule])
        *others, best = best_tables(*((sign * score)[rows].tolist() for rows in (truth, ~truth)))
        assert (point.tp, point.fp) == best

        operator, shown = point.criterion.replace("∞", "inf").replace("−", "-").split()
        calls = {"≥": np.greater_equal, "≤": np.less_equal, ">": np.greater, "<": np.less}[operator]
        for cutoff in (float(shown), point.cutoff):
            assert counts_of(calls(score, cutoff), truth) == best

        notes = {note.code: note.params for note in point.notes}
        if "no_better_than_chance" not in notes:
            assert notes.get("tied_cutoffs", {"n": 0})["n"] == len(others)


def test_a_preset_cutoff_at_an_observed_score(studies):
    for curve, truth, score, sign in studies:
        point = curve.at(score[0])
        assert (point.tp, point.fp) == counts_of(sign * score >= sign * score[0], truth)


def test_the_frame_lists_every_threshold(studies):
    for curve, truth, score, sign in studies:
        thresholds = np.unique(sign * score)[::-1]
        expected = [counts_of(sign * score >= threshold, truth) for threshold in thresholds]
        assert curve.to_frame()["tp", "fp"].rows() == [(0, 0), *expected]


@pytest.mark.parametrize("seed", range(4))
def test_paired_differences_and_the_joint_test(seed):
    rng = np.random.default_rng(seed)
    truth = np.arange(40) < 15
    scores = np.round(rng.normal(truth) + rng.normal(size=(3, 40)))
    matrices = [wins(truth, score) for score in scores]
    contrasts = np.array([[1, -1, 0], [1, 0, -1]])
    gaps = contrasts @ np.mean(matrices, axis=(1, 2))
    spread = contrasts @ delong_covariance(matrices) @ contrasts.T
    statistic = gaps @ np.linalg.solve(spread, gaps)

    found = rw.compare(truth, dict(zip("abc", scores, strict=True)), auc_interval="delong")
    assert [pair.difference.value for pair in found.pairs[:2]] == pytest.approx(gaps)
    assert [pair.difference.se**2 for pair in found.pairs[:2]] == pytest.approx(spread.diagonal())
    assert (found.joint.statistic, found.joint.df) == pytest.approx((statistic, 2))
    assert found.joint.p_value == pytest.approx(chi2.sf(statistic, 2))


@pytest.mark.parametrize("seed", range(4))
def test_obuchowskis_variance_where_patients_are_both_case_and_control(seed):
    rng = np.random.default_rng(seed)
    truth, patient = np.arange(40) < 15, rng.integers(14, size=40)
    scores = np.round(rng.normal(truth + rng.normal(size=14)[patient], size=(2, 40)))

    def variance(pairs):
        centred, ids = pairs - pairs.mean(), np.unique(patient)
        x = np.array([centred[patient[truth] == i].sum() for i in ids]) / pairs.size
        y = np.array([centred[:, patient[~truth] == i].sum() for i in ids]) / pairs.size
        n1, n0, n = len(set(patient[truth])), len(set(patient[~truth])), len(ids)
        return n1 / (n1 - 1) * x @ x + n0 / (n0 - 1) * y @ y + 2 * n / (n - 1) * x @ y

    a, b = (wins(truth, score) for score in scores)
    found = rw.compare(truth, dict(zip("ab", scores, strict=True)), cluster=patient)
    assert found.curves[0].auc.se ** 2 == pytest.approx(variance(a))
    assert found.pairs[0].difference.se ** 2 == pytest.approx(variance(a - b))
