"""`rocwise sample-size`."""

import rocwise as rw
from rocwise.workflows.answer import Answer
from rocwise.workflows.requests.sample_size import SampleSizeRequest


def run(request: SampleSizeRequest) -> Answer:
    # The request's options are the function's own keywords.
    return Answer.of(request, [rw.sample_size(**vars(request))])
