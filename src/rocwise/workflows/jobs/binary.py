"""`rocwise binary`."""

from collections.abc import Sequence
from typing import Any

import rocwise as rw
from rocwise.core.options import confidence
from rocwise.core.result import Result
from rocwise.core.study import Study
from rocwise.core.yes_no import YesNoTest
from rocwise.features.subgroups.yes_no import by_subgroup
from rocwise.files import Table
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import Projected
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.binary import BinaryRequest


def run(request: BinaryRequest) -> Answer:
    data = read_study(request, request.columns())
    options: dict[str, Any] = {
        "data": data,
        "test_positive": request.test_positive or None,
        "test_negative": request.test_negative or None,
        "inconclusive": request.inconclusive,
        "interval": request.interval,
        **request.classes(),
        **request.design(),
        **request.resampling(),
    }
    results: list[Result] = []
    shape: dict[str, Any] = {"points": []}
    points: list[rw.Point]
    if len(request.tests) == 1:
        points = [rw.from_results(request.truth, request.tests[0], **options)]
    else:
        both = rw.compare_tests(request.truth, request.tests, **options)
        points, results = list(both.tests), [both]
        shape |= {"sensitivity": both.sensitivity, "specificity": both.specificity}
    for point, groups in zip(points, _subgroups(request, data), strict=True):
        projected = Projected.of(request, [point])
        (described,) = projected.json()
        results += projected.results()
        if groups is not None:
            results.append(groups)
            described["subgroups"] = groups
        shape["points"].append(described)
    return Answer.of(request, results, shape)


def _subgroups(request: BinaryRequest, data: Table) -> Sequence[Result | None]:
    """Split each test by subgroup. Two tests need not share all their labels."""
    if not request.by:
        return [None] * len(request.tests)
    study = Study.of(request.truth, data, **request.classes(), **request.design())
    labels = request.test_positive, request.test_negative, request.inconclusive
    tests = YesNoTest.several(study, [("", test) for test in request.tests], *labels)
    level = confidence(request.confidence_level)
    return [by_subgroup(study, test, request.by, level, request.lang) for test in tests]
