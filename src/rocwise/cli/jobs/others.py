"""`cv`, `sample-size` and `explain`."""

import rocwise as rw
from rocwise.analysis.result import Result
from rocwise.cli.jobs.common import directions_of, named_columns, projected, read
from rocwise.cli.running import Answer, Given


def cv(given: Given) -> Answer:
    truth, score = given["truth"], given["score"]
    folds = rw.cv_scores(
        truth,
        score,
        data=read(given, named_columns(given, "truth", "score", "fold", "repeat")),
        test=read(given, [truth, score], "test_file") if "test_file" in given else None,
        direction=directions_of(given, [score])[0],
        **given.only("fold", "repeat", "positive", "negative", "confidence_level", "rng"),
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
