"""A screen against `roc` on each column, and its held-out estimate against a plain loop."""

import io
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
from scipy.stats import false_discovery_control, mannwhitneyu
from sklearn.metrics import roc_auc_score

import rocwise as rw
from rocwise import workflows
from rocwise.stats import best_marker
from rocwise.stats.screening import ranked
from rocwise.workflows.requests.screen import ScreenRequest

EXAMPLE = Path(__file__).parents[2] / "examples/proteins.csv"
pytestmark = pytest.mark.filterwarnings("ignore::rocwise.MissingValuesWarning")


def awkward(n_cases, n_controls):
    rng, n = np.random.default_rng(n_cases), n_cases + n_controls
    y = rng.permutation(np.arange(n) < n_cases).astype(int)
    normal = rng.normal(y)
    return {
        "ill": y,
        "plain": normal,
        "low": rng.normal(-y),
        "tied": rng.normal(y).round(),
        "gaps": np.where(np.arange(n) % 4 == 0, np.nan, rng.normal(y)),
        "zeros": np.maximum(rng.normal(size=n) - 1, 0),
        "infinite": np.where(normal > 1.5, np.inf, normal),
        "constant": np.full(n, 2.5),
        "perfect": y + rng.random(n) / 2,
        "limits": ["<0.5" if value < 0.5 else f"{value:.2f}" for value in np.exp(normal)],
        "n": rng.integers(0, 4, n),
        "family": rng.integers(0, n // 3, n),
    }


@pytest.mark.parametrize("sizes", [(25, 30), (8, 90)])
@pytest.mark.parametrize("design", [{}, {"counts": "n"}, {"cluster": "family", "counts": "n"}])
@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame])
def test_every_marker_is_what_roc_gives(sizes, design, kind):
    data = kind(awkward(*sizes))
    found = rw.screen("ill", data=data, exclude="family", **design)
    assert len(found.markers) == 9
    for marker in found.markers:
        alone = rw.roc("ill", marker.name, data=data, direction=marker.direction, **design)
        assert marker.auc.method == alone.auc.method
        for part in ("value", "low", "high", "se"):
            assert getattr(marker.auc, part) == pytest.approx(getattr(alone.auc, part), abs=1e-12)
        assert marker.p_value == pytest.approx(alone.p_value, rel=1e-9)
        assert (marker.n_cases, marker.n_controls) == (alone.n_cases, alone.n_controls)
    aucs = [marker.auc.value for marker in found.markers]
    assert aucs == sorted(aucs, reverse=True)
    assert found["low"].direction == "lower"


def test_q_is_benjamini_and_hochbergs():
    y = np.arange(70) < 30
    values = np.random.default_rng(0).normal(y[:, None] * np.linspace(-1, 1, 50))
    table = rw.screen(y, values).to_frame()
    assert table["q_value"].to_list() == pytest.approx(false_discovery_control(table["p_value"]))
    assert table["auc_if_higher"].min() == pytest.approx(min(roc_auc_score(y, x) for x in values.T))


def test_q_of_a_lopsided_or_tied_marker_is_no_smaller_than_the_rank_tests():
    y = np.arange(200) < 30
    values = np.maximum(np.random.default_rng(3).normal(y * 2.0), 1)
    rank_p = mannwhitneyu(values[y], values[~y], use_continuity=False).pvalue
    (marker,) = rw.screen(y, {"x": values}).markers
    assert marker.q_value == pytest.approx(max(marker.p_value, rank_p), rel=1e-9)
    values = np.r_[np.linspace(0.8, 0.9, 30), np.linspace(0, 1, 170)]
    rank_p = mannwhitneyu(values[y], values[~y], use_continuity=False).pvalue
    (marker,) = rw.screen(y, {"x": values}).markers
    assert marker.p_value < marker.q_value == pytest.approx(rank_p, rel=1e-9)


def test_the_choice_in_each_fold_is_that_of_a_plain_loop():
    rng, y = np.random.default_rng(0), np.arange(45) < 20
    values = rng.normal(size=(25, 45)).round(1)
    values[rng.random(values.shape) < 0.05] = np.nan
    folds = best_marker.subject_folds(values, y, np.ones(45), rng)[:10]
    assert (folds[:5].sum(axis=0) == 1).all()
    assert (folds[:, y].sum(axis=1) == 4).all()

    def auc(marker, rows):
        gaps = np.subtract.outer(marker[rows & y], marker[rows & ~y])
        return np.nanmean(np.sign(gaps)) / 2 + 0.5

    found = best_marker.choices(values, y, ranked(values, y, np.ones(45)), np.ones(25, bool), folds)
    for fold, choice in zip(folds > 0, found, strict=True):
        leads = np.array([auc(marker, ~fold) - 0.5 for marker in values])
        assert abs(leads[choice.marker]) == pytest.approx(abs(leads).max())
        turned = np.sign(leads[choice.marker]) * values[choice.marker]
        assert choice.held_out_auc == pytest.approx(auc(turned, fold))


def test_the_best_of_noise_is_expected_to_be_useless():
    rng, y = np.random.default_rng(0), np.arange(40) % 2
    screens = [rw.screen(y, rng.normal(size=(40, 100))) for _ in range(40)]
    assert np.mean([each.markers[0].auc.value for each in screens]) > 0.7
    assert np.mean([each.expected_auc.value for each in screens]) == pytest.approx(0.5, abs=0.05)


def test_neither_the_order_of_rows_nor_counts_change_the_expected_auc():
    rng, y = np.random.default_rng(0), np.arange(40) % 2
    values, counts = rng.normal(size=(40, 8)).round(), rng.integers(1, 4, 40)
    rows = rng.permutation(np.repeat(np.arange(40), counts))
    expected = rw.screen(y, values, counts=counts).expected_auc
    assert rw.screen(y[rows], values[rows]).expected_auc == expected
    assert rw.screen(y, values, counts=counts, rng=1).expected_auc != expected


def test_a_patients_rows_stay_in_one_fold():
    rng, patient = np.random.default_rng(0), np.repeat(np.arange(30), 6)
    expected = [
        rw.screen(patient % 2, rng.normal(size=(30, 20))[patient], cluster=patient).expected_auc
        for _ in range(15)
    ]
    assert np.mean([each.value for each in expected]) < 0.6


def test_only_measurements_are_screened():
    rng, n = np.random.default_rng(0), 24
    y = np.arange(n) % 2
    table = pl.DataFrame(
        {
            "Patient ID": 5000 + 7 * rng.permutation(n),
            "sample": rng.permutation(n) + 1,
            "ill": y,
            "count": rng.integers(1, 4, n),
            "site": np.where(y, "north", "south"),
            "IDH1": rng.integers(100, 900, n),
            "NO": rng.random(n).round(4),
            "cases_only": [1.5 if ill else None for ill in y],
            "rare": [1.5, 2.5, 0.5, 3.5] + [None] * (n - 4),
        }
    )
    for data in (table, table.to_pandas(), rw.read(io.BytesIO(table.write_csv().encode()))):
        found = rw.screen("ill", data=data)
        assert {marker.name for marker in found.markers[:2]} == {"IDH1", "NO"}
        assert (found.markers[2].name, found.markers[2].auc.value) == ("rare", 1)
        assert found.left_out == {
            "Patient ID": "identifiers",
            "sample": "identifiers",
            "count": "counts",
            "site": "not_numbers",
            "cases_only": "one_class",
        }
    assert [each.name for each in rw.screen("ill", ["count"], data=table).markers] == ["count"]


@pytest.mark.parametrize(
    ("score", "options", "code"),
    [
        (None, {}, "needs_markers"),
        ({"a": list("wxyz")}, {}, "no_markers"),
        ({"a": [np.nan] * 4}, {}, "no_markers"),
        ({"a": ["1.5", "2.5", "4O.7", "3"]}, {}, "not_a_number"),
        ({"a": [1, 2, 3]}, {}, "unequal_lengths"),
        (np.ones((3, 2)), {}, "unequal_lengths"),
        ({"a": [1, 2, 3, 4]}, {"exclude": "b"}, "unknown_name"),
        (pd.DataFrame(np.ones((4, 2)), columns=["a", "a"]), {}, "repeated_name"),
    ],
)
def test_bad_input_is_refused(score, options, code):
    with pytest.raises(rw.InputError) as caught:
        rw.screen([0, 1, 0, 1], score, **options)
    assert caught.value.code == code


def test_too_few_subjects_get_no_expected_auc():
    found = rw.screen([0, 1, 0, 1], {"a": [1, 2, 3, 4]})
    assert found.expected_auc is None
    assert "too few" in " ".join(found.text().split())


@pytest.mark.parametrize("lang", ["en", "zh", "ja"])
def test_the_page_has_the_leading_few_and_the_files_have_all(lang, tmp_path):
    answer = workflows.run(ScreenRequest(file=EXAMPLE, truth="disease", lang=lang))
    names = [marker["name"] for marker in answer.to_dict()["markers"]]
    assert len(names) == 60
    assert [name for name in names if name in answer.text()] == names[:10]
    answer.save(tmp_path / "all.csv")
    assert all(name in (tmp_path / "all.csv").read_text("utf-8") for name in names)
    answer.save(tmp_path / "all.xlsx")
    listed = openpyxl.load_workbook(tmp_path / "all.xlsx").worksheets[-1]
    assert [row[0] for row in listed.values][-60:] == names


def test_the_command_takes_each_option():
    def first(**options):
        answer = workflows.run(ScreenRequest(file=EXAMPLE, truth="disease", **options))
        return answer.to_dict()["markers"][0]

    assert (first()["name"], first()["direction"]) == ("protein_17", "higher")
    assert first(positive="0")["direction"] == "lower"
    assert first(exclude="Protein_17")["name"] == "protein_08"
    assert first(scores=["protein_01", "protein_42"])["name"] == "protein_42"
    assert first(names="protein_17=CRP")["name"] == "CRP"
