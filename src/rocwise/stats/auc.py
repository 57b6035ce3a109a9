"""The area under the curve, its variance, and its intervals."""

import math
from functools import partial

import numpy as np

from rocwise.record import record
from rocwise.stats.numerics import Floats, Ints, Limits, z_value
from rocwise.stats.patients import Patients, Rows, degrees_of_freedom, effective_size
from rocwise.stats.pivots import LogitPivot, Pivot, ScorePivot
from rocwise.stats.tally import BLOCK, Tally, running_total


def delong(tally: Tally) -> tuple[float, float]:
    """Return the AUC and DeLong's variance, which is NaN for a lone case or control."""
    n1, n0 = tally.n_cases, tally.n_controls
    twice_wins = math.fsum(_weigh(_pair_sums(tp), fp) for _, tp, fp in tally.blocks())
    auc = min(twice_wins / (2 * n1 * n0), 1.0)
    if min(n1, n0) < 2:
        return auc, math.nan
    of_cases = of_controls = 0.0
    for _, tp, fp in tally.blocks():
        of_cases += _squares(_pair_sums(fp), 2 * n0 * (1 - auc), tp) / (2 * n0) ** 2
        of_controls += _squares(_pair_sums(tp), 2 * n1 * auc, fp) / (2 * n1) ** 2
    return auc, of_cases / (n1 * (n1 - 1)) + of_controls / (n0 * (n0 - 1))


def _squares(values: Floats, centre: float, totals: Floats) -> float:
    values -= centre
    return _weigh(np.square(values, out=values), totals)


def _weigh(values: Floats, totals: Floats) -> float:
    """Sum one value for each rank, times the subjects whom a running total gains there."""
    return float(np.einsum("i,i", values, totals[1:] - totals[:-1]))


def _pair_sums(totals: Floats) -> Floats:
    return totals[1:] + totals[:-1]


def placements(tally: Tally, patients: Patients) -> tuple[Floats, Floats]:
    """Give each case row and each control row twice the pairs that it wins; a tie wins half."""
    cases = 2 * tally.n_controls - _pair_sums(tally.fp.astype(float))
    controls = _pair_sums(tally.tp.astype(float))
    return cases.take(patients.cases.rank), controls.take(patients.controls.rank)


def placements_by_row(tally: Tally, scores: Floats, counts: Ints | None, *, cases: bool) -> Floats:
    """Give each row of one class, in the rows' own order, the share of its pairs that it wins."""
    own, other = (tally.tp, tally.fp) if cases else (tally.fp, tally.tp)
    order = scores.argsort()[:: -tally.sign]
    rows_so_far = own if counts is None else running_total(counts[order]).searchsorted(own)
    del scores  # with a million rows, this copy counts
    shares = np.empty(len(order))
    for start, tp, fp in tally.blocks():
        ends = rows_so_far[start : start + len(tp)]
        ahead = _pair_sums(fp if cases else tp) / (2 * float(other[-1]))
        rows = order[ends[0] : ends[-1]]
        shares[rows] = (1 - ahead if cases else ahead).repeat(np.diff(ends))
    return shares


def patients_by_class(tally: Tally, patients: Patients | None) -> tuple[float, float]:
    """Count the patients who have case rows, and those who have control rows.

    Uneven weights make them count for fewer.
    """
    if patients is None:
        return tally.n_cases, tally.n_controls
    cases, controls = (int(patients.frequency @ (rows > 0)) for rows in patients.rows_each())
    if patients.weighting is None:
        return cases, controls
    kish = patients.weighting.kish_sizes((tally.n_cases, tally.n_controls))
    return min(cases, max(kish[0], 2)), min(controls, max(kish[1], 2))


def effective_sizes(tally: Tally, patients: Patients | None) -> tuple[float, float]:
    """Count the independent cases and controls that the whole curve rests on."""
    if patients is None:
        return tally.n_cases, tally.n_controls

    def size(rows: Rows, wins: Floats, most: float | None) -> float:
        mean = np.average(wins, weights=rows.count)
        spread = float(np.average(np.square(wins - mean), weights=rows.count))
        sums, counts = (rows.by_patient(v, len(patients.frequency)) for v in (wins, 1))
        if most is None:
            return effective_size(sums, counts, spread)
        squares = np.square(sums - mean * counts).sum()
        if spread <= 1e-14 * mean**2 or not squares:  # rows that agree show no correlation
            return min(most, float(np.count_nonzero(counts)))
        return max(min(round(float(spread * counts.sum() ** 2 / squares), 6), most), 1.0)

    cases, controls = placements(tally, patients)
    weighting, totals = patients.weighting, (tally.n_cases, tally.n_controls)
    most = (None, None) if weighting is None else weighting.kish_sizes(totals)
    return size(patients.cases, cases, most[0]), size(patients.controls, controls, most[1])


@record
class Influence:
    """How much each patient's case rows and control rows move an AUC.

    Its covariance is Obuchowski's, which is DeLong's where each patient has one row.
    """

    cases: Floats
    controls: Floats
    frequency: Ints
    corrections: tuple[float, float, float]  # √(n / (n - 1)) for cases, controls and all
    sizes: tuple[float, float]  # as `patients_by_class` counts them

    @classmethod
    def of(cls, tally: Tally, patients: Patients, auc: float) -> "Influence":
        """Measure the influences on an `auc`."""
        size = len(patients.frequency)
        case_wins, control_wins = placements(tally, patients)
        case_rows, control_rows = patients.rows_each()
        cases = patients.cases.by_patient(case_wins, size) / (2 * tally.n_controls)
        controls = patients.controls.by_patient(control_wins, size) / (2 * tally.n_cases)
        present = case_rows > 0, control_rows > 0, case_rows + control_rows > 0
        n1, n0, n = (int((patients.frequency * chosen).sum()) for chosen in present)
        return cls(
            (cases - auc * case_rows) / tally.n_cases,
            (controls - auc * control_rows) / tally.n_controls,
            patients.frequency,
            (_correction(n1), _correction(n0), _correction(n)),
            (n1, n0) if patients.weighting is None else patients_by_class(tally, patients),
        )

    def covariance(self, other: "Influence") -> float:
        """Give the covariance of two AUCs on the same patients."""
        of_cases, of_controls, across = np.multiply(self.corrections, other.corrections)
        total = np.longdouble(0)  # extended precision keeps the rows' order out of the last digit
        for start in range(0, len(self.frequency), BLOCK):
            block = slice(start, start + BLOCK)
            cases, controls = other.cases[block], other.controls[block]
            terms = self.cases[block] * (of_cases * cases + across * controls)
            terms += self.controls[block] * (of_controls * controls + across * cases)
            total += (terms * self.frequency[block]).sum(dtype=np.longdouble)
        return float(total)


def _correction(n: int) -> float:
    return math.sqrt(n / (n - 1)) if n > 1 else math.nan


def usable(variance: float) -> bool:
    """Tell a variance from NaN, zero and the rounding error that stands for zero."""
    return variance > 1e-28


def pivot(auc: float, variance: float, n_cases: float, n_controls: float, df: float) -> Pivot:
    """Use the variance on the logit scale if it can be trusted, and otherwise Newcombe's.

    `df` allows for few clusters. A lopsided study is allowed for here.
    """
    estimable = usable(variance) and 0 < auc < 1 and min(n_cases, n_controls) > 1
    if estimable and not _too_certain(auc, variance, n_cases, n_controls):
        df = min(df, lopsided_df(n_cases, n_controls))
        return LogitPivot(auc, "delong_logit", math.sqrt(variance), df=df)
    return newcombe(auc, n_cases, n_controls, df)


def lopsided_df(n_cases: float, n_controls: float) -> float:
    """Say how well a variance is known that rests on a few subjects set against many.

    The degrees of freedom rise smoothly, and are infinite once the smaller class has 30 subjects
    or a quarter as many as the larger.
    """
    few, many = sorted((n_cases, n_controls))
    return degrees_of_freedom(few, many / 4)


def _too_certain(auc: float, variance: float, n_cases: float, n_controls: float) -> bool:
    """Tell when a few subjects, set against many, agree by luck and so show almost no variance.

    One more of them could then move the AUC by over three standard errors. Where most scores tie,
    as they do below a detection limit, that shows on the logit scale, and with less imbalance.
    """
    few, many = sorted((n_cases, n_controls))
    if variance >= newcombe_variance(auc, n_cases, n_controls) / 3:
        return False
    se = math.sqrt(variance)
    lucky = many > 3 * few and se < 1 / (3 * few)
    return lucky or (many > 1.5 * few and se / (auc * (1 - auc)) < 3 / few)


def plain_limits(auc: float, variance: float, level: float) -> Limits:
    """Give DeLong's symmetric interval, as pROC prints it."""
    half = z_value(level) * math.sqrt(variance)
    return Limits(max(auc - half, 0.0), min(auc + half, 1.0), "delong")


def newcombe_variance(auc: float, n_cases: float, n_controls: float) -> float:
    """Give the variance that follows from an AUC and the sample sizes alone."""
    others = (n_cases + n_controls) / 2 - 1
    shape = 1 + others * ((1 - auc) / (2 - auc) + auc / (1 + auc))
    return auc * (1 - auc) * shape / (n_cases * n_controls)


def newcombe(auc: float, n_cases: float, n_controls: float, df: float) -> Pivot:
    """Give Newcombe's (2006) score interval, which needs no variance from the sample."""
    variance_at = partial(newcombe_variance, n_cases=n_cases, n_controls=n_controls)
    return ScorePivot(auc, "newcombe_score", variance_at, df=df)
