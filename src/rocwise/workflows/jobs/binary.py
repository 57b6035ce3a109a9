"""`rocwise binary`."""

from typing import Any

import rocwise as rw
from rocwise.core.result import Result
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import Projected
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.binary import BinaryRequest


def run(request: BinaryRequest) -> Answer:
    study: dict[str, Any] = {
        "data": read_study(request, request.columns()),
        "test_positive": request.test_positive or None,
        "test_negative": request.test_negative or None,
        "inconclusive": request.inconclusive,
        **request.classes(),
        **request.design(),
    }
    options: dict[str, Any] = {**study, "interval": request.interval, **request.resampling()}
    results: list[Result] = []
    shape: dict[str, Any] = {"points": []}
    points: list[rw.Point]
    if len(request.tests) == 1:
        points = [rw.from_results(request.truth, request.tests[0], **options)]
    else:
        both = rw.compare_tests(request.truth, request.tests, **options)
        points, results = list(both.tests), [both]
        shape |= {"sensitivity": both.sensitivity, "specificity": both.specificity}
    for test, point in zip(request.tests, points, strict=True):
        projected = Projected.of(request, [point])
        (described,) = projected.json()
        results += projected.results()
        if request.by:
            level, lang = request.confidence_level, request.lang
            groups = rw.subgroup_results(
                request.truth, test, by=request.by, confidence_level=level, lang=lang, **study
            )
            results.append(groups)
            described["subgroups"] = groups
        shape["points"].append(described)
    return Answer.of(request, results, shape)
