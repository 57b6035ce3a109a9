"""Which cutoffs a call asks for, and with what settings."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np

from rocwise.analysis import options
from rocwise.analysis.options import Rate, Rng, Settings
from rocwise.analysis.point import Interval
from rocwise.stats.rules import Rule
from rocwise.text import InputError

if TYPE_CHECKING:
    from rocwise.analysis.curve import Curve

TARGETS = ("min_sensitivity", "min_specificity")


class CutoffOptions(TypedDict, total=False):
    min_sensitivity: Rate | Sequence[Rate] | None
    min_specificity: Rate | Sequence[Rate] | None
    cost_ratio: float | None
    prevalence: Rate | Sequence[Rate] | None
    interval: Interval | None
    confidence_level: Rate | None
    n_resamples: int | None
    rng: Rng
    stratified: bool | None
    n_jobs: int | None
    lang: str


@dataclass(frozen=True)
class Request:
    """A rule, or else a cutoff fixed in advance."""

    rule: Rule | None = None
    preset: float = math.nan
    cost: Mapping[str, float] | None = None

    def fields(self) -> dict[str, Any]:
        if self.rule is None:
            return {"rule": "preset"}
        return {"rule": self.rule.name, "target": self.rule.target, "cost": self.cost}


def requests(curve: "Curve", rules: Sequence[Any], how: CutoffOptions) -> list[Request]:
    for option in how:
        options.choice("option", option, tuple(CutoffOptions.__annotations__))
    rules = [r if np.isscalar(r) else str(r) for given in rules for r in options.several(given)]
    if how.get("cost_ratio") is not None and "cost" not in rules:
        rules = [*rules, "cost"]
    asked = [each for rule in rules for each in _named(curve, rule, how)]
    name: Any
    for name in TARGETS:
        targets = [options.rate(name, each, ends=True) for each in options.several(how.get(name))]
        asked += [Request(Rule(name, target)) for target in targets]
    return asked or requests(curve, ["topleft", "youden"], {"min_sensitivity": (0.9, 0.95)})


def one_request(curve: "Curve", rule: Any, how: CutoffOptions) -> Request:
    unnamed = rule is None and all(how.get(name) is None for name in (*TARGETS, "cost_ratio"))
    asked = requests(curve, ["topleft" if unnamed else rule], how)
    if len(asked) > 1:
        raise InputError("errors.one_rule")
    if how.get("prevalence") is not None and asked[0].cost is None:
        raise InputError("errors.prevalence_without_cost")
    return asked[0]


def _named(curve: "Curve", rule: Any, how: CutoffOptions) -> list[Request]:
    if rule in ("topleft", "youden"):
        return [Request(Rule(rule))]
    if rule == "cost":
        given = how.get("cost_ratio")
        ratio = options.between("cost_ratio", 1 if given is None else given, 1e-9, 1e9)
        stated = [options.rate("prevalence", p) for p in options.several(how.get("prevalence"))]
        own = Fraction(curve.n_cases, curve.n_cases + curve.n_controls)
        return [_cost(ratio, share) for share in [Fraction(repr(p)) for p in stated] or [own]]
    if not (options.is_number(rule) or curve._scale.grades):
        raise InputError("errors.unknown_rule", value=str(rule))
    return [Request(preset=curve._scale.preset(rule))]


def _cost(ratio: float, prevalence: Fraction) -> Request:
    weight = Fraction(repr(ratio)) * prevalence / (1 - prevalence)
    rule = Rule("cost", miss_weight=weight.limit_denominator(10**30))
    return Request(rule, cost={"ratio": ratio, "prevalence": float(prevalence)})


def settings_for(settings: Settings, how: CutoffOptions) -> Settings:
    names = "confidence_level", "n_resamples", "rng", "stratified", "n_jobs"
    given: dict[str, Any] = {name: how.get(name) for name in names}
    return replace(settings.override(**given), lang=how.get("lang", settings.lang))
