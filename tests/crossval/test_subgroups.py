"""One model's out-of-fold results by subgroup, and `rocwise cv` with all its parts."""

import io

import numpy as np
import polars as pl
import pytest
from matplotlib.figure import Figure
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB

import rocwise as rw
from rocwise import workflows
from rocwise.workflows.requests.cv import CvRequest


@pytest.fixture(scope="module")
def saved():
    """Two repeats of three folds. The model `a` finds fewer cases among women."""
    rng, row = np.random.default_rng(0), np.tile(np.arange(240), 2)
    truth, is_man = row % 2, row % 4 < 2
    own = rng.normal(size=(2, 240))[:, row] + rng.normal(0, 0.1, (2, 480))
    a, b = 1 / (1 + np.exp(1 - own - [truth * np.where(is_man, 3, 1), truth]))
    columns = {"truth": truth, "sex": np.where(is_man, "M", "F"), "a": a, "b": b}
    return pl.DataFrame(columns | {"repeat": np.arange(480) // 240, "fold": row // 4 % 3})


@pytest.fixture(scope="module")
def groups(saved):
    return rw.cv_scores("truth", "a", fold="fold", repeat="repeat", data=saved).subgroups("sex")


def test_each_subgroup_has_the_mean_of_its_own_folds(saved, groups):
    for sex in "FM":
        folds = saved.filter(pl.col("sex") == sex).partition_by("repeat", "fold")
        expected = np.mean([roc_auc_score(each["truth"], each["a"]) for each in folds])
        assert groups.aucs[sex].value == pytest.approx(expected)
    (pair,) = groups.pairs
    assert pair.difference.value == pytest.approx(groups.aucs["F"].value - groups.aucs["M"].value)
    assert (pair.n_cases, pair.p_value < 0.05) == (120, True)


def test_rates_at_one_cutoff_count_each_subject_once(saved, groups):
    found = groups.at(0.5)
    women = saved.filter((pl.col("sex") == "F") & (pl.col("truth") == 1))
    rates, gap = found.at_cutoffs[0].groups["F"], found.at_cutoffs[0].gaps[0]
    assert (rates.tp, rates.tp + rates.fn) == ((women["a"] >= 0.5).sum() / 2, 60)
    assert (gap.measure, gap.first, gap.difference.low > 0) == ("sensitivity", "M", True)
    assert found.to_frame()["tp"].sum() == found.common[0].tp
    legend = found.plot(ax=Figure().subplots()).get_legend().get_texts()
    assert "sex = F" in legend[0].get_text()


def test_a_subgroup_without_cases_keeps_its_specificity():
    folds = rw.cv_scores([1, 0, 0] * 4, [3, 1, 2] * 4, fold=[1] * 6 + [2] * 6)
    found = folds.subgroups(list("aab") * 4).at(1.5)
    assert (list(found.aucs), found.pairs) == (["a"], ())
    assert found.at_cutoffs[0].groups["b"].specificity.value == 0
    assert "0 of 2 folds" in " ".join(found.text().split())


@pytest.mark.parametrize("lang", ["en", "zh", "ja"])
def test_the_command_gives_the_librarys_numbers(saved, groups, lang):
    request = CvRequest(
        file=io.BytesIO(saved.write_csv().encode()),
        truth="truth",
        scores=("a", "b"),
        fold="fold",
        cutoffs=("youden", "a=0.5"),
        by=("sex",),
        precision_recall=True,
        risk=True,
        lang=lang,
    )
    answer = workflows.run(request)
    found = answer.to_dict()
    models = rw.cv_compare_scores("truth", ["a", "b"], fold="fold", repeat="repeat", data=saved)
    a, b = found["folds"]["a"], found["folds"]["b"]
    assert found["pairs"] == models.to_dict()["pairs"]
    assert [[point["rule"] for point in each["points"]] for each in (a, b)] == [
        ["youden", "preset"],
        ["youden"],
    ]
    assert b["points"][0]["cutoff"] == models.folds["b"].at("youden").cutoff
    assert a["subgroups"]["aucs"] == groups.to_dict()["aucs"]
    assert b["calibration"]["brier"]["value"] == models.folds["b"].calibration().brier.value
    area = found["precision_recall"][0]["models"][1]["average_precision"]["value"]
    assert area == models.folds["b"].average_precision.value
    assert f"{area:.3f}" in answer.text()


def test_a_column_of_the_features_names_the_subgroups(saved):
    X = saved[:240].select("a", is_man=pl.col("sex") == "M")
    folds = rw.cv_roc(GaussianNB(), X, saved["truth"][:240])
    assert folds.subgroups("is_man").aucs == folds.subgroups(X["is_man"]).aucs
