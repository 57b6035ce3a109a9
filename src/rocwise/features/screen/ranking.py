"""Test and rank every marker, and judge the choice of the best on held-out subjects."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from rocwise.columns.spelling import name_key
from rocwise.core.auc import CHANCE
from rocwise.core.curve import CurveData
from rocwise.core.estimate import Estimate
from rocwise.core.marker import Marker
from rocwise.core.scale import Scale
from rocwise.core.settings import Settings
from rocwise.core.study import Selection
from rocwise.features.screen.candidates import Candidates
from rocwise.features.screen.result import ScreenedMarker, Selected
from rocwise.stats import auc as aucs
from rocwise.stats import best_marker
from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.stats.pivots import Pivot
from rocwise.stats.screening import false_discovery_rates, guarded_p, ranked


class _Test(NamedTuple):
    p_value: float
    sizes: tuple[float, float]  # of independent cases and controls
    estimate: Callable[[], Estimate]


class Ranking:
    """The markers of one screen. Each has some cases and some controls."""

    def __init__(self, found: Candidates, rows: Selection, settings: Settings) -> None:
        self._found, self._rows, self._settings = found, rows, settings
        shown = rows.study.names
        self._names = [shown.get(name_key(x), x) for x in found.names] if shown else found.names
        used, counts = rows.cases | rows.controls, rows.study.counts
        self._values = found.values if used.all() else found.values[:, used]
        self._is_case = rows.cases[used]
        self._counts = np.ones(len(self._is_case)) if counts is None else counts[used].astype(float)
        self._ranked = whole = ranked(self._values, self._is_case, self._counts)
        pairs = whole.n_cases * whole.n_controls
        self._is_lower = whole.total_wins < pairs / 2
        self._aucs = np.maximum(whole.total_wins, pairs - whole.total_wins) / pairs

    @cached_property
    def well_measured(self) -> Bools:
        """A marker that few subjects have could top the list by luck alone."""
        n1, n0 = self._ranked.n_cases, self._ranked.n_controls
        shares = np.minimum(n1 / n1.max(), n0 / n0.max())
        return np.asarray(shares >= shares.max() / 2)

    @cached_property
    def order(self) -> Ints:
        """The markers' places, the best first."""
        return np.lexsort((-self._aucs, ~self.well_measured))

    def curve(self, place: int) -> CurveData:
        """Make one marker's curve, in the direction that the sample favours."""
        scale = Scale(-1 if self._is_lower[place] else 1)
        marker = Marker(self._names[place], self._found.values[place], scale, ())
        return CurveData.of(marker, self._rows.study.select(marker.present), self._settings)

    def markers(self) -> tuple[tuple[ScreenedMarker, ...], int]:
        """List the markers in order, and count those whose p-value the rank test raised."""
        whole = self._ranked
        tests = list(self._clustered() if self._rows.study.patients else self._independent())
        moments = zip(tests, self._aucs.tolist(), whole.rank_spread.tolist(), strict=True)
        guarded = np.array([guarded_p(x.p_value, auc, x.sizes, ties) for x, auc, ties in moments])
        q_values = false_discovery_rates(guarded)
        markers = tuple(
            ScreenedMarker(
                self._names[place],
                "lower" if self._is_lower[place] else "higher",
                tests[place].p_value,
                float(q_values[place]),
                int(whole.n_cases[place]),
                int(whole.n_controls[place]),
                tests[place].estimate,
            )
            for place in self.order.tolist()
        )
        return markers, int(np.count_nonzero(guarded > [test.p_value for test in tests]))

    def _independent(self) -> Iterator[_Test]:
        whole, level = self._ranked, self._settings.level
        moments = np.column_stack([self._aucs, whole.variance, whole.n_cases, whole.n_controls])
        for auc, variance, n1, n0 in moments.tolist():
            pivot = aucs.pivot(auc, variance, n1, n0, math.inf)
            yield _Test(pivot.p_value(CHANCE), (n1, n0), partial(_estimate, pivot, variance, level))

    def _clustered(self) -> Iterator[_Test]:
        for curve in map(self.curve, range(len(self._aucs))):
            yield _Test(curve.p_value, curve.effective_sizes, partial(replace, curve.auc))

    def selected(self, best: CurveData) -> Selected | None:
        """Choose the marker and its direction again without each fold, and test them on it."""
        if min(aucs.patients_by_class(best.tally, best.patients)) < best_marker.N_FOLDS:
            return None
        choices = best_marker.choices(
            self._values, self._is_case, self._ranked, self.well_measured, self._folds()
        )
        if len(choices) < 2:
            return None
        held_out, level = np.array([x.held_out_auc for x in choices]), self._settings.level
        limits, se = best_marker.expected_limits(
            held_out, best.auc.high, best.effective_sizes, level
        )
        n_same = sum(choice.marker == self.order[0] for choice in choices)
        return Selected(
            Estimate.within(held_out.mean(), limits, level, se), len(choices), int(n_same)
        )

    def _folds(self) -> Floats:
        rng, rows = np.random.default_rng(self._settings.plan.seed), self._rows
        if rows.study.patients is None:
            return best_marker.subject_folds(self._values, self._is_case, self._counts, rng)
        patients = rows.study.patients.codes[rows.cases | rows.controls]
        return best_marker.patient_folds(patients, self._is_case, self._counts, rng)


def _estimate(pivot: Pivot, variance: float, level: float) -> Estimate:
    return Estimate.within(pivot.value, pivot.limits(level), level, se=math.sqrt(variance))
