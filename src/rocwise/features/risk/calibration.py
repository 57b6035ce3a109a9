"""Whether predicted risks come true as often as they say."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rocwise.core import options
from rocwise.core.defaults import CONFIDENCE_LEVEL, Rate
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import estimate_columns
from rocwise.core.marker import Marker
from rocwise.core.result import Result, frozen, public, unique
from rocwise.core.study import Sample, Study, warn_of_dropped_rows
from rocwise.features.risk.reading import read_risk, risk_rows
from rocwise.stats.risk.calibration import Calibrated, calibrate
from rocwise.stats.risk.groups import FitTest, RiskHistogram
from rocwise.stats.risk.recalibration import Measured, SmoothCurve
from rocwise.stats.risk.rows import RiskRows
from rocwise.text import Message

MEASURES = ("intercept", "slope", "observed_over_expected", "brier")


@dataclass(frozen=True)
class RiskGroup:
    """Subjects with similar risks: their mean risk, and the share of cases among them."""

    n: int
    n_cases: int
    predicted: float
    observed: Estimate


@frozen
class Calibration(Result):
    """How well one model's risks agree with what happened.

    Attributes
    ----------
    name : str
        The model.
    intercept : Estimate
        0 is ideal. Below 0, the risks are too high on the whole.
    slope : Estimate
        1 is ideal. Below 1, the risks are too extreme, as an overfitted model's are.
    observed_over_expected : Estimate
        The cases that occurred, divided by the number that the risks predict.
    brier : Estimate
        The mean squared difference between risk and outcome.
    curve : SmoothCurve
        Arrays of `predicted` and `observed` risk, with the band's `low` and `high`.
    groups : tuple of RiskGroup
        Up to ten groups, from the lowest risks to the highest.
    hosmer_lemeshow, spiegelhalter : FitTest or None
        Each has a `statistic` and a `p_value`. They need a cohort of independent subjects.
    prevalence : float or None
        The stated prevalence, to which a case-control sample was weighted.
    sample : Sample or None
        Who was analysed.
    """

    name: str
    intercept: Estimate
    slope: Estimate
    observed_over_expected: Estimate
    brier: Estimate
    curve: SmoothCurve
    groups: tuple[RiskGroup, ...]
    hosmer_lemeshow: FitTest | None
    spiegelhalter: FitTest | None
    prevalence: float | None
    sample: Sample | None = None
    histogram: RiskHistogram = field(repr=False)
    level: float = field(repr=False)
    clustered: bool = field(repr=False)

    @classmethod
    def of(cls, name: str, rows: RiskRows, level: float) -> "Calibration":
        """Judge the prepared `rows` of the model called `name`, with intervals at this `level`."""
        found = calibrate(rows, level)

        def estimate(measured: Measured) -> Estimate:
            if math.isnan(measured.value):
                return Estimate(math.nan)
            return Estimate.within(measured.value, measured.limits, level, se=measured.se)

        groups = (
            RiskGroup(g.n, g.n_cases, g.predicted, Estimate.within(g.observed, g.limits, level))
            for g in found.groups
        )
        return cls(
            name=name,
            intercept=estimate(found.intercept),
            slope=estimate(found.slope),
            observed_over_expected=estimate(found.observed_over_expected),
            brier=estimate(found.brier),
            curve=found.curve,
            groups=tuple(groups),
            hosmer_lemeshow=found.hosmer_lemeshow,
            spiegelhalter=found.spiegelhalter,
            prevalence=rows.stated_prevalence,
            histogram=found.histogram,
            level=level,
            clustered=rows.patient is not None,
            notes=tuple(_notes(name, found)),
        )

    @property
    def estimates(self) -> dict[str, Estimate]:
        """The intercept, slope, observed/expected ratio and Brier score, by name."""
        return {name: getattr(self, name) for name in MEASURES}

    def _fields(self) -> dict[str, Any]:
        entries = super()._fields()
        tuples = ("curve", "hosmer_lemeshow", "spiegelhalter")
        return entries | {name: entries[name]._asdict() for name in tuples if entries[name]}

    def _columns(self) -> Mapping[str, Any]:
        return estimate_columns(self.estimates)


@public
def calibration(
    truth: Any,
    risk: Any,
    *,
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    cluster: Any = None,
    counts: Any = None,
    names: Mapping[str, str] | None = None,
    prevalence: Rate | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    lang: str = "en",
) -> Calibration:
    """Check whether predicted risks come true as often as they say.

    Give risks for subjects that the model was not fitted on. On its own training rows, a
    logistic model always has an intercept of 0 and a slope of 1.

    Parameters
    ----------
    $truth
    risk : column or str
        Each subject's predicted probability of being a case, from 0 to 1.
    $data
    $classes
    $design
    $names
    prevalence : float or str, optional
        For a case-control sample: the prevalence in the population that the risks are for.
    $confidence_level
    $lang

    Returns
    -------
    Calibration
        The intercept, slope, observed/expected ratio and Brier score, and the calibration curve.

    References
    ----------
    Van Calster et al. (2016), Journal of Clinical Epidemiology 74, 167.

    Examples
    --------
    Risks of 10% and 90% that come true 25% and 75% of the time are too extreme:

    >>> found = rw.calibration([1, 0, 1, 0], [0.1, 0.1, 0.9, 0.9], counts=[25, 75, 75, 25])
    >>> round(found.slope.value, 2), round(found.brier.value, 2)
    (0.5, 0.21)
    """
    level = options.confidence(confidence_level)
    study = Study.of(truth, data, positive, negative, cluster, counts, names)
    found = calibration_of(study, read_risk(study, risk), prevalence, level, lang)
    warn_of_dropped_rows(found.notes, lang)
    return found


def calibration_of(
    study: Study, marker: Marker, prevalence: Rate | None, level: float, lang: str
) -> Calibration:
    """Judge a column of risks on its own complete rows."""
    chosen = study.select(marker.present)
    found = Calibration.of(marker.name, risk_rows(marker, chosen, prevalence), level)
    notes = unique(found.notes, chosen.sample.notes(marker.name), marker.notes, study.notes)
    return replace(found, sample=chosen.sample, notes=notes, lang=lang)


def _notes(name: str, found: Calibrated) -> Iterator[Message]:
    if found.n_certain:
        yield Message(
            "risk.certain_risks", name=name, n=found.n_certain, wrong=found.n_contradicted
        )
    if math.isinf(found.slope.value):
        yield Message("risk.infinite_slope", name=name)
    elif found.slope.limits.high < 0:
        yield Message("risk.reversed_risks", name=name)
