"""Bad input raises one error, which names the cause and the fix."""

import pytest

import rocwise as rw

Y, X = [1, 1, 0, 0], [4, 2, 3, 1]
DATA = {"outcome": Y, "s100b": X, "ndka": X[::-1]}


def curve(**options):
    return rw.roc(Y, X, **options)


REFUSALS = {
    "one class": (lambda: rw.roc([1] * 4, X), "4 cases and 0 controls", "Check the column"),
    "labels 1 and 2": (lambda: rw.roc([1, 1, 2, 2], X), "holds .1., .2.", "positive="),
    "labels in words": (
        lambda: rw.roc(["cancer", "normal"] * 2, X),
        "cancer.*normal",
        "positive=",
    ),
    "absent label": (lambda: curve(positive="Poor"), "no value .Poor", "It holds"),
    "unequal lengths": (lambda: rw.roc(Y, X[:3]), "4 rows but .* has 3", "one value per subject"),
    "mistyped column": (
        lambda: rw.roc("outcome", "s100", data=DATA),
        "no column .s100",
        "nearest names are: .s100b",
    ),
    "text among scores": (lambda: rw.roc(Y, [4, 2, "high", 1]), "row 3 .*high", "Correct it"),
    "negative frequency": (lambda: curve(counts=[1, -2, 1, 1]), "row 2 .*not a count", "zero or"),
    "fractional frequency": (lambda: curve(counts=[1, 0.5, 1, 1]), "not a count", "whole numbers"),
    "too many subjects": (lambda: curve(counts=[9 * 10**14] * 4), "add up to more", "Check"),
    "unknown direction": (lambda: curve(direction="auto"), "direction.*auto", "higher, lower"),
    "level in percent": (lambda: curve(confidence_level=95), "confidence_level", "95% or 0.95"),
    "no resamples": (lambda: curve(n_resamples=0), "n_resamples", "whole number from 10"),
    "unknown language": (lambda: curve(lang="fr"), "lang.*fr", "en, zh, ja"),
    "negative target": (lambda: curve().at(min_sensitivity=-0.1), "not -0.1", "between 0 and 1"),
    "target in percent": (lambda: curve().at(min_specificity=90), "min_specificity", "90% or 0.9"),
    "unknown rule": (lambda: curve().at("best"), "cannot be .best", "topleft, youden"),
    "NaN cutoff": (lambda: curve().at(float("nan")), "cannot be .nan", "a number"),
    "two rules": (lambda: curve().at("youden", min_sensitivity=0.9), "one rule", r"table\(\)"),
    "mistyped option": (lambda: curve().at(sensitivity=0.9), ".sensitivity", "min_sensitivity"),
    "unknown interval": (lambda: curve().at(interval="bca"), "interval.*bca", "adjusted, score"),
    "idle prevalence": (lambda: curve().at(prevalence=0.1), "cost", "at_prevalence"),
    "log with clusters": (
        lambda: curve(cluster=[1, 2, 1, 2]).at(interval="log"),
        "clusters",
        "Use adjusted",
    ),
    "cutoff below the detection limit": (
        lambda: rw.roc(Y, ["4", "2", "3", "<1"]).at(0.5),
        "detection limit 1",
        "within the measured range",
    ),
    "no range": (lambda: curve().partial_auc(), "one range", "0.9 and 1"),
    "empty range": (lambda: curve().partial_auc(specificity=(1, 1)), "one range", "different"),
    "negative cell": (lambda: rw.from_counts(tp=1, fn=-1, fp=1, tn=1), "fn .*-1", "whole number"),
    "no cases": (lambda: rw.from_counts(tp=0, fn=0, fp=1, tn=1), "one case", "Check the counts"),
    "bare percentage": (lambda: curve().at(2).at_prevalence(5), "prevalence.*not 5", "5%"),
    "no prevalence": (lambda: curve().at(2).at_prevalence(0), "prevalence", "above 0"),
    "one marker": (
        lambda: rw.compare("outcome", ["ndka"], data=DATA),
        "comparison",
        "at least two",
    ),
    "repeated marker": (lambda: rw.compare("outcome", ["ndka"] * 2, data=DATA), "twice", "once"),
    "direction for no marker": (
        lambda: rw.compare("outcome", ["s100b", "ndka"], data=DATA, direction={"ca": "lower"}),
        "given for .ca",
        "s100b.*ndka",
    ),
    "groups of one class": (lambda: rw.subgroups(Y, X, by=Y), "No group", "another column"),
    "two goals": (lambda: rw.sample_size(auc=0.8, sensitivity=0.9), "one goal", "--margin"),
    "no effect": (lambda: rw.sample_size(auc=0.5), "equal", "different values"),
    "mistyped term": (lambda: rw.explain("recal"), "recal", "recall"),
}


@pytest.mark.parametrize(("call", "cause", "fix"), REFUSALS.values(), ids=REFUSALS)
def test_the_message_names_the_cause_and_the_fix(call, cause, fix):
    with pytest.raises(rw.InputError, match=cause) as refusal:
        call()
    refusal.match(fix)


def test_bad_input_is_a_value_error():
    assert issubclass(rw.InputError, ValueError)


def test_errors_follow_the_language_of_the_call_or_of_the_result():
    messages = set()
    for lang in ("en", "zh", "ja"):
        with pytest.raises(rw.InputError) as direct:
            curve(confidence_level=95, lang=lang)
        with pytest.raises(rw.InputError) as inherited:
            curve(lang=lang).at(confidence_level=95)
        messages |= {str(direct.value), str(inherited.value)}
    assert len(messages) == 3
