import json

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.naive_bayes import GaussianNB

import rocwise as rw

TRUTH, SCORE, FOLD = [1, 1, 0, 0] * 2, [4, 3, 2, 1, 4, 2, 3, 1], [1] * 4 + [2] * 4


def codes(result):
    return [note.code for note in result.notes]


def test_a_fold_without_cases_is_left_out():
    folds = rw.cv_scores([*TRUTH, 0, 0], [*SCORE, 1, 5], fold=[*FOLD, 3, 3])
    assert [curve.auc.value for curve in folds.folds] == [1, 0.75]
    assert folds.auc.value == 0.875
    assert "from 2 of 3 folds" in " ".join(folds.text().split())
    assert "folds_left_out" in codes(folds)
    assert folds.at(2.5).fp == 2  # its controls still count at a cutoff


def test_scores_of_different_folds_are_not_pooled():
    folds = rw.cv_scores([1, 0, 1, 0], [0.3, 0.2, 0.8, 0.7], fold=[1, 1, 2, 2])
    assert folds.auc.value == 1
    assert "looks_like_labels" not in codes(folds)


def test_perfect_folds_are_exactly_one_and_still_uncertain():
    folds = rw.cv_scores([0, 1] * 20, np.arange(40) % 2 + np.arange(40) / 99, fold=FOLD * 5)
    assert (folds.auc.value, folds.auc.high, folds.auc_sd) == (1, 1, 0)
    assert 0.5 < folds.auc.low < 0.99
    curve = folds.mean_curve().rows()
    assert (curve[0], curve[1], curve[-1]) == ((0, 0, 0), (0, 1, 0), (1, 1, 0))


def test_repeats_are_not_new_subjects():
    once = rw.cv_scores(TRUTH, [4, 3, 2, 1] * 2, fold=FOLD)
    thrice = rw.cv_scores(TRUTH * 3, [4, 3, 2, 1] * 6, fold=FOLD * 3, repeat=np.arange(24) // 8)
    assert (thrice.sample.n_cases, thrice.n_folds, thrice.n_repeats) == (4, 6, 3)
    assert thrice.auc.low == pytest.approx(once.auc.low)
    assert thrice.at(3.5).sensitivity == once.at(3.5).sensitivity
    assert "few_subjects" in codes(thrice)


def test_saved_scores_give_what_the_model_gave(data):
    cv = RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=0)
    fitted = rw.cv_roc(GaussianNB(), *data, cv=cv)
    saved = rw.cv_scores("truth", "score", fold="fold", repeat="repeat", data=fitted.scores())
    assert (saved.auc, saved.auc_sd) == (fitted.auc, fitted.auc_sd)
    assert saved.at(0.4).lr_positive == fitted.at(0.4).lr_positive


def test_direction_reaches_folds_cutoff_and_test_set():
    low = -np.array(SCORE)
    folds = rw.cv_scores(TRUTH, low, fold=FOLD, direction="lower", test=(TRUTH[:4], low[:4]))
    point = folds.at(-3)
    assert (folds.auc.value, folds.test.auc.value) == (0.875, 1)
    assert (point.criterion, point.tp, point.fp, point.test.tp) == ("≤ -3", 3, 1, 2)
    assert folds.folds[1].at("youden").sensitivity.value == 1


@pytest.mark.parametrize(
    ("score", "code"),
    [(TRUTH, "looks_like_labels"), ([1] * 8, "constant_score"), (SCORE[::-1], "auc_below_half")],
)
def test_suspicious_scores_earn_a_note(score, code):
    assert code in codes(rw.cv_scores(TRUTH, score, fold=FOLD))


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: rw.cv_scores(TRUTH, SCORE, fold=FOLD).at("youden").classifier(), "no_model"),
        (lambda: rw.cv_scores(TRUTH, SCORE, fold=FOLD).calibration(), "needs_probabilities"),
        (lambda: rw.cv_scores(TRUTH, SCORE, fold=FOLD).test_scores(), "no_test_set"),
        (lambda: rw.cv_scores(TRUTH, SCORE, fold=[1] * 6 + [2] * 2).at(), "too_few_for_cutoff"),
        (lambda: rw.cv_scores(TRUTH, SCORE, fold=[1] * 8), "one_fold"),
        (lambda: rw.cv_scores(TRUTH, SCORE, fold=range(8)), "no_fold_has_both"),
        (lambda: rw.cv_scores([0, 1] * 501, range(1002), fold=range(1002)), "too_many_folds"),
    ],
)
def test_refusals(call, code):
    with pytest.raises(rw.InputError) as refusal:
        call()
    assert refusal.value.code == code


def test_the_figure_has_folds_mean_test_set_and_chance():
    folds = rw.cv_scores(TRUTH, SCORE, fold=FOLD, test=(TRUTH, SCORE))
    ax = folds.plot(ax=Figure().subplots())
    legend = " ".join(" ".join(text.get_text() for text in ax.get_legend().get_texts()).split())
    assert all(part in legend for part in ("2 folds", "0.875 ± 0.125", "Test set"))
    assert len(ax.lines) == 2 + 3
    assert json.loads(json.dumps(folds.to_dict(), allow_nan=False))["auc_sd"] == 0.125


def test_a_rule_chooses_each_folds_cutoff_on_the_rest_of_its_own_repeat(data):
    cv = RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=0)
    listed = rw.cv_roc(GaussianNB(), *data, cv=cv).scores()
    point = rw.cv_scores("truth", "score", fold="fold", repeat="repeat", data=listed).at("youden")

    def chosen_on(rows):
        return rw.roc("truth", "score", data=rows).at("youden", n_resamples=10).cutoff

    repeats = listed.partition_by("repeat")
    expected = [chosen_on(each.filter(each["fold"] != k)) for each in repeats for k in (1, 2, 3)]
    assert (list(point.fold_cutoffs), point.cutoff) == (expected, chosen_on(listed))


def test_a_preset_beyond_all_the_scores_is_pointed_out():
    folds = rw.cv_scores([1, 0, 1, 0], [0.9, 0.2, 0.8, 0.3], fold=[1, 1, 2, 2])
    assert "preset_outside" in codes(folds.at(50))
    assert "preset_outside" not in codes(folds.at(0.5))
