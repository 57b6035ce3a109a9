"""`compare_independent` refuses curves from the same subjects, and no others."""

import numpy as np
import pytest

import rocwise as rw


def refused(first, second):
    try:
        rw.compare_independent({"first": first, "second": second})
    except rw.InputError as error:
        return error.message.code == "same_subjects"
    return False


@pytest.mark.parametrize("sizes", [(20, 30), (300, 2000)])
def test_two_markers_on_the_same_rows(draw, sizes):
    truth, scores = draw(*sizes)
    unrelated = np.random.default_rng(1).normal(truth)
    curves = {"a": rw.roc(truth, scores["a"]), "b": rw.roc(list(truth), unrelated)}
    assert refused(*curves.values())
    assert not rw.compare_independent(curves, as_is=True).paired


def test_related_markers_on_rows_sorted_by_outcome(draw):
    truth, scores = draw(100, 100)
    order = truth.argsort()
    assert refused(*(rw.roc(truth[order], each[order]) for each in scores.values()))


def test_two_columns_of_a_table_sorted_by_outcome():
    table = {"ill": [1, 1, 1, 0, 0, 0], "a": [3, 5, 2, 1, 4, 0], "b": [1, 9, 7, 3, 2, 8]}
    assert refused(rw.roc("ill", "a", data=table), rw.roc("ill", "b", data=table))


def test_a_part_of_a_cohort_against_the_whole(draw):
    truth, scores = draw(60, 90)
    part = np.random.default_rng(0).permutation(150)[:60]
    assert refused(rw.roc(truth, scores["a"]), rw.roc(truth[part], scores["a"][part]))


def test_the_groups_of_one_study_are_separate(draw):
    truth, scores = draw(60, 90)
    groups = rw.subgroups(truth, scores["a"], by=np.arange(150) % 2)
    assert not refused(*groups.curves.values())


@pytest.mark.parametrize(
    "truth", [np.arange(120) < 50, np.arange(120) % 3 == 0, np.arange(120) % 20 < 8]
)
@pytest.mark.parametrize("written", [np.asarray, np.round, np.sort])
def test_separate_samples_of_one_design_are_not_refused(truth, written):
    rng = np.random.default_rng(2)
    for _ in range(10):
        tables = [{"ill": truth, "x": written(rng.normal(truth))} for _ in range(2)]
        assert not refused(*(rw.roc("ill", "x", data=table) for table in tables))


def test_coarse_scores_recur_in_separate_samples(draw):
    (truth, scores), (more, others) = draw(20, 20), draw(2000, 2000, seed=1)
    assert not refused(rw.roc(truth, scores["a"].round(1)), rw.roc(more, others["a"].round(1)))


@pytest.mark.parametrize("n_shared", [0, 25])
def test_samples_that_overlap_in_part(n_shared):
    rng = np.random.default_rng(0)
    truth = rng.random(300) < 0.4
    scores = rng.normal(truth)
    parts = slice(200), slice(200 - n_shared, 300)
    assert refused(*(rw.roc(truth[rows], scores[rows]) for rows in parts)) == (n_shared > 0)


def test_the_ranks_of_a_strong_marker_are_no_overlap():
    truth = np.arange(100) < 40
    ranks = np.random.default_rng(0).normal(3 * truth, size=(2, 100)).argsort().argsort()
    assert not refused(*(rw.roc(truth, each) for each in ranks))
