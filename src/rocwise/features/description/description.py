"""Each class's size, median and mean, and a test of whether the two differ."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rocwise.core.curve import CurveData
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen
from rocwise.stats import summary
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.patients import Rows

MOST_DOTS = 400


@dataclass(frozen=True)
class GroupSummary:
    """One class's scores. Grades, and values beyond a detection limit, have no mean or SD."""

    n: int
    n_patients: int | None
    first_quartile: float
    median: float
    third_quartile: float
    mean: float
    sd: float


@frozen
class Description(Result):
    """A marker's scores in the cases and in the controls.

    Attributes
    ----------
    name : str
    cases, controls : GroupSummary
        Each has `n`, `n_patients`, `median`, `first_quartile`, `third_quartile`, `mean` and `sd`.
    p_value : float
        From the Mann-Whitney test. That test needs independent rows, so with clusters it is the
        p-value of the AUC against 0.5, which asks the same question.
    """

    name: str
    cases: GroupSummary
    controls: GroupSummary
    p_value: float
    curve: CurveData = field(repr=False)

    @classmethod
    def of(cls, curve: CurveData) -> "Description":
        tally, patients, sample = curve.tally, curve.patients, curve.sample
        return cls(
            name=curve.name,
            cases=_summary(curve, sample.n_cases, tally.tp, patients.cases if patients else None),
            controls=_summary(
                curve, sample.n_controls, tally.fp, patients.controls if patients else None
            ),
            p_value=curve.p_value if patients else summary.mann_whitney(tally, curve.auc.value),
            curve=curve,
            notes=curve.notes,
            lang=curve.settings.lang,
        )

    def dots(self) -> list[Floats]:
        """Give the cases' scores and the controls'. Many are thinned to evenly spaced quantiles."""
        tally = self.curve.tally
        drawn = []
        for totals, group in ((tally.tp, self.cases), (tally.fp, self.controls)):
            places = np.linspace(0, totals[-1] - 1, min(group.n, MOST_DOTS)).round()
            drawn.append(tally.score(np.searchsorted(totals, places, side="right") - 1))
        return drawn

    @property
    def has_outlier(self) -> bool:
        """Whether the highest score is over ten times the median, and would squash a plot."""
        pooled = np.sort(np.concatenate(self.dots()))
        return bool(not self.curve.scale.grades and pooled[-1] > 10 * pooled[len(pooled) // 2])

    def _columns(self) -> Mapping[str, Any]:
        groups = {"cases": self.cases, "controls": self.controls}
        return as_columns([{"group": name, **vars(each)} for name, each in groups.items()])


def _summary(curve: CurveData, n: int, totals: Ints, rows: Rows | None) -> GroupSummary:
    quartiles = summary.quantiles(curve.tally, totals, np.array([0.25, 0.5, 0.75]))
    first, median, third = quartiles.tolist()
    measured = not (curve.scale.grades or curve.scale.has_limits)
    mean, sd = summary.mean_and_sd(curve.tally, totals) if measured else (math.nan, math.nan)
    n_patients = None
    if rows is not None and curve.is_clustered:
        n_patients = int(np.count_nonzero(np.bincount(rows.patient)))
    return GroupSummary(n, n_patients, first, median, third, mean, sd)
