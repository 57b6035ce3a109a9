"""`rocwise binary`."""

from typing import Any

import rocwise as rw
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import Projected, point_answer
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.binary import BinaryRequest


def run(request: BinaryRequest) -> Answer:
    keywords: dict[str, Any] = {
        "data": read_study(request, request.columns()),
        "test_positive": request.test_positive or None,
        "test_negative": request.test_negative or None,
        "inconclusive": request.inconclusive,
        "interval": request.interval,
        **request.classes(),
        **request.design(),
        **request.resampling(),
    }
    if len(request.tests) == 1:
        return point_answer(request, rw.from_results(request.truth, request.tests[0], **keywords))
    both = rw.compare_tests(request.truth, request.tests, **keywords)
    first, second = (Projected.of(request, [test]) for test in both.tests)
    shape = {
        "points": first.json() + second.json(),
        "sensitivity": both.sensitivity,
        "specificity": both.specificity,
    }
    return Answer.of(request, [both, *first.results(), *second.results()], shape)
