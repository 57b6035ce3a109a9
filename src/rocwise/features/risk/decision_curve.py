"""From columns of risks to their decision curves."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np

from rocwise.columns.sides import several
from rocwise.core import options
from rocwise.core.defaults import CONFIDENCE_LEVEL, Rate
from rocwise.core.marker import Marker, one_or_more, refuse_repeats
from rocwise.core.result import public, unique
from rocwise.core.study import Study, warn_of_dropped_rows
from rocwise.features.risk.decision import DecisionCurve
from rocwise.features.risk.reading import read_risk, risk_rows
from rocwise.text import InputError

MOST_THRESHOLDS = 1000


@public
def decision_curve(
    truth: Any,
    risks: Any,
    *,
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    cluster: Any = None,
    counts: Any = None,
    names: Mapping[str, str] | None = None,
    prevalence: Rate | None = None,
    thresholds: Rate | Sequence[Rate] | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    lang: str = "en",
) -> DecisionCurve:
    """Find whether treating by predicted risk beats treating everyone and treating no one.

    Parameters
    ----------
    $truth
    risks : column, str, list of str, or dict of columns
        One model's predicted probabilities, or those of several models for the same subjects.
    $data
    $classes
    $design
    $names
    prevalence : float or str, optional
        For a case-control sample: the prevalence in the population that the risks are for.
    thresholds : rate or list of rates, optional
        The thresholds that matter in practice, which the table then shows. The curve has these
        and every whole percent, and finer ones where the prevalence is under 5%.
    $confidence_level
    $lang

    Returns
    -------
    DecisionCurve
        Each model's net benefit with a pointwise band, and the differences between models.

    References
    ----------
    Vickers and Elkin (2006), Medical Decision Making 26, 565.

    Examples
    --------
    >>> models = {"old": [0.3, 0.3, 0.1, 0.6], "new": [0.1, 0.3, 0.4, 0.8]}
    >>> found = rw.decision_curve([0, 0, 1, 1], models).at(0.2)
    >>> found["old"].value, found["new"].value
    (0.125, 0.4375)
    """
    level = options.confidence(confidence_level)
    study = Study.of(truth, data, positive, negative, cluster, counts, names)
    markers = [read_risk(study, each, name) for name, each in one_or_more(risks, "risks", data)]
    found = decision_curve_of(study, markers, prevalence, thresholds, level, lang)
    warn_of_dropped_rows(found.notes, lang)
    return found


def decision_curve_of(
    study: Study,
    markers: Sequence[Marker],
    prevalence: Rate | None,
    thresholds: Rate | Sequence[Rate] | None,
    level: float,
    lang: str,
) -> DecisionCurve:
    """Judge columns of risks on the rows that are complete in all of them."""
    refuse_repeats([marker.name for marker in markers])
    stated = [options.rate("thresholds", each) for each in several(thresholds)]
    if len(stated) > MOST_THRESHOLDS:
        raise InputError("risk.too_many_thresholds", most=MOST_THRESHOLDS)
    chosen = study.select(reduce(np.logical_and, (marker.present for marker in markers)))
    models = {marker.name: risk_rows(marker, chosen, prevalence) for marker in markers}
    notes = unique(
        chosen.sample.notes(" & ".join(models)), *(marker.notes for marker in markers), study.notes
    )
    found = DecisionCurve.of(models, level, stated)
    return replace(found, sample=chosen.sample, notes=notes, lang=lang)
