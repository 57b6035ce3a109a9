"""`rocwise survival`."""

import rocwise as rw
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import cutoffs_by_marker, directions_of
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.survival import SurvivalRequest


def run(request: SurvivalRequest) -> Answer:
    """Report each marker at the stated times, and compare them."""
    rules = cutoffs_by_marker(request.cutoffs, request.scores)
    found = rw.survival_roc(
        request.time,
        request.truth,
        request.scores,
        times=request.times,
        data=read_study(request, request.columns()),
        positive=request.positive or None,
        negative=request.negative or None,
        competing=request.competing,
        direction=directions_of(request.lower, request.scores),
        order=request.grades(),
        cutoffs=dict(zip(request.scores, rules, strict=True)),
        min_sensitivity=request.min_sensitivity,
        min_specificity=request.min_specificity,
        confidence_level=request.confidence_level,
        rng=request.rng,
        lang=request.lang,
        **request.design(),
    )
    return Answer.of(request, [found])
