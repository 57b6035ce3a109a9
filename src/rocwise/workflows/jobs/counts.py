"""`rocwise counts`."""

import rocwise as rw
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import point_answer
from rocwise.workflows.requests.counts import CountsRequest


def run(request: CountsRequest) -> Answer:
    point = rw.from_counts(
        tp=request.tp,
        fn=request.fn,
        fp=request.fp,
        tn=request.tn,
        inconclusive_cases=request.inconclusive_cases,
        inconclusive_controls=request.inconclusive_controls,
        interval=request.interval,
        **request.resampling(),
    )
    return point_answer(request, point)
