"""What a test does in a population other than the sample."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rocwise.analysis.estimate import Estimate
from rocwise.analysis.options import Rate, rate
from rocwise.analysis.result import Result, as_columns, result
from rocwise.analysis.views import points, teaching
from rocwise.present.records import Section
from rocwise.stats.measures import measure, probability_after
from rocwise.stats.numerics import percentile

if TYPE_CHECKING:
    from rocwise.analysis.point import Point


@result
class AtPrevalence(Result):
    """Predictive values at a stated prevalence. Their intervals carry the sample's uncertainty."""

    prevalence: float
    population: int
    ppv: Estimate  # also the probability of disease after a positive result
    npv: Estimate
    accuracy: Estimate
    after_positive: Estimate
    after_negative: Estimate  # the probability of disease after a negative result
    expected: Mapping[str, float]  # tp, fn, fp and tn in the population
    _point: "Point"

    @classmethod
    def of(cls, point: "Point", prevalence: float, population: int, lang: str) -> "AtPrevalence":
        after_positive = _after(prevalence, point.lr_positive)
        after_negative = _after(prevalence, point.lr_negative)
        value, low, high = after_negative.value, after_negative.low, after_negative.high
        expected = point._cells.at_prevalence(prevalence, population)
        return cls(
            prevalence=prevalence,
            population=population,
            ppv=after_positive,
            npv=replace(after_negative, value=1 - value, low=1 - high, high=1 - low),
            accuracy=_accuracy(point, prevalence),
            after_positive=after_positive,
            after_negative=after_negative,
            expected={cell: float(f"{count:.12g}") for cell, count in expected._asdict().items()},
            notes=point.notes,
            lang=lang,
            _point=point,
        )

    @property
    def sentence(self) -> str:
        """Say it in people: "Of 10,000 people, 2,079 test positive, and 99 of them ..."."""
        return teaching.sentence(self).text(self.lang)

    def sections(self) -> list[Section]:
        return [points.section(self._point, [self], teach=True)]

    def _fields(self) -> dict[str, Any]:
        return {**super()._fields(), "sentence": self.sentence}

    def _columns(self) -> Mapping[str, Any]:
        estimates = {name: getattr(self, name) for name in ("ppv", "npv", "accuracy")}
        return as_columns([{"prevalence": self.prevalence, **estimates, **self.expected}])


@result
class PrevalenceNeeded(Result):
    """The lowest prevalence at which each of several Points reaches a PPV."""

    ppv: float
    prevalences: tuple[Estimate, ...]
    _points: Sequence["Point"]

    @classmethod
    def of(cls, points: Sequence["Point"], ppv: Rate) -> "PrevalenceNeeded":
        needed = tuple(point.prevalence_for(ppv=ppv) for point in points)
        return cls(ppv=rate("ppv", ppv), prevalences=needed, lang=points[0].lang, _points=points)

    def sections(self) -> list[Section]:
        return [points.needed(self)]


def _after(prevalence: float, ratio: Estimate) -> Estimate:
    value, low, high = (
        float(probability_after(prevalence, each)) for each in (ratio.value, ratio.low, ratio.high)
    )
    return Estimate(value, low, high, ratio.method, ratio.confidence_level)


def _accuracy(point: "Point", prevalence: float) -> Estimate:
    value = float(measure("accuracy", point._cells.at_prevalence(prevalence)))
    if point._draws is None:
        return Estimate(value)
    level, drawn = (
        point._settings.level,
        measure("accuracy", point._draws.at_prevalence(prevalence)),
    )
    resampled = point.sensitivity.method == point.specificity.method == point.interval
    method = point.interval if resampled and point.interval else "jeffreys_draws"
    return Estimate.within(value, percentile(drawn, level, method), level)
