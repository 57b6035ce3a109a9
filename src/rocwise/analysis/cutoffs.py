"""From a request for a cutoff to its Point, and several Points side by side."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np

from rocwise.analysis import options
from rocwise.analysis.estimate import Estimate
from rocwise.analysis.options import Rate, Rng, Settings
from rocwise.analysis.point import Interval, Point, interval_for, lost_resamples, measured
from rocwise.analysis.prevalence import AtPrevalence
from rocwise.analysis.result import Result, as_columns, result, unique
from rocwise.analysis.views import curves, points, words
from rocwise.present.records import Section
from rocwise.stats import cutoff_limits
from rocwise.stats.measures import MEASURES, Cells, fraction
from rocwise.stats.numerics import Ints, Limits
from rocwise.stats.patients import effective_size
from rocwise.stats.reselection import Reselection, reselect
from rocwise.stats.rules import Rule, best_positions
from rocwise.text import InputError, Message

if TYPE_CHECKING:
    from rocwise.analysis.curve import Curve

TARGETS = ("min_sensitivity", "min_specificity")
MOST_TIES_LISTED = 5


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
    names = "confidence_level", "n_resamples", "rng", "stratified"
    given: dict[str, Any] = {name: how.get(name) for name in names}
    return settings.override(**given)


def evaluate(curve: "Curve", request: Request, how: CutoffOptions) -> Point:
    tally, rule, settings = curve._tally, request.rule, settings_for(curve._settings, how)
    interval = interval_for(how.get("interval"), rule is not None, curve._patients is not None)
    if rule is None:
        fields = table_at(curve, tally.position(request.preset), interval, settings)
        criterion = curve._scale.criterion(request.preset)
        return Point(**request.fields(), cutoff=request.preset, criterion=criterion, **fields)

    best = best_positions(tally, rule)
    position, again = int(best[-1]), reselect(tally, curve._patients, rule, settings.plan)
    lost = lost_resamples(len(again.cells.tp), settings.plan)
    fields = table_at(curve, position, interval, settings, again.optimism(tally), again.cells)
    cutoff = float(tally.cutoff(position))
    limits = _cutoff_limits(curve, rule, position, again, settings.level)
    if rule.target is None and interval != "reselect":
        limits = cutoff_limits.widened(limits, tally, rule)
    notes = unique(fields.pop("notes"), lost, _choice_notes(curve, request, best))
    return Point(
        **request.fields(),
        chosen=True,
        cutoff=cutoff,
        criterion=curve._scale.chosen(tally, position),
        cutoff_interval=Estimate.within(cutoff, limits, settings.level),
        notes=notes,
        **fields,
    )


def table_at(
    curve: "Curve",
    position: int,
    interval: str,
    settings: Settings,
    optimism: tuple[float, float] | None = None,
    reselected: Cells | None = None,
) -> dict[str, Any]:
    """Give the fields of a Point that follow from a position on a curve."""
    cells = Cells(*map(int, curve._tally.cells(position)))
    by_patient = curve._patients.cells(position) if curve._patients else None
    fields = measured(cells, by_patient, interval, settings, optimism, reselected)
    notes = unique(curve.notes, fields["notes"])
    return fields | {"name": curve.name, "sample": curve.sample, "notes": notes, "_curve": curve}


def _cutoff_limits(
    curve: "Curve", rule: Rule, position: int, again: Reselection, level: float
) -> Limits:
    tally = curve._tally
    if rule.target is None:
        return cutoff_limits.of_optimum(tally, position, again, level)
    name = rule.name.removeprefix("min_")
    size = float(fraction(name, tally.cells(position))[1])
    if curve._patients is not None:
        size = effective_size(*fraction(name, curve._patients.cells(position)))
    among_cases = name == "sensitivity"
    share = rule.target if among_cases else 1 - rule.target
    return cutoff_limits.of_target(tally, position, among_cases, share, size, level)


def _choice_notes(curve: "Curve", request: Request, best: Ints) -> Iterator[Message]:
    tally, position = curve._tally, int(best[-1])
    about = {"name": curve.name, "rule": words.rule(**request.fields())}
    tp, _, fp, _ = map(int, tally.cells(position))
    targeted = request.rule is not None and request.rule.target is not None
    if not (targeted or request.cost) and tp * tally.n_controls <= fp * tally.n_cases:
        yield Message("notes.no_better_than_chance", **about)
    elif position in (0, len(tally.scores)):
        yield Message("notes.everyone_positive" if position else "notes.nobody_positive", **about)
    if len(others := best[-2::-1]):
        others = others[:MOST_TIES_LISTED]
        yield Message(
            "notes.tied_cutoffs",
            **about,
            n=len(best) - 1,
            cutoffs=np.asarray(tally.cutoff(others)).tolist(),
            criteria=[curve._scale.chosen(tally, each) for each in others],
        )


@result
class Cutoffs(Result):
    """Points side by side. Iterate over it, or index it, for the Points themselves."""

    points: tuple[Point, ...]
    _projections: tuple[AtPrevalence, ...] = ()

    @classmethod
    def of(cls, points: Sequence[Point], prevalences: Sequence[Rate], population: int) -> "Cutoffs":
        projections = [
            point.at_prevalence(each, population=population)
            for point in points
            for each in prevalences
        ]
        return cls.joining(points, projections)

    @classmethod
    def joining(cls, points: Sequence[Point], projections: Sequence[AtPrevalence]) -> "Cutoffs":
        notes = unique(*(point.notes for point in points), _coinciding(points))
        return cls(
            points=tuple(points), notes=notes, lang=points[0].lang, _projections=tuple(projections)
        )

    def __iter__(self) -> Iterator[Point]:
        return iter(self.points)

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, index: int) -> Point:
        return self.points[index]

    def sections(self) -> list[Section]:
        if (curve := self.points[0]._curve) is None:
            return [points.section(self.points[0], self._projections)]
        return [curves.section(curve, self.points, self._projections, self.notes)]

    def _fields(self) -> dict[str, Any]:
        def described(point: Point) -> dict[str, Any]:
            own = [each for each in self._projections if each._point is point]
            return {**point._fields(), "at_prevalence": own}

        return {"points": [described(point) for point in self.points], "notes": self.notes}

    def _columns(self) -> Mapping[str, Any]:
        return as_columns([point_row(point) for point in self.points])


def point_row(point: Point) -> dict[str, Any]:
    names = "rule", "target", "chosen", "cutoff", "criterion", *Cells._fields, "prevalence"
    return {name: getattr(point, name) for name in (*names, *MEASURES, "interval")}


def _coinciding(points: Sequence[Point]) -> Iterator[Message]:
    by_table: dict[Cells, list[Point]] = {}
    for point in points:
        if point.chosen:
            by_table.setdefault(point._cells, []).append(point)
    for first, *others in by_table.values():
        if others:
            rules = [words.rule_of(point) for point in (first, *others)]
            yield Message(
                "notes.rows_coincide", name=first.name, rules=rules, criterion=first.criterion
            )
