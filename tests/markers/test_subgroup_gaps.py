"""Equal AUCs can hide unequal results at a shared cutoff."""

import math

import numpy as np
import polars as pl
import pytest
from statsmodels.stats.proportion import confint_proportions_2indep

import rocwise as rw
from rocwise.text import say


def test_a_shifted_group_has_the_same_auc_and_a_gap_that_the_summary_states(study):
    shifted = study.with_columns(pl.col("a") - 1.2 * (pl.col("sex") == "F"))
    groups = rw.subgroups("ill", "a", by="sex", data=shifted).at(0.2)
    (results,) = groups.at_cutoffs
    men, women, gap = results.groups["M"], results.groups["F"], results.gaps[0]
    counts = men.tp, men.tp + men.fn, women.tp, women.tp + women.fn
    expected = confint_proportions_2indep(*counts, method="newcomb")
    assert groups.comparison.pairs[0].p_value > 0.05
    assert (gap.measure, gap.first, gap.second) == ("sensitivity", "M", "F")
    assert (gap.difference.low, gap.difference.high) == pytest.approx(expected)
    assert gap.difference.low > 0
    section = groups.sections()[0]
    assert any(f"{100 * gap.difference.value:.1f}" in say(each, "en") for each in section.answer)
    marks = [(m.x, m.y) for line in section.charts["subgroups"]().lines for m in line.marks]
    assert marks == [(1 - g.specificity.value, g.sensitivity.value) for g in (women, men)]


def test_several_columns_give_a_group_for_each_combination(study):
    groups = rw.subgroups("ill", "a", by=["sex", "site"], data=study)
    assert list(groups.curves) == ["F, north", "F, south", "M, north", "M, south"]
    alone = rw.roc("ill", "a", data=study.filter(sex="M", site="south"))
    assert groups.curves["M, south"].auc == alone.auc


def test_the_gaps_of_many_groups_hold_all_at_once(study):
    many = rw.subgroups("ill", "a", by=["sex", "site"], data=study).at(0.5).at_cutoffs[0]
    gap = many.gaps[0]
    first, second = many.groups[gap.first], many.groups[gap.second]
    counts = first.tp, first.tp + first.fn, second.tp, second.tp + second.fn
    expected = confint_proportions_2indep(*counts, method="newcomb", alpha=0.05 / 6)
    assert (gap.difference.low, gap.difference.high) == pytest.approx(expected)


def test_a_group_with_no_cases_still_has_a_specificity():
    by = ["x"] * 4 + ["y"] * 3
    groups = rw.subgroups([1, 1, 0, 0, 0, 0, 0], [9, 8, 1, 2, 1, 7, 3], by=by).at(5)
    rates = groups.at_cutoffs[0].groups["y"]
    assert rates.specificity.value == pytest.approx(2 / 3)
    assert math.isnan(rates.sensitivity.value)
    assert "66.7% (2/3)" in groups.text(width=200)


def test_the_marker_is_named_wherever_a_group_is(study):
    groups = rw.subgroups("ill", "c", by="sex", data=study.head(30), direction="lower").at("youden")
    assert "Lower values of c point to a case." in groups.text()
    assert "Lower sex" not in groups.text(full=True)
    assert groups.notes
    assert all(note.params["name"].startswith("c") for note in groups.notes)


@pytest.mark.parametrize("cluster", [None, "patient_id"])
def test_a_yes_no_test_gives_what_its_cutoff_gives(study, cluster):
    data = study.vstack(study).with_columns(test=pl.col("a") >= 0.5)
    options = {"by": "site", "data": data, "cluster": cluster}
    (at_cutoff,) = rw.subgroups("ill", "a", **options).at(0.5).at_cutoffs
    found = rw.subgroup_results("ill", "test", **options)
    assert (found.groups, found.gaps) == (at_cutoff.groups, at_cutoff.gaps)


def test_too_many_combinations_are_refused():
    row = np.arange(400)
    with pytest.raises(rw.InputError, match="at most 30"):
        rw.subgroups(row % 2, row, by={"x": row // 2 % 7, "y": row // 14 % 7})
