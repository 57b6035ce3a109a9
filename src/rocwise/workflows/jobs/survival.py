"""`rocwise survival`."""

import re
from typing import Any

import rocwise as rw
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import directions_of
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.survival import SurvivalRequest


def run(request: SurvivalRequest) -> Answer:
    """Report each marker at the stated times, and compare them."""
    scales = [re.split("[,，、]", grades) for grades in request.order]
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
        order=scales if all(len(scale) > 1 for scale in scales) else request.order,
        cutoffs=_cutoffs(request),
        min_sensitivity=request.min_sensitivity,
        min_specificity=request.min_specificity,
        confidence_level=request.confidence_level,
        rng=request.rng,
        lang=request.lang,
        **request.design(),
    )
    return Answer.of(request, [found])


def _cutoffs(request: SurvivalRequest) -> Any:
    """COL=NUMBER is one marker's; a rule is every marker's."""
    shared = [each for each in request.cutoffs if "=" not in each]
    if len(shared) == len(request.cutoffs):
        return shared
    by_marker = {name: list(shared) for name in request.scores}
    for name, _, cutoff in (each.rpartition("=") for each in request.cutoffs if "=" in each):
        by_marker.setdefault(name, []).append(cutoff)
    return by_marker
