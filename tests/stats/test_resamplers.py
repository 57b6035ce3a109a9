"""The fast resamplers against plain resampling of rows or patients.

The studies are small enough to list every possible resample with its exact probability.
"""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from scipy.stats import chisquare, ks_2samp, multinomial

import rocwise as rw
from rocwise.stats import resampling
from rocwise.stats.areas import whole_area
from rocwise.stats.intervals import resample_patients, resample_table
from rocwise.stats.measures import Cells
from rocwise.stats.resampling import Plan, redraw, replicate, replicate_patients
from rocwise.stats.reselection import reselect
from rocwise.stats.rules import Rule

RULES = {
    "topleft": Rule("topleft"),
    "youden": Rule("youden"),
    "cost": Rule("cost", miss_weight=Fraction(1, 2)),
    "min_sensitivity": Rule("min_sensitivity", 0.75),
    "min_specificity": Rule("min_specificity", 0.75),
}
# A unit is what is resampled: the scores of its case rows, and those of its control rows.
UNITS = {
    "rows": [([9], []), ([5], []), ([2], []), ([], [7]), ([], [5]), ([], [1])],
    "patients": [([9, 6], []), ([3], []), ([], [7, 1, 1]), ([], [4]), ([8], [2]), ([4, 5], [6])],
}


class Design:
    def __init__(self, name, stratified):
        self.units, self.clustered = UNITS[name], name == "patients"
        self.plan = Plan(n_resamples=20_000, stratified=stratified, n_jobs=1)
        rows = [
            (is_case, score, patient)
            for patient, unit in enumerate(self.units)
            for is_case, scores in zip((True, False), unit, strict=True)
            for score in scores
        ]
        truth, score, patient = zip(*rows, strict=True)
        curve = rw.roc(truth, score, cluster=patient if self.clustered else None)
        self.tally, self.patients = curve.data.tally, curve.data.patients

    def exact(self, statistic):
        """Give the distribution of `statistic(cases, controls)` where both classes were drawn."""
        strata, chances = defaultdict(list), Counter()
        for unit in self.units:
            strata[self.plan.stratified and tuple(map(bool, unit))].append(unit)
        for draws in product(*map(resamples, strata.values())):
            units = [unit for drawn, _ in draws for unit in drawn]
            cases, controls = ([x for unit in units for x in unit[side]] for side in (0, 1))
            if cases and controls:
                chances[statistic(cases, controls)] += math.prod(chance for _, chance in draws)
        return chances


def resamples(units):
    n = len(units)
    for picks in combinations_with_replacement(range(n), n):
        orderings = math.factorial(n) / math.prod(map(math.factorial, Counter(picks).values()))
        yield [units[pick] for pick in picks], orderings / n**n


@pytest.fixture(params=product(UNITS, [True, False]), ids=lambda p: f"{p[0]}-stratified={p[1]}")
def design(request):
    return Design(*request.param)


def assert_drawn_from(drawn, chances):
    seen = Counter(drawn)
    assert seen.keys() <= chances.keys()
    observed = np.array([seen[outcome] for outcome in chances])
    expected = np.array([*chances.values()]) * observed.sum() / sum(chances.values())
    bins = np.unique(np.where(expected < 10, -1, np.arange(len(expected))), return_inverse=True)[1]
    assert chisquare(np.bincount(bins, observed), np.bincount(bins, expected)).pvalue > 1e-4


def test_reselection_draws_the_same_tables_and_cutoffs(design, rule, best_tables):
    def choose(cases, controls):
        tp, fp = best_tables(cases, controls)[-1]
        scores = [math.inf, *sorted(cases + controls, reverse=True), -math.inf]
        cutoff = (scores[tp + fp] + scores[tp + fp + 1]) / 2
        return tp, len(cases) - tp, fp, len(controls) - fp, cutoff

    again = reselect(design.tally, design.patients, RULES[rule], design.plan)
    drawn = np.column_stack([*again.cells, again.cutoffs(design.tally)]).tolist()
    assert_drawn_from(map(tuple, drawn), design.exact(choose))


def test_a_fixed_cutoff_draws_the_same_tables(design):
    def table(cases, controls):
        tp, fp = (sum(score >= 5 for score in scores) for scores in (cases, controls))
        return tp, len(cases) - tp, fp, len(controls) - fp

    position = design.tally.position(5)
    if design.clustered:
        drawn = resample_patients(design.patients.cells(position), design.plan)
    else:
        drawn = resample_table(Cells(*map(int, design.tally.cells(position))), design.plan)
    assert_drawn_from(zip(*drawn, strict=True), design.exact(table))


@pytest.mark.parametrize("rows_per_binomial", [0.01, 100], ids=["multinomial", "indices"])
def test_whole_curves_draw_the_same_areas(design, monkeypatch, rows_per_binomial):
    def area(cases, controls):
        return np.mean([(x > y) + (x == y) / 2 for x in cases for y in controls])

    def on_branch(*args):
        with monkeypatch.context() as patch:
            patch.setattr(resampling, "ROWS_PER_BINOMIAL", rows_per_binomial)
            return redraw(*args)

    monkeypatch.setattr(resampling, "redraw", on_branch)
    corners = design.tally.corners()
    if design.clustered:
        (drawn,) = replicate_patients(whole_area, [(design.patients, corners)], design.plan)
    else:
        drawn = replicate(whole_area, design.tally, corners, design.plan)
    assert_drawn_from(drawn, design.exact(area))


@pytest.mark.parametrize("sizes", [[2, 0, 1, 4], [60, 0, 2, 5]], ids=["indices", "multinomial"])
def test_redrawn_totals_are_multinomial(sizes):
    totals, n = np.r_[0, np.cumsum(sizes)], sum(sizes)
    assert (n > resampling.ROWS_PER_BINOMIAL * len(totals)) == (n > 60)
    outcomes = [(n - c - d, 0, c, d) for c in range(n + 1) for d in range(n + 1 - c)]
    chances = multinomial.pmf(outcomes, n, np.divide(sizes, n))
    drawn = np.diff(redraw(np.random.default_rng(0), 20_000, totals)).tolist()
    assert_drawn_from(map(tuple, drawn), dict(zip(outcomes, chances, strict=True)))


def test_a_deep_search_gives_the_cutoffs_and_rates_of_plain_resampling():
    rng, n = np.random.default_rng(5), 60
    cases, controls = rng.normal(0.8, 1, n), rng.normal(0, 1, n)
    cutoffs, rates = [], []
    for _ in range(3000):
        x, y = rng.choice(cases, n), rng.choice(controls, n)
        seen = np.unique(np.r_[x, y])
        gains = (x >= seen[1:, None]).sum(axis=1) - (y >= seen[1:, None]).sum(axis=1)
        cutoff = seen[gains.argmax() :][:2].mean()
        cutoffs.append(cutoff)
        rates.append([np.mean(x >= cutoff), np.mean(y < cutoff)])

    tally = rw.roc(np.repeat([1, 0], n), np.r_[cases, controls]).data.tally
    fast = reselect(tally, None, Rule("youden"), Plan(6000))
    assert ks_2samp(fast.cutoffs(tally), cutoffs, method="asymp").pvalue > 1e-3
    found = fast.cells.tp / n, fast.cells.tn / n
    assert np.mean(found, axis=1) == pytest.approx(np.mean(rates, axis=0), abs=0.005)
