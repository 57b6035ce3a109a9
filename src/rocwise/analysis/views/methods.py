"""The sentences of a methods paragraph, true of the options that were used."""

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rocwise.analysis.options import Settings
from rocwise.analysis.study import Sample
from rocwise.analysis.views import words
from rocwise.stats.measures import MEASURES
from rocwise.text import Message
from rocwise.version import __version__

if TYPE_CHECKING:
    from rocwise.analysis.curve import Curve
    from rocwise.analysis.point import Point


def sentence(name: str, /, **params: object) -> Message:
    return Message(f"methods.{name}", **params)


SOFTWARE = sentence("software", version=__version__)


def resamples(settings: Settings, clustered: bool) -> Message:
    plan = settings.plan
    kind = ("stratified" if plan.stratified else "unstratified") + "_patients" * clustered
    return sentence(kind, n=plan.n_resamples, seed=plan.seed)


def of_sample(sample: Sample | None, name: str | None) -> Iterator[Message]:
    if sample is None:
        return
    yield sentence("classes", **vars(sample))
    if sample.n_dropped:
        yield sentence("missing_some", name=name, n=sample.n_dropped)
    else:
        yield sentence("missing_none", name=name)
    if sample.n_left_out:
        yield sentence("left_out", n=sample.n_left_out)
    if sample.n_patients is not None:
        yield sentence("clusters", n=sample.n_patients)


def of_curve(curve: "Curve") -> Iterator[Message]:
    yield SOFTWARE
    yield from of_sample(curve.sample, curve.name)
    yield sentence(f"direction_{curve.direction}", name=curve._marker)
    if curve._scale.grades:
        yield sentence("grades", name=curve._marker, grades=curve._scale.grades)
    if curve._scale.has_limits:
        yield sentence("detection_limits", name=curve._marker)
    yield from of_auc(curve)


def of_auc(curve: "Curve") -> Iterator[Message]:
    auc, drawn = curve.auc, resamples(curve._settings, curve._patients is not None)
    yield sentence(f"auc_{auc.method}", level=auc.confidence_level, resamples=drawn)
    if curve._pivot.df < math.inf and auc.method in ("obuchowski_logit", "newcombe_score"):
        yield sentence("auc_few_clusters")


def of_points(points: Iterable["Point"], projected: bool) -> Iterator[Message]:
    points = list(points)
    if rules := [rule(point) for point in points if point.chosen and not point.fold_cutoffs]:
        yield sentence("chosen", rules=list(dict.fromkeys(rules)))
    for point in points:
        if point.chosen and point.fold_cutoffs:
            yield Message("crossval.method_cutoff", rule=rule(point))
        if point.rule == "preset":
            yield sentence("preset", name=point.name, criterion=point.criterion)
    for point in points:
        yield from of_intervals(point)
    for point in points:
        if point.cutoff_interval is not None:
            drawn = resamples(point._settings, _clustered(point))
            yield sentence(f"cutoff_{point.cutoff_interval.method}", resamples=drawn)
    if projected:
        yield sentence("bayes")


def rule(point: "Point") -> Message:
    return sentence(f"rule_{point.rule}", **words.rule_of(point).params)


def of_intervals(point: "Point") -> Iterator[Message]:
    if point.interval is None:
        yield sentence("rates_alone")
        return
    settings = point._settings
    yield sentence(
        f"interval_{point.interval}",
        level=settings.level,
        seed=settings.plan.seed,
        resamples=resamples(settings, _clustered(point)),
    )
    if holds_prevalence_fixed(point):
        yield sentence("prevalence_fixed")
    used = {getattr(point, name).method for name in MEASURES}
    if point.interval != "score" and any(method.endswith("_score") for method in used):
        yield sentence("replaced")
    if _clustered(point) and used - {"bootstrap", "reselect"}:
        yield sentence("effective_sizes")
    if point.inconclusive:
        yield sentence("inconclusive")


def holds_prevalence_fixed(point: "Point") -> bool:
    resampled = point.interval in ("bootstrap", "reselect")
    return resampled and point._settings.plan.stratified and not _clustered(point)


def _clustered(point: "Point") -> bool:
    return point.sample is not None and point.sample.n_patients is not None
