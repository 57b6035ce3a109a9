"""One table, with a row for each marker and cutoff, opens every output."""

import numpy as np
import openpyxl
import pytest
from scipy import stats

import rocwise as rw
from rocwise.present.choosing import chosen_chart
from rocwise.present.records import Number
from rocwise.text import say


def curves(study, names="abc", **options):
    return [rw.roc("ill", name, data=study, **options) for name in names]


def main_table(result):
    return result.sections()[0].tables[0]


def test_each_row_has_the_numbers_of_its_point(study):
    first, second = curves(study, "ab")
    table = main_table(rw.report(first.at("youden"), second.at(0.5)))
    assert [say(each, "en") for each in table.header] == [
        *("Marker", "AUC", "P", "Rule", "Cutoff", "Sensitivity", "Specificity"),
        *("PPV", "NPV", "LR+", "LR-", "J"),
    ]
    for row, curve, rule in zip(table.rows, (first, second), ("youden", 0.5), strict=True):
        p = curve.at(rule)
        measures = (
            p.sensitivity,
            p.specificity,
            p.ppv,
            p.npv,
            p.lr_positive,
            p.lr_negative,
            p.youden,
        )
        assert [cell.value for cell in row if isinstance(cell, Number)] == [
            *(curve.auc.value, curve.p_value, p.cutoff),
            *(each.value for each in measures),
        ]


def test_rules_that_coincide_share_a_row_with_the_widest_interval():
    curve = rw.roc([1] * 6 + [0] * 6, [4, 7, 8, 9, 10, 12, 1, 2, 3, 5, 6, 11])
    cutoffs = curve.table("topleft", "youden")
    (row,) = main_table(cutoffs).rows
    own = [point.sensitivity for point in cutoffs]
    assert own[0].low != own[1].low
    assert (row[5].low, row[5].high) == (min(e.low for e in own), max(e.high for e in own))
    assert say(row[3], "en") == "Top-left, Youden's J"


@pytest.mark.parametrize("lang", ["en", "zh", "ja"])
def test_the_printout_is_short_and_the_rest_is_folded(study, lang):
    both = rw.compare("ill", list("abc"), data=study, direction={"c": "lower"})
    one, three = rw.report(both.curves[0]), rw.report(both, *both.curves)
    assert len(one.text(lang=lang).splitlines()) <= 39
    assert len(three.text(lang=lang).splitlines()) <= 59
    assert len(three.text(lang=lang, full=True).splitlines()) > 120


def test_the_groups_are_described_as_numpy_and_scipy_do(study):
    for name, direction in (("a", "higher"), ("rating", "lower")):
        found = rw.roc("ill", name, data=study, direction=direction).describe()
        cases, controls = (study.filter(ill=ill)[name].to_numpy() for ill in (1, 0))
        for group, x in ((found.cases, cases), (found.controls, controls)):
            quartiles = [group.first_quartile, group.median, group.third_quartile]
            assert quartiles == pytest.approx(np.percentile(x, [25, 50, 75]))
            assert (group.n, group.mean, group.sd) == pytest.approx(
                (len(x), x.mean(), x.std(ddof=1))
            )
        assert found.p_value == pytest.approx(stats.mannwhitneyu(cases, controls).pvalue, rel=1e-9)
        assert sorted(found.dots()[0]) == sorted(cases)


def test_clustered_groups_count_patients_and_use_a_test_that_allows_for_them(study):
    twice = study.vstack(study)
    curve = rw.roc("ill", "b", data=twice, cluster="patient_id")
    found = curve.describe()
    assert (found.cases.n, found.cases.n_patients) == (2 * study["ill"].sum(), study["ill"].sum())
    assert found.p_value == curve.p_value > 100 * rw.roc("ill", "b", data=twice).describe().p_value


@pytest.mark.filterwarnings("ignore::rocwise.MissingValuesWarning")
def test_the_flow_diagram_accounts_for_every_row():
    point = rw.roc([1, 1, 1, 0, 0, 0, None], [9, 8, 2, 1, 7, None, 3], lang="en").at(5)
    root = chosen_chart(point.sections(), "flow").root
    (analysed,) = root.children
    assert (root.count, [n for _, n in root.excluded], analysed.count) == (7, [2], 5)
    assert [[box.count for box in result.children] for result in analysed.children] == [
        [2, 1],
        [1, 1],
    ]


def test_the_workbook_lists_every_cutoff(study, tmp_path):
    (curve,) = curves(study, "a")
    curve.table().save(tmp_path / "a.xlsx")
    sheets = openpyxl.load_workbook(tmp_path / "a.xlsx").worksheets
    (sheet,) = [each for each in sheets if "Every cutoff" in each.title]
    assert [
        cell.value for cell in sheet["B"] if isinstance(cell.value, int | float)
    ] == curve.to_frame()["tp"].to_list()


def test_names_are_used_everywhere(study, tmp_path):
    names = {"rating": "Grade (1-5)", "ill": "Sepsis", "sex": "Gender"}
    groups = rw.subgroups("ill", "rating", by="sex", data=study, names=names).at("youden")
    rw.report(groups.overall, groups).save(tmp_path / "a.csv")
    text = (tmp_path / "a.csv").read_text("utf-8-sig")
    assert all(name in text for name in names.values())
    assert not any(f"{column} =" in text for column in names)
    assert " rating" not in text


def test_one_image_shows_every_result_or_asks_which(study, tmp_path):
    first, second = curves(study, "ab")
    partial = [curve.partial_auc(specificity=(0.8, 1)) for curve in (first, second)]
    for together in (rw.report(first, second), rw.report(*partial)):
        assert len(chosen_chart(together.sections(), None).lines) == 2
    with pytest.raises(rw.InputError, match="dots:2 for b"):
        rw.report(first, second).save(tmp_path / "a.svg", kind="dots")
    assert chosen_chart(rw.report(first, second).sections(), "dots:2").y.label == "b"
    with pytest.raises(rw.InputError, match="kind="):
        rw.report(first, rw.sample_size(auc=0.8)).save(tmp_path / "a.svg")
    assert list(tmp_path.iterdir()) == []
