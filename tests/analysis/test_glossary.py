"""Looking measures up by any of their names."""

import pytest

import rocwise as rw

SYNONYMS = {
    "sensitivity": ["recall", "Sensitivity", "TPR", "ＴＰＲ", "感度", "再現率", "灵敏度", "召回率"],
    "specificity": ["true negative rate", "特异度", "特異度"],
    "ppv": ["precision", "PPV", "適合率", "適合度", "陽性適中率", "阳性预测值"],
    "lr_positive": ["LR+", "阳性似然比", "陽性尤度比"],
    "lr_negative": ["LR-", "LR−", "阴性似然比", "陰性尤度比"],
}


@pytest.mark.parametrize(("measure", "words"), SYNONYMS.items(), ids=SYNONYMS)
def test_synonyms_in_three_languages_lead_to_one_measure(measure, words):
    for word in words:
        assert [entry.measure for entry in rw.explain(word).entries] == [measure], word


def test_an_ambiguous_word_gets_both_meanings(notes):
    found = rw.explain("精度")
    assert {entry.measure for entry in found.entries} == {"ppv", "accuracy"}
    assert "ambiguous" in notes(found)


def test_the_glossary_is_right_about_what_depends_on_prevalence():
    even = rw.from_counts(tp=9, fn=1, fp=3, tn=7)
    rare = rw.from_counts(tp=9, fn=1, fp=30, tn=70)
    entries = {entry.measure: entry for entry in rw.explain().entries}
    for name in even.to_frame()["measure"]:
        changed = getattr(even, name).value != pytest.approx(getattr(rare, name).value)
        assert entries[name].depends_on_prevalence == changed, name
