"""`counts`, `rates` and `binary`."""

import rocwise as rw
from rocwise.analysis.point import Point
from rocwise.cli.jobs.common import RESAMPLING, projected, read
from rocwise.cli.running import Answer, Given


def counts(given: Given) -> Answer:
    cells = "tp", "fn", "fp", "tn", "inconclusive_cases", "inconclusive_controls"
    return _answer(given, rw.from_counts(**given.only(*cells, "interval", *RESAMPLING)))


def rates(given: Given) -> Answer:
    return _answer(given, rw.from_rates(**given.only("sensitivity", "specificity")))


def binary(given: Given) -> Answer:
    truth, tests = given["truth"], given["tests"]
    labels = "positive", "negative", "test_positive", "test_negative", "inconclusive"
    study = given.only(*labels, "cluster", "counts", "interval", *RESAMPLING)
    study["data"] = read(given, [*tests, *given.values_of("truth", "cluster", "counts")])
    if len(tests) == 1:
        return _answer(given, rw.from_results(truth, tests[0], **study))
    both = rw.compare_tests(truth, tests, **study)
    first, second = (_answer(given, test) for test in both.tests)
    shape = {"points": first.json["points"] + second.json["points"]}
    shape |= {"sensitivity": both.sensitivity, "specificity": both.specificity}
    return Answer([both, *first.results, *second.results], shape)


def _answer(given: Given, point: Point) -> Answer:
    results, described = projected(given, [point])
    return Answer(results, {"points": described})
