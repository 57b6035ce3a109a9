"""Tests with no curve: from four counts, two rates, or a column of yes/no results."""

import math
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.analysis import options
from rocwise.analysis.estimate import Estimate
from rocwise.analysis.options import Rate, Rng, Settings
from rocwise.analysis.point import Interval, Point, interval_for, measured
from rocwise.analysis.result import localized, unique
from rocwise.analysis.study import Selection, Study, warn_of_dropped_rows
from rocwise.stats.measures import MEASURES, VARY_WITH_PREVALENCE, Cells, measure
from rocwise.stats.numerics import Bools, Floats
from rocwise.text import InputError, Message


@localized
def from_counts(
    *,
    tp: int,
    fn: int,
    fp: int,
    tn: int,
    inconclusive_cases: int = 0,
    inconclusive_controls: int = 0,
    interval: Interval | None = None,
    confidence_level: Rate = 0.95,
    n_resamples: int = 2000,
    stratified: bool = True,
    rng: Rng = 0,
    lang: str = "en",
) -> Point:
    """Measure a 2x2 table. Inconclusive results are left out; `.as_errors` counts them wrong."""
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified)
    given = {"tp": tp, "fn": fn, "fp": fp, "tn": tn}
    given |= {
        "inconclusive_cases": inconclusive_cases,
        "inconclusive_controls": inconclusive_controls,
    }
    counts = np.array([options.whole(name, count) for name, count in given.items()])
    return _point(counts, None, interval, settings, rule="counts")


@localized
def from_rates(*, sensitivity: Rate, specificity: Rate, lang: str = "en") -> Point:
    """Measure a test known only by two rates. With no sample, there are no intervals."""
    cells = Cells.from_rates(
        options.rate("sensitivity", sensitivity, ends=True),
        options.rate("specificity", specificity, ends=True),
        cases=1,
        controls=1,
    )
    estimates: dict[str, Any] = {
        name: Estimate(math.nan if name in VARY_WITH_PREVALENCE else float(measure(name, cells)))
        for name in MEASURES
    }
    return Point(rule="rates", lang=lang, _cells=cells, _settings=Settings(lang=lang), **estimates)


@localized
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
    interval: Interval | None = None,
    confidence_level: Rate = 0.95,
    n_resamples: int = 2000,
    stratified: bool = True,
    rng: Rng = 0,
    lang: str = "en",
) -> Point:
    """Measure a yes/no `test` against `truth`: two columns, or their names in `data`.

    `test_positive` and `inconclusive` name the test's labels unless they say it themselves.
    """
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified)
    study = Study.of(truth, data, positive, negative, cluster, counts)
    results = Results(study, test, "", test_positive, test_negative, inconclusive)
    point = results.point(interval, settings)
    warn_of_dropped_rows(point.notes, lang)
    return point


class Results:
    """A column of yes/no results in a study."""

    def __init__(
        self, study: Study, test: Any, name: str, positive: Any, negative: Any, inconclusive: Any
    ) -> None:
        column = study.column(test, name or "test")
        self.study, self.name = study, name or column.title
        self.classes = columns.classes(
            column, positive, negative, option="test-positive", inconclusive=inconclusive
        )
        self.positive, self.negative, self.unsure = (
            self.classes.side == side
            for side in (columns.CASE, columns.CONTROL, columns.INCONCLUSIVE)
        )
        self.present = self.positive | self.negative | self.unsure

    def point(self, interval: str | None, settings: Settings) -> Point:
        rows = self.study.select(self.present).checked(self.name)
        cells = [
            *(rows.cases & result for result in (self.positive, self.negative)),
            *(rows.controls & result for result in (self.positive, self.negative)),
            *(group & self.unsure for group in (rows.cases, rows.controls)),
        ]
        by_patient = np.array([per_patient(rows, cell) for cell in cells])
        return _point(
            by_patient.sum(axis=1).astype(np.int64),
            None if self.study.patients is None else by_patient,
            interval,
            settings,
            rule="results",
            name=self.name,
            criterion="= " + ", ".join(self.classes.positive) if self.classes.positive else None,
            sample=rows.sample,
            notes=unique(self.study.notes, rows.sample.notes(self.name)),
        )


def per_patient(rows: Selection, chosen: Bools) -> Floats:
    """Count each patient's chosen rows. With no clusters, all rows are lumped together."""
    patients, counts = rows.study.patients, rows.study.counts
    sizes = None if counts is None else counts[chosen]
    if patients is None:
        return np.array([np.count_nonzero(chosen) if sizes is None else sizes.sum()], float)
    return np.bincount(patients.codes[chosen], sizes, patients.size).astype(float)


def _point(
    counts: Any, by_patient: Any, interval: str | None, settings: Settings, **about: Any
) -> Point:
    """Measure TP, FN, FP, TN, inconclusive cases and inconclusive controls."""
    tp, fn, fp, tn, unsure_cases, unsure_controls = counts.tolist()
    if not (tp + fn and fp + tn):
        raise InputError("errors.empty_class", cases=tp + fn, controls=fp + tn)
    interval = interval_for(interval, chosen=False, clustered=by_patient is not None)
    notes = about.pop("notes", ())

    def point(wrong: int, **more: Any) -> Point:
        def table(six: Any) -> Cells:
            return Cells(six[0], six[1] + wrong * six[4], six[2] + wrong * six[5], six[3])

        clusters = None if by_patient is None else table(by_patient)
        fields = measured(table(counts.tolist()), clusters, interval, settings)
        fields["notes"] = unique(notes, more.pop("notes", ()), fields["notes"])
        return Point(**about, **fields, **more)

    if not (unsure_cases or unsure_controls):
        return point(wrong=0)
    unsure = {"cases": unsure_cases, "controls": unsure_controls}
    note = Message("notes.inconclusive", name=about.get("name", Message("terms.result")), **unsure)
    return point(wrong=0, inconclusive=unsure, as_errors=point(wrong=1), notes=[note])
