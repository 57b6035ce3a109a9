"""`rw.survival_roc` and its command: labels, refusals, cutoffs and odd input."""

import json
import math
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import rocwise as rw
from rocwise.workflows import run
from rocwise.workflows.requests.survival import SurvivalRequest

EXAMPLE = Path(__file__).parents[2] / "examples/follow_up.csv"
STUDY = pl.read_csv(EXAMPLE)
RATES = ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative")


def analysed(score="marker", data=STUDY, **options):
    options = {"positive": "cancer", "times": [12, 36], **options}
    return rw.survival_roc("months", "status", score, data=data, **options)


def leaves(entry):
    if isinstance(entry, dict):
        return [leaf for each in entry.values() for leaf in leaves(each)]
    return [leaf for each in entry for leaf in leaves(each)] if isinstance(entry, list) else [entry]


def test_unnamed_labels_mean_censoring_and_are_pointed_out():
    assumed, stated = analysed(), analysed(negative=["alive", "other"])
    assert assumed.auc == stated.auc != analysed(competing="other").auc
    assert [note.code for note in assumed.notes] == ["taken_as_censored"]
    assert not stated.notes
    assert "competing event" in analysed(competing="other").text(width=300)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"times": [12, 96]}, "Nobody was followed beyond 96"),
        ({"times": []}, "from 1 to 100 times"),
        ({"times": "a year"}, "a year"),
        ({"negative": "alive"}, '"other".*would bias'),
        ({"positive": None}, "positive"),
        ({"competing": "cancer"}, "cancer"),
        ({"cutoffs": "cost"}, "not a cutoff here"),
        ({"score": ["marker", "marker"]}, "marker"),
        ({"cutoffs": {"weight": 5}}, "weight"),
        ({"cluster": np.ones(len(STUDY))}, "one cluster"),
        ({"data": STUDY.with_columns(pl.col("months") - 1)}, "not negative"),
        ({"data": STUDY.with_columns(months=5)}, "no time has both"),
        ({"score": np.where(STUDY["status"] == "cancer", np.nan, 1)}, "None of the complete rows"),
    ],
)
def test_what_cannot_be_analysed_is_refused(options, words):
    with pytest.raises(rw.InputError, match=words):
        analysed(**options)


def test_the_usable_times_run_from_the_first_event_to_just_before_the_last_time():
    study = [1, 2, 3, 3, 3, 5], [0, 1, 1, 1, 0, 0], [1, 6, 5, 2, 3, 4]
    assert list(rw.survival_roc(*study, times=[4.99, 2]).auc) == [2, 4.99]
    for time in (1.99, 5):
        with pytest.raises(rw.InputError, match="from 2 up to, but not including, 5"):
            rw.survival_roc(*study, times=time)


def test_without_censoring_it_is_the_ordinary_analysis():
    ended = STUDY.with_columns(status=pl.lit("cancer"))
    timed = analysed(data=ended, times=36, cutoffs=["youden", 8]).markers["marker"]
    curve = rw.roc(STUDY["months"] <= 36, STUDY["marker"])
    assert timed.auc[36].limits[:2] == pytest.approx(curve.auc.limits[:2])
    for ours, plain in zip(timed.points[36], (curve.at("youden"), curve.at(8)), strict=True):
        assert ours.criterion == plain.criterion
        for name in RATES:
            first, second = getattr(ours, name), getattr(plain, name)
            assert first.value == pytest.approx(second.value)
            assert first.limits[:2] == pytest.approx(second.limits[:2])


def test_columns_are_shown_by_their_display_names_and_chosen_by_their_own():
    names = {"albumin": "Albumin (g/L)", "months": "Months"}
    found = analysed(
        "albumin", names=names, direction={"albumin": "lower"}, cutoffs={"albumin": 35}
    )
    assert found.markers["Albumin (g/L)"].points[12][0].criterion == "≤ 35"
    assert "Months = 12" in found.text(width=300)


def test_a_target_is_met_and_its_criterion_gives_the_same_test():
    lower = {"score": "albumin", "direction": "lower", "times": 36}
    (chosen,) = analysed(**lower, min_sensitivity="90%").markers["albumin"].points[36]
    typed = chosen.criterion.removeprefix("≤ ")
    (preset,) = analysed(**lower, cutoffs=typed).markers["albumin"].points[36]
    assert chosen.sensitivity.value == preset.sensitivity.value >= 0.9
    assert chosen.specificity.value == preset.specificity.value


def test_counts_and_the_order_of_rows_change_nothing():
    counts = np.arange(len(STUDY)) % 3
    copied = STUDY[np.repeat(np.arange(len(STUDY)), counts)].reverse()
    both = {"score": ["marker", "albumin"], "competing": "other"}
    expected = leaves(analysed(data=copied, **both).to_dict())
    assert leaves(analysed(counts=counts, **both).to_dict()) == pytest.approx(expected)


def test_each_marker_keeps_its_own_rows_and_a_pair_takes_the_shared_ones():
    gaps = STUDY.with_columns(
        pl.when(pl.int_range(pl.len()) >= 20).then("albumin").alias("albumin")
    )
    with pytest.warns(rw.MissingValuesWarning):
        found = analysed(["marker", "albumin"], gaps)
    assert found.markers["marker"].auc == analysed().auc
    assert found.pairs == analysed(["marker", "albumin"], STUDY[20:]).pairs
    assert len(found.sections()[0].charts["auc"]().rows) == 2
    with pytest.raises(rw.InputError, match="several markers"):
        _ = found.auc


def test_the_auc_over_time_passes_through_the_stated_times_with_the_numbers_at_risk():
    found = analysed()
    time, value, *_ = found.markers["marker"].auc_over_time
    assert value[time == 36] == found.auc[36].value
    for at, shown in found.sections()[0].charts["auc"]().rows[0].cells:
        assert int(shown) == (STUDY["months"] > at).sum()


@pytest.mark.parametrize(
    ("time", "event", "score"),
    [
        ([1, 2], [1, 0], [2, 1]),
        ([0, 0, 2, 2], [1, 0, 1, 0], [1, 1, 1, 1]),
        (range(1, 31), [1] * 30, range(30, 0, -1)),
        (range(1, 31), [1] * 30, range(30)),
        (range(1, 7), [1, 0, 1, 0, 1, 0], [math.inf, 1, 2, -math.inf, 3, 0]),
    ],
    ids=["two rows", "constant", "perfect", "reversed", "infinite"],
)
def test_odd_studies_give_sound_results(time, event, score):
    found = rw.survival_roc(list(time), event, {"a": list(score), "b": list(score)}, times=1.5)
    marker = found.markers["a"]
    estimates = [marker.auc[1.5], marker.concordance, marker.uno_concordance]
    estimates += [pair.difference for pair in (*found.pairs, *found.concordance_pairs)]
    estimates += [marker.points[1.5][0].sensitivity, marker.points[1.5][0].specificity]
    assert all(each.low <= each.value <= each.high and each.low < each.high for each in estimates)
    assert found.pairs[0].p_value == pytest.approx(1)
    json.dumps(found.to_dict(), allow_nan=False)
    assert "nan" not in found.text()
    assert all(chart().lines for chart in found.sections()[0].charts.values())


@pytest.mark.parametrize(
    ("asked", "keywords"),
    [
        ({"competing": "other"}, {"competing": "other"}),
        ({"lower": "albumin"}, {"direction": {"albumin": "lower"}}),
        (
            {"cutoffs": ["topleft", "marker=8"]},
            {"cutoffs": {"marker": ["topleft", 8], "albumin": "topleft"}},
        ),
        (
            {"min_sensitivity": "90%", "min_specificity": 0.8},
            {"min_sensitivity": 0.9, "min_specificity": 0.8},
        ),
        ({"cluster": "albumin", "rng": 4}, {"cluster": "albumin", "rng": 4}),
        (
            {"counts": "albumin", "confidence_level": 0.9},
            {"counts": "albumin", "confidence_level": 0.9},
        ),
    ],
)
def test_each_option_of_the_command_reaches_the_analysis(asked, keywords):
    scores = ["marker", "albumin"]
    request = SurvivalRequest(
        file=EXAMPLE,
        time="months",
        truth="status",
        positive="cancer",
        scores=scores,
        times=36,
        **asked,
    )
    shown = run(request).to_dict()["markers"]
    assert shown == analysed(scores, times=36, **keywords).to_dict()["markers"]
    assert shown != analysed(scores, times=36).to_dict()["markers"]


@pytest.mark.parametrize(("lang", "word"), [("zh", "风险人数"), ("ja", "リスク集合")])
def test_the_report_has_every_figure_in_each_language(lang, word, tmp_path):
    analysed(competing="other", cutoffs=["youden", 8], lang=lang).save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert word in page
    assert page.count("<figure") == 2


@pytest.mark.parametrize("name", ["CNSR", "is_censored", "alive", "删失", "打ち切り"])
def test_a_column_named_for_censoring_is_not_read_as_events(name):
    data = STUDY.with_columns((pl.col("status") != "cancer").cast(int).alias(name))
    with pytest.raises(rw.InputError) as caught:
        rw.survival_roc("months", name, "marker", data=data, times=36)
    assert caught.value.code == "marks_censoring"
    found = rw.survival_roc("months", name, "marker", data=data, times=36, positive=0)
    assert found.auc[36] == analysed().auc[36]


def test_with_three_statuses_the_event_is_asked_for():
    with pytest.raises(rw.InputError, match="--competing"):
        analysed(positive=None)
