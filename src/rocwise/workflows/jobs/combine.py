"""`rocwise combine`."""

import rocwise as rw
from rocwise.core.result import Result
from rocwise.text import InputError
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import Projected
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.combine import CombineRequest


def run(request: CombineRequest) -> Answer:
    """Fit the model to the development rows, and judge it there and in any validation rows."""
    model = rw.combine(
        request.truth,
        request.scores,
        data=read_study(request, request.columns()),
        log=request.log,
        categorical=request.categorical,
        reference=dict(map(_named_level, request.reference)),
        confidence_level=request.confidence_level,
        rng=request.rng,
        lang=request.lang,
        **request.classes(),
        **request.design(),
    ).with_cutoffs(*request.cutoffs, prevalence=request.prevalences, **request.targets())
    projected = Projected.of(request, model.points)
    results: list[Result] = [model]
    asked = request.cutoffs or any(request.targets().values())
    if request.prevalences:
        results += Projected.of(request, model.points if asked else model.points[:1]).results()
    else:
        results += projected.needed
    shape = {**model.to_dict(), "points": projected.json()}
    if request.harrell:
        shape["harrell"] = harrell = model.harrell()
        results.append(harrell)
    return Answer.of(request, results, shape)


def _named_level(given: str) -> tuple[str, str]:
    column, _, level = given.partition("=")
    if not level:
        raise InputError("combine.reference_needs_names", option="reference")
    return column, level
