"""`rocwise multiclass`."""

import re

from rocwise.features.multiclass.multiclass import multiclass
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import directions_of
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.multiclass import MulticlassRequest


def run(request: MulticlassRequest) -> Answer:
    """Report each class's curve, and the mean AUCs."""
    found = multiclass(
        request.truths,
        request.scores,
        labels=_listed(request.labels),
        data=read_study(request, request.columns()),
        positive=request.positive or None,
        direction="lower" if "lower" in directions_of(request.lower, request.scores) else "higher",
        order=request.grades() or None,
        **request.design(),
        confidence_level=request.confidence_level,
        lang=request.lang,
    )
    return Answer.of(request, [found])


def _listed(words: tuple[str, ...]) -> list[str] | None:
    """One label would be of no use, so a lone value is a list with commas."""
    return re.split("[,，、]", words[0]) if len(words) == 1 else list(words) or None
