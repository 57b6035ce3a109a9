"""How many subjects a study needs."""

import math
from collections.abc import Callable, Mapping
from dataclasses import field
from functools import partial
from typing import Any

import numpy as np

from rocwise.core import options
from rocwise.core.defaults import (
    CONFIDENCE_LEVEL,
    Rate,
)
from rocwise.core.result import Result, frozen, public
from rocwise.stats import planning
from rocwise.stats.numerics import Floats
from rocwise.text import InputError, Message


@frozen
class SampleSize(Result):
    """The subjects to recruit, rounded up. The `exact` numbers are before rounding."""

    goal: str  # "auc", "difference" or "precision"
    assumptions: Mapping[str, float]
    n_cases: int
    n_controls: int
    n_total: int
    exact_cases: float
    exact_controls: float
    methods: tuple[str, ...]
    curves: Mapping[str, Callable[[Floats], Floats]] = field(
        repr=False
    )  # power or margin, by the total number

    def _columns(self) -> Mapping[str, Any]:
        names = "goal", "n_cases", "n_controls", "n_total"
        row = {name: getattr(self, name) for name in names} | dict(self.assumptions)
        return {name: [value] for name, value in row.items()}


@public
def sample_size(
    *,
    auc: Rate | None = None,
    null_auc: Rate | None = None,
    second_auc: Rate | None = None,
    correlation: float | None = None,
    controls_per_case: float | None = None,
    power: Rate | None = None,
    sensitivity: Rate | None = None,
    specificity: Rate | None = None,
    margin: Rate | None = None,
    prevalence: Rate | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    lang: str = "en",
) -> SampleSize:
    """Plan a study for one of three goals. Tests are two-sided at 1 - `confidence_level`.

    - `auc` against `null_auc` (0.5), with `power` (0.8) and `controls_per_case` (1).
    - `auc` against `second_auc` on the same subjects, given the areas' `correlation` (0).
    - `sensitivity`, `specificity` or both, to within ± `margin`, at a `prevalence`.
    """
    level = options.confidence(confidence_level)
    rates = {"sensitivity": sensitivity, "specificity": specificity}
    given_rates = {name: rate for name, rate in rates.items() if rate is not None}
    if auc is None:
        unused = null_auc, second_auc, correlation, controls_per_case, power
        if not given_rates or margin is None or prevalence is None or _given(*unused):
            raise InputError("planning.planning_goal")
        return _for_precision(given_rates, margin, prevalence, level, lang)
    stray = correlation if second_auc is None else null_auc
    if given_rates or _given(margin, stray) or _given(prevalence, controls_per_case) > 1:
        raise InputError("planning.planning_goal")
    if prevalence is not None:
        controls_per_case = 1 / options.rate("prevalence", prevalence) - 1
    assumed = {"auc": _area("auc", auc)}
    if second_auc is None:
        assumed["null_auc"] = _area("null_auc", 0.5 if null_auc is None else null_auc)
    else:
        assumed["second_auc"] = _area("second_auc", second_auc)
        assumed["correlation"] = options.between(
            "correlation", 0 if correlation is None else correlation, -0.99, 0.99
        )
    ratio = 1 if controls_per_case is None else controls_per_case
    assumed["controls_per_case"] = options.between("controls_per_case", ratio, 1e-6, 1e6)
    assumed["power"] = options.rate("power", 0.8 if power is None else power)
    return _for_power(assumed | {"alpha": round(1 - level, 15)}, lang)


def _given(*values: object) -> int:
    return sum(value is not None for value in values)


def _area(option: str, value: Rate) -> float:
    return options.between(option, options.rate(option, value), 0.0001, 0.9999)


def _for_power(assumed: Mapping[str, float], lang: str) -> SampleSize:
    paired, ratio = "second_auc" in assumed, assumed["controls_per_case"]
    areas = assumed["auc"], assumed["second_auc" if paired else "null_auc"]
    if abs(effect := areas[0] - areas[1]) < 1e-6:
        raise InputError("planning.no_effect")
    alternative, null = (planning.auc_variance(area, ratio) for area in areas)
    if paired:
        # Under the null both areas have one variance; the larger is safe, in either order.
        common, correlation = max(alternative, null), assumed["correlation"]
        alternative = planning.difference_variance(alternative, null, correlation)
        null = planning.difference_variance(common, common, correlation)
    test = effect, null, alternative, assumed["alpha"]
    cases = planning.cases_for_power(*test, assumed["power"])
    curves = {"power": partial(_powers, 1 / (1 + ratio), test)}
    goal = "difference" if paired else "auc"
    return _rounded(goal, assumed, cases, cases * ratio, (goal,), curves, lang)


def _powers(share: float, test: tuple[float, float, float, float], totals: Floats) -> Floats:
    return planning.power_with(totals * share, *test)


def _for_precision(
    rates: Mapping[str, Rate], margin: Rate, prevalence: Rate, level: float, lang: str
) -> SampleSize:
    assumed = {name: options.rate(name, rate, ends=True) for name, rate in rates.items()}
    half = options.between("margin", options.rate("margin", margin), 1e-6, 0.5)
    share = options.between("prevalence", options.rate("prevalence", prevalence), 1e-9, 1)
    shares = {"sensitivity": share, "specificity": 1 - share}
    sized = {name: planning.size_for_margin(rate, half, level) for name, rate in assumed.items()}
    total = max(size / shares[name] for name, (size, _) in sized.items())
    curves = {
        name: partial(_margins, shares[name], assumed[name], level, method)
        for name, (_, method) in sized.items()
    }
    return _rounded(
        "precision",
        assumed | {"margin": half, "prevalence": share, "confidence_level": level},
        total * share,
        total * (1 - share),
        tuple(dict.fromkeys(method for _, method in sized.values())),
        curves,
        lang,
    )


def _margins(share: float, rate: float, level: float, method: str, totals: Floats) -> Floats:
    return np.array([planning.margin_with(total * share, rate, level, method) for total in totals])


def _rounded(
    goal: str,
    assumed: Mapping[str, float],
    cases: float,
    controls: float,
    methods: tuple[str, ...],
    curves: Mapping[str, Callable[[Floats], Floats]],
    lang: str,
) -> SampleSize:
    n_cases, n_controls = (max(math.ceil(n - 1e-9), 1) for n in (cases, controls))
    if goal == "precision":  # a cohort is recruited whole, and its classes are only expected
        n_controls = max(math.ceil(cases + controls - 1e-9) - n_cases, 1)
    return SampleSize(
        goal=goal,
        assumptions=assumed,
        n_cases=n_cases,
        n_controls=n_controls,
        n_total=n_cases + n_controls,
        exact_cases=cases,
        exact_controls=controls,
        methods=methods,
        notes=(Message("planning.small_plan"),) if min(n_cases, n_controls) < 10 else (),
        lang=lang,
        curves=curves,
    )
