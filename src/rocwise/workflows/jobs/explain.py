"""`rocwise explain`."""

import rocwise as rw
from rocwise.workflows.answer import Answer
from rocwise.workflows.requests.explain import ExplainRequest


def run(request: ExplainRequest) -> Answer:
    return Answer.of(request, [rw.explain(" ".join(request.term) or None, lang=request.lang)])
