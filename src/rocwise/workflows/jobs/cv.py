"""`rocwise cv`."""

from typing import Any

import rocwise as rw
from rocwise.core.result import Result
from rocwise.features.crossval.comparison import ModelComparison
from rocwise.features.crossval.cutoff import FoldPoint, cross_validated
from rocwise.features.crossval.folds import Folds
from rocwise.features.crossval.risks import Calibrations
from rocwise.features.cutoffs.asking import all_asked
from rocwise.features.risk.assessment import risk_fields
from rocwise.text import InputError
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import Projected, cutoffs_by_marker, directions_of
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.cv import CvRequest


def run(request: CvRequest) -> Answer:
    _refuse_idle_options(request)
    whole = _cross_validation(request)
    models = [whole] if isinstance(whole, Folds) else list(whole.folds.values())
    rules = cutoffs_by_marker(request.cutoffs, request.scores)
    points = {f.name: _points(request, f, own) for f, own in zip(models, rules, strict=True)}
    results: list[Result] = [whole if isinstance(whole, Folds) else whole.applying(points)]
    shapes: dict[str, dict[str, Any]] = {}
    for folds in models:
        projected = Projected.of(request, points[folds.name])
        # A comparison's own table has the points, but not at other prevalences.
        results += (
            projected.results() if whole is folds or request.prevalences else projected.needed
        )
        shapes[folds.name] = {**folds.to_dict(), "points": projected.json()}
        if request.by:
            results.append(groups := folds.subgroups(request.by).applying(points[folds.name]))
            shapes[folds.name]["subgroups"] = groups
    extras = {}
    if request.precision_recall:
        prevalences = None, *request.prevalences
        extras["precision_recall"] = [whole.precision_recall(prevalence=p) for p in prevalences]
        results += extras["precision_recall"]
    if request.risk:
        checked, decisions = whole.calibration(), whole.decision_curve()
        results += [checked, decisions]
        each = checked.models if isinstance(checked, Calibrations) else {checked.name: checked}
        for name, calibration in each.items():
            shapes[name] |= risk_fields(calibration, decisions, name)
    if isinstance(whole, Folds):
        return Answer.of(request, results, shapes[whole.name] | extras)
    return Answer.of(
        request, results, {"folds": shapes, "pairs": whole.pairs, "test": whole.test, **extras}
    )


def _refuse_idle_options(request: CvRequest) -> None:
    if request.cutoffs or _has_targets(request):
        return
    if request.for_ppv is not None:
        raise InputError("options.needs_option", option="for_ppv", other="--cutoff")
    if request.prevalences and not request.precision_recall:
        raise InputError("options.needs_option", option="prevalences", other="--cutoff")


def _has_targets(request: CvRequest) -> bool:
    return any(each not in ((), None) for each in request.targets().values())


def _cross_validation(request: CvRequest) -> Folds | ModelComparison:
    named = request.truth, *request.scores, request.cluster, request.sample_weight
    in_both = [name for name in named if name]
    ways = directions_of(request.lower, request.scores)
    shared: dict[str, Any] = {
        "fold": request.fold,
        "repeat": request.repeat,
        "cluster": request.cluster,
        "sample_weight": request.sample_weight,
        "data": read_study(request, request.columns()),
        "test": read_study(request, in_both, request.test_file) if request.test_file else None,
        "as_is": request.as_is,
        "confidence_level": request.confidence_level,
        "rng": request.rng,
        "lang": request.lang,
        **request.classes(),
    }
    if len(request.scores) == 1:
        return rw.cv_scores(request.truth, request.scores[0], direction=ways[0], **shared)
    return rw.cv_compare_scores(request.truth, request.scores, direction=ways, **shared)


def _points(request: CvRequest, folds: Folds, rules: list[str]) -> list[FoldPoint]:
    """Give the cutoffs that were asked for, which by default are none."""
    if not rules and not _has_targets(request):
        return []
    how: Any = {**request.targets(), "prevalence": request.prevalences}
    return [
        cross_validated(folds.held_out, folds.source, folds.notes, asked, how)
        for asked in all_asked(folds.held_out.scale, folds.sample, rules, how)
    ]
