"""`rocwise rates`."""

import rocwise as rw
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import point_answer
from rocwise.workflows.requests.rates import RatesRequest


def run(request: RatesRequest) -> Answer:
    point = rw.from_rates(
        sensitivity=request.sensitivity, specificity=request.specificity, lang=request.lang
    )
    return point_answer(request, point)
