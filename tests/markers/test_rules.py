"""The rules for F1, MCC and a PPV; optimism; and how a cutoff is written."""

import numpy as np
import pytest
from scipy.special import ndtr
from sklearn.metrics import f1_score, matthews_corrcoef, precision_score, recall_score

import rocwise as rw
from rocwise.stats.resampling import Plan
from rocwise.stats.reselection import reselect
from rocwise.stats.rules import Rule, best_positions
from rocwise.stats.tally import Tally
from rocwise.text import format_limits, format_number


@pytest.mark.parametrize("name", ["a", "rating"])
def test_each_rule_finds_the_best_of_all_cutoffs(study, name):
    y, x = study["ill"].to_numpy(), study[name].to_numpy()
    curve, results = rw.roc(y, x), [x >= cutoff for cutoff in np.unique(x)]
    assert curve.at("f1").f1.value == pytest.approx(max(f1_score(y, r) for r in results))
    assert curve.at("mcc").mcc.value == pytest.approx(max(matthews_corrcoef(y, r) for r in results))
    point = curve.at(min_ppv=0.8)
    assert point.ppv.value >= 0.8
    reaching = [recall_score(y, r) for r in results if precision_score(y, r) >= 0.8]
    assert point.sensitivity.value >= max(reaching)


def test_a_perfect_mcc_is_found_however_the_weights_round():
    rng, truth = np.random.default_rng(0), np.arange(6) >= 3
    for weights in rng.lognormal(size=(40, 6)):
        curve = rw.roc(truth, np.arange(6), sample_weight=weights, n_resamples=10)
        assert curve.at("mcc").cutoff == 2.5


def test_a_ppv_is_reached_at_the_stated_prevalence(study):
    curve = rw.roc("ill", "a", data=study)
    point = curve.at(min_ppv="50%", prevalence="10%")
    assert point.at_prevalence("10%").ppv.value >= 0.5
    assert curve.at(min_ppv="50%").at_prevalence("10%").ppv.value < 0.5
    unreachable = rw.roc([0, 1, 0, 1], [4, 3, 2, 1]).at(min_ppv=0.9)
    assert "ppv_not_reached" in [note.code for note in unreachable.notes]


@pytest.mark.parametrize("rule", [Rule("f1"), Rule("mcc"), Rule("min_ppv", 0.7)], ids=str)
def test_the_search_of_resamples_finds_what_a_plain_search_does(study, rule):
    tally = rw.roc("ill", "rating", data=study).data.tally
    rng, plain = np.random.default_rng(0), []
    for _ in range(1500):
        tp, fp = (
            np.r_[0, rng.multinomial(totals[-1], np.diff(totals) / totals[-1]).cumsum()]
            for totals in (tally.tp, tally.fp)
        )
        best = best_positions(Tally(tally.scores, tp, fp, 1), rule)[-1]
        plain.append((tp[best], fp[best]))
    found = reselect(tally, None, rule, Plan(4000)).cells
    assert [found.tp.mean(), found.fp.mean()] == pytest.approx(np.mean(plain, axis=0), abs=0.6)


@pytest.mark.parametrize(("cases", "controls", "shift"), [(18, 22, 0), (10, 100, 0), (10, 100, 1)])
def test_the_corrected_j_is_what_new_subjects_would_show(cases, controls, shift):
    rng, truth, errors = np.random.default_rng(0), np.repeat([1, 0], [cases, controls]), []
    for _ in range(300):
        point = rw.roc(truth, rng.normal(shift * truth), n_resamples=50).at("youden")
        true = ndtr(shift - point.cutoff) - ndtr(-point.cutoff)
        errors.append([point.youden.value - true, point.youden.corrected - true])
    apparent, corrected = np.mean(errors, axis=0)
    assert apparent > 0.12
    assert abs(corrected) < 0.03


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_float16_scores_give_the_reported_counts(direction):
    rng, truth = np.random.default_rng(0), np.arange(4000) % 2 == 0
    score = (1 + 0.01 * rng.normal(truth if direction == "higher" else ~truth)).astype(np.float16)
    for point in rw.roc(truth, score, direction=direction).table():
        positive = score >= point.cutoff if direction == "higher" else score <= point.cutoff
        assert ((positive & truth).sum(), (positive & ~truth).sum()) == (point.tp, point.fp)


@pytest.mark.parametrize(
    ("scores", "options", "cutoff", "criterion"),
    [
        ([4, 5, 4, 3, 1, 2], {}, 3.5, "≥ 4"),
        ([4, 5, 4, 3, 1, 2], {"order": [1, 2, 3, 4, 5]}, 3.5, "≥ 4"),
        ([8, 8, 4, 2, 1, 2], {"order": [1, 2, 4, 8]}, 3, "≥ 4"),
        ([2, 1, 2, 3, 5, 4], {"direction": "lower"}, 2.5, "≤ 2"),
        ([4, 5, 4, 3, 1, 2.5], {}, 3.5, "≥ 3.5"),
    ],
)
def test_a_whole_number_score_gets_a_whole_cutoff(scores, options, cutoff, criterion):
    point = rw.roc([1, 1, 1, 0, 0, 0], scores, **options).at("youden")
    assert (point.cutoff, point.criterion) == (cutoff, criterion)


def test_the_ends_of_a_curve_are_written_as_the_extreme_scores():
    curve = rw.roc([1, 0, 1, 0], [0.5, 1.5, 2.5, 3.5])
    assert curve.at(min_sensitivity=1).criterion == "≥ 0.5"
    assert curve.at(min_specificity=1).criterion == "> 3.5"


def test_rounding_never_crosses_the_null():
    assert [format_number(p, "p") for p in (0.0496, 0.0504, 0.00996)] == [
        "0.0496",
        "0.050",
        "0.00996",
    ]
    assert format_limits(0.5002, 0.7, "index") == ("0.5002", "0.700")
    assert format_limits(0.9, 0.9991, "ratio") == ("0.90", "0.9991")
