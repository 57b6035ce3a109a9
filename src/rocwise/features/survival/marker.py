"""One marker over time. All but the AUCs at the stated times is computed when first used."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rocwise.core.estimate import Estimate
from rocwise.core.marker import Marker
from rocwise.core.result import unique
from rocwise.core.scale import Scale
from rocwise.core.settings import Settings
from rocwise.features.cutoffs.asking import Asked
from rocwise.features.survival.cutoffs import TimePoint, point_on
from rocwise.features.survival.reading import Cohort, FollowUpSample, exactly
from rocwise.record import record
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.survival.auc import Agreement, auc_at, ranks
from rocwise.stats.survival.concordance import harrell, uno
from rocwise.stats.survival.cutoffs import WeightedCurve
from rocwise.stats.survival.follow_up import Standing
from rocwise.text import Message

FEW = 10  # events by a time, or subjects still at risk
N_DRAWN_TIMES = 60
DRAWN_POINTS = 1200


class AucOverTime(NamedTuple):
    """The AUC at many times, with pointwise limits."""

    time: Floats
    value: Floats
    low: Floats
    high: Floats


@record
class Ranking:
    """A marker's scores on the rows of a cohort."""

    cohort: Cohort
    scores: Floats
    rank: Ints
    times: tuple[float, ...]

    @classmethod
    def of(cls, marker: Marker, cohort: Cohort, times: tuple[float, ...]) -> "Ranking":
        """Rank a `marker` within a `cohort`, to be judged at these `times`."""
        scores = marker.values[cohort.used]
        return cls(cohort, scores, ranks(-marker.scale.sign * scores), times)

    def auc_at(self, time: float) -> Agreement:
        """Estimate the AUC at any usable `time`."""
        follow_up = self.cohort.follow_up
        return auc_at(follow_up, follow_up.horizon(time), self.rank)

    @cached_property
    def aucs(self) -> dict[float, Agreement]:
        """The AUC at each of the `times`."""
        return {time: self.auc_at(time) for time in self.times}

    @cached_property
    def harrell(self) -> Agreement:
        """Harrell's C."""
        return harrell(self.cohort.follow_up, self.rank)


@dataclass(frozen=True, eq=False)
class TimedMarker:
    """How well one marker foretells the event.

    Attributes
    ----------
    name : str
    sample : FollowUpSample
        Who was analysed.
    auc : dict of float to Estimate
        The AUC at each stated time.
    """

    name: str
    sample: FollowUpSample
    auc: Mapping[float, Estimate]
    notes: tuple[Message, ...] = field(repr=False)
    ranking: Ranking = field(repr=False)
    scale: Scale = field(repr=False)
    asked: tuple[Asked, ...] = field(repr=False)
    settings: Settings = field(repr=False)

    @classmethod
    def of(
        cls, marker: Marker, ranking: Ranking, asked: tuple[Asked, ...], settings: Settings
    ) -> "TimedMarker":
        """Judge a `marker` by its `ranking`, and at the cutoffs `asked` for."""
        cohort = ranking.cohort
        auc = {time: _estimate(each, settings.level) for time, each in ranking.aucs.items()}
        notes = unique(_notes(marker.name, ranking), cohort.notes, marker.notes)
        return cls(marker.name, cohort.sample, auc, notes, ranking, marker.scale, asked, settings)

    @cached_property
    def concordance(self) -> Estimate:
        """Harrell's C, over the whole follow-up."""
        return _estimate(self.ranking.harrell, self.settings.level)

    @cached_property
    def uno_concordance(self) -> Estimate:
        """Uno's C, for events up to the last stated time."""
        found = uno(self.ranking.cohort.follow_up, self.ranking.rank, max(self.auc))
        return _estimate(found, self.settings.level)

    @cached_property
    def points(self) -> dict[float, tuple[TimePoint, ...]]:
        """The cutoffs at each stated time."""
        return {
            time: tuple(point_on(curve, self.scale, each, self.settings) for each in self.asked)
            for time, curve in self._curves.items()
        }

    @cached_property
    def auc_over_time(self) -> AucOverTime:
        """The AUC at the stated times, and wherever there are enough events and subjects."""
        times = np.union1d(self.ranking.cohort.follow_up.spaced(N_DRAWN_TIMES, FEW), list(self.auc))
        found = [_estimate(self.ranking.auc_at(time), self.settings.level) for time in times]
        return AucOverTime(times, *np.transpose([(e.value, e.low, e.high) for e in found]))

    def standing(self, time: float) -> Standing:
        """Count the events, competing events, censored subjects and those at risk at a `time`."""
        return self.ranking.cohort.follow_up.standing(time)

    def outline(self, time: float) -> tuple[Floats, Floats]:
        """Give the false-positive rates and sensitivities of the curve at a stated `time`."""
        tally = self._curves[time].tally
        drawn = tally.cells(tally.spaced(DRAWN_POINTS))
        return np.divide(drawn.fp, tally.n_controls), np.divide(drawn.tp, tally.n_cases)

    def entries(self) -> dict[str, Any]:
        """Give what the result's `to_dict` lists for this marker."""
        return {
            "name": self.name,
            "direction": self.scale.direction,
            "sample": self.sample,
            "concordance": self.concordance,
            "uno_concordance": self.uno_concordance,
            "times": [
                {
                    "time": time,
                    "auc": auc,
                    **self.standing(time)._asdict(),
                    "points": self.points[time],
                }
                for time, auc in self.auc.items()
            ],
        }

    @cached_property
    def _curves(self) -> dict[float, WeightedCurve]:
        follow_up, scores = self.ranking.cohort.follow_up, self.ranking.scores
        return {
            time: WeightedCurve.of(follow_up, time, scores, self.scale.sign) for time in self.auc
        }


def _estimate(found: Agreement, level: float) -> Estimate:
    limits = found.pivot().limits(level)
    limits = limits._replace(method=limits.method.replace("delong", "influence"))
    return Estimate.within(found.value, limits, level, se=math.sqrt(found.variance))


def _notes(name: str, ranking: Ranking) -> Iterator[Message]:
    if not ranking.rank.any():
        yield Message("notes.constant_score", name=name)
    elif all(each.value < 0.5 for each in ranking.aucs.values()):
        yield Message("notes.auc_below_half", name=name)
    for time in ranking.times:
        events, at_risk, *_ = ranking.cohort.follow_up.standing(time)
        if min(events, at_risk) < FEW:
            yield Message(
                "survival.few_at_time", time=exactly(time), events=events, at_risk=at_risk
            )
