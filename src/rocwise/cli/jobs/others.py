"""`cv`, `sample-size` and `explain`."""

import rocwise as rw
from rocwise.analysis.result import Result
from rocwise.cli.jobs.common import directions_of, projected, read
from rocwise.cli.running import Answer, Given
from rocwise.text import InputError


def cv(given: Given) -> Answer:
    for name, flag in {"prevalences": "--prevalence", "for_ppv": "--for-ppv"}.items():
        if name in given and "presets" not in given:
            raise InputError("cli.needs_option", name=flag, other="--cutoff")
    truth, score = given["truth"], given["score"]
    shared = given.values_of("truth", "score", "cluster")
    folds = rw.cv_scores(
        truth,
        score,
        data=read(given, [*shared, *given.values_of("fold", "repeat")]),
        test=read(given, shared, "test_file") if "test_file" in given else None,
        direction=directions_of(given, [score])[0],
        **given.only(
            "fold", "repeat", "cluster", "positive", "negative", "confidence_level", "rng"
        ),
    )
    results: list[Result] = [folds]
    points = []
    for cutoff in given.get("presets", ()):
        tables, described = projected(given, [folds.at(cutoff)])
        results += tables
        points += described
    return Answer(results, {**folds.to_dict(), "points": points})


def sample_size(given: Given) -> Answer:
    power = "auc", "null_auc", "second_auc", "correlation", "controls_per_case", "power"
    precision = "sensitivity", "specificity", "margin", "prevalence"
    return Answer([rw.sample_size(**given.only(*power, *precision, "confidence_level"))])


def explain(given: Given) -> Answer:
    return Answer([rw.explain(" ".join(given.get("term", ())) or None, lang=given["lang"])])
