"""The sentences of a methods paragraph that many analyses share."""

import math
from collections.abc import Iterator

from rocwise.core.curve import CurveData
from rocwise.core.scale import Scale
from rocwise.core.settings import Settings
from rocwise.core.study import Sample
from rocwise.text import Message, Text
from rocwise.version import __version__


def sentence(name: str, /, **params: object) -> Message:
    return Message(f"methods.{name}", **params)


SOFTWARE = sentence("software", version=__version__)


def resamples(settings: Settings, clustered: bool) -> Message:
    plan = settings.plan
    if clustered:
        key = "methods.stratified_patients" if plan.stratified else "methods.unstratified_patients"
    else:
        key = "methods.stratified" if plan.stratified else "methods.unstratified"
    return Message(key, n=plan.n_resamples, seed=plan.seed)


def of_sample(sample: Sample | None, name: Text | None) -> Iterator[Message]:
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
    if sample.weights:
        yield Message("weights.method", column=sample.weights)


def of_curve(curve: CurveData) -> Iterator[Message]:
    yield SOFTWARE
    yield from of_sample(curve.sample, curve.name)
    yield from of_scale(curve.scale, curve.marker_name)
    yield from of_auc(curve)


def of_scale(scale: Scale, name: str) -> Iterator[Message]:
    if scale.direction == "higher":
        yield sentence("direction_higher", name=name)
    else:
        yield sentence("direction_lower", name=name)
    if scale.grades:
        yield sentence("grades", name=name, grades=scale.grades)
    if scale.has_limits:
        yield sentence("detection_limits", name=name)


def of_auc(curve: CurveData) -> Iterator[Message]:
    auc, drawn = curve.auc, resamples(curve.settings, curve.is_clustered)
    yield sentence(f"auc_{auc.method}", level=auc.confidence_level, resamples=drawn)
    if auc.method in ("delong_logit", "obuchowski_logit", "weighted_logit", "newcombe_score"):
        if curve.cluster_df < math.inf:
            yield sentence("auc_few_clusters")
        elif curve.pivot.df < math.inf:
            yield sentence("auc_lopsided")
