"""`rocwise agreement-counts`."""

import rocwise as rw
from rocwise.workflows.answer import Answer
from rocwise.workflows.requests.agreement_counts import AgreementCountsRequest


def run(request: AgreementCountsRequest) -> Answer:
    # The request's options are the function's own keywords.
    return Answer.of(request, [rw.agreement_from_counts(**vars(request))])
