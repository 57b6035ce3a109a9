"""How well a marker tells a case from controls who are like that case."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Any

import numpy as np

from rocwise.core.curve import CurveData
from rocwise.core.defaults import CONFIDENCE_LEVEL, Direction, Rate
from rocwise.core.estimate import Estimate
from rocwise.core.marker import Marker
from rocwise.core.result import Result, frozen, public, unique
from rocwise.core.settings import Settings
from rocwise.core.study import Selection, Study, warn_of_dropped_rows
from rocwise.features.adjusted.covariates import Covariates
from rocwise.stats import adjustment
from rocwise.stats.auc import pivot
from rocwise.stats.numerics import Floats
from rocwise.text import InputError, Message


@frozen
class AdjustedCurve(Result):
    """A covariate-adjusted ROC curve. `to_frame` lists points along it.

    Attributes
    ----------
    name : str
    auc : Estimate
        The chance that a case outscores a control who has the same covariates.
    p_value : float
        Of that AUC against 0.5.
    unadjusted_auc : Estimate
        On the same rows.
    strata, linear : tuple of str
        The covariates that were taken as groups, and those that were taken as straight lines.
    """

    name: str
    auc: Estimate
    p_value: float
    unadjusted_auc: Estimate
    strata: tuple[str, ...]
    linear: tuple[str, ...]
    outline: tuple[Floats, Floats] = field(repr=False)
    unadjusted: CurveData = field(repr=False)

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | vars(self.unadjusted.sample)

    def _columns(self) -> Mapping[str, Any]:
        return {"false_positive_rate": self.outline[0], "sensitivity": self.outline[1]}


@public
def adjusted_roc(
    truth: Any,
    score: Any,
    *,
    covariates: Any = None,
    strata: Any = None,
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    direction: Direction = "higher",
    order: Sequence[Any] | None = None,
    cluster: Any = None,
    counts: Any = None,
    names: Mapping[str, str] | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    lang: str = "en",
) -> AdjustedCurve:
    """Build the ROC curve that is left when age, centre or the like is held equal.

    A marker that rises with age looks good if the cases are older. Here each case is compared only
    with controls who are like it.

    Parameters
    ----------
    $truth
    score : column or str
        The marker's values.
    covariates : column, str, or several of them, optional
        What to adjust for. Text, and numbers with at most ten values, are taken as groups. Other
        numbers are taken to shift the controls' scores along a straight line.
    strata : column, str, or several of them, optional
        Covariates that are groups whatever their values, such as numbered centres.
    $data
    $classes
    $direction
    $order
    $design
    $names
    $confidence_level
    $lang

    Returns
    -------
    AdjustedCurve
        With its `auc`, beside the `unadjusted_auc`.

    References
    ----------
    Janes H, Pepe MS (2009). Biometrika 96, 371.

    Examples
    --------
    >>> truth, score = [1, 0, 0, 1, 1, 0], [3, 1, 2, 8, 9, 7]
    >>> curve = rw.adjusted_roc(truth, score, strata=list("AAABBB"))
    >>> curve.auc.value, round(curve.unadjusted_auc.value, 3)
    (1.0, 0.889)
    """
    settings = Settings.of(lang, confidence_level=confidence_level)
    study = Study.of(truth, data, positive, negative, cluster, counts, names)
    marker = Marker.of(study, score, direction, order)
    given = Covariates.of(study, covariates, strata)
    complete = study.select(marker.present & given.present).checked(marker.name)
    # A case with no control like it cannot be placed.
    placeable = np.isin(given.strata, given.strata[complete.controls])
    rows = study.select(marker.present & given.present, placeable | ~complete.cases)
    if not rows.sample.n_cases:
        raise InputError("adjusted.no_shared_stratum", names=given.grouped)
    notes = list(given.notes)
    if n := complete.sample.n_cases - rows.sample.n_cases:
        notes.append(Message("adjusted.cases_left_out", n=n, names=given.grouped))
    plain = CurveData.of(marker, rows, settings)
    fit = adjustment.fit(_adjustment(marker, given, rows))
    cases, controls = plain.effective_sizes
    found = pivot(fit.area, fit.variance, cases, min(controls, fit.n_controls), plain.pivot.df)
    limits = found.limits(settings.level)
    if limits.method == "delong_logit":
        limits = limits._replace(method="influence_logit")
    warn_of_dropped_rows(plain.notes, lang)
    return AdjustedCurve(
        name=marker.name,
        auc=Estimate.within(fit.area, limits, settings.level, se=math.sqrt(fit.variance)),
        p_value=found.p_value(0.5),
        unadjusted_auc=plain.auc,
        strata=given.grouped,
        linear=given.linear,
        outline=(fit.false_positive_rate, fit.sensitivity),
        unadjusted=plain,
        notes=unique(notes, plain.notes),
        lang=lang,
    )


def _adjustment(marker: Marker, given: Covariates, rows: Selection) -> adjustment.Adjustment:
    study, used = rows.study, rows.cases | rows.controls
    scores = -marker.keys[used].astype(float)
    if given.linear and (marker.scale.grades or marker.scale.has_limits or np.isinf(scores).any()):
        raise InputError("adjusted.needs_measurements", name=marker.name, names=given.linear)
    found = adjustment.Adjustment(
        scores=scores,
        is_case=rows.cases[used],
        counts=np.ones(len(scores), np.int64) if study.counts is None else study.counts[used],
        strata=np.unique(given.strata[used], return_inverse=True)[1],
        numbers=given.numbers[used],
        patients=None if study.patients is None else study.patients.codes[used],
    )
    if not found.is_identified:
        raise InputError("adjusted.not_linear", names=given.linear)
    if given.linear and found.explains_scores:
        raise InputError("adjusted.nothing_left", name=marker.name, names=given.linear)
    return found
