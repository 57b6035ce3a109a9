"""`roc` and `demo`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import rocwise as rw
from rocwise.analysis import options
from rocwise.analysis.curve import Curve
from rocwise.analysis.result import Result
from rocwise.cli.jobs.common import RESAMPLING, directions_of, projected, read
from rocwise.cli.running import Answer, Given


def demo(given: Given) -> Answer:
    study = {"truth": "binary_variable", "scores": ["continuous_variable"]}
    return roc(Given(given, file=Path(__file__).with_name("marker40.csv"), **study))


def roc(given: Given) -> Answer:
    truth, scores = given["truth"], given["scores"]
    ways = directions_of(given, scores)
    study = given.only("positive", "negative", "cluster", "counts", "auc_interval", *RESAMPLING)
    study["data"] = read(given, [*scores, *given.values_of("truth", "cluster", "counts", "by")])
    study["order"] = _grades(given.get("order", ()))
    ranges = {
        axis: given[f"partial_{axis}"]
        for axis in ("specificity", "sensitivity")
        if f"partial_{axis}" in given
    }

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
        targets = given.only("min_sensitivity", "min_specificity", "cost_ratio", "interval")
        points = curve.table(
            *given.get("cutoffs", ()), **targets, prevalence=given.get("prevalences")
        ).points
        tables, described = projected(given, points)
        extras = _extras(given, curve, ranges)
        if "by" in given:
            groups = rw.subgroups(truth, score, by=given["by"], direction=way, **study)
            extras["subgroups"] = groups.applying(points)
        results += tables
        for extra in extras.values():
            results += extra if isinstance(extra, list) else [extra]
        shape["markers"].append({**curve.to_dict(), "points": described, **extras})
    # Unless --kind says otherwise, the figure shows every marker, or else what was asked of one.
    return Answer(results, shape, preferred_kinds=("subgroups", "band") * (len(scores) == 1))


def _extras(given: Given, curve: Curve, ranges: dict[str, Any]) -> dict[str, Any]:
    extras: dict[str, Any] = {}
    if ranges:
        extras["partial_auc"] = [curve.partial_auc(**{axis: ends}) for axis, ends in ranges.items()]
    if "band" in given:
        kind = options.choice("band", given["band"], ("pointwise", "simultaneous"))
        extras["band"] = curve.band(simultaneous=kind == "simultaneous")
    if given["precision_recall"]:
        prevalences = None, *given.get("prevalences", ())
        extras["precision_recall"] = [curve.precision_recall(prevalence=p) for p in prevalences]
    return extras


def _grades(order: tuple[str, ...]) -> Sequence[Any]:
    """Each --order lists the grades of one scale, unless each names a single grade."""
    scales = [re.split("[,，、]", grades) for grades in order]
    return scales if all(len(scale) > 1 for scale in scales) else order
