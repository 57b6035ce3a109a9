"""Comparisons of partial areas, at one point, and of whole curves."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import norm, rankdata

import rocwise as rw

ASAH = Path(__file__).parents[3] / "shared/data/asah.csv"


def test_a_partial_comparison_has_its_own_title_and_draws_its_own_areas(draw):
    study = draw(40, 60)
    whole, part = rw.compare(*study), rw.compare(*study, specificity=(0.8, 1))
    (section,) = part.sections()
    assert section.title != whole.sections()[0].title
    areas = [curve.partial_auc(specificity=(0.8, 1)).raw.value for curve in whole.curves]
    assert [cell.value for _, cell in section.charts["forest"]().panels[0].rows] == areas
    for line, area in zip(section.charts["partial"]().lines, areas, strict=True):
        assert np.trapezoid(line.ribbon.high, line.ribbon.x) == pytest.approx(area, abs=1e-3)


def test_the_plain_partial_test_is_still_there_by_name(draw):
    (pair,) = rw.compare(*draw(40, 60), sensitivity=(0.8, 1), auc_interval="delong").pairs
    gap = pair.difference
    assert gap.method == "bootstrap_normal"
    assert pair.p_value == pytest.approx(2 * norm.sf(abs(gap.value) / gap.se))


@pytest.mark.parametrize("rate", [0.5, 0.9, 0.93, "95%"])
def test_the_rates_at_one_point_are_those_of_the_best_cutoff_that_reaches_it(draw, rate):
    study = draw(100, 100)
    both = rw.compare(*study, specificity=rate, n_resamples=10)
    expected = [c.at(min_specificity=rate).sensitivity.value for c in both.curves]
    assert [both.pairs[0].first_auc, both.pairs[0].second_auc] == pytest.approx(expected)
    (pair,) = rw.compare(*study, sensitivity=rate, n_resamples=10).pairs
    expected = [c.at(min_sensitivity=rate).specificity.value for c in both.curves]
    assert [pair.first_auc, pair.second_auc] == pytest.approx(expected)


def test_between_two_grades_the_rate_is_interpolated():
    scores = {"grade": [2, 1, 1, 1, 1, 0], "flat": [0] * 6}
    (pair,) = rw.compare([1, 1, 1, 1, 0, 0], scores, specificity=0.75).pairs
    assert (pair.first_auc, pair.second_auc) == pytest.approx((0.625, 0.25))


@pytest.mark.parametrize("span", [{"specificity": 1}, {"specificity": 0.9, "sensitivity": 0.9}])
def test_a_point_must_be_one_inner_rate(draw, span):
    with pytest.raises(rw.InputError):
        rw.compare(*draw(5, 5), **span)


def distance(truth, a, b):
    """Venkatraman and Begg's E: the difference in errors, summed over the ranks."""
    ranks = np.arange(1, len(truth))[:, None]
    errors = [((rankdata(x, "ordinal") > ranks) != truth).sum(axis=1) for x in (a, b)]
    return abs(errors[0] - errors[1]).sum()


def test_venkatramans_paired_test_against_every_swap(draw):
    truth, scores = draw(4, 6, (2, 0))
    a, b = rankdata(scores["a"]), rankdata(scores["b"]) - 0.25
    swaps = np.array(list(product([False, True], repeat=10)))
    swapped = [distance(truth, np.where(s, b, a), np.where(s, a, b)) for s in swaps]
    (test,) = rw.compare(truth, scores, venkatraman=True, n_resamples=8000).curve_tests
    assert test.statistic == pytest.approx(swapped[0])
    assert test.p_value == pytest.approx(np.mean(np.array(swapped) >= swapped[0]), abs=0.015)


@pytest.mark.parametrize("n", [300, 4000])
def test_venkatramans_test_tells_apart_crossing_curves_of_one_area(n):
    rng, truth = np.random.default_rng(0), np.arange(2 * n) < n
    narrow, wide = (
        rng.normal(0.7 * np.hypot(1, s) * truth, np.where(truth, s, 1)) for s in (0.4, 3)
    )
    options = {"n_resamples": 199, "venkatraman": True}
    paired = rw.compare(truth, {"narrow": narrow, "wide": wide}, **options)
    separate = rw.compare_independent(dict(zip("ab", paired.curves, strict=True)), venkatraman=True)
    for found in (paired, separate):
        assert abs(found.pairs[0].difference.value) < 0.05
        assert found.curve_tests[0].p_value == 1 / 200


def test_venkatramans_test_ignores_row_order_and_counting(draw):
    truth, scores = draw(15, 25)
    scores, counts = {name: x.round() for name, x in scores.items()}, np.arange(40) % 3
    rows = np.random.default_rng(0).permutation(np.arange(40).repeat(counts))
    listed = rw.compare(truth[rows], {k: x[rows] for k, x in scores.items()}, venkatraman=True)
    assert (
        rw.compare(truth, scores, counts=counts, venkatraman=True).curve_tests == listed.curve_tests
    )


def test_venkatramans_test_swaps_whole_patients(draw):
    truth, scores = draw(20, 30)
    once = rw.compare(truth, scores, venkatraman=True).curve_tests[0].p_value
    rows = np.tile(range(50), 3)
    tripled = truth[rows], {name: x[rows] for name, x in scores.items()}
    both = rw.compare(*tripled, cluster=rows, venkatraman=True)
    assert both.curve_tests[0].p_value == pytest.approx(once, abs=0.03)
    with pytest.raises(rw.InputError, match="several rows"):
        rw.compare_independent(
            dict(zip("ab", both.curves, strict=True)), as_is=True, venkatraman=True
        )


@pytest.mark.skipif(not ASAH.exists(), reason="the public studies are not shipped")
def test_with_ties_broken_by_row_order_venkatramans_test_is_procs():
    import polars as pl

    study = pl.read_csv(ASAH)
    ranks = {name: rankdata(study[name], "ordinal") for name in ("s100b", "ndka")}
    (test,) = rw.compare(study["outcome"], ranks, positive="Poor", venkatraman=True).curve_tests
    assert test.statistic == pytest.approx(692)
    assert test.p_value == pytest.approx(0.21, abs=0.03)


def test_a_comparison_draws_precision_against_recall(draw):
    both = rw.compare(*draw(20, 80), n_resamples=50)
    found = both.precision_recall(prevalence="1%")
    for curve in both.curves:
        own = curve.precision_recall(prevalence=0.01).average_precision
        assert found.curves[curve.name].average_precision == own
    assert len(both.sections()[0].charts["precision-recall"]().lines) == 2


def test_a_comparison_gives_each_curve_its_cutoffs(draw):
    both = rw.compare(*draw(20, 80), n_resamples=50)
    overview = both.table("youden", min_sensitivity=0.9)
    for curve, cutoffs in zip(both.curves, overview.markers, strict=True):
        assert cutoffs.to_dict() == curve.table("youden", min_sensitivity=0.9).to_dict()


def test_without_ties_venkatramans_tests_are_procs():
    # From roc.test(method = "venkatraman") in pROC 1.19.1, on the same numbers.
    i, j = np.arange(1, 61), np.arange(1, 91)
    y, z = i % 3 == 0, j % 2 == 0
    a, b = np.sin(i * i) + y, np.cos(i**3) * (1 + y) + 0.5 * y
    (paired,) = rw.compare(y, {"a": a, "b": b}, venkatraman=True).curve_tests
    curves = {"a": rw.roc(y, a), "c": rw.roc(z, np.sin(j * j * 1.7) * (1 + z) + 0.3 * z)}
    (separate,) = rw.compare_independent(curves, venkatraman=True).curve_tests
    assert paired.statistic == pytest.approx(356)
    assert separate.statistic == pytest.approx(0.1196, rel=0.015)  # the integrals' grids differ
    assert (paired.p_value, separate.p_value) == pytest.approx((0.0515, 0.018), abs=0.015)


def test_many_markers_list_only_their_clearest_pairs(draw):
    truth, scores = draw(30, 30, np.linspace(0, 2, 8))
    many = rw.compare(truth, scores | {"i": scores["a"] + scores["b"]})
    rows = many.sections()[0].tables[1].rows
    assert (len(many.pairs), len(rows)) == (36, 30)
    assert rows[0][-2].value == min(pair.p_value for pair in many.pairs)
