"""`rocwise agreement`."""

import rocwise as rw
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.agreement import AgreementRequest


def run(request: AgreementRequest) -> Answer:
    result = rw.agreement(
        request.comparator,
        request.test,
        data=read_study(request, request.columns()),
        positive=request.positive or None,
        negative=request.negative or None,
        test_positive=request.test_positive or None,
        test_negative=request.test_negative or None,
        inconclusive=request.inconclusive,
        confidence_level=request.confidence_level,
        rng=request.rng,
        lang=request.lang,
        **request.design(),
    )
    return Answer.of(request, [result])
