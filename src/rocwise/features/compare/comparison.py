"""Whether markers differ: on the same subjects, or in independent samples."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import combinations
from typing import Any

import numpy as np

from rocwise.core.curve import CurveData
from rocwise.core.defaults import (
    AUC_INTERVAL,
    CONFIDENCE_LEVEL,
    N_RESAMPLES,
    SEED,
    AucInterval,
    Direction,
    Rate,
)
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.marker import Marker, directions, named, refuse_repeats
from rocwise.core.result import Result, frozen, public, unique
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Selection, Study, warn_of_dropped_rows
from rocwise.features.areas.span import span_of
from rocwise.features.compare.joint_areas import JointAreas
from rocwise.features.curve.curve import Curve
from rocwise.stats import differences
from rocwise.stats.areas import Span
from rocwise.text import InputError, Message


@dataclass(frozen=True)
class Pair:
    """`difference` is the first area minus the second, on the subjects counted here."""

    first: str
    second: str
    n_cases: int
    n_controls: int
    first_auc: float
    second_auc: float
    difference: Estimate
    p_value: float
    p_holm: float = math.nan


@dataclass(frozen=True)
class JointTest:
    """A chi-square test that three or more areas are all equal."""

    statistic: float
    df: int
    p_value: float
    method: str
    n_cases: int
    n_controls: int
    variance_df: float | None  # with few clusters, `statistic` is Hotelling's T² on this and `df`


@frozen
class Comparison(Result):
    """Each curve uses its own complete rows, and each pair the rows complete on both."""

    paired: bool
    span: Span | None  # the range of a partial area
    curves: tuple[Curve, ...]
    pairs: tuple[Pair, ...]
    joint: JointTest | None
    linked: bool = field(repr=False)  # whether separate rows may come from the same patients
    few_clusters: bool = field(repr=False)
    settings: Settings = field(repr=False)

    @classmethod
    def of(
        cls,
        curves: Sequence[CurveData],
        twos: Sequence[JointAreas],
        together: JointAreas | None,
        *,
        paired: bool,
        span: Span | None,
        settings: Settings,
    ) -> "Comparison":
        names = list(combinations([curve.name for curve in curves], 2))
        pairs = [_pair(two, areas, settings.level) for two, areas in zip(names, twos, strict=True)]
        adjusted = differences.holm([pair.p_value for pair in pairs])
        joint = None
        if len(curves) > 2 and together is not None:
            variance_df = together.df if together.df < math.inf else None
            joint = JointTest(*together.all_equal(), *together.sizes, variance_df)
        notes = [note for pair in pairs for note in _notes(pair, curves, paired)]
        return cls(
            paired=paired,
            span=span,
            curves=tuple(map(Curve.of, curves)),
            pairs=tuple(replace(pair, p_holm=p) for pair, p in zip(pairs, adjusted, strict=True)),
            joint=joint,
            notes=unique(*(curve.notes for curve in curves), *(two.notes for two in twos), notes),
            lang=settings.lang,
            linked=twos[0].method == "obuchowski",
            few_clusters=any(two.df < math.inf for two in twos),
            settings=settings,
        )

    def _columns(self) -> Mapping[str, Any]:
        return as_columns([vars(pair) for pair in self.pairs])


@public
def compare(
    truth: Any,
    scores: Sequence[str] | Mapping[str, Any],
    *,
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    direction: Direction | Mapping[str, Direction] | Sequence[Direction] = "higher",
    order: Sequence[Any] | None = None,
    cluster: Any = None,
    counts: Any = None,
    specificity: Sequence[Rate] | None = None,
    sensitivity: Sequence[Rate] | None = None,
    auc_interval: AucInterval = AUC_INTERVAL,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    n_resamples: int = N_RESAMPLES,
    stratified: bool = True,
    rng: Rng = SEED,
    n_jobs: int | None = None,
    lang: str = "en",
) -> Comparison:
    """Compare markers measured on the same subjects: column names, or a dict of columns.

    `direction` may map markers to "lower". With a range of `specificity` or `sensitivity`,
    partial areas are compared by bootstrap. Other options are those of `roc`.
    """
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified, n_jobs)
    span = _span(specificity, sensitivity)
    study, given = (
        Study.of(truth, data, positive, negative, cluster, counts),
        named(scores, "scores"),
    )
    ways = directions(direction, [name or reference for name, reference in given])
    markers = [
        Marker.of(study, reference, way, order, name)
        for (name, reference), way in zip(given, ways, strict=True)
    ]
    refuse_repeats([marker.name for marker in markers])
    curves = settings.plan.each(
        lambda m: CurveData.of(m, study.select(m.present), settings, auc_interval),
        markers,
        quick=study.is_small or auc_interval == "bootstrap",
    )

    def shared(chosen: Sequence[int]) -> Selection:
        return study.select(reduce(np.logical_and, (markers[i].present for i in chosen)))

    def areas(chosen: Sequence[int], rows: Selection) -> JointAreas:
        own = [curves[i] for i in chosen]
        return JointAreas.on_same_rows([markers[i] for i in chosen], own, rows, span, settings)

    everyone = range(len(markers))
    complete = shared(everyone)
    together = areas(everyone, complete) if complete.has_both_classes else None
    twos = []
    for two in combinations(everyone, 2):
        rows = shared(two).checked(" & ".join(markers[i].name for i in two))
        same = together is not None and rows.sample == complete.sample
        twos.append(together.among(two) if together and same else areas(two, rows))
    comparison = Comparison.of(curves, twos, together, paired=True, span=span, settings=settings)
    warn_of_dropped_rows(comparison.notes, lang)
    return comparison


@public
def compare_independent(
    curves: Mapping[str, Curve],
    *,
    specificity: Sequence[Rate] | None = None,
    sensitivity: Sequence[Rate] | None = None,
    lang: str | None = None,
) -> Comparison:
    """Compare named curves from different subjects, at the first one's confidence level."""
    given = named(curves, "curves")
    if not all(isinstance(curve, Curve) for _, curve in given):
        raise InputError("compare.needs_curves")
    renamed = [curve.data.of_sample(name) for name, curve in given]
    settings = replace(renamed[0].settings, lang=lang or renamed[0].settings.lang)
    span = _span(specificity, sensitivity)
    return unpaired(renamed, JointAreas.independent(renamed, span), span, settings)


def unpaired(
    curves: Sequence[CurveData], areas: JointAreas, span: Span | None, settings: Settings
) -> Comparison:
    twos = [areas.among(two) for two in combinations(range(len(curves)), 2)]
    return Comparison.of(curves, twos, areas, paired=False, span=span, settings=settings)


def _span(specificity: Sequence[Rate] | None, sensitivity: Sequence[Rate] | None) -> Span | None:
    whole = specificity is None and sensitivity is None
    return None if whole else span_of(specificity, sensitivity)


def _pair(names: tuple[str, str], areas: JointAreas, level: float) -> Pair:
    first, second = areas.values.tolist()
    return Pair(*names, *areas.sizes, first, second, *areas.difference(level))


def _notes(pair: Pair, curves: Sequence[CurveData], paired: bool) -> list[Message]:
    notes, names = [], {"first": pair.first, "second": pair.second}
    if paired and pair.difference.method == "square_and_add":
        alike = not pair.difference.value and pair.difference.se == 0
        notes.append(Message("compare.same_ranking" if alike else "compare.no_variance", **names))
    n = pair.n_cases + pair.n_controls
    if paired and any(c.sample.n_analysed > n for c in curves if c.name in names.values()):
        areas = {"first_auc": pair.first_auc, "second_auc": pair.second_auc}
        notes.append(Message("compare.shared_rows", **names, n=n, **areas))
    return notes
