"""`rocwise roc`."""

import re
from collections.abc import Sequence
from typing import Any

import rocwise as rw
from rocwise.core.result import Result
from rocwise.features.curve.curve import Curve
from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.shared import Projected, directions_of
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.roc import RocRequest


def run(request: RocRequest) -> Answer:
    truth, scores = request.truth, request.scores
    ways = directions_of(request.lower, scores)
    study: dict[str, Any] = {
        "data": read_study(request, request.columns()),
        "order": _grades(request.order),
        "auc_interval": request.auc_interval,
        **request.classes(),
        **request.design(),
        **request.resampling(),
    }
    spans = {"specificity": request.partial_specificity, "sensitivity": request.partial_sensitivity}
    ranges: dict[str, Any] = {axis: ends for axis, ends in spans.items() if ends}

    results: list[Result] = []
    shape: dict[str, Any] = {"markers": [], "pairs": []}
    if len(scores) == 1:
        curves = [rw.roc(truth, scores[0], direction=ways[0], **study)]
    else:
        whole = rw.compare(truth, scores, direction=ways, **study)
        partial = [
            rw.compare(truth, scores, direction=ways, **study, **{a: r}) for a, r in ranges.items()
        ]
        curves, results = list(whole.curves), [whole, *partial]
        shape |= {"pairs": whole.pairs, "joint": whole.joint}
        shape["partial_comparisons"] = [
            {"span": p.span, "pairs": p.pairs, "joint": p.joint} for p in partial
        ]

    for score, way, curve in zip(scores, ways, curves, strict=True):
        points = curve.table(
            *request.cutoffs,
            **request.targets(),
            interval=request.interval,
            prevalence=request.prevalences,
        ).points
        projected = Projected.of(request, points)
        extras = _extras(request, curve, ranges)
        if request.by:
            groups = rw.subgroups(truth, score, by=request.by, direction=way, **study)
            extras["subgroups"] = groups.applying(points)
        results += [Cutoffs.of(points, projected.at_prevalence), *projected.needed]
        for extra in extras.values():
            results += extra if isinstance(extra, list) else [extra]
        shape["markers"].append({**curve.to_dict(), "points": projected.json(), **extras})
    return Answer.of(request, results, shape)


def _extras(request: RocRequest, curve: Curve, ranges: dict[str, Any]) -> dict[str, Any]:
    extras: dict[str, Any] = {}
    if ranges:
        extras["partial_auc"] = [curve.partial_auc(**{axis: ends}) for axis, ends in ranges.items()]
    if request.band:
        extras["band"] = curve.band(simultaneous=request.band == "simultaneous")
    if request.precision_recall:
        prevalences = None, *request.prevalences
        extras["precision_recall"] = [curve.precision_recall(prevalence=p) for p in prevalences]
    return extras


def _grades(order: tuple[str, ...]) -> Sequence[Any]:
    """Each --order lists the grades of one scale, unless each names a single grade."""
    scales = [re.split("[,，、]", grades) for grades in order]
    return scales if all(len(scale) > 1 for scale in scales) else order
