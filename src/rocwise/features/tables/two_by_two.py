"""Tests with no curve: from four counts, two rates, or a column of yes/no results."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any

from rocwise.core import options
from rocwise.core.defaults import CONFIDENCE_LEVEL, N_RESAMPLES, SEED, Interval, Rate
from rocwise.core.result import frozen, public, unique
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Selection, Study, warn_of_dropped_rows
from rocwise.core.yes_no import YesNoTest
from rocwise.features.tables.measuring import interval_for, measure_rates, measure_table
from rocwise.features.tables.point import Point
from rocwise.record import record
from rocwise.stats.measures import Cells
from rocwise.text import InputError, Message


@frozen
class CountedPoint(Point):
    """A yes/no test's table. Inconclusive results are left out of it.

    Attributes
    ----------
    inconclusive : dict or None
        How many "cases" and "controls" had an inconclusive result, if any did.
    as_errors : Point or None
        The table with those results counted as wrong.
    """

    inconclusive: Mapping[str, int] | None = field(default=None, repr=False)
    as_errors: Point | None = field(default=None, repr=False)

    def _fields(self) -> dict[str, Any]:
        both_ways = {"inconclusive": self.inconclusive, "as_errors": self.as_errors}
        return super()._fields() | (both_ways if self.inconclusive else {})


@record
class _Outcomes:
    """How a test's results fell: as totals, or as arrays with a number for each patient."""

    conclusive: Cells
    unsure_cases: Any
    unsure_controls: Any

    @property
    def as_errors(self) -> Cells:
        tp, fn, fp, tn = self.conclusive
        return Cells(tp, fn + self.unsure_cases, fp + self.unsure_controls, tn)

    def totals(self) -> "_Outcomes":
        cells = Cells(*(int(count.sum()) for count in self.conclusive))
        return _Outcomes(cells, int(self.unsure_cases.sum()), int(self.unsure_controls.sum()))


@public
def from_counts(
    *,
    tp: int,
    fn: int,
    fp: int,
    tn: int,
    inconclusive_cases: int = 0,
    inconclusive_controls: int = 0,
    interval: Interval | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    n_resamples: int = N_RESAMPLES,
    stratified: bool = True,
    rng: Rng = SEED,
    lang: str = "en",
) -> CountedPoint:
    """Measure a test from its 2x2 table.

    Parameters
    ----------
    tp, fn : int
        The cases that test positive, and those that test negative.
    fp, tn : int
        The controls that test positive, and those that test negative.
    inconclusive_cases, inconclusive_controls : int, default 0
        Subjects with neither result. They are left out, and `as_errors` counts them as wrong.
    $interval
    $confidence_level
    $resampling
    $rng
    $lang

    Returns
    -------
    Point
        Every measure, with its interval.

    References
    ----------
    Wilson EB (1927). Journal of the American Statistical Association 22, 209.
    Koopman PAR (1984). Biometrics 40, 513.

    Examples
    --------
    >>> rw.from_counts(tp=45, fn=5, fp=10, tn=40).sensitivity
    0.9 (95% CI 0.786398 to 0.956524, wilson_score)
    """
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified)
    given = {"tp": tp, "fn": fn, "fp": fp, "tn": tn}
    outcomes = _Outcomes(
        Cells(*(options.whole(name, count) for name, count in given.items())),
        options.whole("inconclusive_cases", inconclusive_cases),
        options.whole("inconclusive_controls", inconclusive_controls),
    )
    return _point(outcomes, None, interval, settings)


@public
def from_rates(*, sensitivity: Rate, specificity: Rate, lang: str = "en") -> Point:
    """Measure a test that is known only by two rates. With no sample, there are no intervals.

    Parameters
    ----------
    sensitivity, specificity : float or str
        As 0.99 or "99%".
    $lang

    Returns
    -------
    Point
        The measures that need no prevalence. `at_prevalence` gives the others.

    Examples
    --------
    >>> rw.from_rates(sensitivity="99%", specificity="80%").lr_positive
    4.95
    """
    table = measure_rates(
        options.rate("sensitivity", sensitivity, ends=True),
        options.rate("specificity", specificity, ends=True),
        Settings.of(lang),
    )
    return Point(rule="rates", measured=table, lang=lang)


@public
def from_results(
    truth: Any,
    test: Any,
    *,
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    test_positive: Any = None,
    test_negative: Any = None,
    inconclusive: Any = (),
    cluster: Any = None,
    counts: Any = None,
    names: Mapping[str, str] | None = None,
    interval: Interval | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    n_resamples: int = N_RESAMPLES,
    stratified: bool = True,
    rng: Rng = SEED,
    lang: str = "en",
) -> CountedPoint:
    """Measure a yes/no test from a column of its results.

    Parameters
    ----------
    $truth
    test : column or str
        Each subject's result.
    $data
    $classes
    $test_labels
    $design
    $names
    $interval
    $confidence_level
    $resampling
    $rng
    $lang

    Returns
    -------
    Point
        Every measure, with its interval.

    References
    ----------
    Wilson EB (1927). Journal of the American Statistical Association 22, 209.
    Koopman PAR (1984). Biometrics 40, 513.

    Examples
    --------
    >>> point = rw.from_results([1, 1, 1, 0, 0], ["yes", "yes", "no", "no", "no"])
    >>> point.tp, point.fn, point.fp, point.tn
    (2, 1, 0, 2)
    """
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified)
    study = Study.of(truth, data, positive, negative, cluster, counts, names)
    results = YesNoTest.of(study, test, "", test_positive, test_negative, inconclusive)
    point = point_of(results, study.select(results.present), interval, settings)
    warn_of_dropped_rows(point.notes, lang)
    return point


def point_of(
    test: YesNoTest, rows: Selection, interval: str | None, settings: Settings
) -> CountedPoint:
    """Measure a test on some of a study's rows."""
    count = rows.checked(test.name).per_patient
    by_patient = _Outcomes(
        rows.study.select(test.conclusive, rows.cases | rows.controls).cells(test.positive),
        count(rows.cases & test.inconclusive),
        count(rows.controls & test.inconclusive),
    )
    clusters = None if rows.study.patients is None else by_patient

    def named(point: CountedPoint) -> CountedPoint:
        return replace(
            point,
            rule="results",
            criterion="= " + ", ".join(test.positive_labels) if test.positive_labels else None,
            sample=rows.sample,
            notes=unique(rows.study.notes, rows.sample.notes(test.name), point.notes),
        )

    point = named(_point(by_patient.totals(), clusters, interval, settings, test.name))
    if isinstance(point.as_errors, CountedPoint):
        return replace(point, as_errors=named(point.as_errors))
    return point


def _point(
    totals: _Outcomes,
    by_patient: _Outcomes | None,
    interval: str | None,
    settings: Settings,
    name: str | None = None,
) -> CountedPoint:
    tp, fn, fp, tn = totals.conclusive
    if not (tp + fn and fp + tn):
        raise InputError("tables.empty_class", cases=tp + fn, controls=fp + tn)
    method = interval_for(interval, chosen=False, clustered=by_patient is not None)

    def measured(cells: Cells, clusters: Cells | None) -> CountedPoint:
        table = measure_table(cells, clusters, method, settings)
        return CountedPoint(
            rule="counts", name=name, measured=table, notes=table.notes, lang=settings.lang
        )

    point = measured(totals.conclusive, by_patient.conclusive if by_patient else None)
    if not (totals.unsure_cases or totals.unsure_controls):
        return point
    unsure = {"cases": totals.unsure_cases, "controls": totals.unsure_controls}
    note = Message("tables.inconclusive", name=name or Message("terms.result"), **unsure)
    return replace(
        point,
        inconclusive=unsure,
        as_errors=measured(totals.as_errors, by_patient.as_errors if by_patient else None),
        notes=unique([note], point.notes),
    )
