"""The size that meets each kind of goal."""

import math
from collections.abc import Callable, Mapping
from dataclasses import field
from functools import partial
from typing import Any

from rocwise.core.result import Result, frozen
from rocwise.stats import planning, power
from rocwise.text import InputError, Message

FEW_SUBJECTS = 10


@frozen
class SampleSize(Result):
    """The subjects to recruit, as `sample_size` returns them.

    Attributes
    ----------
    goal : {"auc", "difference", "precision"}
    assumptions : dict
        Every value that the plan rests on, defaults included.
    n_cases, n_controls, n_total : int
        Rounded up.
    exact_cases, exact_controls : float
        Before rounding.
    methods : tuple of str
        The name of the formula.
    """

    goal: str
    assumptions: Mapping[str, float]
    n_cases: int
    n_controls: int
    n_total: int
    exact_cases: float
    exact_controls: float
    methods: tuple[str, ...]
    # The power, or each rate's margin, that a total number of subjects gives.
    curves: Mapping[str, Callable[[float], float]] = field(repr=False)

    def _columns(self) -> Mapping[str, Any]:
        names = "goal", "n_cases", "n_controls", "n_total"
        row = {name: getattr(self, name) for name in names} | dict(self.assumptions)
        return {name: [value] for name, value in row.items()}


def for_power(assumed: Mapping[str, float], textbook: bool, lang: str) -> SampleSize:
    """Size a test of one AUC, or of the difference between two."""
    auc, ratio, alpha = assumed["auc"], assumed["controls_per_case"], assumed["alpha"]
    test: power.Power
    if "second_auc" in assumed:
        goal, other, method = "difference", assumed["second_auc"], "delong"
        areas = auc, other, assumed["correlation"]
        test = partial(planning.obuchowski_difference_power, *areas, alpha)
        if not textbook:
            test = partial(power.difference_power, *areas, assumed["spread_ratio"], alpha)
    else:
        goal, other, method = "auc", assumed["null_auc"], "delong_logit"
        test = partial(planning.obuchowski_auc_power, auc, other, alpha)
        if not textbook:
            test = partial(power.auc_power, auc, other, assumed["spread_ratio"], alpha)
    if abs(auc - other) < 1e-6:
        raise InputError("planning.no_effect")
    cases = power.cases_needed(test, assumed["power"], ratio)
    method = "obuchowski" if textbook else method
    curves = {"power": partial(_power_of_total, test, ratio)}
    return _rounded(goal, assumed, cases, cases * ratio, method, curves, lang)


def _power_of_total(test: power.Power, controls_per_case: float, total: float) -> float:
    cases = total / (1 + controls_per_case)
    return test(cases, total - cases)


def for_precision(assumed: Mapping[str, float], textbook: bool, lang: str) -> SampleSize:
    """Size a cohort for the interval of its sensitivity, its specificity or both."""
    margin, prevalence, level = (assumed[k] for k in ("margin", "prevalence", "confidence_level"))
    shares = {"sensitivity": prevalence, "specificity": 1 - prevalence}
    rates = {name: assumed[name] for name in shares if name in assumed}
    size_for = planning.buderer_size if textbook else planning.wilson_size
    margin_at = planning.buderer_margin if textbook else planning.wilson_margin
    total = max(size_for(rate, margin, level) / shares[name] for name, rate in rates.items())
    curves = {
        name: partial(_margin_of_total, partial(margin_at, rate, level), shares[name])
        for name, rate in rates.items()
    }
    method = "buderer" if textbook else "wilson"
    cases, controls = total * prevalence, total * (1 - prevalence)
    return _rounded("precision", assumed, cases, controls, method, curves, lang)


def _margin_of_total(margin_at: Callable[[float], float], share: float, total: float) -> float:
    return margin_at(total * share)


def _rounded(
    goal: str,
    assumed: Mapping[str, float],
    cases: float,
    controls: float,
    method: str,
    curves: Mapping[str, Callable[[float], float]],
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
        methods=(method,),
        notes=(Message("planning.small_plan"),) if min(n_cases, n_controls) < FEW_SUBJECTS else (),
        lang=lang,
        curves=curves,
    )
