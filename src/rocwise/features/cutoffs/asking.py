"""Which cutoffs a call asks for, and with what settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, TypeAlias, TypedDict

import numpy as np

from rocwise.columns.sides import several
from rocwise.core import options
from rocwise.core.defaults import Interval, Rate
from rocwise.core.scale import Scale
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Sample
from rocwise.stats.rules import Rule
from rocwise.text import InputError, Message

TARGETS = ("min_sensitivity", "min_specificity", "min_ppv")


class CutoffOptions(TypedDict, total=False):
    min_sensitivity: Rate | Sequence[Rate] | None
    min_specificity: Rate | Sequence[Rate] | None
    min_ppv: Rate | Sequence[Rate] | None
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
class ByRule:
    """A cutoff to be chosen on the data."""

    rule: Rule
    cost: Mapping[str, float] | None = None  # the "ratio" and "prevalence" of the cost rule

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def target(self) -> float | None:
        return self.rule.target

    @property
    def uses_prevalence(self) -> bool:
        return self.cost is not None or self.rule.prevalence is not None

    @property
    def label(self) -> Message:
        if self.rule.prevalence is not None:
            return Message("rules.min_ppv_at", target=self.target, prevalence=self.rule.prevalence)
        stated = self.cost or {} if self.target is None else {"target": self.target}
        return Message(f"rules.{self.name}", **stated)


@dataclass(frozen=True)
class Preset:
    """A cutoff that was fixed in advance."""

    cutoff: float
    name: ClassVar = "preset"
    target: ClassVar = None
    cost: ClassVar = None
    uses_prevalence: ClassVar = False
    label: ClassVar = Message("rules.preset")


Asked: TypeAlias = ByRule | Preset

USUAL = (
    ByRule(Rule("topleft")),
    ByRule(Rule("youden")),
    ByRule(Rule("min_sensitivity", 0.9)),
    ByRule(Rule("min_sensitivity", 0.95)),
)


def all_asked(
    scale: Scale, sample: Sample, rules: Sequence[Any], how: CutoffOptions
) -> list[Asked]:
    """Read rules, presets and targets. With none, the usual four are meant."""
    for option in how:
        options.choice("option", option, tuple(CutoffOptions.__annotations__))
    named = [each if np.isscalar(each) else str(each) for given in rules for each in several(given)]
    if how.get("cost_ratio") is not None and "cost" not in named:
        named.append("cost")
    asked = [each for rule in named for each in _named(scale, sample, rule, how)]
    name: Any
    for name in TARGETS:
        targets = [options.rate(name, each, ends=True) for each in several(how.get(name))]
        stated: Sequence[float | None] = _prevalences(how) if name == "min_ppv" else ()
        asked += [
            ByRule(Rule(name, target, prevalence=prevalence))
            for target in targets
            for prevalence in stated or [None]
        ]
    return asked or list(USUAL)


def one_asked(scale: Scale, sample: Sample, rule: Any, how: CutoffOptions) -> Asked:
    unnamed = rule is None and all(how.get(name) is None for name in (*TARGETS, "cost_ratio"))
    asked = all_asked(scale, sample, ["topleft" if unnamed else rule], how)
    if len(asked) > 1:
        raise InputError("cutoffs.one_rule")
    if how.get("prevalence") is not None and not asked[0].uses_prevalence:
        raise InputError("cutoffs.prevalence_without_cost")
    return asked[0]


def _named(scale: Scale, sample: Sample, rule: Any, how: CutoffOptions) -> list[Asked]:
    if rule in ("topleft", "youden", "f1", "mcc"):
        return [ByRule(Rule(rule))]
    if rule == "cost":
        given = how.get("cost_ratio")
        ratio = options.between("cost_ratio", 1 if given is None else given, 1e-9, 1e9)
        stated = _prevalences(how)
        own = Fraction(sample.weighted_prevalence or Fraction(sample.n_cases, sample.n_analysed))
        return [_cost(ratio, share) for share in [Fraction(repr(p)) for p in stated] or [own]]
    if not (options.is_number(rule) or scale.grades):
        raise InputError("cutoffs.unknown_rule", value=str(rule))
    return [Preset(scale.preset(rule))]


def _prevalences(how: CutoffOptions) -> list[float]:
    return [options.rate("prevalence", each) for each in several(how.get("prevalence"))]


def _cost(ratio: float, prevalence: Fraction) -> ByRule:
    weight = Fraction(repr(ratio)) * prevalence / (1 - prevalence)
    rule = Rule("cost", miss_weight=weight.limit_denominator(10**30))
    return ByRule(rule, cost={"ratio": ratio, "prevalence": float(prevalence)})


def settings_for(settings: Settings, how: CutoffOptions) -> Settings:
    changed = settings.override(
        rng=how.get("rng"),
        confidence_level=how.get("confidence_level"),
        n_resamples=how.get("n_resamples"),
        stratified=how.get("stratified"),
        n_jobs=how.get("n_jobs"),
    )
    return replace(changed, lang=how.get("lang", settings.lang))
