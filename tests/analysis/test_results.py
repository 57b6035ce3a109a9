"""What every kind of result can do."""

import json
import pickle
import re
from dataclasses import FrozenInstanceError

import pytest

import rocwise as rw

Y = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0]
A, B = [9, 8, 7, 4, 6, 5, 3, 2, 1, 6.5], [9, 3, 7, 2, 6, 5, 8, 4, 1, 6.5]


def curve(**options):
    return rw.roc(Y, A, n_resamples=50, **options)


BUILDERS = {
    "curve": curve,
    "point": lambda: curve().at(min_specificity=0.9),
    "table": lambda: curve().table(prevalence=0.01),
    "partial_auc": lambda: curve().partial_auc(specificity=(0.8, 1)),
    "band": lambda: curve().band(),
    "precision_recall": lambda: curve().precision_recall(),
    "counts": lambda: rw.from_counts(tp=0, fn=2, fp=0, tn=20, inconclusive_cases=1),
    "rates": lambda: rw.from_rates(sensitivity=0.9, specificity=1),
    "at_prevalence": lambda: curve().at(7).at_prevalence(0.01),
    "comparison": lambda: rw.compare(Y, {"a": A, "b": B, "c": A[::-1]}),
    "independent": lambda: rw.compare_independent({"a": curve(), "b": rw.roc(Y, B)}),
    "paired_tests": lambda: rw.compare_tests(Y, {"a": Y, "b": [each > 5 for each in B]}),
    "subgroups": lambda: rw.subgroups(Y, A, by=list("xy" * 5), n_resamples=50).at("youden"),
    "sample_size": lambda: rw.sample_size(auc=0.8, second_auc=0.7),
    "precision": lambda: rw.sample_size(sensitivity=0.9, margin=0.05, prevalence=0.2),
    "explanation": lambda: rw.explain("精度"),
}


@pytest.fixture(params=BUILDERS, scope="module")
def result(request):
    return BUILDERS[request.param]()


def test_results_are_frozen(result):
    assert isinstance(result.notes, tuple)
    with pytest.raises(FrozenInstanceError):
        result.notes = ()


def test_results_can_be_stored(result):
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()


def test_dicts_are_strict_json_with_coded_notes(result):
    data = result.to_dict()
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert [note["code"] for note in data["notes"]] == [note.code for note in result.notes]


def test_frames_have_one_shape_in_every_library(result):
    (shape,) = {result.to_frame(backend).shape for backend in ("polars", "pandas", "pyarrow")}
    assert min(shape) > 0


def test_text_is_written_in_each_language(result):
    texts = {lang: result.text(lang=lang) for lang in ("en", "zh", "ja")}
    assert len(set(texts.values())) == 3
    assert re.search("[一-鿿]", texts["zh"])
    assert re.search("[぀-ヿ]", texts["ja"])
    for text in texts.values():
        assert not re.search(r"[{}]|\bnan\b|\bNone\b", text)


def test_infinity_is_a_string_and_undefined_is_null():
    assert rw.from_counts(tp=8, fn=2, fp=0, tn=20).to_dict()["lr_positive"]["value"] == "Infinity"
    assert rw.from_counts(tp=0, fn=2, fp=0, tn=20).to_dict()["lr_positive"]["value"] is None
    assert rw.roc([1, 0], [1, 2]).at("youden").to_dict()["cutoff"] == "-Infinity"


def methods(result):
    return " ".join(each.text("en") for part in result.sections() for each in part.methods)


def test_methods_state_the_options_that_were_used():
    point = curve(confidence_level=0.9, rng=12, stratified=False, direction="lower").at("youden")
    for words in ("90%", "50 unstratified", "seed 12", "at or below", "Youden", "optimism"):
        assert words in methods(point)


def test_methods_say_that_only_a_stratified_bootstrap_of_rows_fixes_the_prevalence():
    def fixed(**options):
        return "held the prevalence fixed" in methods(curve(**options).at(5, interval="bootstrap"))

    assert fixed()
    assert not fixed(stratified=False)
    assert not fixed(cluster=[1, 1, 1, 2, 3, 4, 5, 5, 6, 7])


def test_methods_mention_effective_sizes_only_where_they_were_used():
    clustered = curve(cluster=[1, 1, 1, 2, 3, 4, 5, 5, 6, 7])
    assert "effective sample size" in methods(clustered.at(5, interval="score"))
    assert "effective sample size" not in methods(clustered.at(5, interval="bootstrap"))


def test_a_question_may_be_asked_in_another_language_than_its_curves():
    english = curve()
    assert "感度" in repr(english.table(lang="ja"))
    assert "灵敏度" in repr(english.at(5).at_prevalence(0.1, lang="zh"))
