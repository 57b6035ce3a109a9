"""One marker in several subgroups: their AUCs, and their results at a common cutoff."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from rocwise import columns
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
from rocwise.core.exporting import as_columns
from rocwise.core.marker import Marker
from rocwise.core.result import Result, frozen, public, unique
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Study, warn_of_dropped_rows
from rocwise.features.compare.comparison import Comparison
from rocwise.features.compare.samples import between_groups
from rocwise.features.curve.curve import Curve
from rocwise.features.cutoffs.asking import CutoffOptions
from rocwise.features.cutoffs.choosing import table_at
from rocwise.features.cutoffs.point import CurvePoint, as_row
from rocwise.text import InputError, Message

MOST_GROUPS = 30


@frozen
class Subgroups(Result):
    """A curve for each group. `at` and `table` add each group's results at common cutoffs."""

    by: str
    overall: Curve
    curves: Mapping[str, Curve]
    comparison: Comparison | None  # None where fewer than two groups have a curve
    points: Mapping[str, tuple[CurvePoint, ...]]  # by group, one for each of `common`
    common: tuple[CurvePoint, ...] = ()  # the cutoffs, on all subjects

    @public
    def at(self, rule: str | float | None = None, **how: Unpack[CutoffOptions]) -> "Subgroups":
        """Choose a cutoff on all subjects, as `Curve.at` does, and apply it in each group."""
        return self.applying([self.overall.at(rule, **how)])

    @public
    def table(self, *rules: str | float, **how: Unpack[CutoffOptions]) -> "Subgroups":
        """Do the same for several cutoffs, as `Curve.table` does."""
        points = self.overall.table(*rules, **how).points
        if how.get("prevalence") is not None and not any(point.cost for point in points):
            raise InputError("cutoffs.prevalence_without_cost")
        return self.applying(points)

    def applying(self, common: Sequence[CurvePoint]) -> "Subgroups":
        """Apply cutoffs that were already found on `overall`."""
        points = {
            name: tuple(_apply(point, curve.data) for point in common)
            for name, curve in self.curves.items()
        }
        notes = unique(self.notes, *(point.notes for point in common))
        return replace(self, points=points, common=tuple(common), notes=notes, lang=common[0].lang)

    def _columns(self) -> Mapping[str, Any]:
        rows = []
        for name, curve in self.curves.items():
            group = {
                "group": name,
                "n_cases": curve.n_cases,
                "n_controls": curve.n_controls,
                "auc": curve.auc,
            }
            rows += [group | as_row(point) for point in self.points.get(name, ())] or [group]
        return as_columns(rows)


@public
def subgroups(
    truth: Any,
    score: Any,
    *,
    by: Any,
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    direction: Direction = "higher",
    order: Sequence[Any] | None = None,
    cluster: Any = None,
    counts: Any = None,
    auc_interval: AucInterval = AUC_INTERVAL,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    n_resamples: int = N_RESAMPLES,
    stratified: bool = True,
    rng: Rng = SEED,
    n_jobs: int | None = None,
    lang: str = "en",
) -> Subgroups:
    """Split a study `by` a column, and test whether the AUC differs. Options are those of `roc`."""
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified, n_jobs)
    study = Study.of(truth, data, positive, negative, cluster, counts)
    marker, column = Marker.of(study, score, direction, order), study.column(by, "by")
    groups, present = columns.labels(column), marker.present
    overall = CurveData.of(marker, study.select(present), settings, auc_interval)
    if groups.size > MOST_GROUPS or groups.size == overall.sample.n_patients:
        raise InputError(
            "subgroups.too_many_groups", by=column.title, n=groups.size, most=MOST_GROUPS
        )

    column = replace(column, role="group")  # names a bare array
    curves, notes = {}, []
    for code, name in enumerate(groups.names):
        rows, title = study.select(present, groups.codes == code), f"{column.title} = {name}"
        if rows.has_both_classes:
            curves[name] = CurveData.of(replace(marker, name=title), rows, settings, auc_interval)
        else:
            sizes = {"cases": rows.sample.n_cases, "controls": rows.sample.n_controls}
            notes.append(Message("subgroups.group_left_out", group=title, **sizes))
    if not curves:
        raise InputError("subgroups.no_group_has_both", by=column.title)
    ungrouped = study.select(present, groups.codes < 0).sample
    if n := ungrouped.n_cases + ungrouped.n_controls:
        notes.append(Message("subgroups.ungrouped", by=column.title, n=n))
    comparison = between_groups(list(curves.values()), settings) if len(curves) > 1 else None
    # The overall curve's note already counts the other outcomes of every group.
    notes += [
        each for each in (comparison.notes if comparison else ()) if each.code != "rows_left_out"
    ]
    warn_of_dropped_rows(overall.notes, lang)
    return Subgroups(
        by=column.title,
        overall=Curve.of(overall),
        curves={name: Curve.of(curve) for name, curve in curves.items()},
        comparison=comparison,
        points={},
        notes=unique(overall.notes, notes),
        lang=lang,
    )


def _apply(common: CurvePoint, curve: CurveData) -> CurvePoint:
    """Measure a group at a common cutoff. It shares the optimism of the sample that chose it."""
    assert common.interval is not None
    rates = common.sensitivity, common.specificity
    gaps = [rate.value - rate.corrected for rate in rates if rate.corrected is not None]
    interval = "bootstrap" if common.interval == "reselect" else common.interval
    # No cutoff excludes an infinite score, but "nobody positive" does.
    position = curve.tally.position(common.cutoff) if common.tp or common.fp else 0
    optimism = (gaps[0], gaps[1]) if gaps else None
    table = table_at(curve, position, interval, common.measured.settings, optimism)
    notes = unique(curve.notes, table.notes)
    return replace(
        common, name=curve.name, sample=curve.sample, measured=table, curve=curve, notes=notes
    )
