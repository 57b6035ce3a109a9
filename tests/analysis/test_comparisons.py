"""Markers on the same subjects, independent samples and subgroups."""

import math

import numpy as np
import pandas as pd
import pytest

import rocwise as rw

TRUTH = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0]
A = np.array([9, 8, 7, 4, 6, 5, 3, 2, 1, 6.5])
B = np.array([9, 3, 7, 2, 6, 5, 8, 4, 1, 6.5])


@pytest.mark.parametrize(("b", "direction"), [(B, "higher"), (-B, {"b": "lower"})])
def test_paired_difference_is_first_minus_second(about, b, direction):
    (pair,) = rw.compare(TRUTH, {"a": A, "b": b}, direction=direction, auc_interval="delong").pairs
    gap = pair.difference
    assert (pair.first_auc, pair.second_auc, pair.p_value) == about((0.88, 0.56, 0.095293))
    assert (gap.value, gap.low, gap.high) == about((0.32, -0.055986, 0.695986))


def test_markers_are_compared_on_the_rows_complete_on_both(about, notes):
    with pytest.warns(rw.MissingValuesWarning):
        both = rw.compare(TRUTH, {"a": [None, *A[1:]], "b": [*B[:-1], None]}, auc_interval="delong")
    (pair,) = both.pairs
    assert (pair.first_auc, pair.second_auc, pair.p_value) == about((0.9375, 0.5, 0.073834))
    assert notes(both)["shared_rows"]["n"] == 8


def test_a_third_markers_missing_values_do_not_change_a_pair(about):
    with pytest.warns(rw.MissingValuesWarning):
        three = rw.compare(
            TRUTH, {"a": A, "b": B, "c": [None, *(A + B)[1:]]}, auc_interval="delong"
        )
    assert three.pairs[0].p_value == about(0.095293)
    assert (three.pairs[0].n_cases, three.joint.n_cases) == (5, 4)


def test_a_marker_does_not_differ_from_its_logarithm(notes):
    both = rw.compare(TRUTH, {"a": A, "log": np.log(A)})
    assert (both.pairs[0].difference.value, both.pairs[0].p_value) == (0, 1)
    assert "same_ranking" in notes(both)


def test_a_tiny_p_value_is_never_zero():
    both = rw.compare(TRUTH, {"a": A, "b": B}, counts=[10**6] * 10)
    assert 0 < both.pairs[0].p_value < 1e-100
    assert "p<0.0" in "".join(both.text().split()).lower()


def test_partial_areas_over_the_whole_range_compare_as_delong_does(study):
    whole = rw.compare("truth", ["a", "b"], data=study).pairs[0].difference
    partial = rw.compare("truth", ["a", "b"], data=study, specificity=(0, 1)).pairs[0].difference
    assert partial.value == pytest.approx(whole.value)
    assert partial.se == pytest.approx(whole.se, rel=0.06)


def test_a_small_separated_sample_is_not_taken_as_known_exactly(curve_of):
    small, large = curve_of(range(5, 10), range(5)), curve_of(np.arange(200) + 90.5, range(200))
    assert small.auc.low < large.auc.value
    (pair,) = rw.compare_independent({"small": small, "large": large}).pairs
    assert pair.p_value > 0.05
    assert pair.difference.low < 0


def test_a_small_separated_sample_does_not_decide_the_joint_test(curve_of):
    small, large = curve_of(range(5, 10), range(5)), curve_of(np.arange(200) + 90.5, range(200))
    joint = rw.compare_independent({"small": small, "large": large, "alike": large}).joint
    assert joint is None or not joint.p_value < 0.05


def test_subgroups_are_independent_samples_at_the_overall_cutoff(study):
    groups = rw.subgroups("truth", "a", by="site", data=study).at("youden")
    cutoff = rw.roc("truth", "a", data=study).at("youden").cutoff
    own = {
        site: rw.roc(*(study[name][study["site"] == site] for name in ("truth", "a")))
        for site in groups.curves
    }
    for site, curve in own.items():
        (point,), preset = groups.points[site], curve.at(cutoff)
        assert groups.curves[site].auc == curve.auc
        assert (point.cutoff, point.tp, point.fp) == (cutoff, preset.tp, preset.fp)
    assert groups.comparison.pairs[0].p_value == rw.compare_independent(own).pairs[0].p_value


def test_subgroups_add_up_when_nobody_is_positive_beside_an_infinite_score():
    groups = rw.subgroups([1, 0, 1, 0] * 2, [1, math.inf, 2, 0] * 2, by=list("aaaabbbb"))
    strict = groups.at(min_specificity=1)
    assert [strict.common[0].fp, *(point.fp for (point,) in strict.points.values())] == [0, 0, 0]


def test_a_subgroup_with_one_class_is_left_out_and_noted(notes):
    groups = rw.subgroups(TRUTH, A, by=list("xxxxyxxxxx"))
    assert (list(groups.curves), groups.comparison) == (["x"], None)
    assert "group_left_out" in notes(groups)


def test_notes_about_an_independent_sample_carry_its_name(curve_of, base, notes):
    both = rw.compare_independent({"here": base, "there": curve_of([1, 2, 6], [3, 4, 5])})
    assert notes(both)["auc_below_half"]["name"] == "there"


def test_subgroups_keep_their_own_order():
    grades = pd.Categorical(["old", "young"] * 5, ["young", "old"], ordered=True)
    assert list(rw.subgroups(TRUTH, A, by=grades).curves) == ["young", "old"]
    assert list(rw.subgroups(TRUTH, A, by=["Site 10", "Site 2"] * 5).curves) == [
        "Site 2",
        "Site 10",
    ]


def test_nearly_perfect_samples_that_are_alike_do_not_differ():
    curves = {
        str(n): rw.roc([1, 1, 0, 0], [4, 2, 3, 1], counts=[n, 1, 1, n])
        for n in (10**6, 10**6 + 10**3, 10**6 + 10**4)
    }
    assert rw.compare_independent(curves).joint.p_value > 0.99
