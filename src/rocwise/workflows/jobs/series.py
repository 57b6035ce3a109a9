"""`rocwise series`."""

import rocwise as rw
from rocwise.core import options
from rocwise.text import InputError
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import Projected
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.series import SeriesRequest


def run(request: SeriesRequest) -> Answer:
    """Measure the tests alone and combined, and the combinations at any stated prevalence."""
    both = rw.combine_tests(
        request.truth,
        request.tests,
        data=read_study(request, request.columns()),
        cutoffs=dict(map(_named_cutoff, request.cutoffs)),
        direction=dict.fromkeys(request.lower, "lower"),
        test_positive=request.test_positive or None,
        test_negative=request.test_negative or None,
        inconclusive=request.inconclusive,
        interval=request.interval,
        **request.classes(),
        **request.design(),
        **request.resampling(),
    )
    projected = Projected.of(request, [both.series, both.parallel])
    series, parallel = projected.json()
    shape = {**both.to_dict(), "series": series, "parallel": parallel}
    more = projected.results() if projected.at_prevalence else projected.needed
    return Answer.of(request, [both, *more], shape)


def _named_cutoff(given: str) -> tuple[str, float]:
    column, _, number = given.rpartition("=")
    if not column:
        raise InputError("series.cutoff_needs_name", option="cutoffs")
    return column, options.number("cutoffs", number)
