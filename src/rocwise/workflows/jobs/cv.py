"""`rocwise cv`."""

import rocwise as rw
from rocwise.core.result import Result
from rocwise.text import InputError
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import Projected, directions_of
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.cv import CvRequest


def run(request: CvRequest) -> Answer:
    if not request.presets and (request.prevalences or request.for_ppv is not None):
        option = "prevalences" if request.prevalences else "for_ppv"
        raise InputError("options.needs_option", option=option, other="--cutoff")
    in_both = [name for name in (request.truth, request.score, request.cluster) if name]
    folds = rw.cv_scores(
        request.truth,
        request.score,
        fold=request.fold,
        repeat=request.repeat,
        cluster=request.cluster,
        data=read_study(request, request.columns()),
        test=read_study(request, in_both, request.test_file) if request.test_file else None,
        direction=directions_of(request.lower, [request.score])[0],
        confidence_level=request.confidence_level,
        rng=request.rng,
        lang=request.lang,
        **request.classes(),
    )
    results: list[Result] = [folds]
    points = []
    for cutoff in request.presets:
        projected = Projected.of(request, [folds.at(cutoff)])
        results += projected.results()
        points += projected.json()
    return Answer.of(request, results, {**folds.to_dict(), "points": points})
