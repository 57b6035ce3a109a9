"""`rocwise roc`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import rocwise as rw
from rocwise.core.result import Result
from rocwise.features.curve.curve import Curve
from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.features.cutoffs.validation import Validation, second_cohort
from rocwise.files import Table
from rocwise.record import record
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.cohorts import read_cohorts
from rocwise.workflows.jobs.shared import Projected, cutoffs_by_marker, directions_of
from rocwise.workflows.requests.roc import RocRequest


@record
class _Findings:
    """Results to show, and their JSON."""

    results: list[Result]
    json: dict[str, Any]

    def add(self, key: str, found: Result | Sequence[Result]) -> None:
        if listed := [found] if isinstance(found, Result) else list(found):
            self.results.extend(listed)
            self.json[key] = found


def run(request: RocRequest) -> Answer:
    request, data, validation = _read(request)
    truth, scores = request.truth, request.scores
    ways = directions_of(request.lower, scores)
    study: dict[str, Any] = {
        "data": data,
        "order": request.grades(),
        "sample_weight": request.sample_weight,
        "auc_interval": request.auc_interval,
        **request.classes(),
        **request.design(),
        **request.resampling(),
    }
    if len(scores) == 1:
        curves = [rw.roc(truth, scores[0], direction=ways[0], **study)]
        compared = _Findings([], {"pairs": []})
    else:
        whole = rw.compare(truth, scores, direction=ways, venkatraman=request.venkatraman, **study)
        curves, compared = (
            list(whole.curves),
            _compare(request, whole, {**study, "direction": ways}),
        )

    results, markers = [], []
    rules, bounds = (cutoffs_by_marker(each, scores) for each in (request.cutoffs, request.ranges))
    for place, (score, curve) in enumerate(zip(scores, curves, strict=True)):
        cutoffs = _cutoffs(request, curve, rules[place])
        found = _marker(request, curve, cutoffs, validation)
        if own := [each for given in bounds[place] for each in re.split("[,，、]", given)]:
            found.add("ranges", curve.ranges(own))
        if request.by:
            options = {"direction": ways[place], "venkatraman": request.venkatraman, **study}
            groups = rw.subgroups(truth, score, by=request.by, **options)
            found.add("subgroups", groups.applying(cutoffs.points))
        if request.adjust or request.strata:
            found.add("adjusted", _adjusted(request, data, score, curve))
        results += found.results
        markers.append(found.json)
    report = rw.report(*results, *compared.results)
    # Unless --kind says otherwise, the figure shows every marker, or else what was asked of one.
    kind = "subgroups" if request.by else "band" if request.band else None
    answer = Answer.of(request, [report], {"markers": markers, **compared.json})
    return replace(answer, figure=kind if len(scores) == 1 else "roc:1")


def _read(request: RocRequest) -> tuple[RocRequest, Table, Table | None]:
    """A file with a column for each group is turned into one with a row for each subject."""
    data, validation = read_cohorts(
        request, request.columns(), development_only=[*request.by, *request.adjust, *request.strata]
    )
    if not request.cases:
        return request, data, validation
    cases, controls = request.cases, request.controls
    by_row = replace(
        request,
        cases=(),
        controls=(),
        truth="group",
        scores=("value",),
        positive=cases,
        negative=controls,
        lower=("value",) if request.lower else (),
    )
    stacked = None if validation is None else validation.stacked(cases, controls)
    return by_row, data.stacked(cases, controls), stacked


def _ranges(request: RocRequest) -> list[dict[str, Any]]:
    spans = {"specificity": request.partial_specificity, "sensitivity": request.partial_sensitivity}
    return [{axis: ends} for axis, ends in spans.items() if ends]


def _compare(request: RocRequest, whole: "rw.Comparison", study: dict[str, Any]) -> _Findings:
    found = _Findings([whole], {"pairs": whole.pairs, "joint": whole.joint})
    if request.venkatraman:
        found.json["curve_tests"] = whole.curve_tests
    points: list[dict[str, Any]] = [{"specificity": rate} for rate in request.at_specificity]
    points += [{"sensitivity": rate} for rate in request.at_sensitivity]
    for key, spans in {
        "partial_comparisons": _ranges(request),
        "point_comparisons": points,
    }.items():
        parts = [rw.compare(request.truth, request.scores, **span, **study) for span in spans]
        found.results.extend(parts)
        found.json[key] = [{"span": p.span, "pairs": p.pairs, "joint": p.joint} for p in parts]
    if request.precision_recall:
        prevalences = None, *request.prevalences
        found.results.extend(whole.precision_recall(prevalence=each) for each in prevalences)
    return found


def _cutoffs(request: RocRequest, curve: Curve, rules: Sequence[str]) -> Cutoffs:
    return curve.table(
        *rules,
        interval=request.interval,
        prevalence=request.prevalences,
        population=request.population,
        **request.targets(),
    )


def _marker(
    request: RocRequest, curve: Curve, cutoffs: Cutoffs, validation: Table | None
) -> _Findings:
    projected = Projected.of(request, cutoffs.points)
    found = _Findings([cutoffs, *projected.needed], {**curve.to_dict(), "points": projected.json()})
    found.json["groups"] = {k: v for k, v in cutoffs.description.to_dict().items() if k != "notes"}
    cohort = None if validation is None else second_cohort(curve.data, validation)
    if cohort is not None:
        found.add("validation", Validation.of(cutoffs, cohort))
    if request.band:
        found.add("band", curve.band(simultaneous=request.band == "simultaneous"))
    if request.smooth:
        found.add("smooth", curve.smooth())
    if request.grey_zone:
        from rocwise.features.zones.grey_zone import zone_in

        sensitivity, specificity = request.grey_zone
        zone = curve.grey_zone(min_sensitivity=sensitivity, min_specificity=specificity)
        found.add("grey_zone", zone)
        if cohort is not None:
            found.add("grey_zone_validation", zone_in(cohort, zone))
    # With several markers, their comparison shows these.
    areas = found if len(request.scores) == 1 else _Findings([], found.json)
    areas.add("partial_auc", [curve.partial_auc(**span) for span in _ranges(request)])
    if request.precision_recall:
        prevalences = None, *request.prevalences
        areas.add("precision_recall", [curve.precision_recall(prevalence=p) for p in prevalences])
    return found


def _adjusted(request: RocRequest, data: Table, score: str, curve: Curve) -> Result:
    return rw.adjusted_roc(
        request.truth,
        score,
        covariates=request.adjust,
        strata=request.strata,
        data=data,
        direction=curve.direction,
        order=request.grades(),
        confidence_level=request.confidence_level,
        lang=request.lang,
        **request.classes(),
        **request.design(),
    )
