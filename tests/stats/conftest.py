from fractions import Fraction

import pytest

LOSSES = {
    "topleft": lambda se, sp: (1 - se) ** 2 + (1 - sp) ** 2,
    "youden": lambda se, sp: -se - sp,
    "cost": lambda se, sp: 2 * Fraction(1, 5) * (1 - se) + Fraction(4, 5) * (1 - sp),
    "min_sensitivity": lambda se, sp: (se < Fraction(3, 4), -sp, -se),
    "min_specificity": lambda se, sp: (sp < Fraction(3, 4), -se, -sp),
}


@pytest.fixture(params=LOSSES)
def rule(request):
    return request.param


@pytest.fixture
def best_tables(rule):
    """Try every threshold in exact fractions; list the best (TP, FP), the most sensitive last.

    The targets are 75%, and a missed case costs two false positives at a prevalence of 20%.
    """

    def search(cases, controls):
        tables = [(0, 0)] + [
            (sum(x >= threshold for x in cases), sum(x >= threshold for x in controls))
            for threshold in sorted({*cases, *controls}, reverse=True)
        ]
        losses = [
            LOSSES[rule](Fraction(tp, len(cases)), 1 - Fraction(fp, len(controls)))
            for tp, fp in tables
        ]
        least = min(losses)
        return [table for table, loss in zip(tables, losses, strict=True) if loss == least]

    return search
