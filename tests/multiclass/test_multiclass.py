"""Several classes, labels and stages, against scikit-learn, `roc` and the jackknife."""

import json
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.special import softmax
from sklearn.metrics import roc_auc_score

import rocwise as rw
from rocwise import workflows
from rocwise.workflows.requests.multiclass import MulticlassRequest

SHARED = Path(__file__).parents[3] / "shared/data"
EXAMPLE = Path(__file__).parents[2] / "examples/classes.csv"
WORDS = np.array(["ant", "bee", "cat", "dog"])


def study(sizes=(30, 50, 20, 12), shift=1.8, tied=False, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    logits = rng.normal(size=(len(y), len(sizes))) + shift * np.eye(len(sizes))[y]
    return y, softmax(logits.round() if tied else logits, axis=1)


def numbers(*estimates):
    return [part for each in estimates for part in (each.value, each.low, each.high)]


def means(found):
    return numbers(found.macro, found.weighted, found.pairwise)


def refusal(*args, **options):
    with pytest.raises(rw.InputError) as caught:
        rw.multiclass(*args, **options)
    return caught.value.code


@pytest.mark.parametrize("tied", [False, True])
def test_the_means_are_scikit_learns(tied):
    y, p = study(tied=tied)
    found = rw.multiclass(y, p)
    expected = [
        roc_auc_score(y, p, multi_class="ovr"),
        roc_auc_score(y, p, multi_class="ovr", average="weighted"),
        roc_auc_score(y, p, multi_class="ovo"),
    ]
    assert means(found)[::3] == pytest.approx(expected, abs=1e-13)
    assert np.mean([auc.value for auc in found.pairs.values()]) == pytest.approx(expected[2])
    for label, curve in found.curves.items():
        alone = rw.roc(y == label, p[:, label])
        assert (curve.auc, curve.at("youden").cutoff) == (alone.auc, alone.at("youden").cutoff)


def test_standard_errors_agree_with_the_jackknife():
    y, p = study((30, 45, 25), shift=1)
    found = rw.multiclass(y, p)
    left = [means(rw.multiclass(np.delete(y, i), np.delete(p, i, 0)))[::3] for i in range(len(y))]
    expected = np.sqrt((len(y) - 1) * np.var(left, axis=0))
    assert [found.macro.se, found.weighted.se, found.pairwise.se] == pytest.approx(
        expected, rel=0.03
    )


def test_counts_are_rows_and_their_order_changes_nothing():
    y, p = study(tied=True)
    counts = np.arange(len(y)) % 4
    rows = np.random.default_rng(1).permutation(np.repeat(np.arange(len(y)), counts))
    expanded = rw.multiclass(y[rows], p[rows])
    assert means(rw.multiclass(y, p, counts=counts)) == pytest.approx(means(expanded))


def test_copies_of_a_patient_add_no_certainty():
    y, p = study()
    rows = np.repeat(np.arange(len(y)), 3)
    once, clustered = rw.multiclass(y, p), rw.multiclass(y[rows], p[rows], cluster=rows)
    assert means(clustered) == pytest.approx(means(once))
    assert numbers(clustered.pairs[0, 3]) == pytest.approx(numbers(once.pairs[3, 0]), abs=0.005)


@pytest.mark.parametrize("order", list(permutations(range(4)))[1::2])
def test_columns_in_another_order_are_matched_or_refused(order):
    y, p = study()
    order, right = list(order), means(rw.multiclass(y, p))
    named = {f"P({WORDS[k].title()})": p[:, k] for k in order}
    for score in (named, pd.DataFrame(named), pl.DataFrame(named)):
        assert means(rw.multiclass(WORDS[y], score)) == pytest.approx(right)
    assert means(rw.multiclass(WORDS[y], p[:, order], labels=WORDS[order])) == pytest.approx(right)
    assert means(rw.multiclass(y, pd.DataFrame(p[:, order]), labels=order)) == pytest.approx(right)
    assert refusal(WORDS[y], p[:, order]) == refusal(y, p[:, order]) == "which_columns"
    assert refusal(WORDS[y], named, labels=WORDS) == "names_disagree"


def test_sorted_words_are_assumed_only_where_the_scores_confirm_them():
    y, p = study()
    assert [note.code for note in rw.multiclass(WORDS[y], p).notes] == ["sorted_order"]
    y, noise = study(shift=0)
    assert refusal(WORDS[y], noise) == "which_columns"
    assert rw.multiclass(y, noise).macro.low < 0.5


def test_names_that_may_be_positions_are_not_taken_for_classes():
    y, p = study()
    assert refusal(y, {f"p{k + 1}": p[:, k] for k in range(4)}) == "which_columns"
    assert refusal(y[y < 3] + 1, {f"p{k}": p[y < 3, k] for k in range(4)}) == "which_columns"
    assert refusal(y, p, labels=[0, 1, 2]) == "labels_and_columns"
    assert refusal(y, p, labels=[0, 1, 2, 7]) == "unlisted"
    assert refusal(y, p, labels=[0, 1, 1, 3]) == "repeated_label"


def test_an_absent_class_and_missing_values_are_left_out_and_counted():
    y, p = study()
    y, p = y[y != 1], p[y != 1]
    p[0, 2] = np.nan
    with pytest.warns(rw.MissingValuesWarning, match="1 observation"):
        found = rw.multiclass(y, p, labels=range(4))
    assert {note.code for note in found.notes} == {"absent", "rows_dropped"}
    assert list(found.curves) == [0, 2, 3]
    assert found.curves["3"].auc == rw.roc(y[1:] == 3, p[1:, 3]).auc
    assert means(found) == means(rw.multiclass(y[1:], p[1:, [0, 2, 3]]))


@pytest.mark.parametrize("score", [np.eye(3)[[0, 0, 1, 1, 2]], np.ones((5, 3))])
def test_no_interval_is_empty(score):
    found = rw.multiclass([0, 0, 1, 1, 2], score)
    assert all(x.low < x.high for x in (found.macro, found.weighted, *found.pairs.values()))


def test_several_labels_are_scikit_learns_and_are_paired_by_name():
    rng = np.random.default_rng(0)
    truth = rng.random((90, 3)) < [0.2, 0.5, 0.7]
    score = rng.normal(truth).round(1)
    found = rw.multiclass(truth, score)
    assert found.macro.value == pytest.approx(roc_auc_score(truth, score))
    assert found.weighted.value == pytest.approx(roc_auc_score(truth, score, average="weighted"))
    truths = {f"has_{WORDS[k]}": truth[:, k] for k in range(3)}
    scores = {f"{WORDS[k]} score": score[:, k] for k in (2, 0, 1)}
    assert rw.multiclass(truths, scores).macro == found.macro
    assert refusal(truths, dict(zip("xyz", score.T, strict=True))) == "which_columns"


def test_a_label_keeps_the_rows_that_only_another_label_misses():
    truth = np.array([[1, 0, 0], [0, np.nan, 0], [1, 1, 0], [0, 0, 0], [0, 1, 0]])
    with pytest.warns(rw.MissingValuesWarning):
        found = rw.multiclass(truth, np.arange(15).reshape(5, 3))
    assert [curve.sample.n_analysed for curve in found.curves.values()] == [5, 4]
    assert found.macro.value == pytest.approx((1 / 6 + 3 / 4) / 2)
    assert "one_sided" in [note.code for note in found.notes]


def test_stages_are_what_roc_gives_for_each_split_and_pair():
    y, _ = study()
    marker = np.random.default_rng(0).normal(-0.6 * y).round(1)
    found = rw.multiclass(y, marker, direction="lower")
    assert found.curves[2].auc == rw.roc(y >= 2, marker, direction="lower").auc
    for (low, high), auc in found.pairs.items():
        alone = rw.roc(y, marker, positive=high, negative=low, direction="lower").auc
        assert numbers(auc) == pytest.approx(numbers(alone))
    assert "against_the_stages" in [note.code for note in rw.multiclass(y, marker).notes]


@pytest.mark.parametrize("stages", ["F0 F1 F2 F10", "0 I II IV", "Ⅰ期 Ⅱ期 Ⅲ期 Ⅳ期"])
def test_numbered_stages_need_no_order(stages):
    y, p = study()
    named = np.array(stages.split())[y]
    assert rw.multiclass(named, p[:, 3]).pairwise == rw.multiclass(y, p[:, 3]).pairwise


def test_other_stages_need_their_order():
    y, p = study()
    stages = ["none", "mild", "moderate", "severe"]
    named, right = np.array(stages)[y], rw.multiclass(y, p[:, 3]).pairwise
    assert refusal(named, p[:, 3]) == "which_order"
    assert rw.multiclass(named, p[:, 3], labels=stages).pairwise == right
    assert rw.multiclass(pd.Categorical(named, stages, ordered=True), p[:, 3]).pairwise == right


@pytest.mark.skipif(not SHARED.exists(), reason="needs the shared studies")
@pytest.mark.filterwarnings("ignore::rocwise.MissingValuesWarning")
def test_bilirubin_by_stage():
    expected = json.loads((SHARED / "expected_models.json").read_text())["pbc_bilirubin_by_stage"]
    found = rw.multiclass("stage", "bilirubin", data=rw.read(SHARED / "pbc.csv"))
    assert found.pairwise.value == pytest.approx(expected["mean_pairwise_auc"], abs=1e-10)


@pytest.mark.parametrize(
    ("truth", "score", "code"),
    [
        ([], [], "too_few"),
        ([1, 1], [[0.2, 0.8], [0.4, 0.6]], "too_few"),
        ([0, 1, 2], np.full((3, 3), np.nan), "too_few"),
        (np.arange(40) / 7, np.arange(40), "too_many"),
        ([0, 1, 2], np.ones((4, 3)), "unequal_lengths"),
        ([0, 1, 2], np.ones((3, 3, 2)), "not_flat"),
        ([0, 1, 2], [[1, 2], [3], [4, 5]], "not_a_column"),
        (np.eye(3), np.ones((3, 2)), "truths_and_scores"),
        (np.ones((3, 2)), np.ones((3, 2)), "no_label_has_both"),
    ],
)
def test_bad_input_is_refused(truth, score, code):
    assert refusal(truth, score) == code


def test_the_command_takes_each_option():
    def run(**options):
        return workflows.run(MulticlassRequest(file=EXAMPLE, **options)).to_dict()

    scores = ["p_primary", "p_benign", "p_metastatic"]
    classes = run(truths="diagnosis", scores=scores)
    assert [curve["label"] for curve in classes["curves"]] == ["primary", "benign", "metastatic"]
    assert (
        run(truths="diagnosis", scores=scores, confidence_level=0.8)["macro"]["low"]
        > classes["macro"]["low"]
    )
    stages = {"truths": "fibrosis", "scores": "stiffness"}
    rising = run(**stages)["pairwise"]["value"]
    assert run(**stages, lower="stiffness")["pairwise"]["value"] == pytest.approx(1 - rising)
    assert run(**stages, labels="F4,F3,F2,F1,F0")["pairwise"]["value"] == pytest.approx(1 - rising)


@pytest.mark.parametrize("lang", ["en", "zh", "ja"])
def test_many_classes_print_briefly_and_export_whole(lang):
    found = rw.multiclass(*study([6] * 40), lang=lang)
    assert len(found.text().splitlines()) < 40
    assert (len(found.to_frame()), len(found.to_dict()["pairs"])) == (40, 780)
    assert "Hand" in " ".join(each.text(lang) for each in found.sections()[0].methods)
