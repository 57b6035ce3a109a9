"""Agreement with a comparator that is not a reference standard."""

import math
import re

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

import rocwise as rw
from rocwise.workflows import run
from rocwise.workflows.requests.agreement import AgreementRequest
from rocwise.workflows.requests.agreement_counts import AgreementCountsRequest

COUNTS = {"both_positive": 40, "only_test": 5, "only_comparator": 9, "both_negative": 171}
OLD, NEW = (np.repeat(each, list(COUNTS.values())) for each in ([1, 0, 1, 0], [1, 1, 0, 0]))
CLAIMS = (
    "sensitiv|specific(?!_)|predictive|ppv|npv|disease|cases?\\b|controls?\\b|truth|accuracy"
    "|灵敏|特异|预测值|病例|对照|感度|特異度|的中|疾患"
)


def test_the_shares_have_wilsons_intervals_and_kappa_is_cohens():
    found = rw.agreement(OLD, NEW)
    shares = found.positive_agreement, found.negative_agreement, found.overall_agreement
    for share, (k, n) in zip(shares, [(40, 49), (171, 176), (211, 225)], strict=True):
        limits = binomtest(k, n).proportion_ci(method="wilson")
        assert (share.value, share.low, share.high) == pytest.approx((k / n, *limits))
    assert found.kappa.value == pytest.approx(cohen_kappa_score(OLD, NEW))
    assert found.to_frame().equals(rw.agreement_from_counts(**COUNTS).to_frame())


def test_in_a_large_study_kappas_interval_is_the_usual_one():
    from statsmodels.stats.inter_rater import cohens_kappa

    usual = cohens_kappa(100 * np.array([[40, 5], [9, 171]]))
    kappa = rw.agreement_from_counts(**{name: 100 * n for name, n in COUNTS.items()}).kappa
    assert (kappa.low, kappa.high) == pytest.approx((usual.kappa_low, usual.kappa_upp), abs=5e-4)


def test_doubled_rows_of_one_patient_add_nothing():
    once = rw.agreement(OLD, NEW).kappa
    twice = rw.agreement(np.tile(OLD, 2), np.tile(NEW, 2), cluster=np.tile(range(225), 2)).kappa
    assert (twice.low, twice.high) == pytest.approx((once.low, once.high), abs=0.005)


@pytest.mark.parametrize("lang", ["en", "zh", "ja"])
def test_no_output_speaks_of_accuracy(lang):
    new = ["pos", "neg", "equivocal", "neg", None, "pos"]
    with pytest.warns(rw.MissingValuesWarning):
        found = rw.agreement([1, 1, 0, 0, 1, 0], new, cluster=[1, 1, 2, 3, 4, 5], lang=lang)
    assert (found.n, found.n_inconclusive) == (4, 1)
    methods = [each.text(lang) for each in found.sections()[0].methods]
    shown = " ".join([found.text(full=True), str(found.to_dict()), *methods])
    assert re.findall(CLAIMS, shown.lower()) == []


def test_one_result_for_everyone_leaves_the_rest_undefined():
    found = rw.agreement([1, 1, 1], [1, 1, 1])
    assert found.positive_agreement.low < 1
    assert math.isnan(found.negative_agreement.value)
    assert math.isnan(found.kappa.value)
    assert [note.code for note in found.notes] == ["one_result"]


@pytest.mark.parametrize("count", [0, -1, 0.5])
def test_counts_of_nobody_are_refused(count):
    with pytest.raises(rw.InputError):
        rw.agreement_from_counts(**dict.fromkeys(COUNTS, count))


def test_the_commands_give_the_librarys_numbers(tmp_path):
    rows = "P,hi,40\nN,hi,5\nP,lo,9\nN,lo,171\nN,grey,2\nQ,lo,3\n"
    (tmp_path / "tests.csv").write_text("old,new,n\n" + rows)
    shared = {"confidence_level": 0.9, "rng": 3}
    request = AgreementRequest(
        file=tmp_path / "tests.csv",
        comparator="old",
        test="new",
        counts="n",
        positive="P",
        negative="N",
        test_positive="hi",
        test_negative="lo",
        inconclusive="grey",
        **shared,
    )
    expected = rw.agreement_from_counts(**COUNTS, **shared).to_dict()
    for found in (run(request), run(AgreementCountsRequest(**COUNTS, **shared))):
        for key in (*COUNTS, "kappa", "positive_agreement"):
            assert found.to_dict()[key] == expected[key]
