"""`rocwise combine`."""

from dataclasses import replace

import rocwise as rw
from rocwise.core.result import Result, unique
from rocwise.features.tables.projections import PrevalenceNeeded
from rocwise.text import InputError
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.cohorts import read_cohorts
from rocwise.workflows.jobs.shared import Projected
from rocwise.workflows.requests.combine import CombineRequest


def run(request: CombineRequest) -> Answer:
    """Fit the model to the development rows, and judge it there and in any validation rows."""
    development, validation = read_cohorts(request, request.columns())
    model = rw.combine(
        request.truth,
        request.scores,
        data=development,
        log=request.log,
        categorical=request.categorical,
        reference=dict(map(_named_level, request.reference)),
        confidence_level=request.confidence_level,
        rng=request.rng,
        lang=request.lang,
        **request.classes(),
        **request.design(),
    ).with_cutoffs(
        *request.cutoffs,
        prevalence=request.prevalences,
        population=request.population,
        **request.targets(),
    )
    shape = {**model.to_dict(), "points": Projected.of(request, model.points).json()}
    results: list[Result] = [model]
    if validation is not None:
        checked = model.validate(validation)
        applied = Projected.of(request, checked.points)
        shape["validation"] = {**checked.to_dict(), "points": applied.json()}
        results = [checked]  # it shows the model too
    if request.for_ppv is not None:
        leading = model.points[: model.appraisal.headline]
        results.append(PrevalenceNeeded.of(leading, request.for_ppv))
    if request.harrell:
        shape["harrell"] = harrell = model.harrell()
        results.append(harrell)
    answer = Answer.of(request, results, shape)
    return replace(answer, notes=unique(model.appraisal.notes, answer.notes))


def _named_level(given: str) -> tuple[str, str]:
    column, _, level = given.partition("=")
    if not level:
        raise InputError("combine.reference_needs_names", option="reference")
    return column, level
