"""Sentences, footnotes and captions are true of what was computed."""

import numpy as np
import pytest

import rocwise as rw
from rocwise.present import repeats
from rocwise.present.choosing import chosen_chart
from rocwise.text import format_number, say


def methods(result):
    return [say(each, "en") for each in repeats.methods(result.sections())]


def caption(result, kind):
    return " ".join(say(each, "en") for each in chosen_chart(result.sections(), kind).caption)


def test_rounding_error_is_written_as_zero():
    assert format_number(0.1 + 0.2 - 0.3, "index") == "0.000"
    assert format_number(1e-6, "index") == "0.000001"


@pytest.mark.parametrize("kind", ["matrix", "icons", "tree", "prevalence", "fagan"])
def test_a_picture_says_that_inconclusive_results_are_left_out(kind):
    point = rw.from_counts(tp=8, fn=2, fp=1, tn=20, inconclusive_cases=3)
    assert "left out: 3 in cases and 0 in controls" in caption(point, kind)
    assert "sample's own" not in caption(point, kind)


def test_subgroups_say_that_their_cutoff_was_not_chosen_again(study):
    groups = rw.subgroups("truth", "a", by="site", data=study, n_resamples=50)
    assert "held the cutoff fixed" in groups.at(interval="reselect").text(width=400)
    assert "held the cutoff fixed" not in groups.at().text(width=400)


def test_separate_samples_are_not_taken_for_markers(study):
    curve = rw.roc("truth", "a", data=study)
    described = methods(rw.compare_independent({"women": curve, "men": curve}))
    assert "For a, a test was positive at or above the cutoff." in described
    assert not any("men, a test" in sentence for sentence in described)


def test_each_markers_sentences_stand_with_their_like(study):
    study["b"][0] = np.nan
    with pytest.warns(rw.MissingValuesWarning):
        b = rw.roc("truth", "b", data=study, direction="lower")
    a = rw.roc("truth", "a", data=study)
    assert methods(rw.report(a, b, a.renamed("c")))[2:6] == [
        "No value was missing for a and c.",
        "For b, 1 observation with a missing value was excluded.",
        "For a and c, a test was positive at or above the cutoff.",
        "For b, a test was positive at or below the cutoff.",
    ]


def test_a_skewed_marker_is_drawn_on_a_log_scale_with_an_edge_on_its_cutoff():
    truth = np.arange(200) % 2
    noise = np.random.default_rng(0).normal(truth)
    point = rw.roc(truth, np.exp(4 * noise), n_resamples=10).at()
    chart = chosen_chart(point.sections(), "distribution")
    assert chart.logarithmic
    assert point.cutoff in chart.edges
    assert chart.cases[chart.edges[:-1] >= point.cutoff].sum() == pytest.approx(point.tp / 100)
    assert not chosen_chart(rw.roc(truth, noise).sections(), "distribution").logarithmic
